// Calls a function or a class, and writes the results. call/wire.rs describes both formats.
// With no plan, it runs a program for the V8 shell, which Codeforces offers as "JavaScript".
"use strict";
const fs = require("fs");
const vm = require("vm");

const OWNER = "@@owner@@";
const PLAN = "@@plan@@";
const OWN_NODE_CLASS = "@@node@@";
// A right tree may use a subtree twice, but one that repeats more nodes than this goes in a circle.
const MOST_REPEATS = 10000;
const DEEPEST_LIST = 60;
const CANNOT_CALL = "regrade cannot make the call: ";

const words = (list) => list.split(" ").filter(Boolean);
const [FIRST, ...METHODS] = PLAN.split(";").map((row) => {
  const [name, items = "", slots = "", result] = row.split("|");
  return { name, items: words(items).map((item) => item.split(":")), slots: words(slots).map(Number), result };
});

const [path, script] = process.argv.slice(2);
const input = fs.readFileSync(0, "utf8");

// The file's own take their place, if it has any.
let nodeTypes = {
  ListNode: function ListNode(val = 0, next = null) {
    this.val = val;
    this.next = next;
  },
  TreeNode: function TreeNode(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  },
};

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
  const name = OWNER || FIRST.name;
  // An exported object's method may call the others through `this`.
  const member = `module.exports.${name}${OWNER ? "" : "?.bind(module.exports)"}`;
  const exported = name === "exports" ? "module.exports" : member;
  const wanted = name === "default" ? exported : `typeof ${name} === "function" ? ${name} : ${exported}`;
  const nodes = Object.keys(nodeTypes).map((type) => `${type}: ${OWN_NODE_CLASS || type}`);
  const module = { exports: {} };
  try {
    load(`module.find = () => ${wanted}; module.nodeTypes = () => ({ ${nodes} })`, module);
  } catch (error) {
    // A driver under the function may need a test runner, or fail. It is not what is judged.
    let found;
    try {
      found = module.find();
    } catch {}
    if (!found) throw error;
    console.error(`The file's own code stopped early: ${error}`);
  }
  try {
    nodeTypes = module.nodeTypes();
  } catch {}
  return module.find() ?? refuse(`${name} is not in the file's outermost scope`);
}

function refuse(why) {
  throw CANNOT_CALL + why;
}

const text = (token) => token.replace(/^"/, "").replace(/[\x01-\x04]/g, (c) => " \n\t\r"[c.charCodeAt(0) - 1]);
const CONVERTERS = {
  integer(token) {
    const value = Number(token);
    if (Number.isSafeInteger(value)) return value;
    refuse(`a number would round ${token}. Declare it: /** @param {bigint} NAME */`);
  },
  bigint: BigInt,
  real: Number,
  text,
  characters: (token) => [...text(token)],
  boolean: (token) => /^(1|true)$/i.test(text(token)),
};

const tokens = PLAN ? input.split(/[ \n]+/) : [];
let tokensRead = 0;
const nextToken = () => tokens[tokensRead++];

function readList(readItem) {
  const list = [];
  for (let left = Number(nextToken()); left > 0; left--) list.push(readItem());
  return list;
}

// A list is read as a tree whose nodes have one child.
function readNodes(Type, links) {
  const nodes = readList(nextToken).map((token) => (token === "null" ? null : new Type(CONVERTERS.integer(token))));
  let child = 1;
  for (const parent of nodes.filter(Boolean)) {
    for (const link of links) parent[link] = nodes[child++] ?? null;
  }
  return nodes[0] ?? null;
}

function read(depth, conversion) {
  if (depth > 0) return readList(() => read(depth - 1, conversion));
  if (conversion === "list") return readNodes(nodeTypes.ListNode, ["next"]);
  if (conversion === "tree") return readNodes(nodeTypes.TreeNode, ["left", "right"]);
  return CONVERTERS[conversion](nextToken());
}

// The items for one call, and the arguments that they make.
function readCall(callee) {
  const items = callee.items.map(([depth, conversion]) => read(Number(depth), conversion));
  return [items, callee.slots.map((slot) => (slot >= 0 ? items[slot] : items[~slot].length))];
}

// Thrown with words for a result that cannot be written out.
class NoValue extends Error {}

// A file's own nodes may have another name for it.
const valueOf = (node) => node.val ?? node.value ?? node.data ?? node.key;

function listValues(node) {
  const seen = new Set();
  for (; node; node = node.next) {
    if (seen.has(node)) throw new NoValue("a list with a cycle");
    seen.add(node);
  }
  return Array.from(seen, valueOf);
}

function treeValues(root) {
  const nodes = [root];
  const seen = new Set();
  let count = 0;
  for (const node of nodes) {
    if (!node) continue;
    if (++count - seen.add(node).size > MOST_REPEATS) throw new NoValue("a tree with a cycle");
    nodes.push(node.left, node.right);
  }
  while (!nodes[nodes.length - 1]) nodes.pop();
  return nodes.map((node) => (node ? valueOf(node) : null));
}

function written(value, nothing, depth) {
  if (value === null || value === undefined) return nothing;
  if (typeof value === "string") return JSON.stringify(value.replace(/\p{Surrogate}/gu, "\uFFFD"));
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return String(BigInt(value));
  if (["number", "bigint", "boolean"].includes(typeof value)) return String(value);
  if (typeof value !== "object") throw new NoValue(`a ${typeof value}`);
  if (depth > DEEPEST_LIST) throw new NoValue("a list that holds itself");
  const list = (items, empty) => `[${items.map((item) => written(item, empty, depth + 1)).join(",")}]`;
  if (Symbol.iterator in value) return list([...value], nothing);
  if ("left" in value || "right" in value) return list(treeValues(value), "null");
  if ("next" in value || "val" in value) return list(listValues(value), "null");
  throw new NoValue("an object");
}

function shown(value, isNodes) {
  try {
    return written(value, isNodes ? "[]" : "null", 0);
  } catch (error) {
    if (error instanceof NoValue) return `<${error.message}>`;
    throw error;
  }
}

function shownResult(callee, result) {
  // LeetCode takes a node or nothing by its truth, as from `return node && node.isEnd`.
  const isTruth = callee.result === "boolean" && ["object", "undefined"].includes(typeof result);
  return shown(isTruth ? Boolean(result) : result, callee.result === "nodes");
}

function callFunction(found, reports) {
  const [items, given] = readCall(FIRST);
  const isStatic = OWNER && typeof found[FIRST.name] === "function" && !(FIRST.name in found.prototype);
  const result = OWNER ? (isStatic ? found : new found())[FIRST.name](...given) : found(...given);
  const left = reports ? items.map((item, at) => shown(item, !(FIRST.items[at][1] in CONVERTERS))) : [];
  return [shownResult(FIRST, result), ...left].join(",");
}

function callClass(Class) {
  const made = new Class(...readCall(FIRST)[1]);
  const results = readList(() => {
    const method = METHODS[nextToken()];
    const result = (method.name in made ? made : Class)[method.name](...readCall(method)[1]);
    return method.result === "void" ? "null" : shownResult(method, result);
  });
  return `[${["null"].concat(results).join(",")}]`;
}

function makeCalls() {
  // Whatever the function prints is a remark, not its answer.
  const answer = process.stdout.write.bind(process.stdout);
  process.stdout.write = (...parts) => process.stderr.write(...parts);
  console.log = console.info = console.debug = console.error;
  supplyPackages();
  Object.assign(globalThis, nodeTypes);
  const found = loadSolution();
  const [count, reports] = [Number(nextToken()), nextToken() === "1"];
  for (let call = 0; call < count; call++) {
    answer(`[${METHODS.length > 0 ? callClass(found) : callFunction(found, reports)}]\n`);
  }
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

// Compiled TypeScript ends in a map from its lines to those of the user's file.
function withOwnLines(trace) {
  const [, map] = fs.readFileSync(script, "utf8").split("sourceMappingURL=data:application/json;base64,");
  if (!map || !/\.[cm]?ts$/.test(path)) return trace;
  const places = new (require("module").SourceMap)(JSON.parse(Buffer.from(map, "base64").toString()));
  return trace.replace(/(\.[cm]?ts):(\d+):(\d+)/g, (_, ending, line, column) => {
    const { originalLine, originalColumn } = places.findEntry(line - 1, column - 1);
    return `${ending}:${originalLine + 1}:${originalColumn + 1}`;
  });
}

try {
  if (PLAN) makeCalls();
  else runShellProgram();
} catch (error) {
  // A report shows only the last lines, so our frames and Node's would push the error out.
  const isShown = (line) => !/^ +at /.test(line) || line.includes(`${path}:`);
  const lines = new Set(String(error?.stack ?? error).split("\n").filter(isShown));
  const [firstFrame] = String(error?.stack).match(/^ +at .*/m) ?? [""];
  // A result too large to write out is the solution's doing.
  const isOurs = firstFrame.includes(`${__filename}:`) && error.name !== "RangeError";
  process.stderr.write(`${isOurs ? CANNOT_CALL + error : withOwnLines([...lines].join("\n"))}\n`);
  process.exitCode = 1;
}
