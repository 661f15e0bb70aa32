// Runs upcard's Python under Pyodide, and answers one call at a time.
import { loadPyodide } from "pyodide";
import boot from "./boot.py?raw";
import type { FromWorker, ToWorker } from "./wire";

const post = (message: FromWorker) => postMessage(message);
let answer: (name: string, json: string) => string;

/** Counts the bytes of every file as it comes, also of those that Pyodide fetches for itself. */
function reportProgress(): void {
  const whole = Object.entries(ENGINE.sizes).reduce(
    (sum, [name, size]) => sum + (name.endsWith(".mjs") ? 0 : size),
    0,
  );
  const plainFetch = fetch;
  let come = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, onward) {
        come += bytes.length;
        post({ is: "progress", share: Math.min(come / whole, 1) });
        onward.enqueue(bytes);
      },
    });
    return new Response(response.body?.pipeThrough(counter), response);
  };
}

async function start(base: string): Promise<void> {
  const { "stdlib.zip": stdlib, ...others } = ENGINE.files;
  const files = Object.entries(others).map(async ([name, path]) => {
    const response = await fetch(base + path);
    if (!response.ok) throw new Error(`${path} is missing`);
    return [name, new Uint8Array(await response.arrayBuffer())] as const;
  });
  const loading = loadPyodide({
    indexURL: base + ENGINE.folder,
    stdLibURL: base + stdlib,
    lockFileContents: ENGINE.lock,
    env: { PYDANTIC_DISABLE_PLUGINS: "__all__" },
    stderr: () => {},
  });
  const [pyodide, ...fetched] = await Promise.all([loading, ...files]);
  pyodide.FS.mkdir("/engine");
  for (const [name, bytes] of fetched) pyodide.FS.writeFile(`/engine/${name}`, bytes, { canOwn: true });
  answer = pyodide.runPython(boot);
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.do === "start") {
      if (data.showsProgress) reportProgress();
      await start(data.base);
      post({ is: "ready" });
    } else {
      post({ is: "heard" });
      post({ is: "answer", json: answer(data.name, data.json) });
    }
  } catch (error) {
    post({ is: "broken", cause: String(error).trim().split("\n").at(-1) ?? "" });
  }
});
