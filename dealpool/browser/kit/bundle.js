// The deals that an app ships with, as `dealpool export --format bundle` writes them.
//
//     const bundle = new Bundle(await (await fetch("deals.json")).text());
//     const [easiest] = bundle.deals("klondike3", "easy");

import { GAMES } from "./referee/data.js";

/**
 * @typedef {object} BundledDeal
 * @property {string} id
 * @property {string} game
 * @property {string} cards In dealing order, as `Game` takes them.
 * @property {number | null} rating
 * @property {number | null} elo
 * @property {number | null} winRate The percent of first tries that a casual player wins.
 * @property {number | null} par
 * @property {boolean | null} fair
 *
 * @typedef {[string, string, number | null, number | null, number | null, boolean | null, string?]} Row
 * An id, a letter for each card, the rating, elo, par and fair; and in a calendar, the date.
 * @typedef {[game: string, kind: string, name: string, rows: Row[]]} List
 * One of the kind `rules` has no rows, and a user's rules as JSON in the place of a name.
 */

const FORMAT = "dealpool-bundle";
const NEWEST_VERSION = 1;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CARDS = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const CARD_OF = new Map([...LETTERS].map((letter, card) => [letter, CARDS[card]]));
const DATE_AT = 6;
const MOST_LABEL_CHARACTERS = 1000; // far more than any stored label has, in any normal form
const CRC_POLYNOMIAL = 0xedb88320;
const ELO_AT = 3;
const CASUAL_SKILL = 1500;
const USUAL_WIN_RATE = 70;
const AS_NEAR = 2; // Win rates that differ by so few points are as good as each other.
const MOST_CHOICES = 256; // of the nearest deals, for one draw
const SKILL_STEP = 64; // Twenty games then mend a wrong guess, and one game moves it little.

/** @type {(skill: number, elo: number) => number} How often such a player wins such a deal. */
const chanceOf = (skill, elo) => 1 / (1 + 10 ** ((elo - skill) / 400));

/** @type {(name: string, value: unknown, most: number) => void} */
function checkNumber(name, value, most) {
  if (typeof value !== "number" || !(value >= 0 && value <= most)) {
    throw new RangeError(
      `${name} is a number from 0 to ${most}, not ${String(value).slice(0, 40)}.`,
    );
  }
}

/**
 * A player's skill after their first try at a deal. A new player's is 1500.
 * @param {number} skill
 * @param {number} elo The deal's.
 * @param {boolean} won
 */
export function nextSkill(skill, elo, won) {
  checkNumber("skill", skill, 9999);
  checkNumber("elo", elo, 9999);
  const next = skill + SKILL_STEP * (Number(Boolean(won)) - chanceOf(skill, elo));
  return Math.max(0, Math.min(Math.round(next), 9999));
}

/**
 * Rows from the nearest to a win rate outwards, each with its distance from it.
 * @param {Row[]} rows In order of elo.
 * @param {(row: Row) => number} excess How far a row's win rate lies above the one wanted.
 * @returns {Generator<[Row, number]>}
 */
function* outwards(rows, excess) {
  let [up, end] = [0, rows.length];
  while (up < end) {
    const middle = (up + end) >>> 1;
    if (excess(rows[middle]) > 0) up = middle + 1;
    else end = middle;
  }
  const distance = (/** @type {number} */ at) => (rows[at] ? Math.abs(excess(rows[at])) : Infinity);
  for (let down = up - 1; down >= 0 || up < rows.length; ) {
    const at = distance(down) < distance(up) ? down-- : up++;
    yield [rows[at], distance(at)];
  }
}

/** @param {string} text The CRC-32 of its UTF-8, as zlib works it out. */
function checksumOf(text) {
  const table = Int32Array.from({ length: 256 }, (_, crc) => {
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
    return crc;
  });
  const bytes = new TextEncoder().encode(text);
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 0xff];
  return ~crc >>> 0;
}

/** @type {(json: unknown) => any} */
function parsed(json) {
  try {
    return typeof json === "string" ? JSON.parse(json.trim()) : json; // `trim` drops a BOM too.
  } catch (cause) {
    throw new TypeError("The bundle is damaged: it is cut short, or is not JSON.", { cause });
  }
}

/** @type {(json: unknown) => List[]} A checked copy of a bundle's lists. */
function listsOf(json) {
  const { format, format_version: version, checksum, lists } = parsed(json) ?? {};
  if (format !== FORMAT) {
    throw new TypeError(
      "This is not a bundle, or is damaged; write one with `dealpool export --format bundle`.",
    );
  }
  if (version > NEWEST_VERSION) {
    throw new RangeError(
      `The bundle has format version ${version}, which is newer than this kit's ${NEWEST_VERSION}; update the kit.`,
    );
  }
  const text = JSON.stringify(lists);
  if (version !== NEWEST_VERSION || !Array.isArray(lists) || checksumOf(text) !== checksum) {
    throw new TypeError("The bundle is damaged or was edited; export it again.");
  }
  return typeof json === "string" ? lists : JSON.parse(text);
}

/** @type {(game: string, row: Row) => BundledDeal} */
function dealOf(game, [id, letters, rating, elo, par, fair]) {
  const cards = [...letters].map((letter) => CARD_OF.get(letter)).join(" ");
  const winRate = elo === null ? null : Math.round(100 * chanceOf(CASUAL_SKILL, elo));
  return { id, game, cards, rating, elo, winRate, par, fair };
}

/** @type {(lists: List[]) => Row[]} */
const inOrderOfElo = (lists) =>
  lists
    .flatMap(([, , , rows]) => rows.filter((row) => row[ELO_AT] !== null))
    .sort((one, other) => Number(one[ELO_AT]) - Number(other[ELO_AT]));

/** @type {(game: string) => string} The same for a game's name with its house rules in any order. */
const gameKey = (game) => String(game).toLowerCase().split("-").sort().join("-");

/** @type {(date: unknown) => boolean} */
const isDate = (date) =>
  typeof date === "string" && new Date(`${date}T00:00Z`).toJSON()?.slice(0, 10) === date;

export class Bundle {
  #lists;
  /** @type {Map<string, Row[]>} Each game's graded deals in order of elo, once they are needed. */
  #byElo = new Map();
  /** @type {Map<List, BundledDeal[]>} Each list's deals, once they are needed. */
  #decoded = new Map();

  /** @param {string | object} json The file's text, or what `JSON.parse` makes of it. */
  constructor(json) {
    this.#lists = listsOf(json);
  }

  /** The games that it has deals of. */
  get games() {
    return [...new Set(this.#lists.map(([game]) => game))].sort();
  }

  /**
   * A game's rules, as `Game` and `loadSolver` take them. The bundle has those of a user's own.
   * @param {string} game
   * @returns {import("./referee/rules.js").RulesRecord}
   */
  rules(game) {
    const [own] = this.#matching(game, "rules");
    if (own) return JSON.parse(own[2]);
    const builtIn = GAMES.find(({ name }) => gameKey(name) === gameKey(game));
    if (!builtIn) throw new RangeError(`The bundle has no game "${game}".`);
    const { houseRules: _, ...record } = structuredClone(builtIn);
    return record;
  }

  /** @param {string} game The names of its levels, easiest first. */
  levels(game) {
    return this.#matching(game, "level").map(([, , name]) => name);
  }

  /** @param {string} game The labels of its campaigns. */
  campaigns(game) {
    return this.#matching(game, "campaign").map(([, , name]) => name);
  }

  /**
   * The deals of a level, easiest first; without one, those of each level in turn.
   * @param {string} game
   * @param {string | number} [level]
   */
  deals(game, level) {
    const name = level === undefined || level === null ? undefined : String(level).toLowerCase();
    return this.#dealsIn(this.#matching(game, "level", name));
  }

  /**
   * The deals of a campaign, easiest first.
   * @param {string} game
   * @param {string} label
   */
  campaign(game, label) {
    const text = String(label); // `normalize` takes quadratic time on a long run of accents.
    if (text.length > MOST_LABEL_CHARACTERS) return [];
    return this.#dealsIn(this.#matching(game, "campaign", text.normalize()));
  }

  /**
   * The deal of a date, or null if none was scheduled.
   * @param {string} game
   * @param {string} date Such as "2028-03-01".
   * @param {string} [level] For that level's calendar.
   */
  daily(game, date, level) {
    if (!isDate(date)) throw new RangeError(`A date is text such as "2028-03-01", not ${date}.`);
    const calendars = this.#matching(game, "calendar", String(level || "any").toLowerCase());
    return this.#first(calendars, (row) => row[DATE_AT] === date);
  }

  /**
   * The next deal for a player: a draw among those nearest to a win rate that they have not seen.
   * Deals come again only once all are seen. It is null if the game has no graded deal.
   * @param {string} game
   * @param {{ skill?: number, winRate?: number, seen?: Iterable<string> }} [player]
   * `skill` is from `nextSkill`, `winRate` a percent, and `seen` has ids. A `Set` is quickest.
   * @returns {BundledDeal | null}
   */
  next(game, { skill = CASUAL_SKILL, winRate = USUAL_WIN_RATE, seen = [] } = {}) {
    checkNumber("skill", skill, 9999);
    checkNumber("winRate", winRate, 100);
    const lists = this.#matching(game, "level");
    if (!lists.length) return null;
    const [[name]] = lists;
    const rows = this.#byElo.get(name) ?? inOrderOfElo(lists);
    this.#byElo.set(name, rows);
    const ids = seen instanceof Set ? seen : new Set(seen);
    /** @type {Row[]} */
    const choices = [];
    let limit = Infinity;
    const excess = (/** @type {Row} */ row) => 100 * chanceOf(skill, Number(row[ELO_AT])) - winRate;
    for (const [row, distance] of outwards(rows, excess)) {
      if (distance > limit || choices.length === MOST_CHOICES) break;
      if (ids.has(row[0])) continue;
      limit = Math.min(limit, distance + AS_NEAR);
      choices.push(row);
    }
    if (!choices.length) return ids.size ? this.next(game, { skill, winRate }) : null;
    return dealOf(name, choices[Math.floor(Math.random() * choices.length)]);
  }

  /** @param {string} id The deal with this id, or null. */
  find(id) {
    const wanted = String(id).toLowerCase();
    return this.#first(this.#lists, ([each]) => each === wanted);
  }

  /** @type {(game: string, kind: string, name?: string) => List[]} */
  #matching = (game, kind, name) =>
    this.#lists.filter(
      (list) =>
        gameKey(list[0]) === gameKey(game) && list[1] === kind && list[2] === (name ?? list[2]),
    );

  /** @param {List[]} lists It gives copies, which the caller may change. */
  #dealsIn(lists) {
    const copies = lists.map((list) => {
      const [game, , , rows] = list;
      const deals = this.#decoded.get(list) ?? rows.map((row) => dealOf(game, row));
      this.#decoded.set(list, deals);
      return deals.map((deal) => ({ ...deal }));
    });
    return /** @type {BundledDeal[]} */ ([]).concat(...copies);
  }

  /**
   * @param {List[]} lists
   * @param {(row: Row) => boolean} isWanted
   */
  #first(lists, isWanted) {
    for (const [game, , , rows] of lists) {
      const row = rows.find(isWanted);
      if (row) return dealOf(game, row);
    }
    return null;
  }
}
