// The referee of games in which nothing is built: free cards leave until the layout is clear. It
// follows `dealpool/games/clearing.py`, and has the same functions as building.js.

import { KING, listed, rankOf, topOf } from "./cards.js";
import { FOUNDATION, pairOf, placeOf, WASTE } from "./moves.js";
import {
  changeOf,
  columnShowing,
  dealToWaste,
  notFaceUp,
  turnUp,
  whyNotDealToWaste,
} from "./table.js";

/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {import("./moves.js").Move} Move
 * @typedef {import("./refusals.js").Refusal} Refusal
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./table.js").Table} Table
 */

/** @param {Card} card */
const isKing = (card) => rankOf(card) === KING;
/** @type {(card: Card, other: Card) => boolean} Ranks count from 0 here, so the sum is two less. */
const areAPair = (card, other) => rankOf(card) + rankOf(other) === KING - 1;

/** @type {(rules: Rules, table: Table, column: number) => Card[]} What overlaps its last card. */
const covering = ({ over }, { columns }, column) =>
  (over[column] ?? []).flatMap((place) => columns[place]);

/** @type {(rules: Rules, table: Table) => Card[]} The cards of the layout that nothing overlaps. */
export const freeCards = (rules, table) =>
  table.columns.flatMap((cards, at) => (covering(rules, table, at).length ? [] : cards.slice(-1)));

/** @type {(rules: Rules, table: Table, card: Card) => Refusal | undefined} */
function whyNotFree(rules, table, card) {
  const column = columnShowing(table, card);
  if (column < 0) return notFaceUp(table, card);
  const next = table.columns[column][table.columns[column].indexOf(card) + 1];
  const cards = next ? [next] : covering(rules, table, column);
  if (cards.length) return ["covered.layout", { card, cards: listed(cards) }];
}

/** @type {(rules: Rules, table: Table, move: Move) => Refusal | undefined} */
export function whyNotMove(rules, table, move) {
  if (move.source) return ["source.needless"];
  return (rules.clear.by === "pairs" ? whyNotRemove : whyNotOntoWaste)(rules, table, move);
}

/** @type {(rules: Rules, table: Table, move: Move) => Refusal | undefined} */
function whyNotOntoWaste(rules, table, { card, target }) {
  if (target !== WASTE) return ["no-such-place.only-waste"];
  if (table.waste.includes(card)) return ["same-place.waste", { card }];
  return whyNotFree(rules, table, card) ?? whyNotFollow(rules, card, topOf(table.waste));
}

/** @type {(rules: Rules, card: Card, top: Card) => Refusal | undefined} */
function whyNotFollow({ clear: { kings } }, card, top) {
  const gap = Math.abs(rankOf(card) - rankOf(top));
  if (kings === "dead" && isKing(top)) return ["chain.dead-king"];
  if (gap === KING) return kings === "wrap" ? undefined : ["chain.wrap"];
  if (gap !== 1) return ["chain.rank", { card, top }];
}

/** @type {(rules: Rules, table: Table, move: Move) => Refusal | undefined} */
function whyNotRemove(rules, table, { card, target, partner }) {
  if (!partner && target !== FOUNDATION) return ["no-such-place.only-removed"];
  const unusable = whyNotUse(rules, table, card) ?? (partner && whyNotUse(rules, table, partner));
  if (unusable) return unusable;
  if (!partner) return isKing(card) ? undefined : ["pair.alone"];
  if (!areAPair(card, partner)) return ["pair.sum", { card, partner }];
}

/** @type {(rules: Rules, table: Table, card: Card) => Refusal | undefined} */
function whyNotUse(rules, table, card) {
  const top = topOf(table.waste);
  if (card === table.stock[0] || card === top) return;
  return table.waste.includes(card) ? ["covered.waste", { top }] : whyNotFree(rules, table, card);
}

/** @type {(rules: Rules, table: Table) => Refusal | undefined} */
export const whyNotDeal = (rules, table) =>
  rules.clear.by === "chain" && !table.stock.length
    ? ["no-deal.used-up"]
    : whyNotDealToWaste(table);

/** @type {(rules: Rules, table: Table) => Move[]} */
export function cardMoves(rules, table) {
  const free = freeCards(rules, table);
  if (rules.clear.by === "chain") {
    const fitting = free.filter((card) => !whyNotFollow(rules, card, topOf(table.waste)));
    return fitting.map((card) => ({ card, target: WASTE }));
  }
  const usable = [...free, ...table.waste.slice(-1), ...table.stock.slice(0, 1)];
  const pairs = usable.flatMap((card, index) =>
    usable.slice(index + 1).flatMap((other) => (areAPair(card, other) ? pairOf(card, other) : [])),
  );
  return [...usable.filter(isKing).map((card) => ({ card, target: FOUNDATION })), ...pairs];
}

/** @type {(rules: Rules, table: Table, move: Move | null) => import("./table.js").Change} */
export function make(rules, table, move) {
  if (!move) return dealToWaste(rules, table);
  const { card, target, partner } = move;
  const [to, heap] = target === WASTE ? ["waste", table.waste] : [FOUNDATION, table.home];
  const piles = [table.stock, table.waste, ...table.columns];
  const moved = [card, ...(partner ? [partner] : [])].map((card) => {
    const index = piles.findIndex((pile) => pile.includes(card));
    heap.push(...piles[index].splice(piles[index].indexOf(card), 1));
    return { card, from: ["stock", "waste"][index] ?? placeOf(index - 2), to };
  });
  const change = changeOf(moved);
  for (const column of table.columns.keys()) {
    if (!covering(rules, table, column).length) turnUp(table, column, change);
  }
  return change;
}

/** @type {(rules: Rules, table: Table) => Card[]} The cards that must still go, to win. */
export const cardsToClear = ({ clear }, { columns, stock, waste }) =>
  [...columns, ...(clear.all ? [stock, waste] : [])].flat();

/** @type {(rules: Rules, table: Table) => boolean} */
export const isWon = (rules, table) => !cardsToClear(rules, table).length;

/** @type {(rules: Rules, table: Table) => string} */
export function stageOf(rules, { hidden, stock, home, passes }) {
  const goesRound = passes === null && rules.clear.by === "pairs";
  return `${hidden} ${goesRound ? 0 : stock.length} ${home.length}`;
}
