// Removes the types from a TypeScript file, as Node can from version 22.13.
"use strict";
const fs = require("fs");
const { stripTypeScriptTypes } = require("module");

const [input, output] = process.argv.slice(2);
const code = fs.readFileSync(input, "utf8");

// Only the first keeps every line in place, and only the second knows `enum`. Node 26 has dropped it.
const MODES = [{ mode: "strip" }, { mode: "transform", sourceMap: true }];

for (const mode of stripTypeScriptTypes ? MODES : []) {
  try {
    const stripped = stripTypeScriptTypes(code, { ...mode, sourceUrl: input });
    // That comment would put our copy's name in every trace.
    fs.writeFileSync(output, stripped.replace(`//# sourceURL=${input}`, ""));
    process.exit(0);
  } catch (error) {
    if (error.code === "ERR_INVALID_TYPESCRIPT_SYNTAX" && !error.message.includes("strip-only")) {
      console.error(error.stack.split("\n    at ")[0]);
      process.exit(1);
    }
  }
}
console.error("regrade: unable");
process.exit(1);
