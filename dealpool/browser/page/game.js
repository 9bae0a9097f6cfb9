// The game in progress: the kit's game, with its clock and results, saved after every move.

import { Game } from "../kit/dealpool.js";
import { rulesFor } from "./games.js";
import { movesOf } from "./notation.js";
import { amendProgress, asProgress, progressIn, saveProgress } from "./progress.js";
import { countStart, countWin } from "./results.js";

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
  #progress;
  /** What Undo has taken back, with the latest last. */
  #undone = [];

  constructor(deal, progress) {
    this.deal = deal;
    /** The kit's own game. */
    this.played = new Game(rulesFor(deal.game) ?? deal.game, deal.cards);
    this.rules = this.played.rules;
    this.#adopt({ ...progress, id: deal.id, deal });
    this.#noteMove();
  }

  get seconds() {
    return this.#progress.seconds;
  }

  get isUnderWay() {
    return this.line.length > 0 && !this.position.won;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** The progress that this game replaced, while no move has been made since. Otherwise null. */
  get replaced() {
    const { replaced, replacedAt } = this.#progress;
    return replaced.deal?.cards && replacedAt === this.line.length ? replaced : null;
  }

  /** The progress that the player would miss if this game left the table, or else nothing: {}. */
  get worthKeeping() {
    return this.replaced ?? (this.isUnderWay ? { ...this.#progress, replaced: {} } : {});
  }

  /** Throws, and changes nothing, if the move is illegal. */
  play(move, { isAutomatic = false } = {}) {
    this.played.play(move);
    const steps = isAutomatic ? [this.line.length] : [];
    this.#undone = [];
    this.#noteMove({ automatic: [...this.#progress.automatic, ...steps] });
  }

  /** A new one of the kit's games at this position, on which to try moves. */
  copy() {
    const copy = new Game(this.rules, this.deal.cards);
    follow(copy, this.line);
    return copy;
  }

  /** Takes back the player's last move, and the automatic ones that followed it. */
  undo() {
    const { automatic } = this.#progress;
    this.#undone.push({ line: this.line, automatic });
    const step = this.line.findLastIndex((_, each) => !automatic.includes(each));
    follow(this.played, this.line.slice(0, Math.max(step, 0)));
    this.#noteMove({ automatic: automatic.filter((each) => each < step) });
  }

  redo() {
    const { line, automatic } = this.#undone.pop();
    follow(this.played, line);
    this.#noteMove({ automatic });
  }

  /** Goes to the end of any line. If that gives up moves, the game as it was is kept. */
  goTo(line) {
    const givesUpMoves = this.line.some((move, step) => move !== line[step]);
    const kept = { replaced: this.worthKeeping, replacedAt: line.length, automatic: [] };
    follow(this.played, line);
    this.#undone = [];
    this.#noteMove(givesUpMoves ? kept : {});
  }

  /** The clock starts again, but the player now knows some hidden cards. */
  restart() {
    this.goTo([]);
    this.#amend({ seconds: 0, helped: true });
  }

  /** Takes up the moves that another tab has made in this deal. Says whether there were any. */
  catchUp() {
    const saved = progressIn(this.deal.id);
    if (!saved || saved.line === this.#progress.line) return false;
    this.#adopt(saved);
    this.#undone = [];
    return true;
  }

  noteHelp() {
    this.#amend({ helped: true });
  }

  tick() {
    const hasBegun = this.line.length > 0 || this.seconds > 0;
    if (hasBegun && !this.position.won) this.#amend({ seconds: this.seconds + 1 });
  }

  #adopt(progress) {
    this.#progress = asProgress(progress);
    try {
      follow(this.played, movesOf(this.#progress.line));
    } catch {
      follow(this.played, []); // The save is damaged.
    }
    this.#look();
  }

  #look() {
    this.position = this.played.position();
    this.line = movesOf(this.played.line);
  }

  #noteMove(changes) {
    this.#look();
    const { started, finished, seconds, helped } = this.#progress;
    if (this.line.length && !started) countStart(this.deal.game);
    if (this.position.won && !finished) countWin(this.deal.game, seconds, helped);
    Object.assign(this.#progress, changes, {
      line: this.played.line,
      started: started || this.line.length > 0,
      finished: finished || this.position.won,
    });
    saveProgress(this.#progress);
  }

  #amend(changes) {
    Object.assign(this.#progress, changes);
    amendProgress(this.deal.id, changes);
  }
}
