export const VERSION: "";
/** @type {Map<string, URL>} */
export const MODULES: Map<string, URL>;
