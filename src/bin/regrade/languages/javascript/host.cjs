// Runs a script again and again in one process, each time in a new context with its own built-ins.
// The script gets stand-ins for the parts of Node that solutions use, and if it reaches for any
// other part the host declines. run/warm/host.rs describes the messages.

"use strict";

const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const { Writable } = require("stream");
const vm = require("vm");

const [requests, replies] = process.env.REGRADE_PIPES.split(" ").map(Number);
delete process.env.REGRADE_PIPES;
const environment = { ...process.env };
const argv = [process.argv[0], path.resolve(process.argv[2]), ...process.argv.slice(3)];
const filename = fs.realpathSync(argv[1]);
const source = fs.readFileSync(filename, "utf8").replace(/^\uFEFF/, "").replace(/^#!/, "//");
const script = new vm.Script(
  `globalThis.global = globalThis; (function (exports, require, module, __filename, __dirname) {${source}\n})`,
  { filename },
);

/** Modules that keep no state of their own. */
const SHARED_MODULES = ["assert", "os", "path", "readline", "readline/promises", "util"];
const SHARED_GLOBALS = ["Buffer", "TextDecoder", "TextEncoder", "queueMicrotask", "structuredClone"];
const FILE_CALLS = [
  ...["appendFileSync", "existsSync", "fstatSync", "readFile", "readFileSync", "readSync"],
  ...["statSync", "unlinkSync", "writeFileSync", "writeSync"],
];
/** Thrown to stop a script that has exited. */
const STOP = Symbol("stop");

const decline = () => process.exit(1);
const pick = (object, names, wrap) => Object.fromEntries(names.map((name) => [name, wrap(object[name])]));

/** Stands in for `real` with only the `given` members. */
function partOf(real, given) {
  return new Proxy(given, {
    has: (_, key) => key in given || key in real,
    get: (_, key) => (key in given || !(key in real) ? given[key] : decline()),
  });
}

/** Something that every run uses, and that none may change. */
function shared(real) {
  return new Proxy(real, {
    get: (_, key) => (key === "prototype" ? decline() : real[key]),
    construct: (_, values) => new real(...values),
    set: decline,
    defineProperty: decline,
    deleteProperty: decline,
  });
}

class Run {
  isOver = false;
  exitHandlers = [];
  /** Each undoes something that could outlast the run. */
  cleanUps = [];
  descriptors = new Set();
  modules = new Map();
  usageAtStart = process.cpuUsage();
  process = this.makeProcess();

  start() {
    const globals = Object.assign(Object.create(null), pick(globalThis, SHARED_GLOBALS, shared), {
      ...this.makeTimers(),
      process: this.process,
      console: new Console({ stdout: this.process.stdout, stderr: this.process.stderr }),
      performance: partOf(performance, { now: () => performance.now() }),
    });
    this.context = vm.createContext(globals);
    const main = partOf(module, { exports: {}, id: ".", filename, parent: null });
    const load = partOf(require, Object.assign((name) => this.require(name), { main }));
    script.runInContext(this.context).call(main.exports, main.exports, load, main, filename, path.dirname(filename));
  }

  /** Ends the run as `process.exit` would, though the event loop has yet to empty. */
  end(code) {
    if (this.isOver) return;
    if (code !== undefined) this.process.exitCode = code;
    for (const handler of this.exitHandlers.splice(0)) handler(this.process.exitCode ?? 0);
    this.code = this.process.exitCode ?? 0;
    if (!Number.isInteger(this.code)) decline();
    this.isOver = true;
    for (const cleanUp of this.cleanUps) cleanUp();
    for (const descriptor of this.descriptors) fs.closeSync(descriptor);
  }

  reply() {
    const { user, system } = process.cpuUsage(this.usageAtStart);
    return `${(this.code & 255) << 8} ${user + system} 0\n`;
  }

  /** A script can catch what `exit` throws, so all that has an effect is refused after it. */
  guarded = (action) => (...values) => {
    if (this.isOver) throw STOP;
    return action(...values);
  };

  require(name) {
    name = name.replace(/^node:/, "");
    if (!this.modules.has(name)) this.modules.set(name, this.makeModule(name));
    return this.modules.get(name);
  }

  makeModule(name) {
    if (name === "fs") return this.makeFs();
    if (name === "process") return this.process;
    if (name === "module") {
      const createRequire = () => (other) => this.require(other);
      return partOf(require(name), { createRequire, SourceMap: shared(require(name).SourceMap) });
    }
    if (name === "vm") {
      const compileFunction = (code, parameters, options) =>
        vm.compileFunction(code, parameters, { ...options, parsingContext: this.context });
      return partOf(vm, { compileFunction });
    }
    return SHARED_MODULES.includes(name) ? shared(require(name)) : decline();
  }

  makeProcess() {
    const run = this;
    const on = (event, handler) => {
      if (event === "exit") run.exitHandlers.push(handler);
      else if (!event.startsWith("SIG")) decline();
      return run.process;
    };
    return partOf(process, {
      ...pick(process, ["cwd", "hrtime", "memoryUsage", "nextTick"], shared),
      argv: [...argv],
      env: { ...environment },
      platform: process.platform,
      version: process.version,
      exitCode: undefined,
      stdout: this.makeOutput(1),
      stderr: this.makeOutput(2),
      get stdin() {
        return (run.stdin ??= run.tracked(new fs.ReadStream(null, { fd: 0, autoClose: false })));
      },
      openStdin: () => run.process.stdin.resume(),
      on,
      once: on,
      exit(code) {
        run.end(code);
        throw STOP;
      },
    });
  }

  makeOutput(fd) {
    const write = (chunk, _, done) => {
      if (!this.isOver) fs.writeSync(fd, chunk);
      done();
    };
    return Object.assign(new Writable({ write }), { fd });
  }

  makeFs() {
    // A stream on a descriptor would close it.
    const stream = (create) => (file, options) =>
      options?.fd === undefined ? this.tracked(create(file, options)) : decline();
    const own = {
      createReadStream: stream(fs.createReadStream),
      createWriteStream: stream(fs.createWriteStream),
      openSync: (...values) => {
        const descriptor = fs.openSync(...values);
        this.descriptors.add(descriptor);
        return descriptor;
      },
      closeSync: (descriptor) => (this.descriptors.delete(descriptor) ? fs.closeSync(descriptor) : decline()),
    };
    return partOf(fs, { ...pick(fs, FILE_CALLS, this.guarded), ...pick(own, Object.keys(own), this.guarded) });
  }

  tracked(stream) {
    this.cleanUps.push(() => {
      // Only a real exit shows how much of an unfinished write is lost.
      if (stream.writableLength > 0) decline();
      stream.removeAllListeners("data");
      // Destroying standard input would close it.
      if (stream === this.stdin) stream.pause();
      else stream.destroy();
    });
    return stream;
  }

  makeTimers() {
    const timers = { clearTimeout, clearInterval, clearImmediate };
    for (const kind of ["Timeout", "Interval", "Immediate"]) {
      timers[`set${kind}`] = this.guarded((...values) => {
        const timer = globalThis[`set${kind}`](...values);
        this.cleanUps.push(() => globalThis[`clear${kind}`](timer));
        return timer;
      });
    }
    return timers;
  }
}

let run;

function fail(error) {
  if (!run) decline();
  if (run.isOver) return;
  fs.writeSync(2, `${error?.stack ?? error}\n`);
  run.end(1);
}

// A run lasts until the event loop is empty, as a process does.
process.on("beforeExit", () => {
  try {
    run?.end();
  } catch (error) {
    fail(error);
  }
  fs.writeSync(replies, run?.reply() ?? "\n");
  if (fs.readSync(requests, Buffer.alloc(1)) === 0) return decline();
  run = new Run();
  setImmediate(() => run.start());
});
process.on("uncaughtException", fail);
