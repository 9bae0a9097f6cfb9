// Which family's solver decides a game, and what that solver must be told of rules that are new.

import { FAMILIES } from "./modules.js";
import { SUITS } from "./referee/cards.js";
import { GAMES } from "./referee/data.js";
import { areSameRules, rulesOf } from "./referee/rules.js";

/**
 * @typedef {import("./referee/rules.js").Rules} Rules
 * @typedef {import("./engine.js").About} About
 */

const BITS_PER_SUIT = 4;
const LINES_OF_A_LAYOUT = 40;

/**
 * The family, and the built-in game with the same rules if there is one.
 * @type {(rules: Rules) => { family: string, builtIn?: string }}
 */
export function familyOf(rules) {
  const named = GAMES.filter(({ name }) => name === rules.name);
  const builtIn = [...named, ...GAMES].find((game) => areSameRules(rulesOf(game), rules))?.name;
  const open = { chain: "golf", pairs: "pyramid", none: "general" }[rules.clear.by ?? "none"];
  return { family: FAMILIES[builtIn?.split("-")[0] ?? ""] ?? open, builtIn };
}

/**
 * How to call a solver under rules that no built-in game has. Each driver starts with numbers for
 * the rules, so those of the manifest's example are replaced.
 * @type {(others: NonNullable<import("./engine.js").Manifest["others"]>, rules: Rules) => About}
 */
export function aboutOtherRules({ example, keys }, rules) {
  const told = Object.entries(keys).flatMap(([key, words]) => numbersOf(rules, key, words));
  /** @param {import("./engine.js").Door} door */
  const retold = (door) => ({
    ...door,
    driver: [...told, ...door.driver.split(" ").slice(told.length)].join(" "),
  });
  const { decide, advise } = example;
  return { ...example, decide: retold(decide), advise: advise && retold(advise) };
}

/** @type {(rules: Rules, key: string, words: unknown[]) => number[]} A word is its index. */
function numbersOf(rules, key, words) {
  if (key === "suits") {
    return [[...rules.suits].reduce((sum, s) => sum + 2 ** (BITS_PER_SUIT * SUITS.indexOf(s)), 0)];
  }
  if (key === "layout") return formOf(rules);
  const value = key.split(".").reduce((table, part) => Reflect.get(table, part), rules);
  return [words.length ? words.indexOf(value) : Number(value)];
}

/** @type {(rules: Rules) => number[]} A layout's numbers, as in `families/clearing/form.py`. */
function formOf({ rows, layout, columns }) {
  const isPicture = rows.length > 0;
  const hidesCards = layout.picture.includes("#") || columns.face_down.some(Boolean);
  const lines = isPicture
    ? rows.map((offsets) => offsets.reduce((sum, offset) => sum + 2 ** offset, 0))
    : columns.heights;
  const padding = Array(LINES_OF_A_LAYOUT - lines.length).fill(0);
  return [Number(isPicture), Number(hidesCards), ...lines, ...padding];
}
