// The game in progress: the kit's game, with its clock and results, saved after every move.

import { Game } from "../kit/dealpool.js";
import { FOUNDATION, movesOf, parseMove } from "./notation.js";
import { countStart, countWin } from "./results.js";
import { load, save } from "./saved.js";

const UNPLAYED = { id: "", line: "", seconds: 0, helped: false, started: false, finished: false };

export const savedGame = () => load("game", UNPLAYED);

/** Takes one of the kit's games to the end of a line, by way of the moves that the two share. */
export function follow(game, line) {
  const played = movesOf(game.line);
  while (played.some((move, step) => move !== line[step])) {
    played.pop();
    game.undo();
  }
  for (const move of line.slice(played.length)) game.play(move);
}

export class SavedGame {
  #game;
  #progress;

  /** Goes on from the saved game, if that is of this deal and `afresh` is not asked for. */
  constructor(deal, { afresh }) {
    const saved = savedGame();
    this.deal = deal;
    this.#game = new Game(deal.game, deal.cards);
    this.#progress = saved.id === deal.id && !afresh ? saved : { ...UNPLAYED, id: deal.id };
    try {
      follow(this.#game, movesOf(this.#progress.line));
    } catch {
      follow(this.#game, []); // The save is damaged.
    }
    this.#noteMove();
  }

  get rules() {
    return this.#game.rules;
  }

  /** The kit's own game, for its solver. */
  get played() {
    return this.#game;
  }

  get seconds() {
    return this.#progress.seconds;
  }

  get isUnderWay() {
    return this.line.length > 0 && !this.position.won;
  }

  /** Throws, and changes nothing, if the move is illegal. */
  play(move) {
    this.#game.play(move);
    this.#noteMove();
  }

  goTo(line) {
    follow(this.#game, line);
    this.#noteMove();
  }

  /** The clock starts again, but the player now knows some hidden cards. */
  restart() {
    this.goTo([]);
    this.#update({ seconds: 0, helped: true });
  }

  /** The moves that win, if nothing is hidden and all that is left is to send the cards home. */
  finish() {
    const { columns, stock } = this.position;
    if (stock || columns.some(({ down }) => down)) return [];
    const moves = [];
    const next = () =>
      this.#game.legalMoves().find((move) => parseMove(move).target === FOUNDATION);
    for (let move = next(); move; move = next()) {
      this.#game.play(move);
      moves.push(move);
    }
    const wins = this.#game.won;
    follow(this.#game, this.line);
    return wins ? moves : [];
  }

  noteHelp() {
    this.#update({ helped: true });
  }

  tick() {
    const hasBegun = this.line.length > 0 || this.seconds > 0;
    if (hasBegun && !this.position.won) this.#update({ seconds: this.seconds + 1 });
  }

  #noteMove() {
    this.position = this.#game.position();
    this.line = movesOf(this.#game.line);
    const { started, finished, seconds, helped } = this.#progress;
    if (this.line.length && !started) countStart(this.deal.game);
    if (this.position.won && !finished) countWin(this.deal.game, seconds, helped);
    this.#update({
      line: this.#game.line,
      started: started || this.line.length > 0,
      finished: finished || this.position.won,
    });
  }

  #update(changes) {
    save("game", Object.assign(this.#progress, changes));
  }
}
