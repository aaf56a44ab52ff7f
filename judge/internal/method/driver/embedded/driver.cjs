// Calls a solution's functions. Package method describes what is read and written.
//
// Its arguments are the solution's path and the plan, in JSON. The code that it runs is a
// copy beside it, with the same lines, which ends by returning what the plan names.
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const { join } = require("path");
const { compileFunction } = require("vm");

const MARKER = "\x1ecpjudge-result ";
const MOST_ITEMS = 5_000_000;
const MOST_DEPTH = 100;

/** The names that the site takes from packages. An underscore is the whole of its package. */
const SITE_PACKAGES = {
  "lodash": ["_"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "@datastructures-js/queue": ["Queue"],
  "@datastructures-js/deque": ["Deque"],
};

/**
 * @typedef {{name: string, fields: string[], roles: string[], supplied: boolean}} Kind
 * @typedef {object} Callee
 * @property {string} name
 * @property {string} then
 * @property {[number, number, number][]} links a parameter, its kind of node and its depth
 * @property {number[]} [bigInts] the parameters that take them
 * @property {string} [returns] the type that JSDoc gives its result
 * @typedef {{owner: string, constructor: Callee, functions: Callee[], kinds: Kind[]}} Plan
 * @typedef {Record<string, unknown>} Fields
 * @typedef {new (...args: unknown[]) => Fields} Class
 */

/** The result is nothing that the site could show. */
class Unwritable extends Error {}

/**
 * Makes a node type whose constructor takes any first few of its fields.
 * It is compiled, since one that looped over the fields would be slow.
 * @param {Kind} kind
 * @returns {Class}
 */
function nodeClass({ name, fields, roles }) {
  /** @type {Record<string, string>} */
  const defaults = { int: "0", bool: "false", link: "null", links: "[]" };
  const params = fields.map((field, i) => `${field} = ${defaults[roles[i]]}`);
  const body = fields.map((field) => `this.${field} = ${field};`);
  return compileFunction(`return function ${name}(${params.join()}) { ${body.join("")} };`)();
}

/**
 * Offers the site's packages where they are installed. Each is loaded when it is first used.
 * @param {string} code
 * @param {NodeJS.Require} load
 */
function offerPackages(code, load) {
  const installedGlobally = join(process.execPath, "../../lib/node_modules");
  for (const [name, globals] of Object.entries(SITE_PACKAGES)) {
    for (const key of globals.filter((word) => new RegExp(`\\b${word}\\b`).test(code))) {
      const path = resolved(load, name) ?? resolved(load, join(installedGlobally, name));
      if (path === undefined) {
        continue; // the judge names the package if the name is then missing
      }
      /** @param {unknown} value */
      const set = (value) => void Object.defineProperty(globalThis, key, { value, writable: true });
      const get = () => (key === "_" ? load(path) : load(path)[key]);
      Object.defineProperty(globalThis, key, { get, set, configurable: true });
    }
  }
}

/**
 * @param {NodeJS.Require} load
 * @param {string} name
 */
function resolved(load, name) {
  try {
    return load.resolve(name);
  } catch {
    return undefined;
  }
}

/**
 * Runs the solution's top level in sloppy mode, as a module that is not the main one.
 * @param {string} path
 * @param {Plan} plan
 * @returns {{callees: Fields, classes: Class[]}}
 */
function loadSolution(path, plan) {
  const code = fs.readFileSync(join(__dirname, "cpjudge_solution.cjs"), "utf8");
  const load = createRequire(path);
  offerPackages(code, load);
  for (const kind of plan.kinds.filter((k) => k.supplied)) {
    const made = nodeClass(kind);
    Object.assign(globalThis, { [kind.name]: made }, kind.name === "Node" && { _Node: made });
  }
  const own = { exports: {} };
  const scope = { exports: own.exports, require: load, module: own, __filename: path, __dirname: join(path, "..") };
  return compileFunction(code, Object.keys(scope), { filename: path }).apply(own.exports, Object.values(scope));
}

/** The linked nodes of one case, which are known by their kind and number. */
class Nodes {
  /**
   * @param {Kind[]} kinds
   * @param {Class[]} classes
   * @param {unknown[][][]} tables
   */
  constructor(kinds, classes, tables) {
    this.kinds = kinds;
    this.classes = classes;
    this.tables = tables.map((rows, kind) => rows.map(() => new classes[kind]()));
    tables.forEach((rows, kind) => kinds[kind].fields.forEach((field, column) => {
      const isLink = kinds[kind].roles[column].startsWith("link");
      this.tables[kind].forEach((node, i) => {
        node[field] = isLink ? this.resolve(rows[i][column], kind) : rows[i][column];
      });
    }));
    /** @type {Map<Fields, number>[]} */
    this.numbers = [];
    /** @type {Map<Fields, number>} the kind of each node that the present item reaches */
    this.reached = new Map();
  }

  /**
   * @param {unknown} link
   * @param {number} kind
   * @returns {unknown}
   */
  resolve(link, kind) {
    if (Array.isArray(link)) {
      return link.map((item) => this.resolve(item, kind));
    }
    return typeof link === "number" ? this.tables[kind][link] : null;
  }

  /**
   * Returns -1 for what is no node. Like the site, it takes any object with the right fields.
   * @param {object} value
   */
  kindOf(value) {
    const kind = this.classes.findIndex((made) => typeof made === "function" && value instanceof made);
    if (kind >= 0 || !("val" in value)) {
      return kind;
    }
    const linked = this.kinds.findIndex((k) => k.fields.slice(1).some((field) => field in value));
    return linked < 0 && this.kinds.length === 1 ? 0 : linked;
  }

  /**
   * @param {Fields} node
   * @param {number} kind
   */
  linkTo(node, kind) {
    const numbers = (this.numbers[kind] ??= new Map(this.tables[kind].map((given, i) => [given, i])));
    if (!numbers.has(node)) {
      numbers.set(node, numbers.size);
    }
    this.reached.set(node, kind);
    return `"\\u001e${kind}:${numbers.get(node)}"`;
  }

  /**
   * @param {unknown} value
   * @param {number} depth
   * @returns {string}
   */
  encode(value, depth = 0) {
    if (value === null || value === undefined) {
      return "null";
    }
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 2 ** 63) {
      return String(BigInt(value)); // or else its last digits would be written as zeros
    }
    if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") {
      return String(value);
    }
    if (typeof value === "string") {
      return JSON.stringify(value);
    }
    if (typeof value !== "object") {
      throw new Unwritable(`the result holds a ${typeof value}, which is no value of the site's`);
    }
    const kind = Array.isArray(value) ? -1 : this.kindOf(value);
    if (kind >= 0) {
      return this.linkTo(/** @type {Fields} */ (value), kind);
    }
    if (depth > MOST_DEPTH) {
      throw new Unwritable("the result is a list that holds itself");
    }
    return `[${itemsOf(value).map((item) => this.encode(item, depth + 1)).join()}]`;
  }

  /**
   * Returns a call's item.
   * @param {unknown} result
   * @param {unknown} argument
   */
  write(result, argument) {
    if (this.reached.size > 0) {
      this.reached.clear();
    }
    try {
      const values = `${this.encode(result)},${this.encode(argument)}`;
      const rows = [];
      for (const [node, kind] of this.reached) { // which grows meanwhile
        rows.push(this.encode([node, ...this.kinds[kind].fields.map((field) => node[field])]));
        if (rows.length > MOST_ITEMS) {
          throw new Unwritable("the result has nodes without end");
        }
      }
      return `[${values},[${rows.join()}]]`;
    } catch (error) {
      if (error instanceof Unwritable) {
        return JSON.stringify([`\x1e!${error.message}`, null, []]);
      }
      throw error;
    }
  }
}

/**
 * Returns the items of an array, a typed array, a Set or an iterator, with undefined in any hole.
 * @param {object} value
 * @returns {unknown[]}
 */
function itemsOf(value) {
  if (!(Symbol.iterator in value) || value instanceof Map) {
    const name = value.constructor?.name ?? "Object";
    throw new Unwritable(`the result holds an object of the class ${name}, which is no value of the site's`);
  }
  const items = [];
  for (const item of /** @type {Iterable<unknown>} */ (value)) {
    if (items.push(item) > MOST_ITEMS) {
      throw new Unwritable("the result is an iterator that does not end");
    }
  }
  return items;
}

/**
 * @param {unknown} digits
 * @returns {unknown}
 */
function toBigInt(digits) {
  return Array.isArray(digits) ? digits.map(toBigInt) : BigInt(String(digits));
}

/**
 * @param {string} line
 * @param {Callee[]} callees
 * @param {Nodes} nodes
 * @returns {[Callee, number, unknown[]]} the callee, the argument to write back, and the arguments
 */
function readCall(line, callees, nodes) {
  const [index, observed, ...args] = JSON.parse(line);
  const callee = callees[index];
  for (const [position, kind] of callee.links.filter((link) => link[0] < args.length)) {
    args[position] = nodes.resolve(args[position], kind);
  }
  if (callee.bigInts) { // JSON.parse has rounded them
    const exact = JSON.parse(line.replace(/"(?:\\.|[^"\\])*"|(-?\d[\d.e+-]*)/g, (all, n) => (n ? `"${n}"` : all)));
    for (const position of callee.bigInts.filter((p) => p < args.length)) {
      args[position] = toBigInt(exact[2 + position]);
    }
  }
  return [callee, observed, args];
}

/** @param {string} text */
function writeAll(text) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length;) {
    try {
      at += fs.writeSync(1, bytes, at);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") {
        throw error;
      }
    }
  }
}

/** @param {unknown} error */
function reportWithoutDriver(error) {
  const lines = String(error instanceof Error ? error.stack : `Error: uncaught ${String(error)}`).split("\n");
  const own = lines.filter((line) => !line.includes(__filename) && !/^ +at .*\bnode:/.test(line));
  fs.writeSync(2, `${own.join("\n")}\n`);
  process.exit(1);
}

/**
 * @param {string} input
 * @param {Plan} plan
 * @param {ReturnType<typeof loadSolution>} solution
 */
function runCase(input, plan, { callees, classes }) {
  const [tables, first, ...lines] = input.split("\n");
  const nodes = new Nodes(plan.kinds, classes, JSON.parse(tables));
  const Owner = /** @type {Class & Fields} */ (callees[plan.owner]);
  const object = plan.owner ? new Owner(...readCall(first, [plan.constructor], nodes)[2]) : undefined;
  /** @type {(name: string, args: unknown[]) => unknown} */
  const call = (name, args) => {
    const receiver = object && !(name in object) ? Owner : object; // a static method is the class's
    const callee = (receiver ?? callees)[name];
    if (typeof callee !== "function") {
      throw new TypeError(`${name} is not a function`);
    }
    return callee.apply(receiver, args);
  };
  const items = lines.map((line) => {
    const [callee, observed, args] = readCall(line, plan.functions, nodes);
    let result = call(callee.name, args);
    let argument = observed < 0 ? null : args[observed];
    if (callee.then) {
      argument = typeof (result ?? "") === "string";
      result = call(callee.then, [result]);
    }
    // The site takes any value for its truth, and a numeral for its number.
    if (callee.returns === "boolean" && result !== undefined) {
      result = Boolean(result);
    } else if (callee.returns === "number" && typeof result === "string" && /^-?\d+(\.\d+)?$/.test(result)) {
      result = Number(result);
    }
    return nodes.write(result, argument);
  });
  writeAll(`${MARKER}[${items.join()}]\n`);
}

/**
 * @param {string} path
 * @param {Plan} plan
 */
function main(path, plan) {
  process.on("uncaughtException", reportWithoutDriver);
  const inputs = fs.readFileSync(0, "utf8").trimEnd().split("\n;\n");
  const solution = loadSolution(path, plan);
  for (const input of inputs) {
    runCase(input, plan, solution);
  }
  process.exit(0); // whatever timers the solution has left
}

main(process.argv[2], JSON.parse(process.argv[3]));
