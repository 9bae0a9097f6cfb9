/** @type {Record<string, string>} Each family's `.wasm`. */
export const BASE64: Record<string, string>;
