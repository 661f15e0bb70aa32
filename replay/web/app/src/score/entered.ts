// The pad with the entries that the engine has yet to judge. They are shown as they were given: nothing is added up.
import type { ChangeScore, PadCell, PadRound } from "../calls";
import type { Game } from "../store/database";

export interface Spot {
  round: number;
  player: string;
}

export interface ShownCell extends PadCell {
  player: string;
  waiting?: ChangeScore["to"];
}

export function cellsOf({ pad, pending, queried }: Game, round: PadRound): ShownCell[] {
  const cells: ShownCell[] = round.cells.map((cell, seat) => ({ ...cell, player: pad.players[seat] ?? "" }));
  for (const { edit } of queried ? [] : pending) {
    const cell = cells.find(({ player }) => "player" in edit && edit.player === player);
    if (cell && edit.do === "change" && edit.round === round.number) cell.waiting = edit.to;
    if (cell && edit.do === "buys" && edit.round === round.number) cell.buys = edit.count;
  }
  return cells;
}

export const isOpen = (cell: ShownCell) =>
  !cell.is_absent && !cell.is_out && cell.score === null && cell.waiting === undefined;

/** The first round, from the engine's own, that still lacks a score. */
export function roundInPlay(game: Game): PadRound | undefined {
  const { rounds, current, out_first } = game.pad;
  const ahead = current === null ? [] : rounds.slice(rounds.findIndex((round) => round.number === current));
  if (out_first.length) return ahead[0];
  return (
    ahead.find((round) => cellsOf(game, round).some(isOpen)) ??
    (game.pending.length ? ahead.at(-1) : ahead[0])
  );
}

export function scoreIn({ waiting, score, is_absent, is_out }: ShownCell): string {
  if (waiting !== undefined)
    return typeof waiting === "number" ? String(waiting) : waiting.length ? "…" : "out";
  return is_absent ? "–" : String(score ?? (is_out ? "out" : ""));
}
