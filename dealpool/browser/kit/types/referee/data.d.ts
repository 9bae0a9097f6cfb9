/** @type {(import("./rules.js").RulesRecord & { houseRules: string[] })[]} */
export const GAMES: (import("./rules.js").RulesRecord & {
    houseRules: string[];
})[];
/** @type {Record<string, Record<string, string>>} Each code, with its sentences by their keys. */
export const REFUSALS: Record<string, Record<string, string>>;
/** @type {string[]} Each rank in a sentence, from "an ace". */
export const RANK_WORDS: string[];
