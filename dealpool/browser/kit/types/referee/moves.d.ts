export function pairOf(card: Card, other: Card): Move;
/** @param {Move | null} move */
export function written(move: Move | null): string;
export function parseMove(text: string): Move | null;
/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {{ card: Card, source?: string, target: string, partner?: Card }} Move
 * A source or a target is a column, from "1", or one of the letters below. A deal is null.
 */
export const DEAL: "deal";
export const FOUNDATION: string;
export const CELL: string;
export const WASTE: string;
export const RESERVE: string;
export const PAIR: string;
export function placeOf(column: number): string;
export function columnOf(place: string): number;
export type Card = import("./cards.js").Card;
/**
 * A source or a target is a column, from "1", or one of the letters below. A deal is null.
 */
export type Move = {
    card: Card;
    source?: string;
    target: string;
    partner?: Card;
};
