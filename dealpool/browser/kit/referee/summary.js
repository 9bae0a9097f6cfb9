// A game's rules in sentences, for a player: the goal first.

/** @typedef {import("./rules.js").Tables} Tables */

/** @param {number} count */
const cards = (count) => (count === 1 ? "one card" : `${count} cards`);

/** @type {(rules: Tables) => string[]} */
export function summaryOf(rules) {
  const sentences = rules.clear.by
    ? ofClearing(rules)
    : [ofGoal(rules), ofColumns(rules), ofOtherPiles(rules), ofStock(rules)].flat();
  return sentences.filter(Boolean).map(String);
}

/** @param {Tables} rules */
function ofGoal({ suits, foundations: { take, start } }) {
  const hasRepeats = new Set(suits).size < suits.length;
  if (take === "runs")
    return ["Clear the table: a run of one suit from king down to ace leaves it."];
  if (take === "none") {
    const each = hasRepeats ? "each run of one suit" : "each suit";
    return [`Gather ${each} in a column of its own, from king down to ace.`];
  }
  const goal = hasRepeats
    ? `Build ${suits.length} foundations, each in one suit`
    : "Build each suit on its foundation";
  if (start === "dealt") {
    return [
      `${goal}, up from the rank of the card that is dealt there.`,
      "That rank is the lowest for every rule. The ranks go round, so an ace follows a king.",
    ];
  }
  return [`${goal}, from the ace up to the king.`, start === "aces" && "The aces start there."];
}

/** @param {Tables} rules */
function ofColumns({ columns: { build, up_too, carry, spaces, kings_sink }, foundations, cells }) {
  const rank = `a rank higher${up_too ? " or lower" : ""}`;
  const king = foundations.start === "dealt" ? "card of the highest rank" : "king";
  const room = cells.count ? "up to one card more than there are free cells" : "";
  const doubles = `Each other empty column doubles ${room ? "that" : "how many, from one"}.`;
  const byCells = `A run moves as one, ${room || "if its cards could move one by one"}.`;
  return [
    {
      suit: `A card goes onto the next higher ${up_too ? "or lower " : ""}card of its own suit.`,
      colour: `A card goes onto one that is ${rank} and of the same colour.`,
      alternate: `A card goes onto one that is ${rank} and of the other colour.`,
      "other-suit": `A card goes onto one that is ${rank} and of any other suit.`,
      any: `A card goes onto any card that is ${rank}.`,
    }[build],
    {
      one: "Only one card moves at a time.",
      run: "Cards that are built on each other move together.",
      "suited-run": "Cards move together only as a descending run of one suit.",
      any: "Any face-up card in a column moves, and takes along all that lies on it.",
      "by-cells": spaces === "any" ? `${byCells} ${doubles}` : byCells,
    }[carry],
    {
      any: "An empty column takes any card.",
      king: `An empty column takes only a ${king}.`,
      none: "No card is moved into an empty column.",
    }[spaces],
    kings_sink && `Each ${king} starts at the bottom of its column.`,
  ];
}

/** @param {Tables} rules */
function ofOtherPiles({ cells, reserve, foundations: { take, come_back } }) {
  const playable = reserve.open ? "Any card" : "Only the top card";
  return [
    cells.count && "A free cell holds any one card.",
    reserve.size && `${playable} of the reserve can be played, and nothing is put there.`,
    reserve.size && reserve.fills_spaces && "Its top card fills an empty column at once.",
    take === "cards" &&
      (come_back
        ? "A foundation's top card may come back."
        : "A card on a foundation stays there."),
  ];
}

/** @param {Tables} rules */
function ofStock({ stock: { to, draw, passes, when, size }, columns: { heights } }) {
  if (to === "waste") {
    const turns = `The stock turns ${cards(draw)} at a time onto the waste, whose top card can be played.`;
    return [`${turns} The waste ${turnsOver(passes)}.`];
  }
  if (!to) return [];
  const reached = Math.min(draw, size);
  const first = reached === 1 ? "the first column" : `each of the first ${reached} columns`;
  const columns = reached < heights.length ? first : "each column";
  return [
    size <= draw
      ? `The stock is dealt once, a card onto ${columns}.`
      : `The stock deals a card onto ${columns}, as far as it reaches.`,
    when === "no-spaces" && "It is not dealt while a column is empty.",
    when === "stuck" && "It is dealt only when no card can move.",
  ];
}

/** @param {Tables["stock"]["passes"]} passes */
function turnsOver(passes) {
  if (passes === "unlimited") return "is turned over to make the stock again";
  if (passes === 1) return "is never turned over";
  return `may be turned over ${["once", "twice"][passes - 2] ?? `${passes - 1} times`}`;
}

/** @param {Tables} rules */
function ofClearing({ clear: { by, kings, all }, columns, layout, stock }) {
  const hides = layout.picture.includes("#") || columns.face_down.some(Boolean);
  const free = `A card is free when no other overlaps it.${hides ? " Until then it may lie face down." : ""}`;
  const size = `The stock has ${cards(stock.size)}.`;
  if (by === "pairs") {
    return [
      all ? "Clear the table, the stock and the waste." : "Clear the table.",
      `${free} Free cards can be used, and so can the top cards of the stock and the waste.`,
      "Remove two cards that add up to 13. An ace is 1, a jack 11 and a queen 12.",
      "A king is removed alone.",
      `${size} A deal moves its top card to the waste, which ${turnsOver(stock.passes)}.`,
    ];
  }
  return [
    "Clear the table, by playing every card onto the waste.",
    free,
    "A free card goes onto the waste if it is one rank above or below the top card, in any suit.",
    `King and ace are ${kings === "wrap" ? "" : "not "}neighbours.`,
    kings === "dead" && "No card is played onto a king.",
    `${size} It turns one onto the waste, at any time. There is only one pass through it.`,
  ];
}
