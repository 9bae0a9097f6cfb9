// One deal, being played.

import { finishingLine } from "./finishing.js";
import { parseMove, written } from "./moves.js";
import { movesToOffer, positionOf } from "./position.js";
import { refereeOf } from "./referee.js";
import { errorOf } from "./refusals.js";
import { deckOf, rulesOf } from "./rules.js";
import { safeMoves } from "./safety.js";
import { isStuck, leadsBack } from "./stuck.js";
import { copyOf, layOut } from "./table.js";

export class Game {
  #cards;
  #table;
  /** @type {{ move: string, before: import("./table.js").Table, stuck?: boolean }[]} */
  #past = [];
  /** @type {string[]} The moves that `redo` can make again, with the next one last. */
  #undone = [];
  /** @type {boolean | undefined} The last answer of `stuck`, for as long as it holds. */
  #stuck;

  /**
   * @param {string | import("./rules.js").RulesRecord} game A deal's `game`, such as
   *   "klondike3-3pass", or a record of rules.
   * @param {string} cards Its `cards`, in dealing order.
   */
  constructor(game, cards) {
    this.rules = rulesOf(game);
    const [deck, text] = [deckOf(this.rules), String(cards).toUpperCase()];
    this.#cards = [...(text.match(/[^\s,]+/g) ?? [])];
    if (String(deck.sort()) !== String([...this.#cards].sort())) {
      throw new RangeError(`These are not the ${deck.length} cards of ${this.rules.title}.`);
    }
    this.#table = layOut(this.rules, this.#cards);
  }

  /** @ignore For the kit's solver alone: the deal, and the table with its hidden cards. */
  get [Symbol.for("dealpool.inside")]() {
    return { cards: this.#cards.join(" "), table: this.#table };
  }

  get won() {
    return refereeOf(this.rules).isWon(this.rules, this.#table);
  }

  /** The moves so far, separated by spaces, as the server's `replay` and `hint` take them. */
  get line() {
    return this.#past.map(({ move }) => move).join(" ");
  }

  /** Whether the game is lost with no move left, or only moves that go round in circles. */
  get stuck() {
    this.#stuck ??= !this.won && isStuck(this.rules, this.#table) && !this.finish();
    return this.#stuck;
  }

  /** Every move that may follow. There are none once the game is won. */
  legalMoves() {
    return movesToOffer(this.rules, this.#table);
  }

  /** The moves to the foundations that cannot cost the win, whatever cards are hidden. */
  safeMoves() {
    return safeMoves(this.rules, this.#table).map(written);
  }

  /**
   * Makes a move such as "7H-3" or "deal". An illegal one throws, and changes nothing.
   * @param {string} text
   * @returns {import("./table.js").Change}
   */
  play(text) {
    const change = this.#make(text);
    this.#undone = [];
    return change;
  }

  /** @param {string} text */
  #make(text) {
    const [rules, before, parsed] = [this.rules, this.#table, parseMove(text)];
    const [{ whyNotMove, whyNotDeal, make }, move] = [refereeOf(rules), written(parsed)];
    const refusal = parsed ? whyNotMove(rules, before, parsed) : whyNotDeal(rules, before);
    if (refusal) throw errorOf(this.#past.length + 1, move, refusal);
    this.#past.push({ move, before, stuck: this.#stuck });
    this.#table = copyOf(before);
    const change = make(rules, this.#table, parsed);
    // A stuck game stays stuck, and a move that can be taken back changes nothing either way.
    if (this.#stuck === false && !(parsed && leadsBack(rules, this.#table, before))) {
      this.#stuck = undefined;
    }
    return change;
  }

  /** Takes the last move back and returns it, or null at the start. */
  undo() {
    const last = this.#past.pop();
    if (!last) return null;
    this.#table = last.before;
    this.#stuck = last.stuck;
    this.#undone.push(last.move);
    return last.move;
  }

  /** Makes the last undone move again and returns it, or null if there is none since a `play`. */
  redo() {
    const move = this.#undone.pop();
    if (move) this.#make(move);
    return move ?? null;
  }

  /**
   * The moves that win, if sending cards home and dealing are enough, or else null. It makes none.
   * @returns {string[] | null}
   */
  finish() {
    return finishingLine(this.rules, this.#table)?.map(written) ?? null;
  }

  /** @returns {import("./position.js").Position} */
  position() {
    const tables = [...this.#past.map(({ before }) => before), this.#table];
    const moves = this.#past.map(({ move }) => move);
    return positionOf(this.rules, this.#cards, tables, moves);
  }
}
