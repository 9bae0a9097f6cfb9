export class Answers {
    /** @param {{ rules: Rules, file: import("./reading.js").SolverFile }} solver */
    static load({ rules, file }: {
        rules: Rules;
        file: import("./reading.js").SolverFile;
    }): Promise<Answers>;
    /**
     * @param {Rules} rules
     * @param {import("./engine.js").Engine} engine
     */
    constructor(rules: Rules, engine: import("./engine.js").Engine);
    /**
     * Answers a question in its turn. The signal is looked at between the slices of a search.
     * @param {"solve" | "hint" | "deal"} kind
     * @param {any} question
     * @param {AbortSignal} signal
     */
    ask(kind: "solve" | "hint" | "deal", question: any, signal: AbortSignal): Promise<any>;
    /** @param {{ cards: string, budget: number }} question */
    solve({ cards, budget }: {
        cards: string;
        budget: number;
    }): Promise<{
        verdict: import("./engine.js").Verdict;
        solution: string | null;
    }>;
    /** @param {{ seed: string, budget: number }} question */
    deal({ seed, budget }: {
        seed: string;
        budget: number;
    }): Promise<{
        game: string;
        cards: string;
        solution: string;
    }>;
    /** @param {{ cards: string, line: string, solution?: string, noPeek: boolean, budget: number }} question */
    hint({ cards, line, solution, noPeek, budget }: {
        cards: string;
        line: string;
        solution?: string;
        noPeek: boolean;
        budget: number;
    }): Promise<import("./history.js").Hint>;
    #private;
}
export type Advice = {
    line: string[];
    chance: number;
};
export type Finding = import("./history.js").Finding;
export type Hint = import("./history.js").Hint;
export type Rules = import("./referee/rules.js").Rules;
export type Sight = import("./sights.js").Sight;
