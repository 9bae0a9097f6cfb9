// The game in progress: a deal and a line. The server's referee turns a line into a position.

import * as api from "./api.js";
import { countStart, countWin } from "./results.js";
import { load, save } from "./saved.js";

const UNPLAYED = { id: "", line: "", seconds: 0, helped: false, started: false, finished: false };

export const savedDealId = () => load("game", UNPLAYED).id;

export class Game {
  line = [];
  position = null;
  #progress;
  #positions = new Map();

  /** Goes on from the saved game, if that is of this deal and `afresh` is not asked for. */
  static async open(deal, { afresh }) {
    const saved = load("game", UNPLAYED);
    const game = new Game(
      deal,
      saved.id === deal.id && !afresh ? saved : { ...UNPLAYED, id: deal.id },
    );
    try {
      await game.goTo(game.#progress.line.split(" ").filter(Boolean));
    } catch (error) {
      if (!["illegal_move", "invalid"].includes(error.problem?.error)) throw error;
      await game.goTo([]);
    }
    return game;
  }

  constructor(deal, progress) {
    this.deal = deal;
    this.#progress = progress;
  }

  get seconds() {
    return this.#progress.seconds;
  }

  async positionAfter(line) {
    const text = line.join(" ");
    if (!this.#positions.has(text)) this.#positions.set(text, await api.replay(this.deal.id, line));
    return this.#positions.get(text);
  }

  /** Throws, and changes nothing, if the referee refuses the line. */
  async goTo(line) {
    this.position = await this.positionAfter(line);
    this.line = line;
    const { started, finished, seconds, helped } = this.#progress;
    if (line.length && !started) countStart(this.deal.game);
    if (this.position.won && !finished) countWin(this.deal.game, seconds, helped);
    this.#update({
      line: line.join(" "),
      started: started || line.length > 0,
      finished: finished || this.position.won,
    });
  }

  /** The clock starts again, but the player now knows some hidden cards. */
  async restart() {
    await this.goTo([]);
    this.#update({ seconds: 0, helped: true });
  }

  noteHelp() {
    this.#update({ helped: true });
  }

  tick() {
    const isUnderWay = this.line.length > 0 || this.seconds > 0;
    if (isUnderWay && !this.position.won) this.#update({ seconds: this.seconds + 1 });
  }

  #update(changes) {
    save("game", Object.assign(this.#progress, changes));
  }
}
