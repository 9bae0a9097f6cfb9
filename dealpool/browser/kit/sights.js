// What a player has seen of a game, and what a move does in words, as in `dealpool/blind/`.

import { listed, UNSEEN } from "./referee/cards.js";
import { freeCards } from "./referee/clearing.js";
import { DEAL } from "./referee/moves.js";
import { deckOf } from "./referee/rules.js";
import { hiddenInReserve } from "./referee/table.js";
import { numberOf } from "./tables.js";

/**
 * @typedef {import("./referee/table.js").Table} Table
 * @typedef {import("./dealpool.js").Rules} Rules
 * @typedef {import("./tables.js").Past} Past
 * @typedef {{ table: Table, unseen: number[], tellsAll: boolean }} Sight
 */

/**
 * The sight before each move and after the last. A card that has been seen stays known.
 * @type {(past: Past) => Sight[]}
 */
export function sightsOf({ rules, tables }) {
  const deck = deckOf(rules);
  let neverDealt = Infinity; // The stock's last so many cards have never been turned.
  return tables.map((real) => {
    neverDealt = Math.min(neverDealt, real.stock.length);
    const columns = real.columns.map((cards, column) => blanked(cards, real.hidden[column]));
    const reserve = blanked(real.reserve, hiddenInReserve(rules, real));
    const known = real.stock.length - neverDealt + Number(rules.clear.by === "pairs");
    const stock = real.stock.map((card, place) => (place < known ? card : UNSEEN));
    const cards = [columns, stock, reserve, real.waste, real.cells, real.home].flat(2);
    const unseen = [...deck];
    for (const card of cards) if (unseen.includes(card)) unseen.splice(unseen.indexOf(card), 1);
    const tellsAll = new Set(unseen).size <= 1 || !cards.includes(UNSEEN);
    return { table: { ...real, columns, stock, reserve }, unseen: unseen.map(numberOf), tellsAll };
  });
}

/** @type {(cards: string[], count: number) => string[]} */
const blanked = (cards, count) => cards.map((card, row) => (row < count ? UNSEEN : card));

/**
 * One sentence on what the first of these moves does, and what the last of them is for.
 * @type {(past: Past, sight: Sight, line: string[]) => string}
 */
export function why(past, sight, line) {
  const { tables } = past.branch(past.moves.length, line) ?? {};
  if (!tables) throw new Error(`The solver advised ${line.join(" ")}, which the rules refuse.`);
  if (line[0] === DEAL) return whyDeal(sight.table, line);
  if (past.rules.clear.by)
    return `It ${whatItClears(line[0])}${whatItFrees(past.rules, tables[0], tables[1])}.`;
  const effects = effectsOf(past.rules, tables[0], tables[1], line[0]);
  const which = effects.length ? `, which ${listed(effects)}` : "";
  const aim =
    line.length > 1 ? `, to ${aimOf(tables[1], tables[line.length], line[line.length - 1])}` : "";
  return `It ${whereItGoes(tables[0], line[0])}${which}${aim}.`;
}

/** @param {string} move */
const partsOf = (move) => ({ card: move.slice(0, 2), target: move.split("-")[1] });
/** @param {string} move Gives its card, or both cards of a pair. */
const cardsOf = (move) => move.split("+").map((part) => part.slice(0, 2));

/** @type {(sight: Table, line: string[]) => string} */
function whyDeal({ stock, waste }, line) {
  const first = line.find((move) => move !== DEAL) ?? DEAL;
  const wanted = [...stock, ...waste].find((card) => cardsOf(first).includes(card));
  const towards = wanted && !stock.includes(UNSEEN) ? `, to reach ${wanted}` : "";
  if (!stock.length) return `It turns the waste over for another pass${towards}.`;
  return `It deals${towards || ", as no move on the table looks better"}.`;
}

/** @type {(table: Table, move: string) => string} */
function whereItGoes({ columns }, move) {
  const { card, target } = partsOf(move);
  if (target === "F") return `sends ${card} home`;
  if (target === "C") return `puts ${card} in a free cell`;
  const parent = columns[Number(target) - 1].at(-1);
  return parent ? `builds ${card} on ${parent}` : `moves ${card} into a space`;
}

/** @type {(rules: Rules, before: Table, after: Table, move: string) => string[]} */
function effectsOf(rules, before, after, move) {
  const isRun = partsOf(move).target !== "F" && after.home.length > before.home.length;
  const effects = isRun ? ["finishes a run"] : [];
  const source = move.split("-")[0].split("@")[1];
  const leavesReserve = source ? source === "R" : before.reserve.includes(partsOf(move).card);
  const isFilled = after.reserve.length < before.reserve.length - Number(leavesReserve);
  after.columns.forEach((cards, column) => {
    const fewer = cards.length < before.columns[column].length;
    if (after.hidden[column] < before.hidden[column])
      effects.push(`turns up a card in column ${column + 1}`);
    else if (fewer && !isFilled)
      effects.push(cards.length ? `uncovers ${cards.at(-1)}` : `empties column ${column + 1}`);
  });
  if (isFilled) effects.push("lets the reserve fill a space");
  else if (hiddenInReserve(rules, after) < hiddenInReserve(rules, before))
    effects.push("turns up a card of the reserve");
  return effects;
}

/** @type {(before: Table, after: Table, last: string) => string} */
function aimOf(before, after, last) {
  if (last === DEAL) return "get ready for a deal";
  const column = after.hidden.findIndex((count, column) => count < before.hidden[column]);
  if (column >= 0) return `turn up a card in column ${column + 1}`;
  if (partsOf(last).target === "F") return `send ${partsOf(last).card} home`;
  return after.home.length > before.home.length ? "finish a run" : "put the cards in better order";
}

/** @param {string} move */
function whatItClears(move) {
  const { card, target } = partsOf(move);
  return target === "W"
    ? `plays ${card} onto the waste`
    : `removes ${cardsOf(move).join(" with ")}`;
}

/** @type {(rules: Rules, before: Table, after: Table) => string} */
function whatItFrees(rules, before, after) {
  const count = after.hidden.filter((count, place) => count < before.hidden[place]).length;
  if (count) return `, which turns up ${count === 1 ? "a card" : `${count} cards`}`;
  const wereFree = freeCards(rules, before);
  const freed = freeCards(rules, after).filter((card) => !wereFree.includes(card));
  return freed.length ? `, which frees ${listed(freed)}` : "";
}
