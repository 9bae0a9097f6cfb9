// Winning by nothing but moves to the foundations and deals.

import { movesHome } from "./building.js";
import { KING, rankOf } from "./cards.js";
import { cardMoves, cardsToClear } from "./clearing.js";
import { CELL, FOUNDATION } from "./moves.js";
import { after, refereeOf } from "./referee.js";
import { changesTheDraw, takesTheOnlyPlace } from "./safety.js";
import { keyOf } from "./table.js";

/**
 * @typedef {import("./moves.js").Move} Move
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./table.js").Table} Table
 * @typedef {{ table: Table, move: Move | null, before?: Step }} Step A move, and the table that it
 *   is made on. The first step has no `before`, and makes no move.
 */

/** How many positions a search visits before it gives up, and finds no line. */
const [MOST_POSITIONS, MOST_IN_THE_QUICK_TEST] = [10_000, 300];

/** @type {(rules: Rules, table: Table) => (Move | null)[] | null} */
export const finishingLine = (rules, table) =>
  mayFinish(rules, table) ? search(rules, table, MOST_POSITIONS) : null;

/**
 * A quick test that spares most positions the search: it lets the stock and the waste be played in
 * any order, as if they lay in cells.
 * @type {(rules: Rules, table: Table) => boolean}
 */
function mayFinish(rules, table) {
  if (rules.clear.by) {
    const goesAlone = (/** @type {string} */ card) =>
      rules.clear.by === "pairs" && rankOf(card) === KING;
    return cardsToClear(rules, table).every(goesAlone);
  }
  if (rules.foundations.take !== "cards") return true;
  const reserve = rules.reserve.fills_spaces ? [] : table.reserve;
  const cells = [
    ...table.cells,
    ...table.stock,
    ...table.waste,
    ...table.reserve.slice(reserve.length),
  ];
  const eased = { ...table, cells, reserve, stock: [], waste: [] };
  return search(rules, eased, MOST_IN_THE_QUICK_TEST) !== null;
}

/** @type {(rules: Rules, table: Table, most: number) => (Move | null)[] | null} */
function search(rules, start, most) {
  /** @type {Step[]} */
  const waiting = [{ table: start, move: null }];
  const tried = new Set();
  for (let step = waiting.pop(); step && tried.size < most; step = waiting.pop()) {
    const table = step.before ? after(rules, step.table, step.move) : step.table;
    if (refereeOf(rules).isWon(rules, table)) return lineTo(step);
    const key = keyOf(table);
    if (tried.has(key)) continue;
    tried.add(key);
    for (const move of choices(rules, table).reverse()) waiting.push({ table, move, before: step });
  }
  return null;
}

/** @param {Step} last */
function lineTo(last) {
  const line = [];
  for (let step = last; step.before; step = step.before) line.push(step.move);
  return line.reverse();
}

/** @type {(rules: Rules, table: Table) => (Move | null)[]} One that cannot hurt is the only choice. */
function choices(rules, table) {
  const deals = refereeOf(rules).whyNotDeal(rules, table) ? [] : [null];
  if (rules.clear.by) {
    const kings = cardMoves(rules, table).filter(({ target }) => target === FOUNDATION);
    return [...kings, ...deals].slice(0, 1);
  }
  const [moves, { to, when }] = [movesHome(rules, table), rules.stock];
  const isDealing = to === "columns" && table.stock.length > 0;
  if (isDealing && (when !== "always" || rules.reserve.fills_spaces)) return [...moves, ...deals];
  const sure = moves.find(
    (move) => !changesTheDraw(rules, table, move) && !takesTheOnlyPlace(rules, table, move),
  );
  // A card in a cell can wait for its copy that lies on a column, and blocks others.
  const canWait = (/** @type {Move} */ { card, source }) =>
    source === CELL &&
    !isDealing &&
    moves.some((other) => other.card === card && Number(other.source));
  return sure ? [sure] : [...moves.filter((move) => !canWait(move)), ...deals];
}
