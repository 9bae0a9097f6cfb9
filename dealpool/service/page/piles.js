// A position as a list of piles: the columns, then the waste, the cells and the foundations.
//
// A pile has `down` and `up` as a column has, its `kind`, and the `target` by which a move names
// it, if one can. A spot is { pile, row }, counting from 0.

import { CELL, FOUNDATION, parseMove } from "./notation.js";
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
  const waste = rules.stock === "waste" ? [faceUpPile("waste", "Waste", position.waste)] : [];
  const foundations = Object.entries(position.foundations ?? {}).map(([suit, top]) => {
    const ranks = [...RANK_ORDER.slice(0, top ? RANK_ORDER.indexOf(top[0]) + 1 : 0)];
    const cards = ranks.map((rank) => rank + suit);
    return { ...faceUpPile("home", `Foundation of ${spokenSuit(suit)}`, cards, FOUNDATION), suit };
  });
  return [...columns, ...waste, ...cellsOf(rules, position, before), ...foundations];
}

function cellsOf(rules, { cells }, before) {
  const held = before.filter(({ kind }) => kind === "cell").map(({ up }) => up[0]);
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
  const move = `${cardAt(piles, spot)}${source}-${target}`;
  return isSameSpot(spotOf(piles, move), spot) ? move : null;
}
