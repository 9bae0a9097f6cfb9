export function planOf(past: Past, step: number, line: string[]): Plan | undefined;
/** The positions of a game from its step `first` on, each solved at most once. */
export class History {
    /**
     * @param {Past} past
     * @param {number} first
     * @param {Prove} prove
     * @param {number} patience
     */
    constructor(past: Past, first: number, prove: Prove, patience: number);
    /** @param {Plan | undefined} plan One that is known to win. A later one is preferred. */
    learn(plan: Plan | undefined): void;
    /** @returns {Promise<{ hint: Hint, next: string[] }>} With the deals before a card, and its move. */
    judge(): Promise<{
        hint: Hint;
        next: string[];
    }>;
    #private;
}
export type Verdict = import("./engine.js").Verdict;
export type Past = import("./tables.js").Past;
/**
 * The moves that are left, at each position of a winning line.
 */
export type Plan = Map<string, string[]>;
export type Finding = {
    verdict: Verdict;
    plan?: Plan;
};
/**
 * Decides the position at a step of the game.
 */
export type Prove = (step: number) => Promise<Finding>;
export type Hint = {
    verdict: Verdict;
    /**
     * A move that keeps the win, unless the game is over.
     */
    move: string | null;
    /**
     * How many of the moves are proven safe to keep.
     */
    last_winnable: number | null;
    /**
     * The move after those, if it is proven to have lost.
     */
    losing_move: string | null;
    /**
     * Without peeking: how likely such hints are to win, from 0 to 1.
     */
    chance?: number | null | undefined;
    /**
     * Without peeking: one sentence on what the move does.
     */
    why?: string | undefined;
};
