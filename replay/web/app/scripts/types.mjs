// Turns the schema of the engine's calls into `src/calls.d.ts`.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const schema = JSON.parse(readFileSync("calls.schema.json", "utf8"));
writeFileSync(
  "src/calls.d.ts",
  await compile(schema, "Calls", { additionalProperties: false, ignoreMinAndMaxItems: true }),
);
