// Attempts. Each is one try at a deal, with a record of its own in the browser.
//
// A record only grows: it has every line that was played, and Undo only moves the player's place
// among them. So two tabs that share an attempt can always merge what each knows.

import { longestOf, packed, unpacked } from "./lines.js";
import { forget, load, namesStartingWith, save } from "./saved.js";

const BLANK = {
  deal: {},
  lines: [],
  line: 0, // which of them Redo follows
  at: 0, // how much of its text is on the table
  helped: false,
  won: false,
  time: 0, // when it was last played
};
/** The fields of a deal's record that repeat its `cards`, laid out. */
const LAYOUT = ["columns", "rows", "stock", "waste", "cells", "reserve", "foundation_tops"];

export const withoutLayout = (deal) =>
  Object.fromEntries(Object.entries(deal).filter(([field]) => !LAYOUT.includes(field)));

export const newKey = (deal) => `${deal.id}.${crypto.getRandomValues(new Uint32Array(1))[0]}`;

export class Attempt {
  lines = [];
  /** The line on the table, and the longer one that Redo follows. */
  here = "";
  ahead = "";
  helped = false;
  won = false;
  time = 0;

  /** Nothing is written before the first move. Without a `deal`, it has the one in its record. */
  constructor(key, deal = {}) {
    this.key = key;
    const record = this.#read();
    this.deal = withoutLayout({ ...record.deal, ...deal });
    this.#merge(record);
  }

  get isUnderWay() {
    return this.lines.length > 0 && !this.won;
  }

  /** The clock is kept apart, since it changes each second. */
  get seconds() {
    return load(`clock:${this.key}`, { seconds: 0 }).seconds;
  }

  set seconds(seconds) {
    save(`clock:${this.key}`, { seconds });
  }

  /** Puts a line on the table, whether or not it has been played. Says whether it is stored. */
  goTo(line, time = Date.now()) {
    this.#merge(this.#read());
    this.lines = longestOf([...this.lines, line]);
    this.ahead = [this.ahead, ...this.lines].find((each) => each.startsWith(line));
    this.here = line;
    this.time = Math.max(time, this.time + 1); // even if the device's clock is put back
    return this.#write();
  }

  /** Sets `helped` or `won`, for good. */
  note(fact) {
    const { here, ahead, time } = this;
    this.#merge(this.#read());
    this[fact] = true;
    this.#write();
    Object.assign(this, { here, ahead, time }); // The table follows another tab only in `catchUp`.
  }

  /** Takes in what another tab has done, and restores any line that it wrote over unawares. */
  catchUp() {
    const record = this.#read();
    this.#merge(record);
    if (record.time && String(this.lines) !== String(record.lines)) this.#write();
  }

  forget() {
    for (const kind of ["attempt", "clock"]) forget(`${kind}:${this.key}`);
  }

  #read() {
    const record = load(`attempt:${this.key}`, BLANK);
    return { ...record, lines: unpacked(record.lines) };
  }

  #merge({ lines, line, at, helped, won, time }) {
    this.lines = longestOf([...this.lines, ...lines]);
    this.helped ||= helped;
    this.won ||= won;
    if (time <= this.time) return;
    this.ahead = lines[line] ?? "";
    this.here = this.ahead.slice(0, at);
    this.time = time;
  }

  #write() {
    const { deal, lines, here, ahead, helped, won, time } = this;
    const line = lines.findIndex((each) => each.startsWith(ahead));
    const place = { line, at: here.length };
    return save(`attempt:${this.key}`, { deal, lines: packed(lines), ...place, helped, won, time });
  }
}

/** Those at one deal, or else all. The last played comes first. */
export const attempts = (deal) =>
  namesStartingWith(deal ? `attempt:${deal.id}.` : "attempt:")
    .map((name) => new Attempt(name.slice("attempt:".length)))
    .filter((attempt) => attempt.deal.cards)
    .sort((one, other) => other.time - one.time);

/** The same, less those in which the player only asked for help. */
export const playedAttempts = (deal) => attempts(deal).filter(({ lines }) => lines.length);
