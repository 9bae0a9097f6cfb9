// What a player means by a tap, and why a card cannot move.

import { CELL, FOUNDATION, parseMove, WASTE } from "./notation.js";

/** Which of one card's moves a tap makes. There is none if the choice is a real one. */
export function obviousMove(moves, game) {
  if (moves.length === 1) return moves[0];
  const targetOf = (move) => parseMove(move).target;
  const cardsUnder = (move) => game.position.columns[targetOf(move) - 1]?.up;
  const isIntoSpace = (move) => cardsUnder(move)?.length === 0;
  const isInSuit = (move) => cardsUnder(move)?.at(-1)?.[1] === move[1];
  const only = (some) => some.length === 1 && some[0];
  const useful = moves.filter((move) => targetOf(move) !== CELL && !isIntoSpace(move));
  return (
    game.played.safeMoves().find((move) => moves.includes(move)) ||
    only(useful) ||
    only(useful.filter(isInSuit)) ||
    (moves.every(isIntoSpace) && moves[0])
  );
}

/** The codes of refusals that are about one target, and not about the card itself. */
const ABOUT_THE_TARGET = ["build", "space", "same-place"];

/** Why a card has no move at all. `errorOf(target)` is the refusal of a move there. */
export function whyNowhere(errorOf, { rules: { clear }, position }) {
  if (clear.by) {
    const { code, rule } = errorOf(clear.by === "chain" ? WASTE : FOUNDATION);
    return code === "pair" ? "no free card makes 13 with it" : rule;
  }
  const errors = position.columns.map((_, column) => errorOf(String(column + 1)));
  const aboutTheCard = errors.find(({ code }) => !ABOUT_THE_TARGET.includes(code));
  if (aboutTheCard) return aboutTheCard.rule;
  const error =
    errors.find(({ code }) => code === "build") ?? errors.find(({ code }) => code === "space");
  return error?.rule ?? "no other column takes it";
}
