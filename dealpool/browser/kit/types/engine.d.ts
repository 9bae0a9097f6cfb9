export class Engine {
    /**
     * @param {Manifest} manifest
     * @param {About} about The manifest's entry for the game.
     * @param {boolean} namesSources
     */
    constructor(manifest: Manifest, about: About, namesSources: boolean);
    /** Called between slices. It lets other work run, and throws to cancel the search. */
    pause: () => Promise<void>;
    about: About;
    /** @param {WebAssembly.Module} module */
    start(module: WebAssembly.Module): Promise<void>;
    /**
     * A verdict, with a line if it is a win. The line is only a claim until the rules have played it.
     * @param {Table} table
     * @param {number} budget
     */
    decide(table: Table, budget: number): Promise<{
        verdict: Verdict;
        line: string[] | null;
    }>;
    /**
     * A winning line from elsewhere, made as natural as the solver's own.
     * @param {Table} table
     * @param {string[]} line
     */
    natural(table: Table, line: string[]): Promise<string[]>;
    /**
     * The blind player's next moves, and its chance to win.
     * @param {Table} sight A table with "??" for each unseen card.
     * @param {number[]} unseen Those cards, in ascending order.
     * @param {number} budget
     */
    advise(sight: Table, unseen: number[], budget: number): Promise<{
        line: string[];
        chance: number;
    }>;
    #private;
}
export type Table = import("./referee/table.js").Table;
export type Verdict = "win" | "loss" | "unknown";
export type Door = {
    name: string;
    driver: string;
    workspaceBytes: number;
};
export type About = {
    reworksLines: boolean;
    decide: Door;
    advise?: Door | undefined;
    longestPlan?: number | undefined;
};
/**
 * How a move is packed: a card, and then a target and a source, or the
 * other card of a pair.
 */
export type Codes = {
    deal: number;
    firstPair: number;
    cardMask: number;
    placeMask: number;
    targetShift: number;
    sourceShift: number;
    /**
     * How each is written.
     */
    targets: string[];
    sources: string[];
};
export type Manifest = {
    version: string;
    slice: number;
    callBytes: number;
    call: Record<string, number>;
    codes: Codes;
    games: Record<string, About>;
    /**
     * For users' own rules.
     */
    others?: {
        example: About;
        keys: Record<string, unknown[]>;
    } | undefined;
};
