// Why a move is refused.

import { REFUSALS } from "./data.js";

/**
 * @typedef {[sentence: string, details?: Record<string, unknown>]} Refusal
 * A key of data/refusals.toml, such as "covered.waste", and what fills the gaps of its sentence.
 */

/** A move can be read, but the rules refuse it. Its fields are those of the server's error. */
export class IllegalMoveError extends Error {
  /**
   * @param {number} position Where the move stands in its line, counting from 1.
   * @param {string} move
   * @param {string} rule
   * @param {string} code A stable word for the rule.
   */
  constructor(position, move, rule, code) {
    super(`Move ${position} (${move}) is illegal: ${rule}.`);
    this.name = "IllegalMoveError";
    this.position = position;
    this.move = move;
    this.rule = rule;
    this.code = code;
  }
}

/** @type {(position: number, move: string, refusal: Refusal) => IllegalMoveError} */
export function errorOf(position, move, [sentence, details = {}]) {
  const [code, key] = sentence.split(".");
  const rule = REFUSALS[code][key].replace(/\{(\w+)\}/g, (_, gap) => String(details[gap]));
  return new IllegalMoveError(position, move, rule, code);
}
