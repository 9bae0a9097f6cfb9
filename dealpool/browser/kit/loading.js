// Finding, checking and starting the WebAssembly module that solves a game.

import { Engine } from "./engine.js";
import { aboutOtherRules, familyOf } from "./families.js";
import { MODULES, VERSION } from "./modules.js";

const REBUILD = "Write the kit again with `dealpool kit`, and keep its files together.";
const NODE_FILES = "node:fs/promises"; // In a constant, so that bundlers do not look for it.

/** @type {(url: URL) => Promise<BufferSource>} */
async function read(url) {
  if (url.protocol === "file:") return (await import(/* @vite-ignore */ NODE_FILES)).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {import("./referee/rules.js").Rules} rules */
export async function loadEngine(rules) {
  const game = rules.name;
  const { family, builtIn } = familyOf(rules);
  const url = MODULES.get(family);
  if (!url) {
    const base = game.split("-")[0];
    throw new Error(`This kit has no solver for ${base}; add --game ${base} to \`dealpool kit\`.`);
  }
  const bytes = await read(url).catch((cause) => {
    throw new Error(`The solver ${url} cannot be read (${cause.message}). ${REBUILD}`, { cause });
  });
  const module = await WebAssembly.compile(bytes).catch((cause) => {
    throw new Error(`${url} is not WebAssembly that can run here. ${REBUILD}`, { cause });
  });
  const [section] = WebAssembly.Module.customSections(module, "dealpool");
  /** @type {import("./engine.js").Manifest | undefined} */
  const manifest = section && JSON.parse(new TextDecoder().decode(section));
  const about = builtIn
    ? manifest?.games[builtIn]
    : manifest?.others && aboutOtherRules(manifest.others, rules);
  if (!manifest || !about || manifest.version !== VERSION) {
    throw new Error(`${url} is not dealpool ${VERSION}'s solver for ${game}. ${REBUILD}`);
  }
  const engine = new Engine(manifest, about, rules.hasRepeats);
  await engine.start(module);
  return engine;
}
