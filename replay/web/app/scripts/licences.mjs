// The licences of all that the site carries.
import { readFileSync } from "node:fs";

const read = (path) => readFileSync(path, "utf8");
const named = (name) => `${name} ${JSON.parse(read(`node_modules/${name}/package.json`)).version}`;

// Pyodide's package holds no licence file. Lightning CSS, which Vite brings, has the text of the same one.
const pyodide = () => `${named("pyodide")}

Pyodide is under the Mozilla Public License 2.0, which follows. Its source is at https://github.com/pyodide/pyodide.
It contains CPython, which is under the licence of the Python Software Foundation. That stands below, with
typing_extensions. The standard library is shipped as bytecode, without some of its modules.

${read("node_modules/lightningcss/LICENSE")}`;

export function licences() {
  const scripts = ["preact", "idb", "workbox-core"].map(
    (name) => `${named(name)}\n\n${read(`node_modules/${name}/LICENSE`)}`,
  );
  return [pyodide(), ...JSON.parse(read("built/licences.json")), ...scripts].join(`\n\n${"=".repeat(79)}\n`);
}
