// Between moves as they are written and places on the table. No rule of any game is here.
//
// A spot is { column, row }, counting from 0. A target is written as in a move: "3", or "F".

import { withSigns } from "./words.js";

export const DEAL = "deal";
export const FOUNDATION = "F";

export const targetOf = (column) => String(column + 1);

export function parseMove(move) {
  const [, card, source, target] = move.match(/^(..)(?:@(\d+))?-(\w+)$/) ?? [];
  return { card, source, target };
}

export function cardAt(position, { column, row }) {
  const { down, up } = position.columns[column];
  return up[row - down];
}

/** Where the card that a move names lies. Among equal cards, the last in its column is meant. */
export function spotOf(position, move) {
  const { card, source } = parseMove(move);
  const column = source ? source - 1 : position.columns.findIndex(({ up }) => up.includes(card));
  if (column < 0) return null;
  const { down, up } = position.columns[column];
  return { column, row: down + up.lastIndexOf(card) };
}

export const isSameSpot = (one, other) => one?.column === other?.column && one?.row === other?.row;

/** The move of this card to a target, legal or not; null if the notation cannot name the card. */
export function writeMove(deal, position, spot, target) {
  const cards = deal.cards.split(" ");
  const source = new Set(cards).size < cards.length ? `@${targetOf(spot.column)}` : "";
  const move = `${cardAt(position, spot)}${source}-${target}`;
  return isSameSpot(spotOf(position, move), spot) ? move : null;
}

export function legalTargets(position, spot) {
  return position.legal_moves
    .filter((move) => isSameSpot(spotOf(position, move), spot))
    .map((move) => parseMove(move).target);
}

export function describeMove(move) {
  if (move === DEAL) return "deal from the stock";
  const { card, source, target } = parseMove(move);
  const from = source ? ` from column ${source}` : "";
  return `${withSigns(card)}${from} to ${target === FOUNDATION ? "its foundation" : `column ${target}`}`;
}
