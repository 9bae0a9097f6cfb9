// A hint from a game's history, with every card known. It follows `play/history.py` step for step.
//
// Solving each position afresh could lead in circles, since one line may undo what the last began.
// So a hint works out which plan the player has been following, and changes plan only where the
// player left it. For that, each position gets a glance: a small share of the effort. If no glance
// wins, the whole effort goes to the player's position, and only then to earlier ones.

import { DEAL } from "./referee/moves.js";
import { refereeOf } from "./referee/referee.js";
import { keyOf } from "./referee/table.js";

/**
 * @typedef {import("./engine.js").Verdict} Verdict
 * @typedef {import("./tables.js").Past} Past
 * @typedef {Map<string, string[]>} Plan The moves that are left, at each position of a winning line.
 * @typedef {{ verdict: Verdict, plan?: Plan }} Finding
 *
 * @typedef {object} Prover Each takes a step of the game, and a share of the hint's budget.
 * @property {(step: number, share: number) => Promise<Finding>} prove Decides that position.
 * @property {(step: number, share: number) => Finding | undefined} recall What an earlier hint found.
 *
 * @typedef {object} Hint
 * @property {Verdict} verdict
 * @property {string | null} move A move that keeps the win, unless the game is over.
 * @property {number | null} last_winnable How many of the moves are proven safe to keep.
 * @property {string | null} losing_move The move after those, if it is proven to have lost.
 * @property {string | null} suggestion If undecided: the blind player's move, which is not proven.
 * @property {number | null} [chance] Without peeking: how likely such hints are to win, from 0 to 1.
 * @property {string} [why] Without peeking: one sentence on what the move does.
 */

const [GLANCE, WHOLE] = [1 / 16, 1]; // shares of the budget
const MOST_UNDECIDED_GLANCES = 3;
const MOST_UNDECIDED_SEARCHES = 2;

/** @type {(verdict: Verdict, fields?: Partial<Hint>) => Hint} */
export function hintOf(verdict, fields) {
  return {
    verdict,
    move: null,
    last_winnable: null,
    losing_move: null,
    suggestion: null,
    ...fields,
  };
}

/**
 * A line from the position at this step as a plan, or nothing unless the rules say that it wins.
 * @type {(past: Past, step: number, line: string[]) => Plan | undefined}
 */
export function planOf(past, step, line) {
  const { won, moves = [], tables = [] } = past.branch(step, line) ?? {};
  if (won) return new Map(moves.map((_, index) => [keyOf(tables[index]), moves.slice(index)]));
}

/** The positions of a game from its step `first` on. */
export class History {
  /** @type {Map<string, Plan>} */
  #plans = new Map();
  /** @type {Map<string, Verdict>} Of the positions that are decided. */
  #verdicts = new Map();
  /** @type {Set<string>} The positions that had the whole effort in vain. */
  #undecided = new Set();
  #past;
  #first;
  #now;
  #keys;
  #prover;

  /**
   * @param {Past} past
   * @param {number} first
   * @param {Prover} prover
   */
  constructor(past, first, prover) {
    this.#past = past;
    this.#first = first;
    this.#now = past.moves.length;
    this.#keys = past.tables.map(keyOf);
    this.#prover = prover;
  }

  /** @param {Plan | undefined} plan One that is known to win. A later one is preferred. */
  learn(plan) {
    for (const key of plan?.keys() ?? []) {
      this.#plans.set(key, /** @type {Plan} */ (plan));
      this.#verdicts.set(key, "win");
    }
  }

  /** @returns {Promise<{ hint: Hint, next: string[] }>} With the deals before a card, and its move. */
  async judge() {
    const [now, { played, moves }] = [this.#now, this.#past];
    const line = played.won ? [] : await this.#plannedMoves();
    if (line) {
      const next = line.slice(0, line.findIndex((move) => move !== DEAL) + 1 || 1);
      return { hint: hintOf("win", { move: line[0] ?? null, last_winnable: now }), next };
    }
    const [verdict, kept] = [await this.#verdict(now), await this.#lastWinnable()];
    const isProven = kept !== null && (await this.#verdict(kept + 1)) === "loss";
    const found = { last_winnable: kept, losing_move: isProven ? moves[kept] : null };
    return { hint: hintOf(verdict, found), next: [] };
  }

  /** @param {number} step It gets the whole effort, unless too much of that has been in vain. */
  async #verdict(step) {
    const key = this.#keys[step];
    let verdict = await this.#decide(step, GLANCE);
    const isWorthIt = !this.#undecided.has(key) && this.#undecided.size < MOST_UNDECIDED_SEARCHES;
    if (verdict === "unknown" && isWorthIt) {
      verdict = await this.#decide(step, WHOLE);
      if (verdict === "unknown") this.#undecided.add(key);
    }
    return verdict;
  }

  async #plannedMoves() {
    const line = await this.#planAtAGlance();
    if (line || this.#verdicts.get(this.#keys[this.#now]) === "loss") return line;
    return this.#recalledPlan() ?? this.#searchedPlan();
  }

  /** Goes through this stage, with a new plan wherever the player left the last one. */
  async #planAtAGlance() {
    /** @type {Plan | undefined} */
    let plan;
    let undecided = 0;
    for (let step = this.#startOfStage(); step <= this.#now; step++) {
      const key = this.#keys[step];
      if (plan?.has(key) || (step < this.#now && undecided >= MOST_UNDECIDED_GLANCES)) continue;
      const verdict = await this.#decide(step, GLANCE);
      if (verdict === "loss") {
        for (const later of this.#keys.slice(step)) this.#verdicts.set(later, "loss");
        return;
      }
      if (verdict === "unknown") undecided += 1;
      plan = this.#plans.get(key);
    }
    return plan?.get(this.#keys[this.#now]);
  }

  /** The rest of a line that an earlier hint found, if the player has followed it since. */
  #recalledPlan() {
    for (let step = this.#now - 1; step >= this.#first; step--) {
      const made = this.#past.moves.slice(step);
      for (const share of [WHOLE, GLANCE]) {
        const line = this.#prover.recall(step, share)?.plan?.get(this.#keys[step]);
        if (line && made.every((move, index) => move === line[index]))
          return line.slice(made.length);
      }
    }
  }

  /**
   * A line from the player's position, by the whole effort. If there is none, or it goes back over
   * the player's steps, the last hint's line may serve. So this goes back while the lines lead here.
   */
  async #searchedPlan() {
    const [here, behind] = [this.#keys[this.#now], this.#keys.slice(this.#first)];
    const lines = [];
    for (let step = this.#now; step >= this.#first; step--) {
      const verdict = await this.#verdict(step);
      const plan = this.#plans.get(this.#keys[step]);
      const line = plan?.get(here);
      if (line) {
        lines.push(line);
        if (!behind.some((key) => (plan?.get(key) ?? line).length < line.length)) return line;
      } else if (step < this.#now || verdict === "loss") break;
    }
    return lines.at(0);
  }

  /** @type {(step: number, share: number) => Promise<Verdict>} */
  async #decide(step, share) {
    const key = this.#keys[step];
    if (!this.#verdicts.has(key)) {
      const { verdict, plan } = await this.#prover.prove(step, share);
      if (verdict !== "unknown") this.#verdicts.set(key, verdict);
      if (plan) this.#plans.set(key, plan);
    }
    return this.#verdicts.get(key) ?? "unknown";
  }

  /** The last step that is proven winnable. Bisection finds it, as all before it are winnable. */
  async #lastWinnable() {
    const known = this.#keys.findLastIndex((key) => this.#plans.has(key));
    let [low, high] = [Math.max(known, this.#first - 1), this.#now];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      [low, high] = (await this.#verdict(middle)) === "win" ? [middle, high] : [low, middle];
    }
    return low < this.#first ? null : low;
  }

  #startOfStage() {
    const { rules, tables } = this.#past;
    const stages = tables.map((table) => refereeOf(rules).stageOf(rules, table));
    let step = this.#now;
    while (step > this.#first && stages[step - 1] === stages[this.#now]) step -= 1;
    return step;
  }
}
