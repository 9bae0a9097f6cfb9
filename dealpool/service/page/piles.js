// A position as a list of piles: the columns or the places of the rows, then the stock's face-up
// card, the waste, the cells, and the foundations or the heap of removed cards.
//
// A pile has `down` and `up` as a column has, its `kind`, and the `target` by which a move names
// it, if one can. A spot is { pile, row }, counting from 0.

import { CELL, FOUNDATION, isCard, parseMove, WASTE } from "./notation.js";
import { RANK_ORDER, spokenSuit } from "./words.js";

const faceUpPile = (kind, label, up, target) => ({ kind, label, down: 0, up, target });

/** A position gives its cells in no order, so a card keeps the one that it had `before`. */
export function pilesOf(rules, position, before = []) {
  const columns = position.columns.map((cards, index) => ({
    ...cards,
    kind: "column",
    label: `Column ${index + 1}, ${cards.down} face down`,
    target: String(index + 1),
  }));
  const foundations = Object.entries(position.foundations ?? {}).map(([suit, top]) => {
    const ranks = [...RANK_ORDER.slice(0, top ? RANK_ORDER.indexOf(top[0]) + 1 : 0)];
    const cards = ranks.map((rank) => rank + suit);
    return { ...faceUpPile("home", `Foundation of ${spokenSuit(suit)}`, cards, FOUNDATION), suit };
  });
  const heap = {
    ...faceUpPile("home", "Removed cards", [], FOUNDATION),
    count: position.removed.length,
  };
  const removed = rules.clears === "pairs" ? [heap] : [];
  const hand = [...rowOf(rules, position), ...cellsOf(rules, position, before)];
  return [...columns, ...placesOf(rules, position), ...hand, ...foundations, ...removed];
}

/** A place has its `line` and `offset` in the layout. A card that is not free `isCovered`. */
function placesOf({ rows, clears }, position) {
  return position.rows.flatMap((cards, line) =>
    cards.map((card, index) => {
      const offset = rows[line][index];
      const isCovered = (position.rows[line + 1] ?? []).some(
        (other, at) => other && Math.abs(rows[line + 1][at] - offset) < 2,
      );
      const up = card && card !== "??" ? [card] : [];
      const target = clears === "pairs" && !isCovered ? up[0] : undefined;
      const pile = faceUpPile("place", `Row ${line + 1}, place ${index + 1}`, up, target);
      return { ...pile, down: Number(card === "??"), line, offset, isCovered };
    }),
  );
}

/** The waste. In a game of pairs the stock's top card comes first, and each is its own target. */
function rowOf({ stock, clears }, { waste, stock_top: top }) {
  if (clears === "pairs") {
    return [
      faceUpPile("top", "Top of the stock", top ? [top] : [], top ?? undefined),
      faceUpPile("waste", "Waste", waste, waste.at(-1)),
    ];
  }
  if (clears === "onto waste") return [faceUpPile("waste", "Waste", waste, WASTE)];
  return stock === "waste" ? [faceUpPile("waste", "Waste", waste)] : [];
}

/** The card that the player has just put in a certain cell, and that cell's number from 0. */
let chosen = null;

export function chooseCell(card, piles, pile) {
  const cell = piles.filter(({ kind }) => kind === "cell").indexOf(piles[pile]);
  chosen = cell >= 0 && !piles[pile].up.length ? { card, cell } : null;
}

function cellsOf(rules, { cells }, before) {
  const held = before
    .filter(({ kind }) => kind === "cell")
    .map(({ up: [card] }) => (card === chosen?.card ? undefined : card));
  if (chosen) held[chosen.cell] = chosen.card;
  chosen = null;
  const newcomers = cells.filter((card) => !held.includes(card));
  return Array.from({ length: rules.cells }, (_, index) => {
    const card = cells.includes(held[index]) ? held[index] : newcomers.shift();
    return faceUpPile("cell", `Free cell ${index + 1}`, card ? [card] : [], CELL);
  });
}

export const cardAt = (piles, { pile, row }) => piles[pile]?.up[row - piles[pile].down];

export const isSameSpot = (one, other) => one?.pile === other?.pile && one?.row === other?.row;

/** Where the card that a move names lies. Among equal cards, the last in its column is meant. */
export function spotOf(piles, move) {
  const { card, source } = parseMove(move);
  const pile = source ? source - 1 : piles.findIndex(({ up }) => up.includes(card));
  return pile < 0 ? null : { pile, row: piles[pile].down + piles[pile].up.lastIndexOf(card) };
}

/** The pile on which a move ends: for a foundation the card's own, and for a cell a free one. */
export function landingOf(piles, move) {
  const { card, target } = parseMove(move);
  const takes = ({ kind, suit, up }) => (kind === "cell" ? !up.length : !suit || suit === card[1]);
  return piles.findIndex((pile) => pile.target === target && takes(pile));
}

/** The move of this card to a target, legal or not; null if the notation cannot name the card. */
export function writeMove({ suits }, piles, spot, target) {
  const source = new Set(suits).size < suits.length ? `@${piles[spot.pile].target}` : "";
  const move = `${cardAt(piles, spot)}${source}${isCard(target) ? "+" : "-"}${target}`;
  return isSameSpot(spotOf(piles, move), spot) ? move : null;
}
