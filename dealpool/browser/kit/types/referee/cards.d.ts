export function goesOn(how: Building, lowest: number, card: Card, parent: Card): boolean;
/**
 * @typedef {string} Card A rank and a suit, such as "TH".
 * @typedef {"suit" | "colour" | "alternate" | "other-suit" | "any"} Build
 */
export const RANKS: "A23456789TJQK";
export const SUITS: "CDHS";
export const RUN: number;
export const ACE: number;
export const KING: number;
/** Stands for a card that the player has not seen. */
export const UNSEEN: "??";
export function rankOf(card: Card): number;
/** @type {(card: Card, lowest: number) => number} How many ranks a card is above the lowest. */
export const heightOf: (card: Card, lowest: number) => number;
/** @type {(card: Card, steps: number) => Card} An ace follows a king. */
export const nextInSuit: (card: Card, steps: number) => Card;
/** @type {(card: Card, other: Card) => number} The order of a deck: by suit, and then by rank. */
export const bySuit: (card: Card, other: Card) => number;
export function topOf(pile: Card[]): string;
/** @type {(pile: Card[], card: Card) => number} */
export const countOf: (pile: Card[], card: Card) => number;
/** @type {(how: Building, lowest: number, cards: Card[]) => boolean} */
export const isRun: (how: Building, lowest: number, cards: Card[]) => boolean;
export function listed(items: string[]): string;
export type Building = {
    build: Build;
    up_too?: boolean;
};
/**
 * A rank and a suit, such as "TH".
 */
export type Card = string;
export type Build = "suit" | "colour" | "alternate" | "other-suit" | "any";
