/**
 * A player's skill after their first try at a deal. A new player's is 1500.
 * @param {number} skill
 * @param {number} elo The deal's.
 * @param {boolean} won
 */
export function nextSkill(skill: number, elo: number, won: boolean): number;
export class Bundle {
    /** @param {string | object} json The file's text, or what `JSON.parse` makes of it. */
    constructor(json: string | object);
    /** The games that it has deals of. */
    get games(): string[];
    /**
     * A game's rules, as `Game` and `loadSolver` take them. The bundle has those of a user's own.
     * @param {string} game
     * @returns {import("./referee/rules.js").RulesRecord}
     */
    rules(game: string): import("./referee/rules.js").RulesRecord;
    /** @param {string} game The names of its levels, easiest first. */
    levels(game: string): string[];
    /** @param {string} game The labels of its campaigns. */
    campaigns(game: string): string[];
    /**
     * The deals of a level, easiest first; without one, those of each level in turn.
     * @param {string} game
     * @param {string | number} [level]
     */
    deals(game: string, level?: string | number): BundledDeal[];
    /**
     * The deals of a campaign, easiest first.
     * @param {string} game
     * @param {string} label
     */
    campaign(game: string, label: string): BundledDeal[];
    /**
     * The deal of a date, or null if none was scheduled.
     * @param {string} game
     * @param {string} date Such as "2028-03-01".
     * @param {string} [level] For that level's calendar.
     */
    daily(game: string, date: string, level?: string): BundledDeal | null;
    /**
     * The next deal for a player: a draw among those nearest to a win rate that they have not seen.
     * Deals come again only once all are seen. It is null if the game has no graded deal.
     * @param {string} game
     * @param {{ skill?: number, winRate?: number, seen?: Iterable<string> }} [player]
     * `skill` is from `nextSkill`, `winRate` a percent, and `seen` has ids. A `Set` is quickest.
     * @returns {BundledDeal | null}
     */
    next(game: string, { skill, winRate, seen }?: {
        skill?: number;
        winRate?: number;
        seen?: Iterable<string>;
    }): BundledDeal | null;
    /** @param {string} id The deal with this id, or null. */
    find(id: string): BundledDeal | null;
    #private;
}
export type BundledDeal = {
    id: string;
    game: string;
    /**
     * In dealing order, as `Game` takes them.
     */
    cards: string;
    rating: number | null;
    elo: number | null;
    /**
     * The percent of first tries that a casual player wins.
     */
    winRate: number | null;
    par: number | null;
    fair: boolean | null;
};
/**
 * An id, a letter for each card, the rating, elo, par and fair; and in a calendar, the date.
 */
export type Row = [string, string, number | null, number | null, number | null, boolean | null, string?];
/**
 * One of the kind `rules` has no rows, and a user's rules as JSON in the place of a name.
 */
export type List = [game: string, kind: string, name: string, rows: Row[]];
