export const VERSION: "";
/** @type {Record<string, string>} Each built-in game's family. */
export const FAMILIES: Record<string, string>;
/** @type {Map<string, URL>} */
export const MODULES: Map<string, URL>;
