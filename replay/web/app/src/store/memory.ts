// What the app remembers besides its games.
import type { Pad } from "../calls";
import { useCell } from "../cell";
import { warn } from "../notices";
import { changeMemory, remembered } from "./database";

export type House = Pad["house"];

export interface Memory {
  /** The game on the score pad. */
  current: string | null;
  game: string;
  players: string[];
  /** By game. */
  houses: Record<string, House>;
  /** Where each course or drill stands, as its session saved it. */
  bookmarks: Record<string, string>;
  /** Each as `game/lesson`. */
  lessonsDone: string[];
  course: string;
  ownName: string;
  pasted: string;
  grid: string[][];
  backedUp: number;
  knowsOfInstalling: boolean;
}

const AT_FIRST: Memory = {
  current: null,
  game: "",
  players: [],
  houses: {},
  bookmarks: {},
  lessonsDone: [],
  course: "",
  ownName: "",
  pasted: "",
  grid: [],
  backedUp: 0,
  knowsOfInstalling: false,
};

export const memory = (): Memory => ({ ...AT_FIRST, ...remembered.get() });

export const useMemory = (): Memory => ({ ...AT_FIRST, ...useCell(remembered) });

export function remember(changes: Partial<Memory> | ((memory: Memory) => Partial<Memory>)): Promise<void> {
  const changed = typeof changes === "function" ? changes : () => changes;
  return changeMemory((stored) => changed({ ...AT_FIRST, ...stored })).catch(warn);
}

export const rememberHouse = (game: string, house: House) =>
  remember(({ houses }) => ({ houses: { ...houses, [game]: house } }));
