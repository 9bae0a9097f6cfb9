// What a player means by a tap, which cards may go home unasked, and why a card cannot move.

import { CELL, FOUNDATION, parseMove, WASTE } from "./notation.js";
import { RANK_ORDER } from "./words.js";

const rankOf = (card) => (card ? RANK_ORDER.indexOf(card[0]) + 1 : 0);

/** Whether an ace of these suits may have to move onto a two, to take along what lies on it. */
const hasLadenAce = ({ carries }, { columns }, suits) =>
  carries === "pile" &&
  columns.some(({ up }) => suits.some((suit) => up.slice(0, -1).includes(`A${suit}`)));

/**
 * Whether the card is no use on the table any more: a red 5, say, once both black 4s are home.
 * Not so for the waste's card when three are drawn, as it decides which show on the next pass.
 */
function isSafe(move, { rules, position }) {
  const [{ card, target }, { foundations, waste }] = [parseMove(move), position];
  if (target !== FOUNDATION || !foundations) return false;
  if (rules.draw > 1 && card === waste.at(-1)) return false;
  const otherColour = "DH".includes(card[1]) ? ["C", "S"] : ["D", "H"];
  if (rankOf(card) === 2) return !hasLadenAce(rules, position, otherColour);
  return otherColour.every((suit) => rankOf(foundations[suit]) >= rankOf(card) - 1);
}

export const safeMove = (game) => game.position.legal_moves.find((move) => isSafe(move, game));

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
    moves.find((move) => isSafe(move, game)) ||
    only(useful) ||
    only(useful.filter(isInSuit)) ||
    (moves.every(isIntoSpace) && moves[0])
  );
}

/** Why a card has no move at all. `ruleAgainst(target)` is the rule that a move there would break. */
export function whyNowhere(card, ruleAgainst, { rules, position }) {
  if (rules.clears === "onto waste") return ruleAgainst(WASTE);
  if (rules.clears === "pairs") {
    return ruleAgainst(FOUNDATION).replace(/only a king.*/, "no free card makes 13 with it");
  }
  const broken = position.columns.map((_, column) => ruleAgainst(String(column + 1)));
  const isAboutThePlace = (rule) => /goes only|takes only|already in column/.test(rule);
  const aboutTheCard = broken.find((rule) => !isAboutThePlace(rule));
  if (aboutTheCard) return aboutTheCard;
  if (card[0] === "K") return "a king goes only into an empty column";
  const wanted = broken.find((rule) => rule.includes("goes only onto")) ?? "";
  return wanted.replace(/, not onto ..$/, "");
}
