// Games and their tables as the solver needs them: hidden cards too, and cards as numbers.

import { RANKS, SUITS, UNSEEN } from "./referee/cards.js";
import { Game } from "./referee/game.js";

/**
 * @typedef {import("./referee/table.js").Table} Table
 * @typedef {import("./referee/rules.js").Rules} Rules
 */

const UNSEEN_NUMBER = 255;

/** @type {(game: Game) => { cards: string, table: Table }} */
export const inside = (game) => Reflect.get(game, Symbol.for("dealpool.inside"));

/** @param {string} line */
export const movesOf = (line) => line.match(/\S+/g) ?? [];

/** @param {string} card */
export const numberOf = (card) =>
  card === UNSEEN ? UNSEEN_NUMBER : RANKS.length * SUITS.indexOf(card[1]) + RANKS.indexOf(card[0]);

/** @param {number} card */
export const nameOf = (card) => RANKS[card % RANKS.length] + SUITS[Math.floor(card / RANKS.length)];

/** A game so far: the table before each move, and after the last. */
export class Past {
  /**
   * Throws if a move is illegal.
   * @param {Rules} rules
   * @param {string} cards
   * @param {string[]} moves
   */
  constructor(rules, cards, moves) {
    const played = new Game(rules, cards);
    this.cards = cards;
    this.rules = played.rules;
    this.tables = [inside(played).table];
    for (const move of moves) {
      played.play(move);
      this.tables.push(inside(played).table);
    }
    this.moves = movesOf(played.line);
    this.played = played;
  }

  /**
   * The tables along a line from the position at this step, or null if the rules refuse a move.
   * @param {number} step
   * @param {string[]} line
   */
  branch(step, line) {
    try {
      const other = new Past(this.rules, this.cards, [...this.moves.slice(0, step), ...line]);
      return {
        tables: other.tables.slice(step),
        moves: other.moves.slice(step),
        won: other.played.won,
      };
    } catch {
      return null;
    }
  }
}
