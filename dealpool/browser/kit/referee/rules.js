// A game's rules, from a built-in name or a record. The keys are those of a rules file.

import { bySuit, RANKS, RUN, SUITS } from "./cards.js";
import { GAMES } from "./data.js";
import { summaryOf } from "./summary.js";

/**
 * @typedef {object} Tables Every table and key of a rules file, whether the game uses it or not.
 * @property {string} suits
 * @property {{ heights: number[], face_down: number[], build: import("./cards.js").Build, up_too: boolean, carry: "one" | "run" | "suited-run" | "any" | "by-cells", spaces: "any" | "king" | "none", kings_sink: boolean }} columns
 * @property {{ picture: string }} layout
 * @property {{ by: "chain" | "pairs" | null, kings: "end" | "wrap" | "dead", all: boolean }} clear
 * @property {{ take: "cards" | "runs" | "none", start: "empty" | "aces" | "dealt", come_back: boolean }} foundations
 * @property {{ count: number, dealt: number }} cells
 * @property {{ size: number, open: boolean, fills_spaces: boolean }} reserve
 * @property {{ to: "waste" | "columns" | null, draw: number, passes: number | "unlimited", when: "always" | "no-spaces" | "stuck", size: number }} stock
 *
 * @typedef {object} WorkedOut
 * @property {string} name
 * @property {string} title
 * @property {string[]} summary The goal, and then the rules, in sentences.
 * @property {string[]} houseRules A sentence for each house rule in its name.
 * @property {number[][]} rows How far from the left each place of a picture is, in half cards. A
 *   table holds each place as a column of one card, and they count row by row.
 * @property {number[][]} over For each place, those that overlap it.
 * @property {boolean} hasRepeats Whether the deck has a card twice. Then a move names its source.
 *
 * @typedef {Tables & WorkedOut} Rules
 * @typedef {{ name: string, title?: string } & { [table in keyof Tables]?: Partial<Tables[table]> }} RulesRecord
 * A game as `dealpool games GAME --json` prints it.
 */

const CARD_WIDTH = 2;
const MOST_COUNT = 1000;

/** @param {unknown} value */
const isCount = (value) =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= MOST_COUNT;
/** @param {unknown} value */
const isCounts = (value) =>
  Array.isArray(value) && value.length < MOST_COUNT && value.every(isCount);
/** @param {unknown} value */
const isPicture = (value) => typeof value === "string" && /^[O# \n]{0,10000}$/.test(value);
const FLAG = [false, true];

/** @type {Record<string, Record<string, any[]>>} What each key takes, with its default first. */
const KEYS = {
  columns: {
    heights: [[], isCounts],
    face_down: [[], isCounts],
    build: [null, "suit", "colour", "alternate", "other-suit", "any"],
    up_too: FLAG,
    carry: [null, "one", "run", "suited-run", "any", "by-cells"],
    spaces: [null, "any", "king", "none"],
    kings_sink: FLAG,
  },
  layout: { picture: ["", isPicture] },
  clear: { by: [null, "chain", "pairs"], kings: ["end", "wrap", "dead"], all: FLAG },
  foundations: {
    take: ["cards", "runs", "none"],
    start: ["empty", "aces", "dealt"],
    come_back: FLAG,
  },
  cells: { count: [0, isCount], dealt: [0, isCount] },
  reserve: { size: [0, isCount], open: FLAG, fills_spaces: FLAG },
  stock: {
    to: [null, "waste", "columns"],
    draw: [1, (/** @type {unknown} */ value) => isCount(value) && value !== 0],
    passes: ["unlimited", (/** @type {unknown} */ value) => isCount(value) && value !== 0],
    when: ["always", "no-spaces", "stuck"],
    size: [null, isCount],
  },
};

/** @param {string} fault */
const unusable = (fault) =>
  new RangeError(`The rules cannot be used: ${fault}. Give the record of \`dealpool games\`.`);

/** @param {string} name The same for a game's name with its house rules in any order. */
const nameKey = (name) => {
  const [base, ...suffixes] = name.toLowerCase().split("-");
  return [base, ...suffixes.sort()].join("-");
};

/** @param {string} name */
const builtIn = (name) => GAMES.find((game) => nameKey(game.name) === nameKey(name));

/**
 * The rules of a game such as "klondike3-3pass", or of a record.
 * @param {string | RulesRecord} game
 * @returns {Rules}
 */
export function rulesOf(game) {
  const isRecord = typeof game === "object" && game !== null;
  const known = builtIn(String(isRecord ? game.name : game));
  const record = isRecord ? game : known;
  if (!record) throw new RangeError(`There is no game "${game}".`);
  const tables = tablesOf(record);
  if (known && !areSameRules(tables, tablesOf(known))) {
    throw unusable(`the built-in ${known.name} has other rules`);
  }
  const { name, title = name } = known ?? record;
  const rows = rowsOf(tables.layout.picture);
  return structuredClone({
    name,
    title: String(title),
    ...tables,
    summary: summaryOf(tables),
    houseRules: known?.houseRules ?? [],
    rows,
    over: overlapsOf(rows),
    hasRepeats: new Set(tables.suits).size < tables.suits.length,
  });
}

/** @type {(one: any, other: any) => boolean} */
export const areSameRules = (one, other) =>
  ["suits", ...Object.keys(KEYS)].every(
    (table) => JSON.stringify(one[table]) === JSON.stringify(other[table]),
  );

/** @type {(rules: Pick<Tables, "suits" | "foundations">) => string[]} In the order of a deck. */
export const deckOf = ({ suits, foundations }) =>
  [...suits]
    .flatMap((suit) => [...RANKS.slice(Number(foundations.start === "aces"))].map((r) => r + suit))
    .sort(bySuit);

/** @type {(rules: Tables) => boolean} */
export const takesCardsHome = ({ clear, foundations }) => !clear.by && foundations.take === "cards";

/**
 * A record's tables with every default filled in. This checks only that they can be played:
 * `dealpool` itself finds every fault of a rules file.
 * @type {(record: any) => Tables}
 */
function tablesOf(record) {
  const { name, suits = SUITS } = record;
  if (typeof name !== "string" || !name) throw unusable("they have no name");
  if ("like" in record) throw unusable("they are not written whole, but with `like`");
  if (typeof suits !== "string" || !/^[CDHS]{1,8}$/.test(suits)) throw unusable("suits is wrong");
  const entries = Object.keys(KEYS).map((table) => [table, filled(table, record)]);
  /** @type {Tables} */
  const tables = { suits: deckByDeck(suits), ...Object.fromEntries(entries) };
  const { columns, layout, clear, foundations, cells, reserve, stock } = tables;
  if (!columns.face_down.length) columns.face_down = columns.heights.map(() => 0);
  const laidOut = columns.heights.reduce((sum, n) => sum + n, rowsOf(layout.picture).flat().length);
  const isBuilt = columns.heights.length && columns.build && columns.carry && columns.spaces;
  if (clear.by ? !laidOut : !isBuilt) throw unusable("a key of columns is missing");
  const first = Number(foundations.start === "dealt") + Number(clear.by === "chain");
  const deck = suits.length * (RUN - Number(foundations.start === "aces"));
  const left = deck - laidOut - cells.dealt - reserve.size - first;
  stock.size ??= left;
  if (left < 0 || stock.size > left || (stock.size && !stock.to)) {
    throw unusable(`the piles do not take the ${deck} cards`);
  }
  return tables;
}

/** @param {string} suits Gives them in one order, whatever order they came in: HHSS is HSHS. */
const deckByDeck = (suits) =>
  [...suits]
    .flatMap((_, copy) => [...SUITS].filter((suit) => suits.split(suit).length > copy + 1))
    .join("");

/** @type {(table: string, record: any) => Record<string, unknown>} */
function filled(table, record) {
  const [keys, written] = [KEYS[table], { ...impliedIn(table, record), ...record[table] }];
  for (const [key, value] of Object.entries(written)) {
    const takes = Object.hasOwn(keys, key) ? keys[key] : [];
    if (!takes.some((one) => (typeof one === "function" ? one(value) : one === value))) {
      throw unusable(`${table}.${key.slice(0, 40)} is unknown, or has a wrong value`);
    }
  }
  return Object.fromEntries(Object.keys(keys).map((key) => [key, written[key] ?? keys[key][0]]));
}

/** @type {(table: string, record: any) => object} The defaults that depend on other keys. */
function impliedIn(table, { clear, stock, columns }) {
  if (table === "clear" && clear) return { by: "chain" };
  if (table !== "stock" || !stock) return {};
  if (stock.to === "columns") return { draw: columns?.heights?.length };
  return clear && (clear.by ?? "chain") === "chain" ? { to: "waste", passes: 1 } : { to: "waste" };
}

/** @param {string} picture */
function rowsOf(picture) {
  const lines = picture.split("\n").filter((line) => line.trim());
  return lines.map((line) => [...line].flatMap((mark, at) => (mark === " " ? [] : [at])));
}

/** @param {number[][]} rows */
function overlapsOf(rows) {
  const places = rows.flatMap((offsets, row) => offsets.map((offset) => ({ row, offset })));
  return places.map(({ row, offset }) =>
    places.flatMap((other, place) =>
      other.row === row + 1 && Math.abs(other.offset - offset) < CARD_WIDTH ? [place] : [],
    ),
  );
}
