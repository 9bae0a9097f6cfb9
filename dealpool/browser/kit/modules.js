// Which file holds each family's solver. `dealpool kit` and the service write this script anew.

export const VERSION = "";
/** @type {Record<string, string>} Each built-in game's family. */
export const FAMILIES = {};
/** @type {Map<string, URL | undefined>} A bundle with no `import.meta` has no addresses. */
export const MODULES = new Map();
