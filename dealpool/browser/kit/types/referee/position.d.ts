export function positionOf(rules: Rules, cards: Card[], tables: Table[], moves: string[]): Position;
/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./table.js").Table} Table
 *
 * @typedef {object} Position What the player sees, as the server's `replay` gives it.
 * @property {{ down: number, up: Card[] }[]} columns
 * @property {number} stock
 * @property {Record<string, Card | null> | null} foundations Each suit's highest card at home.
 * @property {string[]} completed
 * @property {number} moves
 * @property {boolean} won
 * @property {string[]} legal_moves
 * @property {Card[]} waste
 * @property {Card[]} cells
 * @property {number | null} passes
 * @property {(Card | null)[][]} rows In the place of `columns`: null is gone, and "??" face down.
 * @property {Card | null} stock_top The stock's top card, in a game where it is face up.
 * @property {Card[]} removed The cards that are gone, in a game of pairs.
 * @property {{ down: number, up: Card[] } | null} reserve
 * @property {(Card | null)[]} foundation_tops One for each letter of the rules' `suits`.
 * @property {string} first_rank The rank that the foundations start with.
 * @property {{ cards: string, line: string }} history The deal as far as it has been seen, and the moves.
 */
/** @type {(rules: Rules, table: Table) => string[]} There are none once the game is won. */
export const movesToOffer: (rules: Rules, table: Table) => string[];
export type Card = import("./cards.js").Card;
export type Rules = import("./rules.js").Rules;
export type Table = import("./table.js").Table;
/**
 * What the player sees, as the server's `replay` gives it.
 */
export type Position = {
    columns: {
        down: number;
        up: Card[];
    }[];
    stock: number;
    /**
     * Each suit's highest card at home.
     */
    foundations: Record<string, Card | null> | null;
    completed: string[];
    moves: number;
    won: boolean;
    legal_moves: string[];
    waste: Card[];
    cells: Card[];
    passes: number | null;
    /**
     * In the place of `columns`: null is gone, and "??" face down.
     */
    rows: (Card | null)[][];
    /**
     * The stock's top card, in a game where it is face up.
     */
    stock_top: Card | null;
    /**
     * The cards that are gone, in a game of pairs.
     */
    removed: Card[];
    reserve: {
        down: number;
        up: Card[];
    } | null;
    /**
     * One for each letter of the rules' `suits`.
     */
    foundation_tops: (Card | null)[];
    /**
     * The rank that the foundations start with.
     */
    first_rank: string;
    /**
     * The deal as far as it has been seen, and the moves.
     */
    history: {
        cards: string;
        line: string;
    };
};
