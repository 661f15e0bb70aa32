// A backup is one text file: every game's log, which the command line reads too, under a comment with the rest.
import type { ImportedGame, SomeRecord } from "../calls";
import { askToKeepStorage, recordOf, shareFile } from "../device";
import { counted } from "../drawing/elements.js";
import { call, Refusal } from "../engine/client";
import { tell, warn } from "../notices";
import { plain } from "../parts/words";
import { type Game, games, put } from "../store/database";
import { newGame } from "../store/games";
import { memory, remember } from "../store/memory";

const MARK = "# upcard backup ";
const LARGEST_BACKUP = 50_000_000;

export async function backUp(): Promise<void> {
  const kept = [...games.get().values()]
    .filter((game) => !game.deleted)
    .sort((a, b) => a.created - b.created);
  if (kept.some((game) => game.pending.length)) {
    return warn("A score is still waiting to be added up. Settle it on the score pad, then save the backup.");
  }
  const { houses, bookmarks, lessonsDone, players, ownName } = memory();
  const progress = { houses, bookmarks, players, lessons_done: lessonsDone, own_name: ownName };
  const text = [`${MARK}${JSON.stringify(progress)}\n`, ...kept.map((game) => game.log)].join("\n");
  const now = new Date();
  if (await shareFile(`upcard-backup-${now.toISOString().slice(0, 10)}.txt`, text))
    remember({ backedUp: now.getTime() });
}

/** What a file adds to the stored games. A game that is there already, as it is or further on, adds nothing. */
function newcomers(found: ImportedGame[], stored: Game[]): Game[] {
  const unmatched = stored.toSorted((a, b) => a.log.length - b.log.length);
  return found.flatMap(({ kept, is_against_bots }, order) => {
    const isFurtherOn = (game: Game) => game.log.startsWith(kept.log) || game.earlierLogs.includes(kept.log);
    const twin = unmatched.find(isFurtherOn);
    if (twin) unmatched.splice(unmatched.indexOf(twin), 1);
    if (twin) return twin.deleted ? [{ ...twin, deleted: null }] : [];
    const game = newGame(kept, is_against_bots ? "played" : "scored");
    return [{ ...game, created: game.created + order }];
  });
}

async function gamesIn(record: SomeRecord): Promise<[ImportedGame[], string[]]> {
  const found = await call("logs_in", { record });
  const [read, refused] = [[] as ImportedGame[], found.refused.map(plain)];
  for (const [at, log] of found.logs.entries()) {
    if (at % 10 === 9) tell(`Reading game ${at + 1} of ${found.logs.length}…`);
    try {
      read.push(await call("bring_in", { log }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.push(`Game ${at + 1}: ${error.message}`);
    }
  }
  return [read, refused];
}

export async function addToBook(record: SomeRecord): Promise<void> {
  try {
    const [read, refused] = await gamesIn(record);
    const added = await put((stored) => newcomers(read, stored));
    askToKeepStorage();
    const known = read.length - added.length;
    const news = [
      added.length && `${counted(added.length, "game")} added to the book.`,
      known && `${counted(known, "game")} ${known === 1 ? "was" : "were"} in the book already.`,
      refused.length && `Not read: ${refused.slice(0, 3).join(" ")} Choose the file under Check to see more.`,
    ];
    (refused.length ? warn : tell)(news.filter(Boolean).join(" "));
  } catch (error) {
    warn(error);
  }
}

/** What is on the device wins over what is in the backup. */
async function takeProgress(line: string): Promise<void> {
  const progress = await call("progress_in", { line });
  await remember((now) => ({
    houses: { ...progress.houses, ...now.houses },
    bookmarks: { ...progress.bookmarks, ...now.bookmarks },
    lessonsDone: [...new Set([...progress.lessons_done, ...now.lessonsDone])],
    players: now.players.length ? now.players : progress.players,
    ownName: now.ownName || progress.own_name,
  }));
}

export async function importFile(file: File): Promise<void> {
  try {
    const isABackup = file.size < LARGEST_BACKUP && (await file.slice(0, 100).text()).startsWith(MARK);
    if (!isABackup) return await addToBook(await recordOf(file));
    const [first = "", ...logs] = (await file.text()).split(/\r?\n/);
    if (logs.join("").trim()) await addToBook({ name: "backup.rummy", text: logs.join("\n") });
    else tell("The backup holds no game.");
    await takeProgress(first.slice(MARK.length));
  } catch (error) {
    warn(error);
  }
}
