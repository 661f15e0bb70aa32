// What passes between the page and the worker.
import type { Lockfile } from "pyodide";

declare global {
  /** Where the build has put the engine's files. */
  const ENGINE: {
    folder: string;
    files: Record<"stdlib.zip" | "upcard.zip", string> & Record<string, string>;
    sizes: Record<string, number>;
    lock: Lockfile;
  };
}

export type ToWorker =
  { do: "start"; base: string; showsProgress: boolean } | { do: "call"; name: string; json: string };

export type FromWorker =
  | { is: "progress"; share: number }
  | { is: "ready" }
  | { is: "heard" }
  | { is: "answer"; json: string }
  | { is: "broken"; cause: string };
