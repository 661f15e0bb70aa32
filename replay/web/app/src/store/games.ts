// An entry is stored first, and goes into the log once the engine has judged it. That write also takes it off
// the queue, and is made only if the log is the one that was judged: so nothing is lost, and nothing counts twice.
import type { Kept, Pad } from "../calls";
import { useCell } from "../cell";
import { askToKeepStorage } from "../device";
import { call, engineState, Refusal } from "../engine/client";
import { notice, tell, warn } from "../notices";
import { change, type Edit, type Entry, type Game, games, put } from "./database";
import { useMemory } from "./memory";

const MOST_UNDOS = 100;
const RELEASE = ENGINE.files["upcard.zip"];

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";

export function newGame({ log, pad }: Kept, kind: Game["kind"]): Game {
  const now = Date.now();
  const unplayed = { pending: [], queried: null, earlierLogs: [], deleted: null };
  return { id: newId(), kind, log, pad, release: RELEASE, created: now, changed: now, ...unplayed };
}

export async function add(kept: Kept, kind: Game["kind"] = "scored"): Promise<string> {
  const game = newGame(kept, kind);
  await put(() => [game]);
  askToKeepStorage();
  return game.id;
}

export function useGame(id: string | null | undefined): Game | undefined {
  const game = useCell(games).get(id ?? "");
  return game?.deleted ? undefined : game;
}

export const useCurrentGame = () => useGame(useMemory().current);

export async function enter(id: string, edit: Entry["edit"]): Promise<void> {
  const entry = { id: newId(), edit };
  await change(id, ({ pending }) => ({ pending: [...pending, entry] }));
  notice.set(null);
  work(id);
}

const withoutFirst = (game: Game) => ({ pending: game.pending.slice(1), queried: null });

function entered(game: Game, { log, pad }: Kept): Partial<Game> {
  const isUndone = game.pending[0]?.edit.do === "undo";
  const earlierLogs = isUndone
    ? game.earlierLogs.slice(0, -1)
    : [...game.earlierLogs, game.log].slice(-MOST_UNDOS);
  return { ...withoutFirst(game), log, pad, release: RELEASE, earlierLogs, changed: Date.now() };
}

/** Changes a game only if it still waits for the same entry, on the same log. */
function settle(seen: Game, changed: (game: Game) => Partial<Game>): Promise<void> {
  const isAsSeen = (game: Game) => game.log === seen.log && game.pending[0]?.id === seen.pending[0]?.id;
  return change(seen.id, (game) => isAsSeen(game) && changed(game));
}

function judged({ log, earlierLogs }: Game, { edit }: Entry): Promise<Kept> {
  if (edit.do === "undo") return call("reopen", { log: earlierLogs.at(-1) ?? log });
  if (edit.do === "redo") return call("reopen", { log: edit.from === log ? edit.to : log });
  return call("apply", { log, edit });
}

/** `Ben's 12 in round 3`, where it was a score. */
function takenBack({ rounds, players }: Pad, now: Pad): string {
  for (const [row, { number, cells }] of rounds.entries()) {
    const seat = cells.findIndex(
      ({ score }, at) => score !== null && score !== now.rounds[row]?.cells[at]?.score,
    );
    if (seat >= 0 && players.join() === now.players.join())
      return `${players[seat]}'s ${cells[seat]?.score} in round ${number}`;
  }
  return "the last change";
}

async function judge(game: Game, entry: Entry): Promise<void> {
  try {
    const kept = await judged(game, entry);
    await settle(game, (stored) => (kept.queries.length ? { queried: kept } : entered(stored, kept)));
    if (entry.edit.do !== "undo") return;
    const redo = () => enter(game.id, { do: "redo", from: kept.log, to: game.log }).catch(warn);
    tell(`Took back ${takenBack(game.pad, kept.pad)}.`, { label: "Redo", act: redo });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await settle(game, withoutFirst);
    warn(error);
  }
}

const atWork = new Set<string>();

/** Works off a game's queue, as far as its first query. */
async function work(id: string): Promise<void> {
  if (atWork.has(id)) return;
  atWork.add(id);
  try {
    for (let game = games.get().get(id); game?.pending[0] && !game.queried; game = games.get().get(id)) {
      await judge(game, game.pending[0]);
    }
  } catch (error) {
    if (engineState.get().is !== "broken") warn(error);
  } finally {
    atWork.delete(id);
  }
}

export function workOffQueues(): void {
  for (const game of games.get().values()) if (game.pending.length) work(game.id);
}

/** The pad that another release drew may lack what this one shows. */
export async function redraw(game: Game): Promise<void> {
  if (game.release === RELEASE) return;
  const { pad } = await call("reopen", { log: game.log });
  await change(game.id, ({ log }) => log === game.log && { pad, release: RELEASE });
}

export async function answerQuery(game: Game, answer: "keep" | "drop" | { first: Edit }): Promise<void> {
  await settle(game, (stored) => {
    if (answer === "drop" || !stored.queried) return withoutFirst(stored);
    if (answer === "keep") return entered(stored, stored.queried);
    return { queried: null, pending: [{ id: newId(), edit: answer.first }, ...stored.pending] };
  });
  work(game.id);
}

export async function undo(game: Game): Promise<void> {
  const last = game.pending.at(-1);
  if (!last || last.edit.do === "undo") return enter(game.id, { do: "undo" });
  await change(game.id, ({ pending, queried }) => {
    const rest = pending.filter((entry) => entry.id !== last.id);
    return { pending: rest, queried: rest.length ? queried : null };
  });
}

export const restore = (id: string) => change(id, () => ({ deleted: null })).catch(warn);

/** A deleted game stays on the device until it is erased from the book's bin. */
export async function remove(id: string): Promise<void> {
  await change(id, () => ({ deleted: Date.now() }));
  tell("The game is deleted.", { label: "Undo", act: () => restore(id) });
}
