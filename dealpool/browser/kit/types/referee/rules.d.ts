/**
 * The rules of a game such as "klondike3-3pass", or of a record.
 * @param {string | RulesRecord} game
 * @returns {Rules}
 */
export function rulesOf(game: string | RulesRecord): Rules;
/** @type {(one: any, other: any) => boolean} */
export const areSameRules: (one: any, other: any) => boolean;
/** @type {(rules: Pick<Tables, "suits" | "foundations">) => string[]} In the order of a deck. */
export const deckOf: (rules: Pick<Tables, "suits" | "foundations">) => string[];
/** @type {(rules: Tables) => boolean} */
export const takesCardsHome: (rules: Tables) => boolean;
/**
 * Every table and key of a rules file, whether the game uses it or not.
 */
export type Tables = {
    suits: string;
    columns: {
        heights: number[];
        face_down: number[];
        build: import("./cards.js").Build;
        up_too: boolean;
        carry: "one" | "run" | "suited-run" | "any" | "by-cells";
        spaces: "any" | "king" | "none";
        kings_sink: boolean;
    };
    layout: {
        picture: string;
    };
    clear: {
        by: "chain" | "pairs" | null;
        kings: "end" | "wrap" | "dead";
        all: boolean;
    };
    foundations: {
        take: "cards" | "runs" | "none";
        start: "empty" | "aces" | "dealt";
        come_back: boolean;
    };
    cells: {
        count: number;
        dealt: number;
    };
    reserve: {
        size: number;
        open: boolean;
        fills_spaces: boolean;
    };
    stock: {
        to: "waste" | "columns" | null;
        draw: number;
        passes: number | "unlimited";
        when: "always" | "no-spaces" | "stuck";
        size: number;
    };
};
export type WorkedOut = {
    name: string;
    title: string;
    /**
     * The goal, and then the rules, in sentences.
     */
    summary: string[];
    /**
     * A sentence for each house rule in its name.
     */
    houseRules: string[];
    /**
     * How far from the left each place of a picture is, in half cards. A
     * table holds each place as a column of one card, and they count row by row.
     */
    rows: number[][];
    /**
     * For each place, those that overlap it.
     */
    over: number[][];
    /**
     * Whether the deck has a card twice. Then a move names its source.
     */
    hasRepeats: boolean;
};
export type Rules = Tables & WorkedOut;
/**
 * A game as `dealpool games GAME --json` prints it.
 */
export type RulesRecord = {
    name: string;
    title?: string;
} & { [table in keyof Tables]?: Partial<Tables[table]>; };
