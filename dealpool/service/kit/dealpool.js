// dealpool.js: the rules of every game that dealpool deals, for a front end. No dependencies.
//
//     const game = new Game(deal.game, deal.cards);
//     game.play(game.legalMoves()[0]);
//
// Each game is a record of rules over one engine. The server's referee is the authority: the tests
// compare the two move by move, down to the sentence that refuses an illegal move.

/**
 * @typedef {string} Card A rank and a suit, such as "TH".
 *
 * @typedef {object} Rules
 * @property {string} title
 * @property {number[]} heights How many cards each column is dealt.
 * @property {number[]} hidden How many of those lie face down.
 * @property {number[][]} rows If cards overlap in rows: how far from the left each place is, in half
 *   cards. Each place is then a column of one card, and they count row by row.
 * @property {"none" | "onto waste" | "pairs"} clears How cards leave, in a game that builds nothing.
 * @property {"wrap" | "end" | "dead"} kings What goes onto a king on the waste: an ace or a queen,
 *   only a queen, or nothing.
 * @property {string} suits One letter per thirteen cards of the deck.
 * @property {"suit" | "colour" | "rank"} builds What a card goes onto; see BUILDS.
 * @property {"pile" | "suited run" | "run"} carries What may move along with a card.
 * @property {"king" | "any"} spaces What an empty column takes.
 * @property {"none" | "once" | "rows" | "waste" | "one pass"} stock How the stock is dealt.
 * @property {number} draw How many cards one `deal` takes from it.
 * @property {"always" | "stuck" | "no gaps"} deals When it may be dealt.
 * @property {number | null} passes How often the player may go through it, if that is limited.
 * @property {number} cells How many free cells there are.
 * @property {"foundations" | "runs leave" | "runs stay" | "layout" | "every card"} goal
 * @property {boolean} comesBack Whether a card may leave its foundation.
 * @property {string[]} houseRules One sentence per house rule in force.
 *
 * @typedef {object} Position What the player sees, as the server's `replay` gives it.
 * @property {{ down: number, up: Card[] }[]} columns
 * @property {number} stock
 * @property {Record<string, Card | null> | null} foundations
 * @property {string[]} completed
 * @property {number} moves
 * @property {boolean} won
 * @property {string[]} legal_moves
 * @property {Card[]} waste
 * @property {Card[]} cells
 * @property {number | null} passes
 * @property {(Card | null)[][]} rows In the place of `columns`: null is gone, and "??" face down.
 * @property {Card | null} stock_top The stock's top card, in a game where it is face up.
 * @property {Card[]} removed The cards that are gone, in a game of pairs.
 *
 * @typedef {string} Place A column or a place of the rows, from "1"; or "F", "C", "stock" or "waste".
 *
 * @typedef {object} Change What one move did, for animating it.
 * @property {{ card: Card, from: Place, to: Place }[]} moved
 * @property {{ card: Card, from: Place }[]} turnedUp
 * @property {{ card: Card, from: Place }[]} left The cards of finished runs.
 *
 * @typedef {object} Table Where all cards lie. Piles are bottom first, the stock next first.
 * @property {Card[][]} columns
 * @property {number[]} hidden
 * @property {Card[]} stock
 * @property {Card[]} waste
 * @property {Card[]} cells
 * @property {Card[]} home The cards on foundations, in finished runs that have left, or removed.
 * @property {number | null} passes How many more times the waste may be turned over.
 *
 * @typedef {{ card: Card, source?: Place, target: string, partner?: Card }} Move
 * @typedef {{ from: Place, pile: Card[], row: number, cards: Card[] }} Lift What a move picks up.
 * @typedef {{ title: string, says: string, rules: Partial<Rules> }} HouseRule
 */

export { Bundle } from "./bundle.js";

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const RUN = RANKS.length;
const [DEAL, FOUNDATION, CELL, STOCK, WASTE] = ["deal", "F", "C", "stock", "waste"];
const [TO_WASTE, PAIR, FACE_DOWN] = ["W", "+", "??"];

// The games

/** @type {Rules} */
const YUKON = {
  title: "Yukon",
  heights: [1, 6, 7, 8, 9, 10, 11],
  hidden: [0, 1, 2, 3, 4, 5, 6],
  rows: [],
  clears: "none",
  kings: "end",
  suits: SUITS,
  builds: "colour",
  carries: "pile",
  spaces: "king",
  stock: "none",
  draw: 0,
  deals: "always",
  passes: null,
  cells: 0,
  goal: "foundations",
  comesBack: false,
  houseRules: [],
};

/** @type {Rules} */
const KLONDIKE = { ...YUKON, heights: [1, 2, 3, 4, 5, 6, 7], stock: "waste", comesBack: true };

/** @type {Rules} */
const FREECELL = {
  ...YUKON,
  title: "FreeCell",
  heights: [7, 7, 7, 7, 6, 6, 6, 6],
  hidden: [0, 0, 0, 0, 0, 0, 0, 0],
  carries: "run",
  spaces: "any",
  cells: 4,
};

/** @type {Rules} */
const SCORPION = {
  ...YUKON,
  title: "Scorpion",
  heights: [7, 7, 7, 7, 7, 7, 7],
  hidden: [3, 3, 3, 3, 0, 0, 0],
  builds: "suit",
  stock: "once",
  draw: 3,
  goal: "runs leave",
};

/** @param {number[]} heights */
const lastCardUp = (heights) => ({ heights, hidden: heights.map((height) => height - 1) });

/** @type {Rules} */
const SPIDER = {
  ...SCORPION,
  ...lastCardUp([6, 6, 6, 6, 5, 5, 5, 5, 5, 5]),
  builds: "rank",
  carries: "suited run",
  spaces: "any",
  stock: "rows",
  draw: 10,
  deals: "no gaps",
};

/** @type {Rules} */
const GOLF = {
  ...YUKON,
  title: "Golf",
  heights: [5, 5, 5, 5, 5, 5, 5],
  hidden: [0, 0, 0, 0, 0, 0, 0],
  clears: "onto waste",
  stock: "one pass",
  draw: 1,
  goal: "layout",
};

/** @type {(first: number, count: number) => number[]} */
const sideBySide = (first, count) => Array.from({ length: count }, (_, card) => first + 2 * card);

/** @type {(rows: number[][], hiddenRows: number) => Pick<Rules, "rows" | "heights" | "hidden">} */
const inRows = (rows, hiddenRows) => ({
  rows,
  heights: rows.flat().map(() => 1),
  hidden: rows.flatMap((offsets, row) => offsets.map(() => Number(row < hiddenRows))),
});

/** @type {Rules} */
const TRIPEAKS = {
  ...GOLF,
  ...inRows([[3, 9, 15], [2, 4, 8, 10, 14, 16], sideBySide(1, 9), sideBySide(0, 10)], 3),
  title: "TriPeaks",
  kings: "wrap",
};

const PYRAMID_ROWS = [1, 2, 3, 4, 5, 6, 7].map((count) => sideBySide(7 - count, count));

/** @type {Rules} */
const PYRAMID = {
  ...GOLF,
  ...inRows(PYRAMID_ROWS, 0),
  title: "Pyramid",
  clears: "pairs",
  stock: "waste",
  passes: 3,
};

/** @type {(title: string, says: string, rules: Partial<Rules>) => HouseRule} */
const house = (title, says, rules) => ({ title, says, rules });

/** @type {Record<string, HouseRule>} */
const HOUSE_RULES = {
  stuck: house("deal when stuck", "The stock waits until no card can move.", { deals: "stuck" }),
  stay: house("runs stay", "A finished run stays, and must have its column to itself.", {
    goal: "runs stay",
  }),
  "3x3": house("3 × 3 hidden", "Three columns start with three cards face down.", {
    hidden: [3, 3, 3, 0, 0, 0, 0],
  }),
  "4x4": house("4 × 4 hidden", "Four columns start with four cards face down.", {
    hidden: [4, 4, 4, 4, 0, 0, 0],
  }),
  "1pass": house("one pass", "The waste is never turned over.", { passes: 1 }),
  "2pass": house("two passes", "The waste may be turned over only once.", { passes: 2 }),
  "3pass": house("three passes", "The waste may be turned over only twice.", { passes: 3 }),
  noback: house("none back", "No card comes back from a foundation.", { comesBack: false }),
  "1cell": house("one cell", "There is one free cell, not four.", { cells: 1 }),
  "2cells": house("two cells", "There are two free cells, not four.", { cells: 2 }),
  "3cells": house("three cells", "There are three free cells, not four.", { cells: 3 }),
  gaps: house("gaps", "The stock may be dealt while a column is empty.", { deals: "always" }),
  apart: house(
    "long columns apart",
    "Columns 1, 4, 7 and 10 are the ones that start with six cards.",
    lastCardUp([6, 5, 5, 6, 5, 5, 6, 5, 5, 6]),
  ),
  wrap: house("wrap", "King and ace are neighbours.", { kings: "wrap" }),
  deadking: house("dead king", "Nothing but a deal covers a king.", { kings: "dead" }),
  all: house("clear all", "The stock and the waste must be cleared too.", { goal: "every card" }),
};

const OF_SCORPION = ["stuck", "stay", "3x3", "4x4"];
const OF_KLONDIKE = ["1pass", "2pass", "3pass", "noback"];
const OF_SPIDER = ["gaps", "apart"];

/** @type {Map<string, [Rules, string[]]>} Each game's rules, and the house rules that it takes. */
const GAMES = new Map([
  ["scorpion", [SCORPION, OF_SCORPION]],
  ["wasp", [{ ...SCORPION, title: "Wasp", spaces: "any" }, OF_SCORPION]],
  ["yukon", [YUKON, []]],
  ["klondike1", [{ ...KLONDIKE, title: "Draw-1 Klondike", draw: 1 }, OF_KLONDIKE]],
  ["klondike3", [{ ...KLONDIKE, title: "Draw-3 Klondike", draw: 3 }, OF_KLONDIKE]],
  ["freecell", [FREECELL, ["1cell", "2cells", "3cells"]]],
  ["spider1", [{ ...SPIDER, title: "1-suit Spider", suits: "SSSSSSSS" }, OF_SPIDER]],
  ["spider2", [{ ...SPIDER, title: "2-suit Spider", suits: "HHHHSSSS" }, OF_SPIDER]],
  ["spider4", [{ ...SPIDER, title: "4-suit Spider", suits: SUITS + SUITS }, OF_SPIDER]],
  [
    "spiderette",
    [{ ...SPIDER, ...lastCardUp(KLONDIKE.heights), title: "Spiderette", draw: 7 }, ["gaps"]],
  ],
  ["tripeaks", [TRIPEAKS, []]],
  ["golf", [GOLF, ["wrap", "deadking"]]],
  ["pyramid", [PYRAMID, ["1pass", "2pass", "all"]]],
]);

/**
 * The rules of a game such as "klondike3-3pass", with `summary`: its goal and rules in sentences.
 * @param {string} name
 * @returns {Rules & { summary: string[] }}
 */
export function rulesOf(name) {
  const [base, ...suffixes] = String(name).toLowerCase().split("-");
  const [plain, allowed = []] = GAMES.get(base) ?? [];
  const chosen = allowed.filter((rule) => suffixes.includes(rule)).map((rule) => HOUSE_RULES[rule]);
  const changed = chosen.flatMap(({ rules }) => Object.keys(rules));
  if (!plain || chosen.length < suffixes.length || new Set(changed).size < changed.length) {
    throw new RangeError(`There is no game "${name}".`);
  }
  /** @type {Rules} */
  const rules = Object.assign({}, plain, ...chosen.map(({ rules }) => rules));
  if (chosen.length) rules.title += ` (${chosen.map(({ title }) => title).join(", ")})`;
  rules.houseRules = chosen.map(({ says }) => says);
  const summary = isClearing(rules) ? summariseClearing(rules) : summarise(rules);
  return structuredClone({ ...rules, summary });
}

/** @param {Rules["passes"]} passes */
const turnsOver = (passes) =>
  passes === null
    ? "is turned over to make the stock again"
    : ["is never turned over", "may be turned over once", "may be turned over twice"][passes - 1];

/** @param {Rules} rules */
function summarise(rules) {
  const { goal, builds, carries, spaces, stock, draw, deals, cells, comesBack, passes } = rules;
  const sentences = [
    {
      foundations: "Build each suit on its foundation, from the ace up to the king.",
      "runs leave": "Clear the table: a run of one suit from king down to ace leaves it.",
      "runs stay": "Gather each suit in a column of its own, from king down to ace.",
      layout: "",
      "every card": "",
    }[goal],
    {
      suit: "A card goes onto the next higher card of its own suit.",
      colour: "A card goes onto one that is a rank higher and of the other colour.",
      rank: "A card goes onto any card that is a rank higher.",
    }[builds],
    {
      pile: "Any face-up card in a column moves, and takes along all that lies on it.",
      "suited run": "Cards move together only as a descending run of one suit.",
      run: "A run moves as one, up to one card more than there are free cells. Each other empty column doubles that.",
    }[carries],
    `An empty column takes ${spaces === "king" ? "only a king" : "any card"}.`,
    cells && "A free cell holds any one card.",
    {
      none: "",
      "one pass": "",
      once: `The stock is dealt once, onto the first ${draw} columns.`,
      rows: "The stock deals a card onto each column, as far as it reaches.",
      waste: `The stock turns ${draw === 1 ? "one card" : `${draw} cards`} at a time onto the waste, whose top card can be played. The waste ${turnsOver(passes)}.`,
    }[stock],
    deals === "no gaps" && "It is not dealt while a column is empty.",
    goal === "foundations" &&
      (comesBack
        ? "A foundation's top card may come back."
        : "A card on a foundation stays there."),
  ];
  return sentences.filter(Boolean).map(String);
}

/** @param {Rules} rules */
function summariseClearing({ goal, clears, kings, hidden, passes }) {
  const free = "A card is free when no other overlaps it.";
  if (clears === "pairs") {
    return [
      goal === "layout" ? "Clear the pyramid." : "Clear the pyramid, the stock and the waste.",
      `${free} Free cards can be used, and so can the top cards of the stock and the waste.`,
      "Remove two cards that add up to 13. An ace is 1, a jack 11 and a queen 12.",
      "A king is removed alone.",
      `A deal moves the stock's top card to the waste, which ${turnsOver(passes)}.`,
    ];
  }
  return [
    "Clear the table, by playing every card onto the waste.",
    hidden.some(Boolean) ? `${free} Until then it lies face down.` : free,
    "A free card goes onto the waste if it is one rank above or below the top card, in any suit.",
    `King and ace are ${kings === "wrap" ? "" : "not "}neighbours.`,
    "The stock turns one card onto the waste, at any time. There is only one pass through it.",
  ];
}

// Cards and the table

/** Ranks by the character code of their letter, since the searches ask for very many. */
const RANK_BY_CODE = Array.from({ length: 128 }, (_, code) =>
  RANKS.indexOf(String.fromCharCode(code)),
);

/** @param {Card} card */
const rankOf = (card) => RANK_BY_CODE[card.charCodeAt(0)];
/** @param {Card} card */
const isKing = (card) => card[0] === "K";
/** @param {Card} card */
const isRed = (card) => "DH".includes(card[1]);
/** @type {(card: Card, ranks: number) => Card} */
const shifted = (card, ranks) => RANKS[rankOf(card) + ranks] + card[1];
/** @param {Card[]} pile */
const topOf = (pile) => pile[pile.length - 1];
/** @param {number} column */
const placeOf = (column) => String(column + 1);
/** @param {Rules} rules */
const isClearing = ({ clears }) => clears !== "none";
/** @type {(card: Card, other: Card) => number} The referee's order: by suit, and then by rank. */
const bySuit = (card, other) => card[1].localeCompare(other[1]) || rankOf(card) - rankOf(other);
/** @param {Rules} rules */
const hasRepeats = ({ suits }) => new Set(suits).size < suits.length;
/** @type {(table: Table, column: number) => Card[]} */
const faceUp = (table, column) => table.columns[column].slice(table.hidden[column]);
/** @type {(table: Table, suit: string) => Card | null} */
const foundationTop = (table, suit) => table.home.findLast((card) => card[1] === suit) ?? null;

/** @type {Record<Rules["builds"], (card: Card, parent: Card) => boolean>} */
const BUILDS = {
  rank: (card, parent) => rankOf(parent) === rankOf(card) + 1,
  suit: (card, parent) => BUILDS.rank(card, parent) && card[1] === parent[1],
  colour: (card, parent) => BUILDS.rank(card, parent) && isRed(card) !== isRed(parent),
};

/** @type {(cards: Card[], builds: Rules["builds"]) => boolean} */
const isRun = (cards, builds) =>
  cards.slice(1).every((card, row) => BUILDS[builds](card, cards[row]));

/**
 * Whether a card may be built on `parent`, or start an empty column if there is no parent.
 * @type {(rules: Rules, card: Card, parent?: Card) => boolean}
 */
const fits = ({ builds, spaces }, card, parent) =>
  parent ? BUILDS[builds](card, parent) : spaces === "any" || isKing(card);

/** @type {(table: Table) => Table} */
const copyOf = ({ columns, hidden, stock, waste, cells, home, passes }) => ({
  columns: columns.map((cards) => [...cards]),
  hidden: [...hidden],
  stock: [...stock],
  waste: [...waste],
  cells: [...cells],
  home: [...home],
  passes,
});

/** @type {(table: Table, column: number) => boolean} */
function endsInRun(table, column) {
  const cards = faceUp(table, column).slice(-RUN);
  return cards.length === RUN && isRun(cards, "suit");
}

/**
 * The first position of a deal: row by row, skipping full columns. What is left is the stock.
 * @type {(rules: Rules, cards: Card[]) => Table}
 */
function layOut({ title, heights, hidden, suits, passes, clears }, cards) {
  const deck = [...suits].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  if (String(deck.sort()) !== String([...cards].sort())) {
    throw new RangeError(`These are not the ${deck.length} cards of ${title}.`);
  }
  /** @type {Card[][]} */
  const columns = heights.map(() => []);
  const stock = [...cards];
  for (let row = 0; row < Math.max(...heights); row++) {
    for (const [column, height] of heights.entries()) {
      if (row < height) columns[column].push(...stock.splice(0, 1));
    }
  }
  const turns = passes === null ? null : passes - 1;
  const waste = stock.splice(0, clears === "onto waste" ? 1 : 0);
  return { columns, hidden: [...hidden], stock, waste, cells: [], home: [], passes: turns };
}

/** @type {(rules: Rules, table: Table) => boolean} */
function isWon({ goal, suits }, table) {
  if (goal === "layout") return table.columns.every((cards) => !cards.length);
  if (goal !== "runs stay") return table.home.length === suits.length * RUN;
  const finished = table.columns.filter((cards, i) => cards.length === RUN && endsInRun(table, i));
  return finished.length === suits.length;
}

// Judging a move. Each `whyNot...` returns the rule that the move breaks, or nothing.

/**
 * The cards that a move would pick up, or why it can pick up none.
 * @type {(rules: Rules, table: Table, move: Move) => Lift | string}
 */
function lift(rules, table, { card, source, target }) {
  /** @type {(from: Place, pile: Card[], count?: number) => Lift} */
  const outOf = (from, pile, count = pile.length) => {
    const row = pile.lastIndexOf(card);
    return { from, pile, row, cards: pile.slice(row, row + count) };
  };
  if (hasRepeats(rules)) {
    const column = Number(source) - 1;
    if (!source) return "a move in this game names its source column, as in 7S@2-10";
    if (!table.columns[column]) return `there is no column ${source}`;
    if (!faceUp(table, column).includes(card)) return `column ${source} has no face-up ${card}`;
    return outOf(source, table.columns[column]);
  }
  if (source) return "a move in this game names no source column";
  if (table.waste.includes(card)) {
    const top = topOf(table.waste);
    return card === top
      ? outOf(WASTE, table.waste)
      : `only the top card of the waste, ${top}, is played`;
  }
  if (table.cells.includes(card)) {
    return target === CELL ? `${card} is already in a cell` : outOf(CELL, table.cells, 1);
  }
  if (table.home.includes(card)) {
    return whyNotBack(rules, table, { card, target }) || outOf(FOUNDATION, table.home, 1);
  }
  const column = table.columns.findIndex((cards) => cards.includes(card));
  if (column < 0) return `${card} is not face up on the table`;
  if (!faceUp(table, column).includes(card)) {
    return `${card} is face down, and only a face-up card moves`;
  }
  return outOf(placeOf(column), table.columns[column]);
}

/** @type {(rules: Rules, table: Table, move: Move) => string | undefined} */
function whyNotBack({ stock, comesBack }, table, { card, target }) {
  if (stock !== "waste") return `${card} has left the table`;
  if (target === FOUNDATION) return `${card} is already on its foundation`;
  if (!comesBack) return "no card comes back from a foundation";
  if (card !== foundationTop(table, card[1])) return "only the top card of a foundation comes back";
}

/** @type {(rules: Rules, table: Table, lifted: Lift, target: Place) => string | undefined} */
function whyNotPut(rules, table, { from, cards }, target) {
  if (rules.carries === "suited run" && !isRun(cards, "suit")) {
    const kind = isRun(cards, "rank") ? "of one suit" : "in descending order";
    return `only a run ${kind} moves`;
  }
  if (target === FOUNDATION) return whyNotHome(rules, table, cards);
  if (target === CELL) return whyNotInCell(rules, table, cards);
  if (target === TO_WASTE) return "no card is played to a waste in this game";
  if (target === PAIR) return "this game removes no pairs";
  const column = table.columns[Number(target) - 1];
  if (!column) return `there is no column ${target}`;
  if (target === from) return `the card is already in column ${target}`;
  return whyNotBuild(rules, cards[0], column) || whyNotCarry(rules, table, cards, column);
}

/** @type {(rules: Rules, table: Table, cards: Card[]) => string | undefined} */
function whyNotHome({ goal }, table, [card, ...onIt]) {
  if (goal !== "foundations") return "this game has no foundations";
  if (onIt.length) return "only a column's last card goes to a foundation";
  if (rankOf(card) > 0 && !table.home.includes(shifted(card, -1))) {
    return `a foundation is built up from the ace, and lacks ${shifted(card, -1)}`;
  }
}

/** @type {(rules: Rules, table: Table, cards: Card[]) => string | undefined} */
function whyNotInCell({ cells }, table, cards) {
  if (!cells) return "this game has no free cells";
  if (cards.length > 1) return "only a column's last card goes to a free cell";
  if (table.cells.length === cells) return "no cell is free";
}

/** @type {(rules: Rules, card: Card, column: Card[]) => string | undefined} */
function whyNotBuild(rules, card, column) {
  const [builds, parent] = [rules.builds, topOf(column)];
  if (fits(rules, card, parent)) return;
  if (!parent) return "an empty column takes only a king";
  if (builds === "suit" && isKing(card)) return "a king goes only into an empty column";
  const wanted = {
    suit: `${shifted(card, 1)}, the next higher card of its suit`,
    colour: "a card one rank higher and of the other colour",
    rank: "a card one rank higher",
  };
  return `${card} goes only onto ${wanted[builds]}, not onto ${parent}`;
}

/** @type {(rules: Rules, table: Table, cards: Card[], column: Card[]) => string | undefined} */
function whyNotCarry({ carries, cells }, table, cards, column) {
  if (carries !== "run") return;
  if (!isRun(cards, "colour")) return "only a run that goes down in alternating colours moves";
  const spaces = table.columns.filter((other) => other !== column && !other.length).length;
  const room = (cells - table.cells.length + 1) * 2 ** spaces;
  if (cards.length > room) {
    return `the run has ${cards.length} cards, and the free cells and empty columns move ${room}`;
  }
}

/** @type {(rules: Rules, table: Table) => string | undefined} */
function whyNotDeal(rules, table) {
  if (!table.stock.length) {
    if (rules.stock === "waste" && table.waste.length) {
      return table.passes === 0 ? "no pass through the stock is left" : "";
    }
    return {
      none: "this game has no stock",
      once: "the stock is dealt only once",
      rows: "the stock is used up",
      "one pass": "the stock is used up",
      waste: "the stock and the waste are empty",
    }[rules.stock];
  }
  if (rules.deals === "no gaps" && table.columns.some((cards) => !cards.length)) {
    return "the stock is not dealt while a column is empty";
  }
  if (rules.deals !== "stuck") return;
  // Sliding a whole column into an empty one does not count.
  const open = cardMoves(rules, table).find(
    ({ card, target }) =>
      table.columns[Number(target) - 1].length || !table.columns.some(([first]) => first === card),
  );
  if (open) return `the stock waits until no move is left, and ${open.card} can move`;
}

/**
 * Every legal move but `deal`, in the referee's order.
 * @type {(rules: Rules, table: Table) => Move[]}
 */
function cardMoves(rules, table) {
  if (isClearing(rules)) return clearingMoves(rules, table);
  /** @type {Move[]} */
  const moves = [];
  /** @type {(card: Card, source?: Place) => void} */
  const addMoves = (card, source) => {
    table.columns.forEach((cards, column) => {
      if (fits(rules, card, topOf(cards))) moves.push({ card, source, target: placeOf(column) });
    });
    if (rules.goal === "foundations") moves.push({ card, source, target: FOUNDATION });
    if (rules.cells) moves.push({ card, source, target: CELL });
  };
  const namesSource = hasRepeats(rules);
  for (const column of table.columns.keys()) {
    const source = namesSource ? placeOf(column) : undefined;
    for (const card of new Set(faceUp(table, column))) addMoves(card, source);
  }
  const tops = rules.comesBack
    ? [...SUITS].flatMap((suit) => foundationTop(table, suit) ?? [])
    : [];
  for (const card of [...table.waste.slice(-1), ...table.cells, ...tops]) addMoves(card);
  return moves.filter((move) => !whyNotMove(rules, table, move));
}

/** @type {(rules: Rules, table: Table, move: Move) => string | undefined} */
function whyNotMove(rules, table, move) {
  if (isClearing(rules)) return whyNotClear(rules, table, move);
  const lifted = lift(rules, table, move);
  return typeof lifted === "string" ? lifted : whyNotPut(rules, table, lifted, move.target);
}

// Games that build nothing, and only clear cards away

/**
 * The cards that lie directly on a card of a column. In rows, they are those of the next row that
 * are less than a card's width to its side.
 * @type {(rules: Rules, table: Table, column: number, card: Card) => Card[]}
 */
function covering({ rows }, { columns }, column, card) {
  if (!rows.length) return columns[column].slice(columns[column].indexOf(card) + 1).slice(0, 1);
  const places = rows.flatMap((offsets, row) => offsets.map((offset) => ({ row, offset })));
  const { row, offset } = places[column];
  return places.flatMap((other, place) =>
    other.row === row + 1 && Math.abs(other.offset - offset) < 2 ? columns[place] : [],
  );
}

/** @type {(rules: Rules, table: Table, card: Card) => string | undefined} */
function whyNotFree(rules, table, card) {
  const column = table.columns.findIndex((cards) => cards.includes(card));
  if (table.home.includes(card)) return `${card} has left the table`;
  if (column < 0) return `${card} is not face up on the table`;
  if (table.hidden[column]) return `${card} is face down, and only a face-up card moves`;
  const cards = covering(rules, table, column, card);
  if (cards.length) return `${card} is not free: it lies under ${cards.join(" and ")}`;
}

/** @type {(rules: Rules, table: Table, move: Move) => string | undefined} */
function whyNotClear(rules, table, move) {
  if (move.source) return "a move in this game names no source column";
  return (rules.clears === "pairs" ? whyNotRemove : whyNotOntoWaste)(rules, table, move);
}

/** @type {(rules: Rules, table: Table, move: Move) => string | undefined} */
function whyNotOntoWaste(rules, table, { card, target }) {
  if (target !== TO_WASTE) return "a card goes only to the waste, as in 7H-W";
  if (table.waste.includes(card)) return `${card} is already in the waste`;
  return whyNotFree(rules, table, card) || whyNotFollow(rules, card, topOf(table.waste));
}

/** @type {(rules: Rules, card: Card, top: Card) => string | undefined} */
function whyNotFollow({ kings }, card, top) {
  const gap = Math.abs(rankOf(card) - rankOf(top));
  if (kings === "dead" && isKing(top)) return "nothing but a deal covers a king";
  if (gap === RUN - 1) return kings === "wrap" ? "" : "a king and an ace are not neighbours";
  if (gap !== 1) return `${card} is not one rank from ${top}, the top card of the waste`;
}

/** @type {(rules: Rules, table: Table, move: Move) => string | undefined} */
function whyNotRemove(rules, table, { card, target, partner }) {
  if (!partner && target !== FOUNDATION) {
    return "cards are only removed: a pair as in 7H+6S, and a king as in KH-F";
  }
  const unusable = whyNotUse(rules, table, card) || (partner && whyNotUse(rules, table, partner));
  if (unusable) return unusable;
  if (!partner) return isKing(card) ? "" : "only a king is removed alone";
  if (!areAPair(card, partner)) return `${card} and ${partner} do not add up to 13`;
}

/** @type {(rules: Rules, table: Table, card: Card) => string | undefined} */
function whyNotUse(rules, table, card) {
  const top = topOf(table.waste);
  if (card === table.stock[0] || card === top) return;
  if (table.waste.includes(card)) return `only the top card of the waste, ${top}, is played`;
  return whyNotFree(rules, table, card);
}

/** @type {(card: Card, other: Card) => boolean} Ranks count from 0 here, so the sum is two less. */
const areAPair = (card, other) => rankOf(card) + rankOf(other) === RUN - 2;

/** @type {(card: Card, other: Card) => Move} The higher card comes first. */
function pairOf(card, other) {
  const isInOrder = (rankOf(card) - rankOf(other) || bySuit(card, other)) > 0;
  return isInOrder
    ? { card, target: PAIR, partner: other }
    : { card: other, target: PAIR, partner: card };
}

/** @type {(rules: Rules, table: Table) => Card[]} The cards of a layout that nothing overlaps. */
const uncovered = (rules, table) =>
  table.columns.map(topOf).filter((card) => card && !whyNotFree(rules, table, card));

/** @type {(rules: Rules, table: Table) => Move[]} */
function clearingMoves(rules, table) {
  const free = uncovered(rules, table);
  if (rules.clears === "onto waste") {
    const fitting = free.filter((card) => !whyNotFollow(rules, card, topOf(table.waste)));
    return fitting.map((card) => ({ card, target: TO_WASTE }));
  }
  const usable = [...free, ...table.waste.slice(-1), ...table.stock.slice(0, 1)];
  const pairs = usable.flatMap((card, index) =>
    usable.slice(index + 1).flatMap((other) => (areAPair(card, other) ? pairOf(card, other) : [])),
  );
  return [...usable.filter(isKing).map((card) => ({ card, target: FOUNDATION })), ...pairs];
}

/**
 * Makes a legal move, and turns up the cards that it leaves free.
 * @type {(rules: Rules, table: Table, move: Move) => Change}
 */
function clear(rules, table, { card, target, partner }) {
  const [to, heap] = target === TO_WASTE ? [WASTE, table.waste] : [FOUNDATION, table.home];
  const piles = [table.stock, table.waste, ...table.columns];
  const moved = [card, ...(partner ? [partner] : [])].map((card) => {
    const index = piles.findIndex((pile) => pile.includes(card));
    heap.push(...piles[index].splice(piles[index].indexOf(card), 1));
    return { card, from: [STOCK, WASTE][index] ?? placeOf(index - 2), to };
  });
  const turnedUp = table.columns.flatMap(([card], column) => {
    if (!table.hidden[column] || covering(rules, table, column, card).length) return [];
    table.hidden[column] = 0;
    return [{ card, from: placeOf(column) }];
  });
  return { moved, turnedUp, left: [] };
}

/**
 * The moves that win if only kings are left to remove, or else null.
 * @type {(rules: Rules, table: Table) => Move[] | null}
 */
function lastKings(rules, start) {
  const [table, line] = [copyOf(start), /** @type {Move[]} */ ([])];
  while (!isWon(rules, table)) {
    const move = clearingMoves(rules, table).find(({ target }) => target === FOUNDATION);
    if (!move) return null;
    clear(rules, table, move);
    line.push(move);
  }
  return line;
}

/**
 * Whether no card can be played, now or after any number of deals.
 * @type {(rules: Rules, table: Table) => boolean}
 */
function hasOnlyDeals(rules, start) {
  const table = copyOf(start);
  while (!clearingMoves(rules, table).length) {
    if (whyNotDeal(rules, table)) return true;
    deal(rules, table);
  }
  return false;
}

// Making a move that has been judged legal

/** @type {(table: Table, lifted: Lift, to: Place) => Change["moved"]} */
function carry(table, { from, pile, row, cards }, to) {
  const target =
    { [FOUNDATION]: table.home, [CELL]: table.cells }[to] ?? table.columns[Number(to) - 1];
  target.push(...pile.splice(row, cards.length));
  return cards.map((card) => ({ card, from, to }));
}

/** @type {(rules: Rules, table: Table) => Change["moved"]} */
function deal({ stock, draw }, table) {
  if (!table.stock.length) {
    table.stock = table.waste.splice(0);
    if (table.passes) table.passes -= 1;
    return table.stock.map((card) => ({ card, from: WASTE, to: STOCK }));
  }
  const hasWaste = stock === "waste" || stock === "one pass";
  return table.stock.splice(0, draw).map((card, column) => {
    (hasWaste ? table.waste : table.columns[column]).push(card);
    return { card, from: STOCK, to: hasWaste ? WASTE : placeOf(column) };
  });
}

/**
 * Turns up what is uncovered and takes finished runs away, in each column that a move touched.
 * @type {(rules: Rules, table: Table, moved: Change["moved"]) => Change}
 */
function settle({ goal }, table, moved) {
  /** @type {Change} */
  const change = { moved, turnedUp: [], left: [] };
  for (const from of new Set(moved.flatMap(({ from, to }) => [from, to]).filter(Number))) {
    const column = Number(from) - 1;
    const cards = table.columns[column];
    const turnUp = () => {
      if (!cards.length || table.hidden[column] < cards.length) return;
      table.hidden[column] -= 1;
      change.turnedUp.push({ card: topOf(cards), from });
    };
    turnUp();
    while (goal === "runs leave" && endsInRun(table, column)) {
      const run = cards.splice(-RUN);
      table.home.push(...run);
      change.left.push(...run.map((card) => ({ card, from })));
      turnUp();
    }
  }
  return change;
}

/**
 * A new table: this one after a legal move, where null is `deal`.
 * @type {(rules: Rules, table: Table, move: Move | null) => Table}
 */
function after(rules, before, move) {
  const table = copyOf(before);
  make(rules, table, move);
  return table;
}

/** @type {(rules: Rules, table: Table, move: Move | null) => Change} */
function make(rules, table, move) {
  if (!move) return settle(rules, table, deal(rules, table));
  if (isClearing(rules)) return clear(rules, table, move);
  const lifted = /** @type {Lift} */ (lift(rules, table, move));
  return settle(rules, table, carry(table, lifted, move.target));
}

// Finishing a game

/** @type {(rules: Rules, table: Table, cards: Card[]) => Move | undefined} */
function moveHome(rules, table, cards) {
  const card = cards.find((card) => card && !whyNotHome(rules, table, [card]));
  return card ? { card, target: FOUNDATION } : undefined;
}

/** @type {(table: Table) => Card[]} */
const freeCards = ({ columns, cells }) => [...columns.map(topOf), ...cells];

/**
 * Whether every card could go home if the stock and the waste could be played in any order.
 * This quick test spares most positions the search in `finishingLine`.
 * @type {(rules: Rules, table: Table) => boolean}
 */
function mayFinish(rules, start) {
  if (rules.goal !== "foundations") return true;
  const cells = [...start.cells, ...start.stock, ...start.waste];
  const table = copyOf({ ...start, cells, stock: [], waste: [] });
  for (;;) {
    const move = moveHome(rules, table, freeCards(table));
    if (!move) return isWon(rules, table);
    make(rules, table, move);
  }
}

/**
 * A win by nothing but moves to the foundations and deals, or null if there is none.
 *
 * Sending home a card from a column or a cell never hurts. Sending home the waste's card may: when
 * three are drawn, it changes which cards show on the next pass. So dealing past it is tried too.
 * @type {(rules: Rules, table: Table, tried?: Set<string>) => (Move | null)[] | null}
 */
function finishingLine(rules, table, tried = new Set()) {
  if (isWon(rules, table)) return [];
  const key = `${table.home.length}|${table.waste}|${table.stock}|${table.passes}`;
  if (tried.has(key)) return null;
  tried.add(key);
  const safe = moveHome(rules, table, freeCards(table));
  const fromWaste = moveHome(rules, table, table.waste.slice(-1));
  const choices = [...(fromWaste ? [fromWaste] : []), ...(whyNotDeal(rules, table) ? [] : [null])];
  for (const move of safe ? [safe] : choices) {
    const rest = finishingLine(rules, after(rules, table, move), tried);
    if (rest) return [move, ...rest];
  }
  return null;
}

// Telling that a game is stuck

/** How many positions `isStuck` visits before it gives up, and answers no. */
const MOST_POSITIONS = 10_000;

/**
 * The counts that a move changes exactly when it cannot be taken back by another move: face-down
 * cards, cards still to be dealt, cards that are home for good, and cards that lie where the rules
 * would not let them be put, such as a 5 on a 9.
 * @type {(rules: Rules, table: Table) => string}
 */
function progressOf(rules, { columns, hidden, stock, waste, home }) {
  const misplaced = columns.flatMap((cards) =>
    cards.filter((card, row) => !fits(rules, card, cards[row - 1])),
  );
  const faceDown = hidden.reduce((sum, count) => sum + count);
  const gone = rules.comesBack ? 0 : home.length;
  return `${faceDown} ${stock.length + waste.length} ${gone} ${misplaced.length}`;
}

/**
 * Every card that is on top of the waste, now or after any number of deals.
 * @type {(rules: Rules, table: Table) => Card[]}
 */
function wasteTops(rules, start) {
  const [table, tops] = [copyOf(start), start.waste.slice(-1)];
  // The rest of this pass, and one more: every later pass shows the same cards as that one.
  for (let turns = 0; turns < 2 && !whyNotDeal(rules, table); ) {
    if (!table.stock.length) turns += 1;
    deal(rules, table);
    tops.push(...table.waste.slice(-1));
  }
  return tops;
}

/**
 * Whether no series of moves makes progress, so that each can only lead back to this position.
 *
 * Turning a stock onto a waste is no progress in itself, and does not depend on the columns. So the
 * search leaves it out, and asks at each position whether any card that it shows could be played.
 * @type {(rules: Rules, table: Table) => boolean}
 */
function isStuck(rules, start) {
  if (isClearing(rules)) return hasOnlyDeals(rules, start);
  const [hasWaste, progress] = [rules.stock === "waste", progressOf(rules, start)];
  const tops = hasWaste ? wasteTops(rules, start) : [];
  /** @param {Table} table */
  const canUseStock = (table) =>
    hasWaste
      ? moveHome(rules, table, tops) ||
        tops.some((card) => table.columns.some((cards) => fits(rules, card, topOf(cards))))
      : !whyNotDeal(rules, table);
  // The order of the columns and of the cells makes no difference to what can be done.
  /** @param {Table} table */
  const keyOf = ({ columns, hidden, cells }) =>
    `${columns.map((cards, column) => hidden[column] + cards.join("")).sort()}|${[...cells].sort()}`;

  const reached = new Map([[keyOf(start), start]]);
  for (const table of reached.values()) {
    if (reached.size > MOST_POSITIONS || canUseStock(table) || isWon(rules, table)) return false;
    for (const move of cardMoves(rules, table)) {
      const next = after(rules, table, move);
      const key = keyOf(next);
      if (reached.has(key)) continue;
      if (progressOf(rules, next) !== progress) return false;
      reached.set(key, next);
    }
  }
  return true;
}

// Notation

const MOVE = /^([A2-9TJQK][CDHS])(?:@([1-9]\d?))?-([1-9]\d?|[FCW])$/;
const TWO_CARDS = /^([A2-9TJQK][CDHS])\+([A2-9TJQK][CDHS])$/;

/** @param {Move | null} move */
function written(move) {
  if (!move) return DEAL;
  const { card, source, target, partner } = move;
  return partner ? `${card}+${partner}` : `${card}${source ? `@${source}` : ""}-${target}`;
}

/** @type {(text: string) => Move | null} */
function parseMove(text) {
  const spelled = String(text).trim().toUpperCase();
  if (spelled === "DEAL") return null;
  const [, one, other] = TWO_CARDS.exec(spelled) ?? [];
  if (one) return pairOf(one, other);
  const [, card, source, target] = MOVE.exec(spelled) ?? [];
  if (!card) throw new SyntaxError(`"${text}" is not a move; write one as 7H-3, or as deal.`);
  return { card, source, target };
}

/** A move can be read, but the rules refuse it. Its fields are those of the server's error. */
export class IllegalMoveError extends Error {
  /**
   * @param {number} position Where the move stands in its line, counting from 1.
   * @param {string} move
   * @param {string} rule
   */
  constructor(position, move, rule) {
    super(`Move ${position} (${move}) is illegal: ${rule}.`);
    this.name = "IllegalMoveError";
    this.position = position;
    this.move = move;
    this.rule = rule;
  }
}

/** One deal, being played. */
export class Game {
  #deal;
  #table;
  /** @type {{ move: string, before: Table, stuck?: boolean }[]} */
  #past = [];
  /** @type {string[]} The moves that `redo` can make again, with the next one last. */
  #undone = [];
  /** @type {boolean | undefined} The last answer of `stuck`, for as long as it holds. */
  #stuck;

  /**
   * @param {string} game A deal's `game`, such as "klondike3-3pass".
   * @param {string} cards Its `cards`, in dealing order.
   */
  constructor(game, cards) {
    this.rules = rulesOf(game);
    this.#deal = { game: String(game).toLowerCase(), cards: String(cards) };
    this.#table = layOut(
      this.rules,
      String(cards)
        .toUpperCase()
        .match(/[^\s,]+/g) ?? [],
    );
  }

  /** @ignore For the kit's solver alone: the deal, and the table with its hidden cards. */
  get [Symbol.for("dealpool.inside")]() {
    return { ...this.#deal, table: this.#table };
  }

  /** @ignore For the kit's solver alone, which says what a move frees. */
  static get [Symbol.for("dealpool.free")]() {
    return uncovered;
  }

  get won() {
    return isWon(this.rules, this.#table);
  }

  /** The moves so far, separated by spaces, as the server's `replay` and `hint` take them. */
  get line() {
    return this.#past.map(({ move }) => move).join(" ");
  }

  /** Whether the game is lost with no move left, or only moves that go round in circles. */
  get stuck() {
    this.#stuck ??= !this.finish() && isStuck(this.rules, this.#table);
    return this.#stuck;
  }

  /** Every move that may follow. There are none once the game is won. */
  legalMoves() {
    if (this.won) return [];
    const moves = cardMoves(this.rules, this.#table).map(written);
    return whyNotDeal(this.rules, this.#table) ? moves : [...moves, DEAL];
  }

  /**
   * Makes a move such as "7H-3" or "deal". An illegal one throws, and changes nothing.
   * @param {string} text
   * @returns {Change}
   */
  play(text) {
    const change = this.#make(text);
    this.#undone = [];
    return change;
  }

  /** @param {string} text */
  #make(text) {
    const [rules, before, parsed] = [this.rules, this.#table, parseMove(text)];
    const move = written(parsed);
    const broken = parsed ? whyNotMove(rules, before, parsed) : whyNotDeal(rules, before);
    if (broken) throw new IllegalMoveError(this.#past.length + 1, move, broken);
    this.#past.push({ move, before, stuck: this.#stuck });
    this.#table = copyOf(before);
    const change = make(rules, this.#table, parsed);
    // A stuck game stays stuck, and a move that can be taken back changes nothing either way.
    const canGoBack = parsed && progressOf(rules, before) === progressOf(rules, this.#table);
    if (!this.#stuck && !canGoBack) this.#stuck = undefined;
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
    if (isClearing(this.rules)) return lastKings(this.rules, this.#table)?.map(written) ?? null;
    if (!mayFinish(this.rules, this.#table)) return null;
    return finishingLine(this.rules, this.#table)?.map(written) ?? null;
  }

  /** @returns {Position} */
  position() {
    const [table, { rows, clears }] = [this.#table, this.rules];
    const places = table.columns.map(([card], at) =>
      table.hidden[at] ? FACE_DOWN : (card ?? null),
    );
    const columns = table.hidden.map((down, column) => ({ down, up: faceUp(table, column) }));
    const kings = isClearing(this.rules) ? [] : table.home.filter(isKing);
    const tops = [...SUITS].map((suit) => [suit, foundationTop(table, suit)]);
    const stayed = table.columns.filter((_, column) => endsInRun(table, column)).map(topOf);
    return {
      columns: rows.length ? [] : columns,
      stock: table.stock.length,
      foundations: this.rules.goal === "foundations" ? Object.fromEntries(tops) : null,
      completed: [...kings, ...stayed].map((card) => card[1]),
      moves: this.#past.length,
      won: this.won,
      legal_moves: this.legalMoves(),
      waste: [...table.waste],
      cells: [...table.cells],
      passes: table.passes,
      rows: rows.map((offsets) => places.splice(0, offsets.length)),
      stock_top: clears === "pairs" ? (table.stock[0] ?? null) : null,
      removed: clears === "pairs" ? [...table.home].sort(bySuit) : [],
    };
  }
}
