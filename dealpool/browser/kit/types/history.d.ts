export function hintOf(verdict: Verdict, fields?: Partial<Hint>): Hint;
export function planOf(past: Past, step: number, line: string[]): Plan | undefined;
/** The positions of a game from its step `first` on. */
export class History {
    /**
     * @param {Past} past
     * @param {number} first
     * @param {Prover} prover
     */
    constructor(past: Past, first: number, prover: Prover);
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
 * Each takes a step of the game, and a share of the hint's budget.
 */
export type Prover = {
    /**
     * Decides that position.
     */
    prove: (step: number, share: number) => Promise<Finding>;
    /**
     * What an earlier hint found.
     */
    recall: (step: number, share: number) => Finding | undefined;
};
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
     * If undecided: the blind player's move, which is not proven.
     */
    suggestion: string | null;
    /**
     * Without peeking: how likely such hints are to win, from 0 to 1.
     */
    chance?: number | null | undefined;
    /**
     * Without peeking: one sentence on what the move does.
     */
    why?: string | undefined;
};
