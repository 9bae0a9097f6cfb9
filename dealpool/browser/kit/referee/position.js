// The table as the player sees it. It follows `dealpool/play/replaying.py`.

import { bySuit, heightOf, KING, RANKS, SUITS, topOf, UNSEEN } from "./cards.js";
import { written } from "./moves.js";
import { legalMoves, refereeOf } from "./referee.js";
import { takesCardsHome } from "./rules.js";
import { dealOut, endsInRun, faceUp, foundationTops, hiddenInReserve } from "./table.js";

/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./table.js").Table} Table
 *
 * @typedef {object} Position What the player sees, as the server's `replay` gives it.
 * @property {{ down: number, up: Card[] }[]} columns
 * @property {number} stock
 * @property {Record<string, Card | null> | null} foundations Each suit's highest card at home.
 * @property {string[]} completed
 * @property {number} moves
 * @property {boolean} won
 * @property {string[]} legal_moves
 * @property {Card[]} waste
 * @property {Card[]} cells
 * @property {number | null} passes
 * @property {(Card | null)[][]} rows In the place of `columns`: null is gone, and "??" face down.
 * @property {Card | null} stock_top The stock's top card, in a game where it is face up.
 * @property {Card[]} removed The cards that are gone, in a game of pairs.
 * @property {{ down: number, up: Card[] } | null} reserve
 * @property {(Card | null)[]} foundation_tops One for each letter of the rules' `suits`.
 * @property {string} first_rank The rank that the foundations start with.
 * @property {{ cards: string, line: string }} history The deal as far as it has been seen, and the moves.
 */

/** @type {(rules: Rules, table: Table) => string[]} There are none once the game is won. */
export const movesToOffer = (rules, table) =>
  refereeOf(rules).isWon(rules, table) ? [] : legalMoves(rules, table).map(written);

/**
 * `tables` are those before each of the `moves`, and after the last.
 * @type {(rules: Rules, cards: Card[], tables: Table[], moves: string[]) => Position}
 */
export function positionOf(rules, cards, tables, moves) {
  const [table, isPairs] = [tables[moves.length], rules.clear.by === "pairs"];
  const places = table.columns.map(([card], at) => (table.hidden[at] ? UNSEEN : (card ?? null)));
  const columns = table.hidden.map((down, column) => ({ down, up: faceUp(table, column) }));
  const tops = takesCardsHome(rules) ? topsOf(rules, table) : [];
  const highest = [...SUITS].map((suit) => [suit, tops[rules.suits.indexOf(suit)] ?? null]);
  const down = hiddenInReserve(rules, table);
  return {
    columns: rules.rows.length ? [] : columns,
    stock: table.stock.length,
    foundations: tops.length ? Object.fromEntries(highest) : null,
    completed: rules.clear.by ? [] : completed(rules, table),
    moves: moves.length,
    won: refereeOf(rules).isWon(rules, table),
    legal_moves: movesToOffer(rules, table),
    waste: [...table.waste],
    cells: [...table.cells],
    passes: table.passes,
    rows: rules.rows.map((offsets) => places.splice(0, offsets.length)),
    stock_top: isPairs ? (table.stock[0] ?? null) : null,
    removed: isPairs ? [...table.home].sort(bySuit) : [],
    reserve: rules.reserve.size ? { down, up: table.reserve.slice(down) } : null,
    foundation_tops: tops,
    first_rank: RANKS[table.lowest],
    history: { cards: cardsSeen(rules, cards, tables).join(" "), line: moves.join(" ") },
  };
}

/** @type {(rules: Rules, table: Table) => (Card | null)[]} Within a suit, the highest is first. */
function topsOf({ suits }, table) {
  const height = (/** @type {Card} */ card) => heightOf(card, table.lowest);
  const tops = foundationTops(table).sort((one, other) => height(other) - height(one));
  return [...suits].map((suit) => {
    const index = tops.findIndex((card) => card[1] === suit);
    return index < 0 ? null : tops.splice(index, 1)[0];
  });
}

/** @type {(rules: Rules, table: Table) => string[]} */
function completed({ foundations }, table) {
  const last =
    foundations.take === "none"
      ? table.columns.filter((_, column) => endsInRun(table, column)).map(topOf)
      : table.home.filter((card) => heightOf(card, table.lowest) === KING);
  return last.map((card) => card[1]);
}

/** @type {(rules: Rules, cards: Card[], tables: Table[]) => Card[]} In dealing order. */
function cardsSeen(rules, cards, tables) {
  const [table, places] = [tables[tables.length - 1], dealOut(rules, [...cards.keys()])];
  const neverDealt = tables.reduce((least, { stock }) => Math.min(least, stock.length), Infinity);
  const unseen = new Set([
    ...places.columns.flatMap((column, at) => column.slice(0, table.hidden[at])),
    ...places.reserve.slice(0, hiddenInReserve(rules, table)),
    ...places.stock.slice(places.stock.length - neverDealt + Number(rules.clear.by === "pairs")),
    ...places.outOfPlay,
  ]);
  return cards.map((card, place) => (unseen.has(place) ? UNSEEN : card));
}
