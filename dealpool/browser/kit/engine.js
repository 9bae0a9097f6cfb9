// One game's `decide` and `advise`, run as WebAssembly. It knows no game: the module's manifest
// says what to call, and where each field of the call lies.

import { Heap } from "./heap.js";
import { DEAL, pairOf, written } from "./referee/moves.js";
import { nameOf, numberOf } from "./tables.js";

/**
 * @typedef {import("./referee/table.js").Table} Table
 * @typedef {"win" | "loss" | "unknown"} Verdict
 * @typedef {{ name: string, driver: string, workspaceBytes: number }} Door
 *
 * @typedef {object} About
 * @property {boolean} reworksLines
 * @property {Door} decide
 * @property {Door} [advise]
 * @property {number} [longestPlan]
 *
 * @typedef {object} Codes How a move is packed: a card, and then a target and a source, or the
 *   other card of a pair.
 * @property {number} deal
 * @property {number} firstPair
 * @property {number} cardMask
 * @property {number} placeMask
 * @property {number} targetShift
 * @property {number} sourceShift
 * @property {string[]} targets How each is written.
 * @property {string[]} sources
 *
 * @typedef {object} Manifest
 * @property {string} version
 * @property {number} slice
 * @property {number} callBytes
 * @property {Record<string, number>} call
 * @property {Codes} codes
 * @property {Record<string, About>} games
 * @property {{ example: About, keys: Record<string, unknown[]> }} [others] For users' own rules.
 */

/** @type {Verdict[]} */
const VERDICTS = ["unknown", "win", "loss"];
const [OUT_OF_MEMORY, NOT_YET] = [-1, 3];
const [DECIDE, FINISH] = [0, 2];
const UNLIMITED = -1;
const THOUSAND = 1000;

// The module's constants come first in memory, then the stack, which grows down, then the driver.
const MEGABYTE = 2 ** 20;
const STACK_TOP = MEGABYTE;
const CALL = STACK_TOP + 4096;
const USUAL_MEMORY = 64 * MEGABYTE;
const MOST_MEMORY = 1024 * MEGABYTE;
const WORD = 8;

/** @type {(codes: Codes, code: number, namesSources: boolean) => string} */
function decode(codes, code, namesSources) {
  if (code === codes.deal) return DEAL;
  const [card, rest] = [nameOf(code & codes.cardMask), code >> codes.targetShift];
  if (code >= codes.firstPair) return written(pairOf(card, nameOf(rest & codes.cardMask)));
  const source = namesSources ? codes.sources[code >> codes.sourceShift] : undefined;
  return written({ card, source, target: codes.targets[rest & codes.placeMask] });
}

/** @type {(codes: Codes, text: string) => number} For any move but a pair's. */
function encode({ deal, targets, sources, targetShift, sourceShift }, text) {
  if (text === DEAL) return deal;
  const [card, source = ""] = text.split("-")[0].split("@");
  const target = targets.indexOf(text.split("-")[1]);
  return numberOf(card) | (target << targetShift) | (sources.indexOf(source) << sourceShift);
}

export class Engine {
  #heap;
  #manifest;
  #namesSources;
  /** @type {WebAssembly.Exports} */
  #exports = {};
  #stack = new WebAssembly.Global({ value: "i32", mutable: true }, STACK_TOP);
  /** @type {Map<Door, number>} The address of each door's workspace. */
  #workspaces = new Map();
  /** Called between slices. It lets other work run, and throws to cancel the search. */
  pause = async () => {};

  /**
   * @param {Manifest} manifest
   * @param {About} about The manifest's entry for the game.
   * @param {boolean} namesSources
   */
  constructor(manifest, about, namesSources) {
    this.about = about;
    this.#manifest = manifest;
    this.#namesSources = namesSources;
    this.#heap = new Heap(CALL + Math.ceil(manifest.callBytes / 64) * 64);
  }

  /** @param {WebAssembly.Module} module */
  async start(module) {
    const env = {
      __linear_memory: this.#heap.memory,
      __stack_pointer: this.#stack,
      __indirect_function_table: new WebAssembly.Table({ initial: 8, element: "anyfunc" }),
      /** @type {(from: bigint, size: bigint) => bigint} */
      PyMem_RawRealloc: (from, size) => BigInt(this.#heap.reallocate(Number(from), Number(size))),
      pow: Math.pow,
    };
    this.#exports = (await WebAssembly.instantiate(module, { env })).exports;
  }

  /**
   * A verdict, with a line if it is a win. The line is only a claim until the rules have played it.
   * @param {Table} table
   * @param {number} budget
   */
  async decide(table, budget) {
    this.#ask(table, DECIDE, budget);
    const verdict = VERDICTS[await this.#run(this.about.decide, budget)] ?? "unknown";
    return { verdict, line: verdict === "win" ? this.#line() : null };
  }

  /**
   * A winning line from elsewhere, made as natural as the solver's own.
   * @param {Table} table
   * @param {string[]} line
   */
  async natural(table, line) {
    if (!this.about.reworksLines) return line;
    this.#ask(table, FINISH, 1);
    this.#write("line.length", [line.length]);
    this.#codes(line.length).set(line.map((move) => encode(this.#manifest.codes, move)));
    return (await this.#run(this.about.decide, 1)) === OUT_OF_MEMORY ? line : this.#line();
  }

  /**
   * The blind player's next moves, and its chance to win.
   * @param {Table} sight A table with "??" for each unseen card.
   * @param {number[]} unseen Those cards, in ascending order.
   * @param {number} budget
   */
  async advise(sight, unseen, budget) {
    this.#ask(sight, DECIDE, budget);
    this.#write("unseen_count", [unseen.length]);
    this.#write("unseen", unseen);
    if (!this.about.advise || (await this.#run(this.about.advise, 1)) === OUT_OF_MEMORY) {
      throw new RangeError("The blind player needed more memory than it could get.");
    }
    return { line: this.#line(), chance: this.#read("chance") / THOUSAND };
  }

  /** @type {(table: Table, task: number, budget: number) => void} */
  #ask({ columns, hidden, waste, stock, cells, home, reserve, passes, lowest }, task, budget) {
    const piles = { columns, waste, stock, cells, home, reserve };
    for (const [name, pile] of Object.entries(piles)) this.#write(`table.${name}`, [pile.length]);
    this.#write("table.lowest", [lowest]);
    this.#write("table.passes", [passes ?? UNLIMITED]);
    this.#write(
      "table.heights",
      columns.map((cards) => cards.length),
    );
    this.#write("table.hidden", hidden);
    this.#write("table.cards", Object.values(piles).flat(2).map(numberOf));
    this.#write("task", [task]);
    this.#write("is_begun", [0]);
    new Float64Array(this.#heap.memory.buffer, this.#addressOf("budget"), 1)[0] = budget;
  }

  /** @type {(door: Door, budget: number) => Promise<number>} */
  async #run(door, budget) {
    const kernel = /** @type {(...addresses: number[]) => number} */ (this.#exports[door.name]);
    new BigInt64Array(this.#heap.memory.buffer, STACK_TOP).set(door.driver.split(" ").map(BigInt));
    this.#heap.limit = Math.min(USUAL_MEMORY * Math.max(budget, 1), MOST_MEMORY);
    // What an earlier search has left must not take room from this one, or answers would vary.
    if (this.#heap.end > USUAL_MEMORY / 4) this.#forgetWorkspaces();
    const work = this.#workspaces.get(door) ?? this.#heap.allocate(door.workspaceBytes);
    if (!work) return OUT_OF_MEMORY;
    this.#workspaces.set(door, work);
    for (;;) {
      this.#write("slice", [this.#manifest.slice]);
      const answer = kernel(STACK_TOP, CALL, work);
      if (answer === OUT_OF_MEMORY) this.#forgetWorkspaces();
      if (answer !== NOT_YET) return answer;
      await this.pause();
    }
  }

  #forgetWorkspaces() {
    this.#workspaces.clear();
    this.#heap.freeAll();
  }

  #line() {
    const codes = this.#codes(this.#read("line.length"));
    return Array.from(codes, (code) => decode(this.#manifest.codes, code, this.#namesSources));
  }

  /** @param {number} length */
  #codes(length) {
    return new Uint16Array(this.#heap.memory.buffer, this.#addressOf("line.moves"), length);
  }

  /** @param {string} field */
  #addressOf(field) {
    return CALL + this.#manifest.call[field];
  }

  /** @param {string} field */
  #read(field) {
    return new Int32Array(this.#heap.memory.buffer, this.#addressOf(field), 1)[0];
  }

  /** @type {(field: string, numbers: number[]) => void} Each number takes a 64-bit word. */
  #write(field, numbers) {
    const bytes = numbers.length * WORD;
    const halves = new Int32Array(this.#heap.memory.buffer, this.#addressOf(field), bytes / 4);
    numbers.forEach((number, index) => {
      halves[2 * index] = number;
      halves[2 * index + 1] = number >> 31;
    });
  }
}
