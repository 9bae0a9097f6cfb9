// Cards, moves, games and numbers, as people read them.

export const RANK_ORDER = "A23456789TJQK";

const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
// U+FE0E asks for the plain sign rather than an emoji.
const SIGNS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

export const rankLabel = (rank) => (rank === "T" ? "10" : rank);
export const spokenSuit = (suit) => SUITS[suit];
export const spokenCard = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Turns each card of the notation in a sentence, such as TH, into 10♥. */
export function withSigns(sentence) {
  return sentence.replace(
    /\b([A2-9TJQK])([CDHS])\b/g,
    (_, rank, suit) => rankLabel(rank) + SIGNS[suit],
  );
}

export function clock(seconds) {
  const pad = (value) => String(value).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
