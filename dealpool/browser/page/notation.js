// Moves as they are written. A target is a column, such as "3", one of the letters below, or, in a
// game of pairs, the other card.

import { withSigns } from "./words.js";

export const DEAL = "deal";
export const FOUNDATION = "F";
export const CELL = "C";
export const WASTE = "W";
export const RESERVE = "R";

const PLACES = {
  [FOUNDATION]: "its foundation",
  [CELL]: "a free cell",
  [WASTE]: "the waste",
  [RESERVE]: "the reserve",
};

const nameOf = (place) => PLACES[place] ?? `column ${place}`;

export const movesOf = (line) => line.split(" ").filter(Boolean);

export const isCard = (target) => /^.[CDHS]$/.test(target);

export function parseMove(move) {
  const [, card, source, target] = move.match(/^(..)(?:@(\w+))?[-+](\w+)$/) ?? [];
  return { card, source, target };
}

/** The legal moves, with each pair in both orders, since either card may be picked up first. */
export function waysToMove({ legal_moves: moves }) {
  return moves.flatMap((move) => {
    const { card, target } = parseMove(move);
    return isCard(target) ? [move, `${target}+${card}`] : [move];
  });
}

export function describeMove(move, { clear }) {
  if (move === DEAL) return "deal from the stock";
  const { card, source, target } = parseMove(move);
  if (clear.by === "pairs")
    return withSigns(`remove ${card}${isCard(target) ? ` and ${target}` : ""}`);
  const from = source ? ` from ${nameOf(source)}` : "";
  return `${withSigns(card)}${from} to ${nameOf(target)}`;
}
