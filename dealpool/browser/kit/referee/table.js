// The cards as they lie, and the handling that all games have in common.

import { ACE, bySuit, heightOf, isRun, KING, nextInSuit, RUN, rankOf, topOf } from "./cards.js";
import { placeOf } from "./moves.js";

/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {import("./refusals.js").Refusal} Refusal
 * @typedef {import("./rules.js").Rules} Rules
 *
 * @typedef {object} Table Where all cards lie. Piles are bottom first, the stock next first.
 * @property {Card[][]} columns
 * @property {number[]} hidden How many cards at the bottom of each column lie face down.
 * @property {Card[]} stock
 * @property {Card[]} waste
 * @property {Card[]} cells
 * @property {Card[]} reserve
 * @property {Card[]} home The cards on foundations, in finished runs that have left, or removed.
 * @property {number | null} passes How many more times the waste may be turned over.
 * @property {number} lowest The rank that the foundations start with.
 *
 * @typedef {string} Place A column or a place of the rows, from "1"; or "F", "C", "stock", "waste"
 *   or "reserve".
 *
 * @typedef {object} Change What one move did, for animating it.
 * @property {{ card: Card, from: Place, to: Place }[]} moved
 * @property {{ card: Card, from: Place }[]} turnedUp
 * @property {{ card: Card, from: Place }[]} left The cards of finished runs.
 * @property {{ card: Card, from: Place, to: Place }[]} filled The reserve's cards that filled spaces.
 */

/** @type {(moved: Change["moved"]) => Change} */
export const changeOf = (moved) => ({ moved, turnedUp: [], left: [], filled: [] });

/** @type {(table: Table) => Table} */
export const copyOf = ({
  columns,
  hidden,
  stock,
  waste,
  cells,
  reserve,
  home,
  passes,
  lowest,
}) => ({
  columns: columns.map((cards) => [...cards]),
  hidden: [...hidden],
  stock: [...stock],
  waste: [...waste],
  cells: [...cells],
  reserve: [...reserve],
  home: [...home],
  passes,
  lowest,
});

/** @type {(table: Table) => string} Equal for two tables of a deal only if they are the same. */
export const keyOf = ({ columns, hidden, stock, waste, cells, reserve, home, passes }) =>
  [...columns, hidden, stock, waste, [...cells].sort(), reserve, [...home].sort(), passes].join(
    "|",
  );

/** @type {(table: Table, column: number) => Card[]} */
export const faceUp = (table, column) => table.columns[column].slice(table.hidden[column]);

/** @type {(rules: Rules, table: Table) => number} How many cards of the reserve lie face down. */
export const hiddenInReserve = (rules, { reserve }) =>
  rules.reserve.open ? 0 : Math.max(reserve.length - 1, 0);

/** @type {(table: Table) => Card[]} The top card of each foundation that has one. */
export function foundationTops({ home, lowest }) {
  const tops = [...home];
  for (const card of home) {
    if (rankOf(card) !== lowest) tops.splice(tops.indexOf(nextInSuit(card, -1)), 1);
  }
  return tops.sort(bySuit);
}

/** @type {(table: Table, column: number) => boolean} */
export function endsInRun(table, column) {
  const cards = table.columns[column];
  if (cards.length - table.hidden[column] < RUN) return false;
  return isRun({ build: "suit" }, ACE, cards.slice(-RUN));
}

/**
 * Shares out one item for each card of a deal, in dealing order. Nothing is moved afterwards.
 * @template Item
 * @param {Rules} rules
 * @param {Item[]} items
 */
export function dealOut({ rows, columns, cells, reserve, clear, foundations, stock }, items) {
  const [rest, heights] = [[...items], rows.length ? rows.flat().map(() => 1) : columns.heights];
  /** @type {Item[][]} */
  const piles = heights.map(() => []);
  for (let row = 0; row < Math.max(...heights); row++) {
    for (const [column, height] of heights.entries()) {
      if (row < height) piles[column].push(...rest.splice(0, 1));
    }
  }
  return {
    columns: piles,
    cells: rest.splice(0, cells.dealt),
    reserve: rest.splice(0, reserve.size),
    waste: rest.splice(0, Number(clear.by === "chain")),
    home: rest.splice(0, Number(foundations.start === "dealt")),
    stock: rest.splice(0, stock.size),
    outOfPlay: rest,
  };
}

/** @type {(rules: Rules, cards: Card[]) => Table} The first position of a deal. */
export function layOut(rules, cards) {
  const { outOfPlay: _, ...piles } = dealOut(rules, cards);
  const marks = [...rules.layout.picture.replace(/\s/g, "")];
  const hidden = marks.length
    ? marks.map((mark, place) => Number(mark === "#" && rules.over[place].length > 0))
    : [...rules.columns.face_down];
  const { passes } = rules.stock;
  const turns = passes === "unlimited" || rules.clear.by === "chain" ? null : passes - 1;
  const lowest = piles.home.length ? rankOf(piles.home[0]) : ACE;
  const table = { ...piles, hidden, passes: turns, lowest };
  if (rules.clear.by) return table;
  if (rules.foundations.start === "aces") table.home = [...rules.suits].map((suit) => `A${suit}`);
  /** @param {Card} card */
  const floats = (card) => Number(heightOf(card, lowest) !== KING);
  for (const [column, pile] of table.columns.entries()) {
    if (rules.columns.kings_sink) pile.sort((one, other) => floats(one) - floats(other));
    settle(rules, table, column, changeOf([]));
  }
  return table;
}

/** @type {(table: Table, column: number, change: Change) => void} */
export function turnUp(table, column, change) {
  const cards = table.columns[column];
  if (!cards.length || table.hidden[column] < cards.length) return;
  table.hidden[column] -= 1;
  change.turnedUp.push({ card: topOf(cards), from: placeOf(column) });
}

/**
 * Does what is not a move: a card turns up, a finished run leaves, and the reserve fills a space.
 * @type {(rules: Rules, table: Table, column: number, change: Change) => void}
 */
export function settle(rules, table, column, change) {
  const [cards, place] = [table.columns[column], placeOf(column)];
  turnUp(table, column, change);
  while (rules.foundations.take === "runs" && endsInRun(table, column)) {
    const run = cards.splice(-RUN);
    table.home.push(...run);
    change.left.push(...run.map((card) => ({ card, from: place })));
    turnUp(table, column, change);
  }
  if (rules.reserve.fills_spaces && table.reserve.length && !cards.length) {
    cards.push(...table.reserve.splice(-1));
    change.filled.push({ card: cards[0], from: "reserve", to: place });
  }
}

/** @type {(table: Table) => Refusal | undefined} */
export function whyNotDealToWaste({ stock, waste, passes }) {
  if (!stock.length && !waste.length) return ["no-deal.empty"];
  if (!stock.length && passes === 0) return ["no-deal.passes"];
}

/** @type {(rules: Rules, table: Table) => Change} With an empty stock, turns the waste over. */
export function dealToWaste(rules, table) {
  if (table.stock.length) {
    const cards = table.stock.splice(0, rules.stock.draw);
    table.waste.push(...cards);
    return changeOf(cards.map((card) => ({ card, from: "stock", to: "waste" })));
  }
  table.stock = table.waste.splice(0);
  if (table.passes) table.passes -= 1;
  return changeOf(table.stock.map((card) => ({ card, from: "waste", to: "stock" })));
}

/** @type {(table: Table, card: Card) => number} In a single deck: its column if it is face up, or -1. */
export const columnShowing = ({ columns, hidden }, card) =>
  columns.findIndex((cards, column) => cards.includes(card, hidden[column]));

/** @type {(table: Table, card: Card) => Refusal} For a card that is face up in no column. */
export function notFaceUp({ columns, home }, card) {
  if (columns.some((cards) => cards.includes(card))) return ["face-down.card", { card }];
  return [home.includes(card) ? "not-there.gone" : "not-there.table", { card }];
}
