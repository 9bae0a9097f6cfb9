// Telling that a game is stuck: no series of moves wins or makes progress.

import { cardMoves, fits, isWon, targetsOf, whyNotDeal } from "./building.js";
import { WASTE } from "./moves.js";
import { after, refereeOf } from "./referee.js";

/**
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./table.js").Table} Table
 */

/** How many positions `isStuck` visits before it gives up, and answers no. */
const MOST_POSITIONS = 10_000;

/**
 * The counts that only a move which cannot be taken back changes: face-down cards, cards still to
 * be dealt or in the reserve, cards that are home for good, and cards that lie where the rules
 * would not let them be put, such as a 5 on a 9.
 * @type {(rules: Rules, table: Table) => string}
 */
function progressOf(rules, table) {
  const { columns, hidden, stock, waste, reserve, home } = table;
  const misplaced = columns.flatMap((cards) =>
    cards.filter((card, row) => !fits(rules, table, card, cards[row - 1])),
  );
  const gone = rules.foundations.come_back ? 0 : home.length;
  return `${hidden} ${stock.length + waste.length} ${reserve.length} ${gone} ${misplaced.length}`;
}

/** @param {Table} table The order of columns and cells makes no difference to what can be done. */
const keyOf = ({ columns, hidden, cells, stock, waste, reserve }) =>
  [
    columns.map((cards, column) => hidden[column] + cards.join("")).sort(),
    [...cells].sort(),
    stock.length + waste.length + reserve.length,
  ].join("|");

/**
 * The table now and after each deal onto the waste, until it would only repeat itself.
 * @type {(rules: Rules, table: Table) => Generator<Table>}
 */
function* dealingOn(rules, start) {
  yield start;
  // The rest of this pass, and one more: every later pass shows the same cards as that one.
  for (let table = start, turns = 0; turns < 2 && !refereeOf(rules).whyNotDeal(rules, table); ) {
    if (!table.stock.length) turns += 1;
    table = after(rules, table, null);
    yield table;
  }
}

/**
 * Turning a stock onto a waste is no progress in itself, and does not depend on the columns. So the
 * search leaves it out, and asks at each position whether any card that it shows could be played.
 * @type {(rules: Rules, table: Table) => boolean}
 */
export function isStuck(rules, start) {
  const dealt = rules.stock.to === "waste" ? [...dealingOn(rules, start)] : [];
  if (rules.clear.by)
    return dealt.every((table) => !refereeOf(rules).cardMoves(rules, table).length);
  const tops = [...new Set(dealt.flatMap(({ waste }) => waste.slice(-1)))];
  /** @param {Table} table */
  const canUseStock = (table) =>
    dealt.length
      ? tops.some((card) => targetsOf(rules, table, [card], WASTE).length)
      : !whyNotDeal(rules, table);

  const [reached, progress] = [new Map([[keyOf(start), start]]), progressOf(rules, start)];
  for (const table of reached.values()) {
    if (reached.size > MOST_POSITIONS || canUseStock(table) || isWon(rules, table)) return false;
    for (const move of cardMoves(rules, table)) {
      const next = after(rules, table, move);
      const key = keyOf(next);
      if (reached.has(key)) continue;
      if (progressOf(rules, next) !== progress) return false;
      reached.set(key, next);
    }
  }
  return true;
}

/**
 * Whether one move of a card leads from `table` back to `before`. If so, both are stuck or neither.
 * @type {(rules: Rules, table: Table, before: Table) => boolean}
 */
export function leadsBack(rules, table, before) {
  if (rules.clear.by || progressOf(rules, table) !== progressOf(rules, before)) return false;
  const key = keyOf(before);
  return cardMoves(rules, table).some((move) => keyOf(after(rules, table, move)) === key);
}
