export const VERSION: "";
/** @type {Record<string, string>} Each built-in game's family. */
export const FAMILIES: Record<string, string>;
/** @type {Map<string, URL | undefined>} A bundle with no `import.meta` has no addresses. */
export const MODULES: Map<string, URL | undefined>;
