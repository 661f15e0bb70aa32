// Compiles the standard library, the libraries and upcard under Pyodide itself, and lays them out in `built/`.
// Each file's name holds its hash, so that a browser never mixes two releases.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const RUNTIME = "node_modules/pyodide";
const hash = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest("hex").slice(0, 12);

rmSync("built", { recursive: true, force: true });
mkdirSync("built/raw", { recursive: true });
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/workshop", process.cwd());
pyodide.runPython(readFileSync("scripts/pack.py", "utf8"));

const sizes = {};
function publish(name, data) {
  mkdirSync(`built/${name.slice(0, name.lastIndexOf("/"))}`, { recursive: true });
  writeFileSync(`built/${name}`, data);
  sizes[name] = data.length;
  return name;
}

const runtime = ["pyodide.asm.mjs", "pyodide.asm.wasm"].map((name) => [
  name,
  readFileSync(`${RUNTIME}/${name}`),
]);
const folder = `engine/pyodide-${hash(...runtime.map(([, data]) => data))}/`;
for (const [name, data] of runtime) publish(folder + name, data);

const files = {};
for (const name of readdirSync("built/raw")) {
  const data = readFileSync(`built/raw/${name}`);
  const dot = name.lastIndexOf(".");
  files[name] = publish(`engine/${name.slice(0, dot)}-${hash(data)}${name.slice(dot)}`, data);
}
rmSync("built/raw", { recursive: true });

const { info } = JSON.parse(readFileSync(`${RUNTIME}/pyodide-lock.json`, "utf8"));
writeFileSync("built/engine.json", JSON.stringify({ folder, files, sizes, lock: { info, packages: {} } }));
