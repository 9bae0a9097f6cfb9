export function errorOf(position: number, move: string, refusal: Refusal): IllegalMoveError;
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
    constructor(position: number, move: string, rule: string, code: string);
    position: number;
    move: string;
    rule: string;
    code: string;
}
/**
 * A key of data/refusals.toml, such as "covered.waste", and what fills the gaps of its sentence.
 */
export type Refusal = [sentence: string, details?: Record<string, unknown>];
