// Reading the `.wasm` file that solves a game, or its copy in `embedded.js`.

import { familyOf } from "./families.js";
import { REBUILD } from "./loading.js";
import { MODULES } from "./modules.js";

/**
 * @typedef {object} SolverFile
 * @property {string} name For errors: its address, if it has one.
 * @property {Uint8Array<ArrayBuffer>} bytes
 * @property {boolean} isEmbedded The kit's files are out of reach, and so is `worker.js`.
 */

const NODE_FILES = "node:fs/promises"; // In a constant, so that bundlers do not look for it.
const MAGIC = "\0asm";

/** @type {(url: URL) => Promise<Uint8Array<ArrayBuffer>>} */
async function download(url) {
  if (url.protocol === "file:" && !globalThis.location) {
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_FILES)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @type {(family: string) => Promise<Uint8Array<ArrayBuffer> | undefined>} */
async function embedded(family) {
  const text = (await import("./embedded.js").catch(() => undefined))?.BASE64[family];
  return text ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) : undefined;
}

/** @type {(rules: import("./referee/rules.js").Rules) => Promise<SolverFile>} */
export async function readSolver(rules) {
  const { family } = familyOf(rules);
  if (!MODULES.has(family)) {
    const base = rules.name.split("-")[0];
    const game = base.includes(".") ? "with its rules file" : base;
    throw new Error(`This kit has no solver for ${base}; add --game ${game} to \`dealpool kit\`.`);
  }
  const url = MODULES.get(family);
  const name = url?.href ?? `${family}.wasm`;
  try {
    if (!url) throw new Error("its address is unknown");
    const bytes = await download(url);
    // Some hosts answer with the front page where a file is missing.
    if (String.fromCharCode(...bytes.subarray(0, MAGIC.length)) !== MAGIC)
      throw new Error("it is not WebAssembly");
    return { name, bytes, isEmbedded: false };
  } catch (cause) {
    const bytes = await embedded(family);
    if (bytes) return { name: `${family} in embedded.js`, bytes, isEmbedded: true };
    const { message } = /** @type {Error} */ (cause);
    throw new Error(`The solver ${name} cannot be read (${message}). ${REBUILD}`, { cause });
  }
}
