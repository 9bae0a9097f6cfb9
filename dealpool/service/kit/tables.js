// Games and their tables as the solver needs them: hidden cards too, and cards as numbers.

import { Game } from "./dealpool.js";

/**
 * @typedef {import("./dealpool.js").Table} Table
 * @typedef {import("./dealpool.js").Rules} Rules
 */

export const RANKS = "A23456789TJQK";
export const DEAL = "deal";
export const UNSEEN = "??";
const SUITS = "CDHS";
const UNSEEN_NUMBER = 255;

/** @type {(game: Game) => { game: string, cards: string, table: Table }} */
export const inside = (game) => Reflect.get(game, Symbol.for("dealpool.inside"));

/** @param {string} line */
export const movesOf = (line) => line.match(/\S+/g) ?? [];

/** @param {string} card */
export const numberOf = (card) =>
  card === UNSEEN ? UNSEEN_NUMBER : RANKS.length * SUITS.indexOf(card[1]) + RANKS.indexOf(card[0]);

/** @param {number} card */
export const nameOf = (card) => RANKS[card % RANKS.length] + SUITS[Math.floor(card / RANKS.length)];

/** @type {(rules: Rules) => number[]} The cards of a deal, in ascending order. */
export const deckOf = ({ suits }) =>
  [...suits]
    .flatMap((suit) => [...RANKS].map((rank) => numberOf(rank + suit)))
    .sort((a, b) => a - b);

/** @type {(table: Table) => string} Equal for two tables of a deal only if they are the same. */
export const keyOf = (table) =>
  JSON.stringify({ ...table, cells: [...table.cells].sort(), home: [...table.home].sort() });

/**
 * How far play has come. Once this changes, no earlier position can come again. In Klondike the
 * waste goes round and cards may come back from home, so neither of those counts there.
 * @type {(rules: Rules, table: Table) => string}
 */
export function stageOf(rules, { hidden, stock, waste, home, passes }) {
  const faceDown = hidden.reduce((sum, count) => sum + count, 0);
  const goesRound = rules.stock === "waste" && rules.clears === "none";
  if (goesRound) return `${faceDown} ${stock.length + waste.length} ${passes}`;
  return `${faceDown} ${stock.length} ${home.length}`;
}

/** @type {(rules: Rules, table: Table) => string[]} The cards of a layout that nothing overlaps. */
export const freeCardsOf = Reflect.get(Game, Symbol.for("dealpool.free"));

/** A game so far: the table before each move, and after the last. */
export class Past {
  /**
   * Throws if a move is illegal.
   * @param {string} game
   * @param {string} cards
   * @param {string[]} moves
   */
  constructor(game, cards, moves) {
    const played = new Game(game, cards);
    this.deal = { game, cards };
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
      const { game, cards } = this.deal;
      const other = new Past(game, cards, [...this.moves.slice(0, step), ...line]);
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
