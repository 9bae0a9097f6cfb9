// A hint from a game's history, with every card known. It follows `play/history.py` step for step.
//
// Solving each position afresh could lead in circles, since one line may undo what the last began.
// So a hint works out which plan the player has been following, and changes plan only where the
// player left it.

import { DEAL } from "./referee/moves.js";
import { refereeOf } from "./referee/referee.js";
import { keyOf } from "./referee/table.js";

/**
 * @typedef {import("./engine.js").Verdict} Verdict
 * @typedef {import("./tables.js").Past} Past
 * @typedef {Map<string, string[]>} Plan The moves that are left, at each position of a winning line.
 * @typedef {{ verdict: Verdict, plan?: Plan }} Finding
 * @typedef {(step: number) => Promise<Finding>} Prove Decides the position at a step of the game.
 *
 * @typedef {object} Hint
 * @property {Verdict} verdict
 * @property {string | null} move A move that keeps the win, unless the game is over.
 * @property {number | null} last_winnable How many of the moves are proven safe to keep.
 * @property {string | null} losing_move The move after those, if it is proven to have lost.
 * @property {number | null} [chance] Without peeking: how likely such hints are to win, from 0 to 1.
 * @property {string} [why] Without peeking: one sentence on what the move does.
 */

/**
 * A line from the position at this step as a plan, or nothing unless the rules say that it wins.
 * @type {(past: Past, step: number, line: string[]) => Plan | undefined}
 */
export function planOf(past, step, line) {
  const { won, moves = [], tables = [] } = past.branch(step, line) ?? {};
  if (won) return new Map(moves.map((_, index) => [keyOf(tables[index]), moves.slice(index)]));
}

/** The positions of a game from its step `first` on, each solved at most once. */
export class History {
  /** @type {Map<string, Plan>} */
  #plans = new Map();
  /** @type {Map<string, Verdict>} */
  #verdicts = new Map();
  #past;
  #first;
  #now;
  #keys;
  #prove;
  /** How many more undecided positions are tolerated before earlier ones go unsearched. */
  #patience;

  /**
   * @param {Past} past
   * @param {number} first
   * @param {Prove} prove
   * @param {number} patience
   */
  constructor(past, first, prove, patience) {
    this.#past = past;
    this.#first = first;
    this.#now = past.moves.length;
    this.#keys = past.tables.map(keyOf);
    this.#prove = prove;
    this.#patience = patience;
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
      return {
        hint: { verdict: "win", move: line[0] ?? null, last_winnable: now, losing_move: null },
        next,
      };
    }
    const [verdict, kept] = [await this.#verdict(now), await this.#lastWinnable()];
    const isProven = kept !== null && (await this.#verdict(kept + 1)) === "loss";
    return {
      hint: {
        verdict,
        move: null,
        last_winnable: kept,
        losing_move: isProven ? moves[kept] : null,
      },
      next: [],
    };
  }

  /** @param {number} step */
  async #verdict(step) {
    const key = this.#keys[step];
    if (!this.#verdicts.has(key)) {
      const { verdict, plan } = await this.#prove(step);
      this.#verdicts.set(key, verdict);
      if (verdict === "unknown") this.#patience -= 1;
      if (plan) this.#plans.set(key, plan);
    }
    return /** @type {Verdict} */ (this.#verdicts.get(key));
  }

  async #plannedMoves() {
    /** @type {Plan | undefined} */
    let plan;
    for (let step = await this.#lastDecidedStage(); step <= this.#now; step++) {
      const key = this.#keys[step];
      if (plan?.has(key) || (step < this.#now && this.#patience <= 0)) continue;
      if ((await this.#verdict(step)) === "loss") {
        for (const later of this.#keys.slice(step)) this.#verdicts.set(later, "loss");
        return;
      }
      plan = this.#plans.get(key);
    }
    return plan?.get(this.#keys[this.#now]);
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

  /** The first step of the latest stage whose first position is decided. */
  async #lastDecidedStage() {
    const { rules, tables } = this.#past;
    const stages = tables.map((table) => refereeOf(rules).stageOf(rules, table));
    for (let step = this.#now; step > this.#first; step--) {
      if (stages[step] !== stages[step - 1] && (await this.#isDecided(step))) return step;
    }
    return this.#first;
  }

  /** @param {number} step */
  async #isDecided(step) {
    if (this.#patience <= 0) return this.#plans.has(this.#keys[step]);
    return (await this.#verdict(step)) !== "unknown";
  }
}
