// Playing: what a tap, a drop or a button does to the game in progress.

import { byId } from "./dom.js";
import { SavedGame } from "./game.js";
import { prepareHints } from "./hints.js";
import { listenToKeys } from "./keyboard.js";
import { mark, stackAt } from "./marks.js";
import { pause, shake } from "./motion.js";
import { DEAL, describeMove, FOUNDATION, parseMove, waysToMove } from "./notation.js";
import * as panel from "./panel.js";
import { cardAt, isSameSpot, spotOf, writeMove } from "./piles.js";
import { listenToPointer } from "./pointer.js";
import { settings } from "./saved.js";
import { inTurn, say } from "./status.js";
import { draw, shown } from "./table.js";
import { capitalised, withSigns } from "./words.js";

const FINISH_MILLISECONDS = 70;

export let game = null;
let selected = null;

const isWatching = () => !byId("watching").hidden;
const nameAt = (spot) => withSigns(cardAt(shown.piles, spot));
const movesFrom = (spot) =>
  waysToMove(game.position).filter((move) => isSameSpot(spotOf(shown.piles, move), spot));

export function open(deal, { afresh = false } = {}) {
  game = new SavedGame(deal, { afresh });
  prepareHints(deal.game);
  history.replaceState(null, "", `?deal=${deal.id}${location.hash}`);
  panel.showDeal(deal, game.rules);
  show(
    game.line.length
      ? "Your game is as you left it."
      : `This deal is proven winnable${deal.fair ? ", without peeking" : ""}. Tap or drag a card.`,
  );
}

/** Puts the player's own game on the table. */
export function show(message = "") {
  const { deal, rules, position, line } = game;
  selected = null;
  byId("watching").hidden = true;
  byId("actions").hidden = false;
  byId("undo").disabled = byId("restart").disabled = !line.length;
  draw(deal, rules, position);
  panel.showCounters(rules, position);
  panel.showTime(game.seconds);
  panel.showResults(deal.game);
  panel.showVictory(game);
  const offer = { label: "Finish", action: () => whilePlaying(finish) };
  if (position.won) say("You won.", "good");
  else if (!position.legal_moves.length) say("No move is left. Undo, and try another way.", "bad");
  else say(message, "", game.finish().length ? offer : null);
}

export function goTo(line, message) {
  game.goTo(line);
  show(message);
}

/** An illegal move is tried like any other, so that the kit says which rule it breaks. */
function makeMove(move) {
  try {
    game.play(move);
  } finally {
    show(`${capitalised(describeMove(move, game.rules))}.`); // If it was refused, a dragged card goes back.
  }
}

async function finish() {
  for (const move of game.finish()) {
    makeMove(move);
    await pause(FINISH_MILLISECONDS);
  }
}

function moveCard(spot, target) {
  const move = writeMove(game.rules, shown.piles, spot, target);
  if (move) return makeMove(move);
  show();
  refuse(spot);
}

function refuse(spot) {
  shake(stackAt(spot));
  say(`${nameAt(spot)} has nowhere to go.`, "bad");
}

function select(spot) {
  selected = spot;
  mark(spot ? { selected, moves: movesFrom(spot) } : {});
}

function pickUp(spot) {
  const moves = movesFrom(spot);
  const isHome = shown.piles[spot.pile].target === FOUNDATION; // A stray tap must not fetch it.
  if (settings.oneTap && moves.length === 1 && !isHome) return makeMove(moves[0]);
  if (settings.oneTap && !moves.length) return refuse(spot);
  select(spot);
  const isPairing = game.rules.clears === "pairs";
  say(`Choose ${isPairing ? "what" : "where"} ${nameAt(spot)} goes${isPairing ? " with" : ""}.`);
}

function letGo() {
  select(null);
  say("");
}

function tap(spot, target) {
  if (!selected) return spot && pickUp(spot);
  if (target && target !== shown.piles[selected.pile].target) return moveCard(selected, target);
  const isAnotherCard = spot && !isSameSpot(spot, selected);
  letGo();
  return isAnotherCard && pickUp(spot);
}

/** If the first tap moved its card, the second would pick up whatever that uncovered. */
function doubleTap() {
  const home =
    selected && movesFrom(selected).find((move) => parseMove(move).target === FOUNDATION);
  if (home) makeMove(home);
}

const drop = (spot, target) => (spot && target ? moveCard(spot, target) : show());
const send = (spot, target) => (selected ?? spot) && moveCard(selected ?? spot, target);

const whilePlaying = (action) => inTurn(() => game && !isWatching() && action());

/** By the time its turn comes, the card that a gesture meant may have moved. */
const gesture = (action) => (spot, target) =>
  whilePlaying(() => action(spot && cardAt(shown.piles, spot) ? spot : null, target));

export function setUpPlay() {
  const player = {
    tap: gesture(tap),
    doubleTap: gesture(doubleTap),
    lift: gesture(select),
    drop: gesture(drop),
    send: gesture(send),
    letGo: () => whilePlaying(letGo),
  };
  listenToPointer(player);
  listenToKeys(player);
  byId("stock").onclick = () => whilePlaying(() => makeMove(DEAL));
  byId("undo").onclick = () => whilePlaying(() => goTo(game.line.slice(0, -1), "Move taken back."));
  byId("restart").onclick = () =>
    whilePlaying(() => {
      game.restart();
      show("Back at the start.");
    });
  setInterval(() => {
    if (!game || document.hidden || byId("play-view").hidden || isWatching()) return;
    game.tick();
    panel.showTime(game.seconds);
  }, 1000);
}
