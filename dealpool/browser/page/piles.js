// A position as a list of piles: the columns or the places of the rows, then the stock's face-up
// card, the waste, the reserve, the cells, and the foundations or the heap of removed cards.
//
// A pile has `down` and `up` as a column has, its `kind`, and the `target` by which a move names
// it, if one can. `source` names it in a game with repeated cards, and a `caption` is written under it.
// A spot is { pile, row }, counting from 0.

import { CELL, FOUNDATION, isCard, parseMove, RESERVE, WASTE } from "./notation.js";
import { RANK_ORDER, spokenSuit } from "./words.js";

const SOURCES = { waste: WASTE, reserve: RESERVE, spread: RESERVE, cell: CELL, home: FOUNDATION };

const faceUpPile = (kind, label, up, target) => ({
  kind,
  label,
  down: 0,
  up,
  target,
  source: SOURCES[kind],
});

/** A position gives its cells in no order, so a card keeps the one that it had `before`. */
export function pilesOf(rules, position, before = []) {
  const columns = position.columns.map((cards, index) => ({
    ...cards,
    kind: "column",
    label: `Column ${index + 1}, ${cards.down} face down`,
    target: String(index + 1),
    source: String(index + 1),
  }));
  const ranks = RANK_ORDER.repeat(2).slice(RANK_ORDER.indexOf(position.first_rank));
  const foundations = position.foundation_tops.map((top, index) => {
    const suit = rules.suits[index];
    const cards = [...ranks.slice(0, top ? ranks.indexOf(top[0]) + 1 : 0)].map(
      (rank) => rank + suit,
    );
    const pile = faceUpPile("home", `Foundation of ${spokenSuit(suit)}`, cards, FOUNDATION);
    return { ...pile, suit, next: ranks[cards.length] + suit };
  });
  const heap = {
    ...faceUpPile("home", "Removed cards", [], FOUNDATION),
    caption: "Removed",
    count: position.removed.length,
  };
  const removed = rules.clear.by === "pairs" ? [heap] : [];
  const hand = [
    ...rowOf(rules, position),
    ...reserveOf(rules, position),
    ...cellsOf(rules, position, before),
  ];
  return [...columns, ...placesOf(rules, position), ...hand, ...foundations, ...removed];
}

/** A place has its `line` and `offset` in the layout. A card that is not free `isCovered`. */
function placesOf({ rows, clear }, position) {
  return position.rows.flatMap((cards, line) =>
    cards.map((card, index) => {
      const offset = rows[line][index];
      const isCovered = (position.rows[line + 1] ?? []).some(
        (other, at) => other && Math.abs(rows[line + 1][at] - offset) < 2,
      );
      const up = card && card !== "??" ? [card] : [];
      const target = clear.by === "pairs" && !isCovered ? up[0] : undefined;
      const pile = faceUpPile("place", `Row ${line + 1}, place ${index + 1}`, up, target);
      return { ...pile, down: Number(card === "??"), line, offset, isCovered };
    }),
  );
}

/** The waste. In a game of pairs the stock's top card comes first, and each is its own target. */
function rowOf({ stock, clear }, { waste, stock_top: top }) {
  if (clear.by === "pairs") {
    return [
      {
        ...faceUpPile("top", "Top of the stock", top ? [top] : [], top ?? undefined),
        caption: "Stock",
      },
      { ...faceUpPile("waste", "Waste", waste, waste.at(-1)), caption: "Waste" },
    ];
  }
  if (clear.by === "chain")
    return [{ ...faceUpPile("waste", "Waste", waste, WASTE), caption: "Waste" }];
  return stock.to === "waste" ? [faceUpPile("waste", "Waste", waste)] : [];
}

/** A closed reserve is one pile. An open one is `spread`, with a pile for each card. */
function reserveOf({ reserve: { size, open } }, { reserve }) {
  if (!reserve) return [];
  const { down, up } = reserve;
  if (!open) return [{ ...faceUpPile("reserve", `Reserve, ${down} face down`, up), down }];
  return Array.from({ length: size }, (_, index) =>
    faceUpPile("spread", `Reserve, card ${index + 1}`, up.slice(index, index + 1)),
  );
}

/** What the player has just done by hand: the cell that a card is to have, and the one it left. */
let chosen = {};

/** `from` and `to` are the numbers of piles, which need not be cells. */
export function chooseCell(card, piles, from, to) {
  const cells = piles.filter(({ kind }) => kind === "cell");
  const cell = piles[to]?.up.length ? -1 : cells.indexOf(piles[to]);
  chosen = { card, cell, left: cells.indexOf(piles[from]) };
}

function cellsOf(rules, { cells }, before) {
  const held = before.filter(({ kind }) => kind === "cell").map(({ up: [card] }) => card);
  const { card, cell = -1, left = -1 } = chosen;
  const count = (cards) => cards.filter((each) => each === card).length;
  const change = count(cells) - count(held);
  if (left >= 0 && (change < 0 || cell >= 0)) held[left] = undefined;
  if (cell >= 0 && (change > 0 || left >= 0)) held[cell] = card;
  chosen = {};
  const newcomers = [...cells];
  const kept = held.map(
    (card) => newcomers.includes(card) && newcomers.splice(newcomers.indexOf(card), 1)[0],
  );
  return Array.from({ length: rules.cells.count }, (_, index) => {
    const card = kept[index] || newcomers.shift();
    return faceUpPile("cell", `Free cell ${index + 1}`, card ? [card] : [], CELL);
  });
}

export const cardAt = (piles, { pile, row }) => piles[pile]?.up[row - piles[pile].down];

export const isSameSpot = (one, other) => one?.pile === other?.pile && one?.row === other?.row;

/** Each spot that a move may mean. Among equal cards in one pile, it is the last. */
export function spotsOf(piles, move) {
  const { card, source } = parseMove(move);
  const spots = piles.flatMap(({ up, down, source: name }, pile) =>
    up.includes(card) && (!source || source === name)
      ? { pile, row: down + up.lastIndexOf(card) }
      : [],
  );
  const isOnTop = ({ pile }) => piles[pile].up.at(-1) === card;
  return spots.some(isOnTop) ? spots.filter(isOnTop) : spots;
}

export const spotOf = (piles, move) => spotsOf(piles, move)[0] ?? null;

export const isMoveOf = (piles, spot, move) =>
  spotsOf(piles, move).some((each) => isSameSpot(each, spot));

/** The pile on which a move ends: for a foundation the card's own, and for a cell a free one. */
export function landingOf(piles, move) {
  const { card, target } = parseMove(move);
  const takes = ({ kind, next, up }) => (kind === "cell" ? !up.length : !next || next === card);
  return piles.findIndex((pile) => pile.target === target && takes(pile));
}

/** The move of this card to a target, legal or not; null if the notation cannot name the card. */
export function writeMove({ hasRepeats }, piles, spot, target) {
  const source = hasRepeats ? `@${piles[spot.pile].source}` : "";
  const move = `${cardAt(piles, spot)}${source}${isCard(target) ? "+" : "-"}${target}`;
  return isMoveOf(piles, spot, move) ? move : null;
}
