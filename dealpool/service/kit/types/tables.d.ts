export function stageOf(rules: Rules, table: Table): string;
/**
 * @typedef {import("./dealpool.js").Table} Table
 * @typedef {import("./dealpool.js").Rules} Rules
 */
export const RANKS: "A23456789TJQK";
export const DEAL: "deal";
export const UNSEEN: "??";
/** @type {(game: Game) => { game: string, cards: string, table: Table }} */
export const inside: (game: Game) => {
    game: string;
    cards: string;
    table: Table;
};
export function movesOf(line: string): RegExpMatchArray | [];
export function numberOf(card: string): number;
export function nameOf(card: number): string;
/** @type {(rules: Rules) => number[]} The cards of a deal, in ascending order. */
export const deckOf: (rules: Rules) => number[];
/** @type {(table: Table) => string} Equal for two tables of a deal only if they are the same. */
export const keyOf: (table: Table) => string;
/** @type {(rules: Rules, table: Table) => string[]} The cards of a layout that nothing overlaps. */
export const freeCardsOf: (rules: Rules, table: Table) => string[];
/** A game so far: the table before each move, and after the last. */
export class Past {
    /**
     * Throws if a move is illegal.
     * @param {string} game
     * @param {string} cards
     * @param {string[]} moves
     */
    constructor(game: string, cards: string, moves: string[]);
    deal: {
        game: string;
        cards: string;
    };
    rules: import("./dealpool.js").Rules & {
        summary: string[];
    };
    tables: import("./dealpool.js").Table[];
    moves: RegExpMatchArray | [];
    played: Game;
    /**
     * The tables along a line from the position at this step, or null if the rules refuse a move.
     * @param {number} step
     * @param {string[]} line
     */
    branch(step: number, line: string[]): {
        tables: import("./dealpool.js").Table[];
        moves: string[];
        won: boolean;
    } | null;
}
export type Table = import("./dealpool.js").Table;
export type Rules = import("./dealpool.js").Rules;
import { Game } from "./dealpool.js";
