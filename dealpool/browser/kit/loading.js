// Checking and starting the WebAssembly module that solves a game.

import { Engine } from "./engine.js";
import { aboutOtherRules, familyOf } from "./families.js";
import { VERSION } from "./modules.js";

export const REBUILD = "Write the kit again with `dealpool kit`, and keep its files together.";

// The smallest module that needs SIMD: one function, which makes a vector of zeros.
const SIMD_PROBE =
  "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\x0a\x08\x01\x06\0\x41\0\xfd\x11\x0b";
const NO_SIMD =
  "The solver needs WebAssembly SIMD, which this browser or processor lacks. Update the browser.";

const hasSimd = () =>
  WebAssembly.validate(Uint8Array.from(SIMD_PROBE, (byte) => byte.charCodeAt(0)));

/**
 * @param {import("./referee/rules.js").Rules} rules
 * @param {import("./reading.js").SolverFile} file
 */
export async function loadEngine(rules, { name, bytes }) {
  const game = rules.name;
  const { builtIn } = familyOf(rules);
  const module = await WebAssembly.compile(bytes).catch((cause) => {
    const damaged = `${name} is not WebAssembly that can run here. ${REBUILD}`;
    throw new Error(hasSimd() ? damaged : NO_SIMD, { cause });
  });
  const [section] = WebAssembly.Module.customSections(module, "dealpool");
  /** @type {import("./engine.js").Manifest | undefined} */
  const manifest = section && JSON.parse(new TextDecoder().decode(section));
  const about = builtIn
    ? manifest?.games[builtIn]
    : manifest?.others && aboutOtherRules(manifest.others, rules);
  if (!manifest || !about || manifest.version !== VERSION) {
    throw new Error(`${name} is not dealpool ${VERSION}'s solver for ${game}. ${REBUILD}`);
  }
  const engine = new Engine(manifest, about, rules.hasRepeats);
  await engine.start(module);
  return engine;
}
