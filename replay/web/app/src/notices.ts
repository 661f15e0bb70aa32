// What the app has to say besides the screen. A failure stays until it is dismissed.
import { Cell } from "./cell";

export interface Notice {
  text: string;
  isFailure?: boolean;
  action?: { label: string; act: () => void };
}

const SECONDS_SHOWN = 5;

export const notice = new Cell<Notice | null>(null);

export function tell(text: string, action?: Notice["action"]): void {
  if (notice.get()?.isFailure) return;
  const said = { text, action };
  notice.set(said);
  setTimeout(() => notice.get() === said && notice.set(null), SECONDS_SHOWN * (action ? 2000 : 1000));
}

export const wordsOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function warn(error: unknown): void {
  notice.set({ text: wordsOf(error).replace(/`([^`]*)`/g, "“$1”"), isFailure: true });
}
