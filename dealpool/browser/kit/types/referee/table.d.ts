export function foundationTops(table: Table): Card[];
export function endsInRun(table: Table, column: number): boolean;
/**
 * Shares out one item for each card of a deal, in dealing order. Nothing is moved afterwards.
 * @template Item
 * @param {Rules} rules
 * @param {Item[]} items
 */
export function dealOut<Item>({ rows, columns, cells, reserve, clear, foundations, stock }: Rules, items: Item[]): {
    columns: Item[][];
    cells: Item[];
    reserve: Item[];
    waste: Item[];
    home: Item[];
    stock: Item[];
    outOfPlay: Item[];
};
export function layOut(rules: Rules, cards: Card[]): Table;
export function turnUp(table: Table, column: number, change: Change): void;
export function settle(rules: Rules, table: Table, column: number, change: Change): void;
export function whyNotDealToWaste(table: Table): Refusal | undefined;
export function dealToWaste(rules: Rules, table: Table): Change;
export function notFaceUp(table: Table, card: Card): Refusal;
/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {import("./refusals.js").Refusal} Refusal
 * @typedef {import("./rules.js").Rules} Rules
 *
 * @typedef {object} Table Where all cards lie. Piles are bottom first, the stock next first.
 * @property {Card[][]} columns
 * @property {number[]} hidden How many cards at the bottom of each column lie face down.
 * @property {Card[]} stock
 * @property {Card[]} waste
 * @property {Card[]} cells
 * @property {Card[]} reserve
 * @property {Card[]} home The cards on foundations, in finished runs that have left, or removed.
 * @property {number | null} passes How many more times the waste may be turned over.
 * @property {number} lowest The rank that the foundations start with.
 *
 * @typedef {string} Place A column or a place of the rows, from "1"; or "F", "C", "stock", "waste"
 *   or "reserve".
 *
 * @typedef {object} Change What one move did, for animating it.
 * @property {{ card: Card, from: Place, to: Place }[]} moved
 * @property {{ card: Card, from: Place }[]} turnedUp
 * @property {{ card: Card, from: Place }[]} left The cards of finished runs.
 * @property {{ card: Card, from: Place, to: Place }[]} filled The reserve's cards that filled spaces.
 */
/** @type {(moved: Change["moved"]) => Change} */
export const changeOf: (moved: Change["moved"]) => Change;
/** @type {(table: Table) => Table} */
export const copyOf: (table: Table) => Table;
/** @type {(table: Table) => string} Equal for two tables of a deal only if they are the same. */
export const keyOf: (table: Table) => string;
/** @type {(table: Table, column: number) => Card[]} */
export const faceUp: (table: Table, column: number) => Card[];
/** @type {(rules: Rules, table: Table) => number} How many cards of the reserve lie face down. */
export const hiddenInReserve: (rules: Rules, table: Table) => number;
/** @type {(table: Table, card: Card) => number} In a single deck: its column if it is face up, or -1. */
export const columnShowing: (table: Table, card: Card) => number;
export type Card = import("./cards.js").Card;
export type Refusal = import("./refusals.js").Refusal;
export type Rules = import("./rules.js").Rules;
/**
 * Where all cards lie. Piles are bottom first, the stock next first.
 */
export type Table = {
    columns: Card[][];
    /**
     * How many cards at the bottom of each column lie face down.
     */
    hidden: number[];
    stock: Card[];
    waste: Card[];
    cells: Card[];
    reserve: Card[];
    /**
     * The cards on foundations, in finished runs that have left, or removed.
     */
    home: Card[];
    /**
     * How many more times the waste may be turned over.
     */
    passes: number | null;
    /**
     * The rank that the foundations start with.
     */
    lowest: number;
};
/**
 * A column or a place of the rows, from "1"; or "F", "C", "stock", "waste"
 * or "reserve".
 */
export type Place = string;
/**
 * What one move did, for animating it.
 */
export type Change = {
    moved: {
        card: Card;
        from: Place;
        to: Place;
    }[];
    turnedUp: {
        card: Card;
        from: Place;
    }[];
    /**
     * The cards of finished runs.
     */
    left: {
        card: Card;
        from: Place;
    }[];
    /**
     * The reserve's cards that filled spaces.
     */
    filled: {
        card: Card;
        from: Place;
        to: Place;
    }[];
};
