// The game on the table: an attempt, played out by the kit, with its clock and results.

import { Game } from "../kit/dealpool.js";
import { attempts, playedAttempts } from "./attempts.js";
import { rulesFor } from "./games.js";
import { moveOn } from "./laps.js";
import { movesIn, sharedLength, turnsIn, written } from "./lines.js";
import { movesOf } from "./notation.js";
import { countStart, countWin } from "./results.js";

/** Takes one of the kit's games to the end of a line, by way of the moves that the two share. */
export function follow(game, line) {
  const played = movesOf(game.line);
  const shared = sharedLength(played, line);
  for (const _ of played.slice(shared)) game.undo();
  for (const move of line.slice(shared)) game.play(move);
}

export class SavedGame {
  /** False once the browser has refused to store the last move. */
  isStored = true;
  /** The clock as the last tick left it. */
  #counted = null;

  /** Throws if the deal is damaged, or its rules are unknown. */
  constructor(attempt) {
    this.attempt = attempt;
    /** The kit's own game. */
    this.played = new Game(rulesFor(this.deal.game) ?? this.deal.game, this.deal.cards);
    this.rules = this.played.rules;
    this.#followAttempt();
  }

  get deal() {
    return this.attempt.deal;
  }

  get seconds() {
    return this.attempt.seconds;
  }

  get canRedo() {
    return this.attempt.ahead !== this.attempt.here;
  }

  /** Throws, and changes nothing, if the move is illegal. */
  play(move, { isAutomatic = false } = {}) {
    this.played.play(move);
    this.turnTo(this.attempt.here + written(movesOf(this.played.line).at(-1), isAutomatic));
  }

  /** A new one of the kit's games at this position, on which to try moves. */
  copy() {
    const copy = new Game(this.rules, this.deal.cards);
    follow(copy, this.line);
    return copy;
  }

  undo() {
    this.turnTo(turnsIn(this.attempt.here).slice(0, -1).join(""));
  }

  redo() {
    const { here, ahead } = this.attempt;
    this.turnTo(here + turnsIn(ahead.slice(here.length))[0]);
  }

  /** Goes to the end of any list of moves. */
  goTo(moves) {
    const shared = sharedLength(this.line, moves);
    const kept = movesOf(this.attempt.here).slice(0, shared);
    this.turnTo([...kept, ...moves.slice(shared)].map((move) => written(move)).join(""));
  }

  /** Goes to the end of a line as an attempt writes it, and saves that. */
  turnTo(line) {
    const { attempt, deal } = this;
    follow(this.played, movesIn(line));
    this.#look();
    if (line && !attempt.lines.length && !playedAttempts(deal).length) countStart(deal.game);
    this.isStored = attempt.goTo(line);
    if (this.position.won && !attempt.won) this.#noteWin();
  }

  /** Takes up the moves that another tab has made in this attempt. Says whether there were any. */
  catchUp() {
    const { here } = this.attempt;
    this.attempt.catchUp();
    if (this.attempt.here !== here) this.#followAttempt();
    return this.attempt.here !== here;
  }

  noteHelp() {
    if (!this.attempt.helped) this.attempt.note("helped");
  }

  /** Two tabs that both show the attempt count each second once. */
  tick() {
    const [{ attempt }, seconds] = [this, this.seconds];
    if (attempt.lines.length && !this.position.won && seconds === (this.#counted ?? seconds))
      attempt.seconds = seconds + 1;
    this.#counted = this.seconds;
  }

  /** A deal counts once. Another attempt at it has shown the player cards, which is help. */
  #noteWin() {
    const { attempt, deal } = this;
    const others = attempts(deal).filter(({ key }) => key !== attempt.key);
    if (!others.some(({ won }) => won))
      countWin(deal.game, this.seconds, attempt.helped || others.length > 0);
    attempt.note("won");
    moveOn(deal);
  }

  #followAttempt() {
    const { attempt, played } = this;
    try {
      follow(played, movesIn(attempt.here));
    } catch {
      // The record is damaged, so play goes on from its last legal move.
      const legal = movesOf(attempt.here).slice(0, movesOf(played.line).length);
      attempt.here = attempt.ahead = legal.map((move) => written(move)).join("");
    }
    this.#look();
  }

  #look() {
    this.position = this.played.position();
    this.line = movesOf(this.played.line);
  }
}
