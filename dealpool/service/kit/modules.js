// Which file holds each game's solver. `dealpool kit` and the service write this script anew.

export const VERSION = "";
/** @type {Map<string, URL>} */
export const MODULES = new Map();
