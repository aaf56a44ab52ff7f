// Node runs this before a program. It lists the files that the program reads, in "loaded" beside this one.
"use strict";

const fs = require("fs");
const path = require("path");
const url = require("url");

const log = path.join(__dirname, "loaded");
const known = new Set(fs.readFileSync(log, "utf8").split("\0"));
const caseData = path.resolve("../..") + "/";

/** @param {unknown} name */
function record(name) {
  if (typeof name !== "string" && !(name instanceof URL)) {
    return;
  }
  const file = String(name).startsWith("file:") ? url.fileURLToPath(name) : path.resolve(String(name));
  if (!known.has(file) && !file.startsWith(caseData)) {
    known.add(file);
    fs.appendFileSync(log, file + "\0");
  }
}

/** @type {ProxyHandler<Function>} */
const recording = {
  apply(read, self, args) {
    record(args[0]);
    return Reflect.apply(read, self, args);
  },
};

/** @type {[object, string[]][]} */
const readers = [
  [fs, ["readFileSync", "readFile", "openSync", "open"]], // streams call open
  [fs.promises, ["readFile", "open"]],
];
for (const [owner, names] of readers) {
  for (const name of names) {
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), recording));
  }
}

process.on("exit", () => {
  Object.keys(require.cache).forEach(record);
  if (!process.features.inspector) {
    return;
  }
  // Only the debugger knows of the modules that "import" has loaded.
  const session = new (require("inspector").Session)();
  session.connect();
  session.on("Debugger.scriptParsed", (script) => record(script.params.url));
  session.post("Debugger.enable");
  session.disconnect();
});
