// What a tap, a drop or a key does to the card that it means.

import { byId } from "./dom.js";
import { listenToKeys } from "./keyboard.js";
import { mark, stackAt } from "./marks.js";
import { shake } from "./motion.js";
import { CELL, FOUNDATION, isCard, parseMove, waysToMove } from "./notation.js";
import { obviousMove, whyNowhere } from "./obvious.js";
import { cardAt, chooseCell, isMoveOf, isSameSpot, writeMove } from "./piles.js";
import { game, makeMove, show, whilePlaying } from "./play.js";
import { listenToPointer } from "./pointer.js";
import { settings } from "./saved.js";
import { say } from "./status.js";
import { shown } from "./table.js";
import { withSigns } from "./words.js";

let selected = null;

const kindOf = (spot) => shown.piles[spot.pile].kind;
const isPair = (move) => isCard(parseMove(move).target);
const movesFrom = (spot) =>
  waysToMove(game.position).filter((move) => isMoveOf(shown.piles, spot, move));

/** A `place` is where a card is put: { target }, with its `pile` if the player pointed at one. */
function moveCard(spot, { target, pile }) {
  chooseCell(cardAt(shown.piles, spot), shown.piles, spot.pile, pile);
  if (target === CELL && kindOf(spot) === "cell") return show();
  const move = writeMove(game.rules, shown.piles, spot, target);
  if (move) return makeMove(move);
  show();
  refuse(spot);
}

/** The refusal of a card's move to `target`, found by making it in the game `trial`. */
function errorOf(trial, spot, target) {
  const move = writeMove(game.rules, shown.piles, spot, target);
  if (!move) return { code: "covered", rule: "an equal card lies on it, and moves first" };
  try {
    trial.play(move);
  } catch (error) {
    return error;
  }
}

function refuse(spot) {
  const card = cardAt(shown.piles, spot);
  shake(stackAt(spot));
  if (!card) return say("That card is face down until nothing lies on it.", "bad");
  const trial = game.copy();
  const reason = whyNowhere((target) => errorOf(trial, spot, target), game);
  say(withSigns(`${card} has nowhere to go: ${reason}.`), "bad");
}

function select(spot) {
  selected = spot;
  mark(spot ? { selected, moves: movesFrom(spot) } : {});
}

function pickUp(spot) {
  const moves = movesFrom(spot);
  if (!moves.length) return refuse(spot);
  // A stray tap must not fetch a card from home. A pair waits, since its partner is tapped next.
  const mayGoAtOnce = settings.oneTap && kindOf(spot) !== "home" && !moves.some(isPair);
  const obvious = mayGoAtOnce && obviousMove(moves, game);
  if (obvious) return moveCard(spot, parseMove(obvious));
  select(spot);
  const name = withSigns(cardAt(shown.piles, spot));
  say(
    game.rules.clear.by === "pairs"
      ? `Choose what ${name} goes with.`
      : `Choose where ${name} goes.`,
  );
}

function letGo() {
  select(null);
  say("");
}

/** In a game of pairs, a card that is no partner but has a move of its own is a change of mind. */
const startsAnotherPair = (spot, { target }) =>
  isCard(target) &&
  spot &&
  movesFrom(spot).length > 0 &&
  !movesFrom(selected).some((move) => parseMove(move).target === target);

function tap(spot, place) {
  if (!selected) return spot && pickUp(spot);
  const isElsewhere = place && place.target !== shown.piles[selected.pile].target;
  if (isElsewhere && !startsAnotherPair(spot, place)) return moveCard(selected, place);
  const isAnotherCard = spot && !isSameSpot(spot, selected);
  letGo();
  return isAnotherCard && pickUp(spot);
}

/** The second of two quick taps sends the chosen card home, if the first has not moved it. */
function doubleTap(spot, place) {
  if (!selected) return;
  if (spot?.pile !== selected.pile) return tap(spot, place);
  const home = movesFrom(selected).find((move) => parseMove(move).target === FOUNDATION);
  return home && moveCard(selected, parseMove(home));
}

const isFaceUp = (spot) => spot && cardAt(shown.piles, spot);
const lift = (spot) => isFaceUp(spot) && select(spot);
const drop = (spot, place) => (isFaceUp(spot) && place ? moveCard(spot, place) : show());
const send = (spot, place) => isFaceUp(selected ?? spot) && moveCard(selected ?? spot, place);

/** By the time its turn comes, the card that a gesture meant may have moved, or the game be won. */
const gesture = (action) => (spot, place) =>
  whilePlaying(() => {
    if (game.position.won) return show();
    const pile = spot && shown.piles[spot.pile];
    return action(pile && spot.row < pile.down + pile.up.length ? spot : null, place);
  });

export function setUpGestures() {
  const actions = Object.entries({ tap, doubleTap, lift, drop, send, letGo });
  const player = Object.fromEntries(actions.map(([name, action]) => [name, gesture(action)]));
  listenToPointer(player);
  listenToKeys(player);
  byId("table").addEventListener("drawn", ({ detail }) => {
    if (detail.isNewPosition) selected = null;
  });
}
