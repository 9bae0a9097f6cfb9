// Which cards are safe to send home: a game that could be won before such a move still can be.
// It looks only at cards that are face up. Where it cannot be sure, a card is not safe.

import { movesHome } from "./building.js";
import { countOf, goesOn, heightOf, nextInSuit, topOf } from "./cards.js";
import { WASTE } from "./moves.js";
import { deckOf, takesCardsHome } from "./rules.js";
import { faceUp } from "./table.js";

/**
 * @typedef {import("./cards.js").Card} Card
 * @typedef {import("./moves.js").Move} Move
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./table.js").Table} Table
 */

/** @type {(rules: Rules, table: Table) => Move[]} */
export function safeMoves(rules, table) {
  if (!takesCardsHome(rules) || mayMatterToDeals(rules, table)) return [];
  return movesHome(rules, table).filter(
    (move) =>
      !changesTheDraw(rules, table, move) &&
      !takesTheOnlyPlace(rules, table, move) &&
      !mayBeBuiltOn(rules, table, move.card),
  );
}

/** @type {(rules: Rules, table: Table, card: Card) => boolean} Whether every copy is home. */
const isHome = ({ suits }, { home }, card) => countOf(home, card) === countOf([...suits], card[1]);

/**
 * While the stock is still to be dealt onto the columns, any card may be needed: to keep a column
 * from being empty, to let the deal happen, or to carry away what is dealt onto it.
 * @type {(rules: Rules, table: Table) => boolean}
 */
const mayMatterToDeals = ({ stock, columns, reserve }, table) =>
  stock.to === "columns" &&
  table.stock.length > 0 &&
  (stock.when !== "always" || columns.carry === "any" || reserve.fills_spaces);

/**
 * When several cards are drawn, one that leaves the waste changes which show on the next pass.
 * @type {(rules: Rules, table: Table, move: Move) => boolean}
 */
export const changesTheDraw = ({ stock }, { waste, passes }, { card, source }) =>
  stock.draw > 1 && passes !== 0 && (source ? source === WASTE : card === topOf(waste));

/**
 * With repeated cards, another copy may need the same foundation first.
 * @type {(rules: Rules, table: Table, move: Move) => boolean}
 */
export const takesTheOnlyPlace = (rules, table, { card }) =>
  heightOf(card, table.lowest) > 0 && !isHome(rules, table, nextInSuit(card, -1));

/**
 * Whether a card in play may need to lie on this one, or on cards that come back from home onto it.
 * @type {(rules: Rules, table: Table, card: Card) => boolean}
 */
function mayBeBuiltOn(rules, table, card) {
  const [deck, holders] = [deckOf(rules), new Set([card])];
  for (const holder of holders) {
    for (const child of deck.filter((each) => goesOn(rules.columns, table.lowest, each, holder))) {
      if (needsNoHolder(rules, table, child)) continue;
      if (!isHome(rules, table, child)) return true;
      if (rules.foundations.come_back) holders.add(child);
    }
  }
  return false;
}

/**
 * A card of the lowest rank can go home instead, unless it is to hold or to carry others.
 * @type {(rules: Rules, table: Table, card: Card) => boolean}
 */
function needsNoHolder({ columns: { up_too, carry } }, table, card) {
  const isLaden = (/** @type {number} */ at) => faceUp(table, at).slice(0, -1).includes(card);
  if (up_too || heightOf(card, table.lowest)) return false;
  return carry !== "any" || ![...table.columns.keys()].some(isLaden);
}
