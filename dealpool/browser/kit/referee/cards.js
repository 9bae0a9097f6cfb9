// Cards, and what can be built on what.

/**
 * @typedef {string} Card A rank and a suit, such as "TH".
 * @typedef {"suit" | "colour" | "alternate" | "other-suit" | "any"} Build
 */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const RUN = RANKS.length;
export const [ACE, KING] = [0, RUN - 1];
/** Stands for a card that the player has not seen. */
export const UNSEEN = "??";

/** Ranks by the character code of their letter, since the searches ask for very many. */
const RANK_BY_CODE = Array.from({ length: 128 }, (_, code) =>
  RANKS.indexOf(String.fromCharCode(code)),
);

/** @param {Card} card */
export const rankOf = (card) => RANK_BY_CODE[card.charCodeAt(0)];
/** @type {(card: Card, lowest: number) => number} How many ranks a card is above the lowest. */
export const heightOf = (card, lowest) => (rankOf(card) - lowest + RUN) % RUN;
/** @type {(card: Card, steps: number) => Card} An ace follows a king. */
export const nextInSuit = (card, steps) => RANKS[(rankOf(card) + steps + RUN) % RUN] + card[1];
/** @param {Card} card */
const isRed = (card) => card[1] === "D" || card[1] === "H";
/** @type {(card: Card, other: Card) => number} The order of a deck: by suit, and then by rank. */
export const bySuit = (card, other) =>
  card.charCodeAt(1) - other.charCodeAt(1) || rankOf(card) - rankOf(other);
/** @param {Card[]} pile */
export const topOf = (pile) => pile[pile.length - 1];
/** @type {(pile: Card[], card: Card) => number} */
export const countOf = (pile, card) => pile.reduce((sum, each) => sum + Number(each === card), 0);

/** @type {Record<Build, (card: Card, parent: Card) => boolean>} */
const SUITS_FIT = {
  suit: (card, parent) => card[1] === parent[1],
  colour: (card, parent) => isRed(card) === isRed(parent),
  alternate: (card, parent) => isRed(card) !== isRed(parent),
  "other-suit": (card, parent) => card[1] !== parent[1],
  any: () => true,
};

/** @typedef {{ build: Build, up_too?: boolean }} Building */

/** @type {(how: Building, lowest: number, card: Card, parent: Card) => boolean} */
export function goesOn({ build, up_too }, lowest, card, parent) {
  const gap = heightOf(parent, lowest) - heightOf(card, lowest);
  return (gap === 1 || (gap === -1 && Boolean(up_too))) && SUITS_FIT[build](card, parent);
}

/** @type {(how: Building, lowest: number, cards: Card[]) => boolean} */
export const isRun = (how, lowest, cards) =>
  cards.every((card, row) => !row || goesOn(how, lowest, card, cards[row - 1]));

/** @param {string[]} items As a phrase, such as "7H, 8S and KD". */
export const listed = (items) =>
  [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(" and ");
