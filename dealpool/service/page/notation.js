// Moves as they are written. A target is a column, such as "3", or one of the letters below.

import { withSigns } from "./words.js";

export const DEAL = "deal";
export const FOUNDATION = "F";
export const CELL = "C";

const PLACES = { [FOUNDATION]: "its foundation", [CELL]: "a free cell" };

export const movesOf = (line) => line.split(" ").filter(Boolean);

export function parseMove(move) {
  const [, card, source, target] = move.match(/^(..)(?:@(\d+))?-(\w+)$/) ?? [];
  return { card, source, target };
}

export function describeMove(move) {
  if (move === DEAL) return "deal from the stock";
  const { card, source, target } = parseMove(move);
  const from = source ? ` from column ${source}` : "";
  return `${withSigns(card)}${from} to ${PLACES[target] ?? `column ${target}`}`;
}
