// Reads arguments, calls a function, and prints the result as contest text.
// With no function, it runs a program for the V8 shell, which Codeforces offers as "JavaScript".
"use strict";
const fs = require("fs");
const vm = require("vm");

const NAME = "@@name@@";
const OWNER = "@@owner@@";
const DEPTHS = [@@depths@@];
const CONVERSIONS = "@@conversions@@".split(" ");
// For each parameter, an item of the input, or the complement of the item whose length it is.
const SLOTS = [@@slots@@];
const MAY_BE_VOID = "@@void@@" === "true";

const [path, script] = process.argv.slice(2);
const input = fs.readFileSync(0, "utf8");

const near = (name) => require("module").createRequire(path)(name);

// LeetCode has these packages in scope. Each is loaded if it is used, and may be replaced.
function supplyPackages() {
  const queues = "@datastructures-js/priority-queue";
  const loaders = {
    _: () => near("lodash"),
    PriorityQueue: () => near(queues).PriorityQueue,
    MinPriorityQueue: () => near(queues).MinPriorityQueue,
    MaxPriorityQueue: () => near(queues).MaxPriorityQueue,
    Queue: () => near("@datastructures-js/queue").Queue,
    Deque: () => near("@datastructures-js/deque").Deque,
  };
  for (const [name, loader] of Object.entries(loaders)) {
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true })[name];
    Object.defineProperty(globalThis, name, { get: () => set(loader()), set, configurable: true });
  }
}

// Runs the file in its own scope, after a line of ours.
function load(opening, module = { exports: {} }) {
  const source = fs.readFileSync(script, "utf8").replace(/^#!/, "//");
  // The directive counts only where nothing but comments comes before it.
  const isStrict = /^(\s|\/\/[^\n]*\n|\/\*((?!\*\/)[^])*\*\/)*["']use strict["']/.test(source);
  const mode = isStrict ? '"use strict";' : "";
  const options = { filename: path, lineOffset: -1 };
  const run = vm.compileFunction(`${mode}${opening};\n${source}`, ["module", "exports", "require"], options);
  run(module, module.exports, near);
}

// The function, or its class.
function loadSolution() {
  const exported = NAME === "exports" ? "module.exports" : `module.exports.${NAME}`;
  const wanted = OWNER === "null" ? `typeof ${NAME} === "function" ? ${NAME} : ${exported}` : OWNER;
  const module = { exports: {} };
  try {
    load(`module.find = () => ${wanted}`, module);
  } catch (error) {
    // A driver under the function may need a test runner, or fail. It is not what is judged.
    let found;
    try {
      found = module.find();
    } catch {}
    if (!found) throw error;
    console.error(`The file's own code stopped early: ${error}`);
  }
  return module.find();
}

const text = (token) => token.replace(/^"/, "").replace(/\x01/g, " ");
const CONVERTERS = {
  integer(token) {
    const value = Number(token);
    if (Number.isSafeInteger(value)) return value;
    throw `${token} was not passed, since a number would round it. Declare it: /** @param {bigint} NAME */`;
  },
  bigint: BigInt,
  text,
  characters: (token) => [...text(token)],
  boolean: (token) => /^(1|true)$/i.test(text(token)),
};

function readArguments() {
  const tokens = input.split(/[ \n]+/);
  let at = 0;
  const read = (depth, convert) => {
    if (depth === 0) return convert(tokens[at++]);
    const list = [];
    for (let left = Number(tokens[at++]); left > 0; left--) list.push(read(depth - 1, convert));
    return list;
  };
  const items = DEPTHS.map((depth, item) => read(depth, CONVERTERS[CONVERSIONS[item]]));
  return SLOTS.map((slot) => (slot >= 0 ? items[slot] : items[~slot].length));
}

const isList = (value) => typeof value === "object" && value !== null && Symbol.iterator in value;

function shown(value) {
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return String(BigInt(value));
  if (!isList(value)) return String(value);
  const items = [...value];
  return items.map(shown).join(isList(items[0]) ? "\n" : " ");
}

function callFunction() {
  const given = readArguments();
  // Whatever the function prints is a remark, not its answer.
  const answer = process.stdout.write.bind(process.stdout);
  process.stdout.write = (...parts) => process.stderr.write(...parts);
  console.log = console.info = console.debug = console.error;
  supplyPackages();
  const isBare = OWNER === "null";
  const found = loadSolution();
  let result = isBare ? found(...given) : (NAME in found.prototype ? new found() : found)[NAME](...given);
  if (result === undefined && MAY_BE_VOID) result = given.find(isList);
  answer(shown(result) + "\n");
}

function runShellProgram() {
  const lines = input.split("\n");
  const printed = [];
  let at = 0;
  globalThis.readline = () => lines[at++];
  globalThis.write = (...parts) => void printed.push(parts.join(" "));
  globalThis.print = console.log = (...parts) => void printed.push(parts.join(" ") + "\n");
  try {
    load("");
  } finally {
    process.stdout.write(printed.join(""));
  }
}

try {
  if (NAME) callFunction();
  else runShellProgram();
} catch (error) {
  // A report shows only the last lines, so our frames and Node's would push the error out.
  const isShown = (line) => !/^ +at /.test(line) || line.includes(`${path}:`);
  const lines = new Set(String(error?.stack ?? error).split("\n").filter(isShown));
  process.stderr.write(`${[...lines].join("\n")}\n`);
  process.exitCode = 1;
}
