// Moves, and how they are written.

import { bySuit, rankOf } from "./cards.js";

/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {{ card: Card, source?: string, target: string, partner?: Card }} Move
 * A source or a target is a column, from "1", or one of the letters below. A deal is null.
 */

export const DEAL = "deal";
export const [FOUNDATION, CELL, WASTE, RESERVE, PAIR] = ["F", "C", "W", "R", "+"];

const MOVE = /^([A2-9TJQK][CDHS])(?:@([1-9]\d?|[FCWR]))?-([1-9]\d?|[FCW])$/;
const TWO_CARDS = /^([A2-9TJQK][CDHS])\+([A2-9TJQK][CDHS])$/;

/** @param {number} column Counting from 0. */
export const placeOf = (column) => String(column + 1);
/** @param {string} place Gives NaN unless it is a column. */
export const columnOf = (place) => Number(place) - 1;

/** @type {(card: Card, other: Card) => Move} The higher card comes first. */
export function pairOf(card, other) {
  const isInOrder = (rankOf(card) - rankOf(other) || bySuit(card, other)) > 0;
  return isInOrder
    ? { card, target: PAIR, partner: other }
    : { card: other, target: PAIR, partner: card };
}

/** @param {Move | null} move */
export function written(move) {
  if (!move) return DEAL;
  const { card, source, target, partner } = move;
  return partner ? `${card}+${partner}` : `${card}${source ? `@${source}` : ""}-${target}`;
}

/** @type {(text: string) => Move | null} */
export function parseMove(text) {
  const spelled = String(text).trim().toUpperCase();
  if (spelled === "DEAL") return null;
  const [, one, other] = TWO_CARDS.exec(spelled) ?? [];
  if (one) return pairOf(one, other);
  const [, card, source, target] = MOVE.exec(spelled) ?? [];
  if (card) return { card, source, target };
  const shown = String(text).slice(0, 40);
  throw new SyntaxError(`"${shown}" is not a move; write one as 7H-3, or as deal.`);
}
