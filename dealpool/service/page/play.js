// Playing: what a tap, a drop or a button does to the game in progress.

import { byId } from "./dom.js";
import { Game } from "./game.js";
import { listenToKeys } from "./keyboard.js";
import { shake } from "./motion.js";
import { DEAL, cardAt, describeMove, legalTargets, targetOf, writeMove } from "./notation.js";
import * as panel from "./panel.js";
import { listenToPointer } from "./pointer.js";
import { settings } from "./saved.js";
import { inTurn, say } from "./status.js";
import { draw, mark, stackAt } from "./table.js";
import { capitalised, withSigns } from "./words.js";

export let game = null;
let selected = null;

const isWatching = () => !byId("watching").hidden;

export async function open(deal, { afresh = false } = {}) {
  game = await Game.open(deal, { afresh });
  history.replaceState(null, "", `?deal=${deal.id}${location.hash}`);
  panel.showDeal(deal);
  show(
    game.line.length
      ? "Your game is as you left it."
      : "This deal is proven winnable. Tap or drag a card.",
  );
}

/** Puts the player's own game on the table. */
export function show(message = "") {
  const { deal, position, line } = game;
  selected = null;
  byId("watching").hidden = true;
  byId("actions").hidden = false;
  byId("undo").disabled = byId("restart").disabled = !line.length;
  draw(deal, position);
  panel.showCounters(deal, position);
  panel.showTime(game.seconds);
  panel.showResults(deal.game);
  panel.showVictory(game);
  if (position.won) say("You won.", "good");
  else if (!position.legal_moves.length) say("No move is left. Undo, and try another way.", "bad");
  else say(message);
}

export async function goTo(line, message) {
  try {
    await game.goTo(line);
  } catch (error) {
    show(); // A dragged card goes back.
    throw error;
  }
  show(message);
}

// An illegal move is sent like any other, since only the referee can say which rule it breaks.
const makeMove = (move) => goTo([...game.line, move], `${capitalised(describeMove(move))}.`);

async function moveCard(spot, target) {
  const move = writeMove(game.deal, game.position, spot, target);
  if (move) return makeMove(move);
  show();
  refuse(spot);
}

function refuse(spot) {
  shake(stackAt(spot));
  say(`${withSigns(cardAt(game.position, spot))} has nowhere to go.`, "bad");
}

function select(spot) {
  selected = spot;
  mark(spot ? { selected, targets: legalTargets(game.position, spot) } : {});
}

function pickUp(spot) {
  const targets = legalTargets(game.position, spot);
  if (settings.oneTap && targets.length === 1) return moveCard(spot, targets[0]);
  if (settings.oneTap && !targets.length) return refuse(spot);
  select(spot);
  say(`Choose where ${withSigns(cardAt(game.position, spot))} goes.`);
}

function letGo() {
  select(null);
  say("");
}

function tap(spot, target) {
  if (!selected) return spot && pickUp(spot);
  if (target && target !== targetOf(selected.column)) return moveCard(selected, target);
  const isAnotherCard = spot && spot.row !== selected.row;
  letGo();
  return isAnotherCard && pickUp(spot);
}

const drop = (spot, target) => (spot && target ? moveCard(spot, target) : show());
const send = (spot, target) => (selected ?? spot) && moveCard(selected ?? spot, target);

const whilePlaying = (action) => inTurn(() => game && !isWatching() && action());

/** By the time its turn comes, the card that a gesture meant may have moved. */
const gesture = (action) => (spot, target) =>
  whilePlaying(() => action(spot && cardAt(game.position, spot) ? spot : null, target));

export function setUpPlay() {
  const player = {
    tap: gesture(tap),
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
    whilePlaying(async () => {
      await game.restart();
      show("Back at the start.");
    });
  setInterval(() => {
    if (!game || document.hidden || byId("play-view").hidden || isWatching()) return;
    game.tick();
    panel.showTime(game.seconds);
  }, 1000);
}
