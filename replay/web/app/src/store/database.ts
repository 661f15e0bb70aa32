// The device's storage. Nothing is shown as done before it is written, and other tabs hear of each write.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Calls, Kept, Pad } from "../calls";
import { Cell } from "../cell";
import type { Memory } from "./memory";

export type Edit = Calls["apply"]["arguments"]["edit"];

export interface Entry {
  id: string;
  edit: Edit | { do: "undo" } | { do: "redo"; from: string; to: string };
}

export interface Game {
  id: string;
  kind: "scored" | "played";
  /** The game itself. */
  log: string;
  /** What the engine last made of the log, to be drawn before it has started. */
  pad: Pad;
  release: string;
  /** Stored, and not yet in the log. */
  pending: Entry[];
  /** What the first of those would make of the game, while its faults are put to the scorekeeper. */
  queried: Kept | null;
  earlierLogs: string[];
  created: number;
  changed: number;
  deleted: number | null;
}

interface Stores extends DBSchema {
  games: { key: string; value: Game };
  memory: { key: "memory"; value: Partial<Memory> };
}

type Store = "games" | "memory";

export const games = new Cell<ReadonlyMap<string, Game>>(new Map());
export const remembered = new Cell<Partial<Memory>>({});

const NAME = "upcard";
const tabs = new BroadcastChannel(NAME);
let connection: Promise<IDBPDatabase<Stores>> | null = null;

function database(): Promise<IDBPDatabase<Stores>> {
  connection ??= openDB<Stores>(NAME, 1, {
    upgrade(made) {
      made.createObjectStore("games", { keyPath: "id" });
      made.createObjectStore("memory");
    },
    terminated: () => (connection = null),
  });
  return connection;
}

export async function load(): Promise<void> {
  const open = await database();
  const [stored, memory] = await Promise.all([open.getAll("games"), open.get("memory", "memory")]);
  games.set(new Map(stored.map((game) => [game.id, game])));
  remembered.set(memory ?? {});
}

tabs.onmessage = () => load().catch(() => {});
document.addEventListener("visibilitychange", () => document.hidden || load().catch(() => {}));

const begin = async <S extends Store>(store: S) =>
  (await database()).transaction(store, "readwrite", { durability: "strict" });

/** Safari drops the connection of a page that has been in the background, so a failure is tried once more. */
async function written<S extends Store, T>(
  store: S,
  work: (transaction: Awaited<ReturnType<typeof begin<S>>>) => Promise<T>,
): Promise<T> {
  try {
    const transaction = await begin(store).catch(() => {
      connection = null;
      return begin(store);
    });
    const [result] = await Promise.all([work(transaction), transaction.done]);
    tabs.postMessage(null);
    return result;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "This device has no room left" : "This browser does not let upcard store it";
    throw new Error(`That was not saved. ${cause}. Keep the score on paper until this is mended.`);
  }
}

function shown(changed: Game[]): void {
  games.set(new Map([...games.get(), ...changed.map((game) => [game.id, game] as const)]));
}

/** Changes a game as it is stored, which another tab may have left otherwise than it is on screen. */
export async function change(id: string, changed: (game: Game) => Partial<Game> | false): Promise<void> {
  const now = await written("games", async ({ store }) => {
    const game = await store.get(id);
    const changes = game && changed(game);
    if (!game || !changes) return game;
    await store.put({ ...game, ...changes });
    return { ...game, ...changes };
  });
  if (now) shown([now]);
  else await load();
}

/** Adds or replaces those that `chosen` gives for the stored games: all of them, or none. */
export async function put(chosen: (stored: Game[]) => Game[]): Promise<Game[]> {
  const added = await written("games", async ({ store }) => {
    const own = chosen(await store.getAll());
    await Promise.all(own.map((game) => store.put(game)));
    return own;
  });
  shown(added);
  return added;
}

export async function erase(id: string): Promise<void> {
  await written("games", ({ store }) => store.delete(id));
  await load();
}

export async function changeMemory(changed: (memory: Partial<Memory>) => Partial<Memory>): Promise<void> {
  const now = await written("memory", async ({ store }) => {
    const before = (await store.get("memory")) ?? {};
    const after = { ...before, ...changed(before) };
    await store.put(after, "memory");
    return after;
  });
  remembered.set(now);
}
