/** @type {(game: Game) => { cards: string, table: Table }} */
export const inside: (game: Game) => {
    cards: string;
    table: Table;
};
export function movesOf(line: string): RegExpMatchArray | [];
export function numberOf(card: string): number;
export function nameOf(card: number): string;
/** A game so far: the table before each move, and after the last. */
export class Past {
    /**
     * Throws if a move is illegal.
     * @param {Rules} rules
     * @param {string} cards
     * @param {string[]} moves
     */
    constructor(rules: Rules, cards: string, moves: string[]);
    cards: string;
    rules: import("./referee/rules.js").Rules;
    tables: import("./referee/table.js").Table[];
    moves: RegExpMatchArray | [];
    played: Game;
    /**
     * The tables along a line from the position at this step, or null if the rules refuse a move.
     * @param {number} step
     * @param {string[]} line
     */
    branch(step: number, line: string[]): {
        tables: import("./referee/table.js").Table[];
        moves: string[];
        won: boolean;
    } | null;
}
export type Table = import("./referee/table.js").Table;
export type Rules = import("./referee/rules.js").Rules;
import { Game } from "./referee/game.js";
