// The page's end of the engine. A call carries all that it needs, so a worker that dies is simply replaced.
import type { Calls } from "../calls";
import { Cell } from "../cell";
import { isOnTheDevice } from "../device";
import type { FromWorker, ToWorker } from "./wire";

export type Name = keyof Calls;
export type Arguments<N extends Name> = Calls[N]["arguments"];
export type Result<N extends Name> = Calls[N]["result"];

export type EngineState =
  { is: "loading"; share: number | null } | { is: "ready" } | { is: "broken"; cause: string };

/** The engine understood, and says no. Asking again would not help. */
export class Refusal extends Error {}

class TooSlow extends Error {}

const MOST_SECONDS = { toHear: 3, toAnswer: 30, toAddUpTheBook: 600, silentWhileLoading: 60 };

export const engineState = new Cell<EngineState>({ is: "loading", share: null });

let running: { worker: Worker; isReady: Promise<unknown> } | null = null;
let queue: Promise<unknown> = Promise.resolve();

/** Sends a message, and waits for its last reply. An idle worker that does not say `heard` is dead. */
function exchange(worker: Worker, message: ToWorker): Promise<string> {
  return new Promise((resolve, reject) => {
    let timer = 0;
    const allow = (seconds: number, error: Error) => {
      clearTimeout(timer);
      timer = setTimeout(() => reject(error), seconds * 1000);
    };
    const seconds =
      message.do === "call" && message.name === "book" ? MOST_SECONDS.toAddUpTheBook : MOST_SECONDS.toAnswer;
    const silence = new Error("it does not answer");
    allow(message.do === "start" ? MOST_SECONDS.silentWhileLoading : MOST_SECONDS.toHear, silence);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message || "its files could not be loaded"));
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      clearTimeout(timer);
      if (data.is === "progress") {
        engineState.set({ is: "loading", share: data.share });
        allow(MOST_SECONDS.silentWhileLoading, silence);
      } else if (data.is === "heard") allow(seconds, new TooSlow());
      else if (data.is === "broken") reject(new Error(data.cause));
      else resolve(data.is === "answer" ? data.json : "");
    };
    worker.postMessage(message);
  });
}

function stop(): void {
  running?.worker.terminate();
  running = null;
}

export async function startEngine(): Promise<Worker> {
  if (!running) {
    engineState.set({ is: "loading", share: null });
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const base = new URL(".", location.href).href;
    const isReady = exchange(worker, { do: "start", base, showsProgress: !isOnTheDevice() }).then(
      () => {
        performance.mark("engine-ready");
        engineState.set({ is: "ready" });
      },
      (error: Error) => {
        stop();
        engineState.set({ is: "broken", cause: error.message });
        throw new Error("The referee could not be loaded.");
      },
    );
    running = { worker, isReady };
  }
  const { worker, isReady } = running;
  await isReady;
  return worker;
}

async function answerTo(name: Name, json: string, mayTryAgain = true): Promise<string> {
  const worker = await startEngine();
  try {
    return await exchange(worker, { do: "call", name, json });
  } catch (error) {
    stop();
    if (mayTryAgain && !(error instanceof TooSlow)) return answerTo(name, json, false);
    startEngine().catch(() => {});
    throw new Error(
      error instanceof TooSlow
        ? "The referee took too long, and was stopped. This is too much to read on a phone."
        : `The referee could not deal with this, which may be damaged or too large (${(error as Error).message}).`,
    );
  }
}

export async function call<N extends Name>(name: N, given: Arguments<N>): Promise<Result<N>> {
  const json = JSON.stringify(given);
  const answered = queue.then(() => answerTo(name, json));
  queue = answered.catch(() => {});
  const reply: { result: Result<N> } | { refusal: string } = JSON.parse(await answered);
  if ("refusal" in reply) throw new Refusal(reply.refusal);
  return reply.result;
}
