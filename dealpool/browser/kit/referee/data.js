// What data/ says: the built-in games, and the sentences that refuse a move. This script is
// written anew whenever the kit is written or served.

/** @type {(import("./rules.js").RulesRecord & { houseRules: string[] })[]} */
export const GAMES = [];
/** @type {Record<string, Record<string, string>>} Each code, with its sentences by their keys. */
export const REFUSALS = {};
/** @type {string[]} Each rank in a sentence, from "an ace". */
export const RANK_WORDS = [];
