// What the two ways of playing have in common: building on columns, and clearing a layout.

import * as building from "./building.js";
import * as clearing from "./clearing.js";
import { copyOf } from "./table.js";

/**
 * @typedef {import("./moves.js").Move} Move
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./table.js").Table} Table
 */

/** @param {Rules} rules */
export const refereeOf = (rules) => (rules.clear.by ? clearing : building);

/** @type {(rules: Rules, table: Table) => (Move | null)[]} A deal comes last. */
export function legalMoves(rules, table) {
  const { cardMoves, whyNotDeal } = refereeOf(rules);
  return [...cardMoves(rules, table), ...(whyNotDeal(rules, table) ? [] : [null])];
}

/** @type {(rules: Rules, table: Table, move: Move | null) => Table} A new table, after a legal move. */
export function after(rules, before, move) {
  const table = copyOf(before);
  refereeOf(rules).make(rules, table, move);
  return table;
}
