/**
 * Loads the solver of a game such as "klondike3-3pass", or of a record of rules. In a browser it
 * runs in a Web Worker, if the kit's files can be fetched.
 * @param {string | import("./dealpool.js").RulesRecord} game
 * @returns {Promise<Solver>}
 */
export function loadSolver(game: string | import("./dealpool.js").RulesRecord): Promise<Solver>;
export type Game = import("./dealpool.js").Game;
export type Hint = import("./history.js").Hint;
export type Options = {
    /**
     * A multiple of the usual effort, and of the usual 64 MB.
     */
    budget?: number | undefined;
    /**
     * Cancels the search.
     */
    signal?: AbortSignal | undefined;
};
export type Solver = {
    /**
     * Decides a deal.
     */
    solve: (cards: string, options?: Options) => Promise<{
        verdict: Hint["verdict"];
        solution: string | null;
    }>;
    /**
     * Judges a game in progress.
     */
    hint: (game: Game, options?: Options & {
        solution?: string;
        noPeek?: boolean;
    }) => Promise<Hint>;
    /**
     * The first winnable shuffle of a seed.
     */
    deal: (options?: Options & {
        seed?: string | number;
    }) => Promise<{
        game: string;
        cards: string;
        solution: string;
    }>;
    /**
     * Cancels all searches, and frees the memory.
     */
    close: () => void;
};
