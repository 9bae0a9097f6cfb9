// The solvers once more, for where their files cannot be fetched: after esbuild, which leaves them
// behind, or on a `file:` page. Only `dealpool kit` fills it in; a site needs no such copy.

/** @type {Record<string, string>} Each family's `.wasm`. */
export const BASE64 = {};
