/**
 * The rules of a game such as "klondike3-3pass", with `summary`: its goal and rules in sentences.
 * @param {string} name
 * @returns {Rules & { summary: string[] }}
 */
export function rulesOf(name: string): Rules & {
    summary: string[];
};
export { Bundle } from "./bundle.js";
/** A move can be read, but the rules refuse it. Its fields are those of the server's error. */
export class IllegalMoveError extends Error {
    /**
     * @param {number} position Where the move stands in its line, counting from 1.
     * @param {string} move
     * @param {string} rule
     */
    constructor(position: number, move: string, rule: string);
    position: number;
    move: string;
    rule: string;
}
/** One deal, being played. */
export class Game {
    /**
     * @param {string} game A deal's `game`, such as "klondike3-3pass".
     * @param {string} cards Its `cards`, in dealing order.
     */
    constructor(game: string, cards: string);
    rules: Rules & {
        summary: string[];
    };
    get won(): boolean;
    /** The moves so far, separated by spaces, as the server's `replay` and `hint` take them. */
    get line(): string;
    /** Whether the game is lost with no move left, or only moves that go round in circles. */
    get stuck(): boolean;
    /** Every move that may follow. There are none once the game is won. */
    legalMoves(): string[];
    /**
     * Makes a move such as "7H-3" or "deal". An illegal one throws, and changes nothing.
     * @param {string} text
     * @returns {Change}
     */
    play(text: string): Change;
    /** Takes the last move back and returns it, or null at the start. */
    undo(): string | null;
    /** Makes the last undone move again and returns it, or null if there is none since a `play`. */
    redo(): string | null;
    /**
     * The moves that win, if sending cards home and dealing are enough, or else null. It makes none.
     * @returns {string[] | null}
     */
    finish(): string[] | null;
    /** @returns {Position} */
    position(): Position;
    #private;
}
/**
 * A rank and a suit, such as "TH".
 */
export type Card = string;
export type Rules = {
    title: string;
    /**
     * How many cards each column is dealt.
     */
    heights: number[];
    /**
     * How many of those lie face down.
     */
    hidden: number[];
    /**
     * If cards overlap in rows: how far from the left each place is, in half
     * cards. Each place is then a column of one card, and they count row by row.
     */
    rows: number[][];
    /**
     * How cards leave, in a game that builds nothing.
     */
    clears: "none" | "onto waste" | "pairs";
    /**
     * What goes onto a king on the waste: an ace or a queen,
     * only a queen, or nothing.
     */
    kings: "wrap" | "end" | "dead";
    /**
     * One letter per thirteen cards of the deck.
     */
    suits: string;
    /**
     * What a card goes onto; see BUILDS.
     */
    builds: "suit" | "colour" | "rank";
    /**
     * What may move along with a card.
     */
    carries: "pile" | "suited run" | "run";
    /**
     * What an empty column takes.
     */
    spaces: "king" | "any";
    /**
     * How the stock is dealt.
     */
    stock: "none" | "once" | "rows" | "waste" | "one pass";
    /**
     * How many cards one `deal` takes from it.
     */
    draw: number;
    /**
     * When it may be dealt.
     */
    deals: "always" | "stuck" | "no gaps";
    /**
     * How often the player may go through it, if that is limited.
     */
    passes: number | null;
    /**
     * How many free cells there are.
     */
    cells: number;
    goal: "foundations" | "runs leave" | "runs stay" | "layout" | "every card";
    /**
     * Whether a card may leave its foundation.
     */
    comesBack: boolean;
    /**
     * One sentence per house rule in force.
     */
    houseRules: string[];
};
/**
 * What the player sees, as the server's `replay` gives it.
 */
export type Position = {
    columns: {
        down: number;
        up: Card[];
    }[];
    stock: number;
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
};
/**
 * A column or a place of the rows, from "1"; or "F", "C", "stock" or "waste".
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
};
/**
 * Where all cards lie. Piles are bottom first, the stock next first.
 */
export type Table = {
    columns: Card[][];
    hidden: number[];
    stock: Card[];
    waste: Card[];
    cells: Card[];
    /**
     * The cards on foundations, in finished runs that have left, or removed.
     */
    home: Card[];
    /**
     * How many more times the waste may be turned over.
     */
    passes: number | null;
};
export type Move = {
    card: Card;
    source?: Place;
    target: string;
    partner?: Card;
};
/**
 * What a move picks up.
 */
export type Lift = {
    from: Place;
    pile: Card[];
    row: number;
    cards: Card[];
};
export type HouseRule = {
    title: string;
    says: string;
    rules: Partial<Rules>;
};
