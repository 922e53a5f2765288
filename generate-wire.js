// Writes the browser's half of the wire from Python's, which arrives as JSON on the standard input.
// With --check it writes nothing, and fails if a file is stale.

import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { text } from "node:stream/consumers";

import { compile } from "json-schema-to-typescript";
import { format } from "prettier";

const BANNER = "// Generated from playground/wire/ by `make wire`. Change that, and not this.\n\n";

const { schema, constants } = JSON.parse(await text(process.stdin));
const options = { bannerComment: "", unreachableDefinitions: true, format: false };
const types = await compile(
  { ...schema, type: "object", additionalProperties: false },
  "Wire",
  options,
);
const files = {
  // With no exports the types are global, so that JSDoc can name them. Python's are commented.
  "assets/stage/generated.d.ts": types.replace(/^export |^\/\*\*[^]*?\*\/\n/gm, ""),
  "assets/stage/constants.js": Object.entries(constants)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join("\n"),
};

for (const [filepath, source] of Object.entries(files)) {
  const wanted = await format(BANNER + source, { filepath, printWidth: 100 });
  if (!process.argv.includes("--check")) writeFileSync(filepath, wanted);
  else if (readFileSync(filepath, "utf8") !== wanted) {
    console.error(`${filepath} is stale. Run \`make wire\`.`);
    process.exitCode = 1;
  }
}
