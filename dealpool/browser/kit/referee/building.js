// The referee of games that build on columns. It follows `dealpool/games/building.py`, and each
// `whyNot...` returns the rule that a move breaks, or nothing.

import { countOf, goesOn, heightOf, isRun, KING, nextInSuit, RUN, topOf } from "./cards.js";
import { RANK_WORDS } from "./data.js";
import { CELL, columnOf, FOUNDATION, PAIR, placeOf, RESERVE, WASTE } from "./moves.js";
import {
  changeOf,
  columnShowing,
  copyOf,
  dealToWaste,
  endsInRun,
  faceUp,
  foundationTops,
  notFaceUp,
  settle,
  whyNotDealToWaste,
} from "./table.js";

/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {import("./moves.js").Move} Move
 * @typedef {import("./refusals.js").Refusal} Refusal
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./table.js").Change} Change
 * @typedef {import("./table.js").Table} Table
 */

/** @type {Record<string, "waste" | "cells" | "reserve" | "home">} In the order of legal moves. */
const PILES = { [WASTE]: "waste", [CELL]: "cells", [RESERVE]: "reserve", [FOUNDATION]: "home" };
/** @type {Record<string, string>} How a `Change` names a pile, where a move names it otherwise. */
const PLACES = { [WASTE]: "waste", [RESERVE]: "reserve" };

/** @type {(table: Table, place: string) => Card[]} */
const pileAt = (table, place) => table.columns[columnOf(place)] ?? table[PILES[place]];

/** @type {(rules: Rules, table: Table, card: Card, parent?: Card) => boolean} No parent is a space. */
export function fits({ columns }, { lowest }, card, parent) {
  if (parent) return goesOn(columns, lowest, card, parent);
  return columns.spaces === "any" || (columns.spaces === "king" && heightOf(card, lowest) === KING);
}

// Where a card is

/** @type {(rules: Rules, table: Table, move: Move) => string | Refusal} The place that it leaves. */
function sourceOf(rules, table, { card, source }) {
  if (rules.hasRepeats) {
    if (!source) return ["source.missing"];
    if (source in PILES) return source;
    if (!pileAt(table, source)) return ["no-such-place.column", { column: source }];
    const isThere = faceUp(table, columnOf(source)).includes(card);
    return isThere ? source : ["not-there.column", { column: source, card }];
  }
  if (source) return ["source.needless"];
  const column = columnShowing(table, card);
  if (column >= 0) return placeOf(column);
  const pile = Object.keys(PILES).find((place) => pileAt(table, place).includes(card));
  const isGone = pile === FOUNDATION && rules.foundations.take !== "cards";
  return pile && !isGone ? pile : notFaceUp(table, card);
}

/** @type {(rules: Rules, table: Table, source: string) => Card[]} The cards that can leave a pile. */
function playable(rules, table, source) {
  if (source === FOUNDATION) return rules.foundations.come_back ? foundationTops(table) : [];
  const isOpen = source === CELL || (source === RESERVE && rules.reserve.open);
  return isOpen ? pileAt(table, source) : pileAt(table, source).slice(-1);
}

/** @type {(rules: Rules, table: Table, move: Move, source: string) => Refusal | undefined} */
function whyNotLeave(rules, table, { card, target }, source) {
  const pile = pileAt(table, source);
  if (source === target && source !== WASTE && pile.includes(card)) {
    return [source === CELL ? "same-place.cell" : "same-place.foundation", { card }];
  }
  if (playable(rules, table, source).includes(card)) return;
  if (source === FOUNDATION && !rules.foundations.come_back) return ["no-way-back.foundation"];
  if (source === RESERVE && pile.length && !rules.reserve.open) {
    return ["covered.reserve", { top: topOf(pile) }];
  }
  if (!pile.includes(card)) return ["not-there.pile", { card }];
  return source === WASTE ? ["covered.waste", { top: topOf(pile) }] : ["covered.foundation"];
}

// Where it may go

/** @type {(rules: Rules, table: Table, move: Move) => Refusal | undefined} */
export function whyNotMove(rules, table, move) {
  const source = sourceOf(rules, table, move);
  if (typeof source !== "string") return source;
  if (source in PILES) {
    const held = whyNotLeave(rules, table, move, source);
    return held ?? whyNotPut(rules, table, [move.card], source, move.target);
  }
  const column = pileAt(table, source); // Of equal cards in it, the last is meant.
  return whyNotPut(rules, table, column.slice(column.lastIndexOf(move.card)), source, move.target);
}

/** @type {(rules: Rules, table: Table, cards: Card[], source: string, target: string) => Refusal | undefined} */
function whyNotPut(rules, table, cards, source, target) {
  if (target === FOUNDATION) return whyNotHome(rules, table, cards);
  if (target === WASTE) return ["no-such-place.waste"];
  if (target === PAIR) return ["no-such-place.pairs"];
  if (target === CELL) {
    if (!rules.cells.count) return ["no-such-place.cells"];
    if (source === FOUNDATION) return ["no-way-back.cell"];
    if (cards.length > 1) return ["covered.to-cell"];
    return table.cells.length < rules.cells.count ? undefined : ["cells-full.cells"];
  }
  const column = pileAt(table, target);
  if (target === source) return ["same-place.column", { column: target }];
  if (!column) return ["no-such-place.column", { column: target }];
  return whyNotBuild(rules, table, cards[0], column) ?? whyNotCarry(rules, table, cards, column);
}

/** @type {(rules: Rules, table: Table, cards: Card[]) => Refusal | undefined} */
function whyNotHome(rules, { home, lowest }, [card, ...onIt]) {
  if (rules.foundations.take !== "cards") return ["no-such-place.foundations"];
  if (onIt.length) return ["covered.to-foundation"];
  const lower = nextInSuit(card, -1);
  if (heightOf(card, lowest) && countOf(home, lower) <= countOf(home, card)) {
    return ["foundation.lacks", { card: lower }];
  }
}

/** @type {(rules: Rules, table: Table, card: Card, column: Card[]) => Refusal | undefined} */
function whyNotBuild(rules, table, card, column) {
  const [{ build, up_too, spaces }, top] = [rules.columns, topOf(column)];
  if (fits(rules, table, card, top)) return;
  const rank = RANK_WORDS.at(table.lowest - 1);
  if (!top) return [`space.${spaces}`, { rank }];
  if (!up_too && heightOf(card, table.lowest) === KING) return ["build.highest", { rank }];
  return [`build.${build}${up_too ? "-up-too" : ""}`, { card, parent: nextInSuit(card, 1), top }];
}

/** @type {(rules: Rules, table: Table, cards: Card[], column: Card[]) => Refusal | undefined} */
function whyNotCarry(rules, table, cards, column) {
  const [{ carry, spaces }, { lowest }] = [rules.columns, table];
  if (cards.length === 1 || carry === "any") return;
  if (carry === "one") return ["carry.one"];
  if (carry === "suited-run") {
    if (isRun({ build: "suit" }, lowest, cards)) return;
    return [isRun({ build: "any" }, lowest, cards) ? "carry.suited" : "carry.descending"];
  }
  if (!isRun(rules.columns, lowest, cards)) return ["carry.run"];
  if (carry === "run") return;
  const others = table.columns.filter((other) => other !== column && !other.length).length;
  const room = (rules.cells.count - table.cells.length + 1) * 2 ** (spaces === "any" ? others : 0);
  if (cards.length > room) return ["too-long.run", { length: cards.length, room }];
}

/** @type {(rules: Rules, table: Table) => Refusal | undefined} */
export function whyNotDeal(rules, table) {
  const { to, when, size, draw } = rules.stock;
  if (!to) return ["no-such-place.stock"];
  if (to === "waste") return whyNotDealToWaste(table);
  if (!table.stock.length) return [size <= draw ? "no-deal.once" : "no-deal.used-up"];
  if (when === "no-spaces" && table.columns.some((cards) => !cards.length)) {
    return ["deal-waits.no-spaces"];
  }
  const open = when === "stuck" && cardMoves(rules, table).find((m) => !slides(rules, table, m));
  if (open) return ["deal-waits.stuck", { card: open.card }];
}

/** @type {(rules: Rules, table: Table, move: Move) => boolean} Whether a column only moves to a space. */
function slides(rules, table, move) {
  if (move.target in PILES || pileAt(table, move.target).length) return false;
  const after = copyOf(table);
  make(rules, after, move);
  const [one, other] = [table, after].map(({ columns }) => columns.map(String).sort().join("|"));
  return one === other;
}

/** @type {(rules: Rules, table: Table, cards: Card[], source: string) => string[]} */
export function targetsOf(rules, table, cards, source) {
  const targets = [];
  for (const [column, pile] of table.columns.entries()) {
    if (fits(rules, table, cards[0], topOf(pile))) targets.push(placeOf(column));
  }
  if (cards.length === 1 && source !== FOUNDATION) targets.push(FOUNDATION);
  if (cards.length === 1 && source !== CELL) targets.push(CELL);
  return targets.filter((target) => !whyNotPut(rules, table, cards, source, target));
}

/** @type {(rules: Rules, table: Table) => Move[]} Every legal move but `deal`. */
export function cardMoves(rules, table) {
  /** @type {Move[]} */
  const moves = [];
  /** @type {(cards: Card[], from: string) => void} */
  const addMoves = (cards, from) => {
    const [card, source] = [cards[0], rules.hasRepeats ? from : undefined];
    for (const target of targetsOf(rules, table, cards, from)) moves.push({ card, source, target });
  };
  for (const column of table.columns.keys()) {
    const up = faceUp(table, column);
    for (const card of new Set(up)) addMoves(up.slice(up.lastIndexOf(card)), placeOf(column));
  }
  for (const pile of Object.keys(PILES)) {
    for (const card of new Set(playable(rules, table, pile))) addMoves([card], pile);
  }
  return moves;
}

/** @type {(rules: Rules, table: Table) => Move[]} Those of `cardMoves` that go to a foundation. */
export function movesHome(rules, table) {
  const piles = [WASTE, CELL, RESERVE].map((pile) => ({
    pile,
    free: playable(rules, table, pile),
  }));
  const columns = table.columns.map((cards, at) => ({ pile: placeOf(at), free: cards.slice(-1) }));
  return [...columns, ...piles].flatMap(({ pile, free }) =>
    [...new Set(free)]
      .filter((card) => !whyNotHome(rules, table, [card]))
      .map((card) => ({ card, source: rules.hasRepeats ? pile : undefined, target: FOUNDATION })),
  );
}

// Making a move that has been judged legal

/** @type {(rules: Rules, table: Table, move: Move | null) => Change} */
export function make(rules, table, move) {
  if (!move && rules.stock.to === "waste") return dealToWaste(rules, table);
  const inReserve = table.reserve.length;
  const change = changeOf(move ? carry(rules, table, move) : dealOntoColumns(rules, table));
  for (const place of new Set(change.moved.flatMap(({ from, to }) => [from, to]).filter(Number))) {
    settle(rules, table, columnOf(place), change);
  }
  if (!rules.reserve.open && table.reserve.length && table.reserve.length < inReserve) {
    change.turnedUp.push({ card: topOf(table.reserve), from: "reserve" });
  }
  return change;
}

/** @type {(rules: Rules, table: Table, move: Move) => Change["moved"]} */
function carry(rules, table, move) {
  const [{ card, target }, source] = [move, String(sourceOf(rules, table, move))];
  const pile = pileAt(table, source);
  const cards = pile.splice(pile.lastIndexOf(card), source in PILES ? 1 : pile.length);
  pileAt(table, target).push(...cards);
  return cards.map((card) => ({ card, from: PLACES[source] ?? source, to: target }));
}

/** @type {(rules: Rules, table: Table) => Change["moved"]} */
const dealOntoColumns = ({ stock: { draw } }, { stock, columns }) =>
  stock.splice(0, Math.min(draw, columns.length)).map((card, column) => {
    columns[column].push(card);
    return { card, from: "stock", to: placeOf(column) };
  });

// The table as a whole

/** @type {(rules: Rules, table: Table) => boolean} */
export function isWon({ foundations, suits }, table) {
  if (foundations.take !== "none") return table.home.length === suits.length * RUN;
  const finished = table.columns.filter((cards, i) => cards.length === RUN && endsInRun(table, i));
  return finished.length === suits.length;
}

/** @type {(rules: Rules, table: Table) => string} Once this changes, no earlier position recurs. */
export function stageOf(rules, { hidden, stock, waste, reserve, home, passes }) {
  const countsHome = !rules.foundations.come_back && rules.stock.to !== "waste";
  const undealt = stock.length + waste.length;
  return `${hidden} ${undealt} ${passes} ${reserve.length} ${countsHome ? home.length : 0}`;
}
