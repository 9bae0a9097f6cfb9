// The game on the table, and the buttons that change it. Nothing here waits for a server.

import { Attempt, newKey, playedAttempts, withoutLayout } from "./attempts.js";
import { byId } from "./dom.js";
import { SavedGame } from "./game.js";
import { prepareHints } from "./hints.js";
import { pause, throwCards } from "./motion.js";
import { DEAL, describeMove } from "./notation.js";
import * as panel from "./panel.js";
import { spotOf } from "./piles.js";
import { settings } from "./saved.js";
import { takeSeat } from "./seat.js";
import { mayOfferFinish } from "./secrets.js";
import { inTurn, notify, say, stopWaiting } from "./status.js";
import { draw, shown } from "./table.js";
import { capitalised } from "./words.js";

const AUTOMATIC_MOVE_MILLISECONDS = 70;

const NOT_STORED = "This browser is not saving your games. If it is full, delete some in My games.";

export let game = null;
/** The key of the unfinished attempt that the player has just left, until they make a move. */
let left = "";

const isWatching = () => !byId("watching").hidden;

/** An action that was meant for a table which another tab has changed is dropped. */
export const whilePlaying = (action) =>
  inTurn(() => game && !isWatching() && !catchUp() && action());

/** Goes on with the last attempt at a deal. After a win it starts another, but for today's own. */
export function open(deal, message = "") {
  const last = game?.deal.id === deal.id ? game.attempt : playedAttempts(deal)[0];
  const goesOn = last && (!last.won || (deal.date && deal.date === last.deal.date));
  const again = last && !goesOn ? "You have won this deal before. Here it is afresh." : "";
  lay(new Attempt(goesOn ? last.key : newKey(deal), deal), { message: message || again });
}

/** Goes back to an attempt where the player left it, or to the end of one of its lines. */
export function resume({ key }, line = null) {
  stopWaiting();
  lay(new Attempt(key));
  dispatchEvent(new CustomEvent("resumed", { detail: game.deal }));
  if (line === null) return;
  game.turnTo(line);
  show("This is the line that you took back.");
}

/** Starts another attempt at the deal on the table, with these moves made. */
export function startAgain(moves, message) {
  stopWaiting();
  lay(new Attempt(newKey(game.deal), game.deal));
  if (moves.length) game.goTo(moves);
  show(message);
}

/** Puts an attempt on the table. The one that was there stays as it is, in My games. */
export function lay(attempt, { message = "", left: earlier = left } = {}) {
  const before = game?.attempt;
  game = new SavedGame(attempt);
  const isAnother = before?.key !== attempt.key;
  if (isAnother && attempt.lines.length) attempt.goTo(attempt.here); // It is now the last played.
  left = isAnother && before?.isUnderWay ? before.key : earlier;
  if (left === attempt.key) left = "";
  prepareHints(game.rules);
  panel.showDeal(game.deal, game.rules);
  show(message || greeting(attempt));
}

function greeting({ deal, lines }) {
  if (lines.length) return "Your game is as you left it.";
  const subject = deal.date ? "Today’s deal" : "This deal";
  return `${subject} is proven winnable${deal.fair ? ", without peeking" : ""}. Tap or drag a card.`;
}

/** Shows what the source of deals now says of the deal on the table, and what may be told of it. */
export function refresh(deal) {
  Object.assign(game.deal, withoutLayout(deal));
  panel.showDeal(game.deal, game.rules);
  if (!isWatching()) offerFinish();
}

function offerFinish() {
  byId("finish").hidden = !(mayOfferFinish(game.position) && game.played.finish()?.length);
}

/** Puts the player's own game on the table. */
export function show(message = "") {
  const { attempt, deal, rules, position, line, played } = game;
  takeSeat(attempt, left);
  byId("watching").hidden = true;
  byId("actions").hidden = false;
  byId("undo").disabled = byId("restart").disabled = !line.length;
  byId("redo").disabled = !game.canRedo;
  offerFinish();
  draw(deal, rules, position);
  panel.showCounters(rules, position);
  panel.showTime(game.seconds);
  panel.showResults(deal.game);
  panel.showVictory(game);
  if (!game.isStored) notify(NOT_STORED);
  const offer = wayBack();
  if (position.won) say("You won.", "good", offer);
  else if (!position.legal_moves.length) say("No move is left. Undo, and try another way.", "bad");
  else if (played.stuck) say("You are stuck: every move leads back here. Undo, or restart.", "bad");
  else say(message, "", offer);
}

function wayBack() {
  const attempt = left && new Attempt(left);
  const action = () => inTurn(() => resume(attempt));
  return attempt.isUnderWay ? { label: "Back to my game", action } : null;
}

/** A player who plays on wants neither the game that they left, nor an answer that is still owed. */
function showChange(message) {
  left = "";
  stopWaiting();
  show(message);
}

export function goTo(line, message) {
  game.goTo(line);
  showChange(message);
}

/** An illegal move is tried like any other, so that the kit says which rule it breaks. */
function playOne(move, options) {
  try {
    game.play(move, options);
  } catch (error) {
    show(); // A dragged card goes back.
    throw error;
  }
  showChange(`${capitalised(describeMove(move, game.rules))}.`);
  if (game.position.won) throwCards(byId("fountain"));
}

async function playAutomatically(move) {
  await pause(AUTOMATIC_MOVE_MILLISECONDS);
  playOne(move, { isAutomatic: true });
}

/** The player's move, and then the safe ones if that is set. A card fetched from home stays out. */
export async function makeMove(move) {
  const isFromHome = move !== DEAL && shown.piles[spotOf(shown.piles, move)?.pile]?.kind === "home";
  playOne(move);
  const next = () => settings.autoHome && !isFromHome && game.played.safeMoves()[0];
  for (let safe = next(); safe; safe = next()) await playAutomatically(safe);
}

async function finish() {
  const [first, ...rest] = game.played.finish() ?? [];
  if (first) playOne(first);
  for (const move of rest) await playAutomatically(move);
}

function undo() {
  if (!game.line.length) return;
  game.undo();
  showChange("Move taken back.");
}

function redo() {
  if (!game.canRedo) return;
  game.redo();
  showChange("Move made again.");
}

const restart = () => startAgain([], "Back at the start. Your last try is in My games.");

const stock = () => makeMove(DEAL);

function catchUp() {
  const hasGoneOn = game?.catchUp();
  if (hasGoneOn && !isWatching()) show("This game has gone on in another tab.");
  return hasGoneOn;
}

function tick() {
  if (!game || document.hidden || byId("play-view").hidden || isWatching()) return;
  game.tick();
  panel.showTime(game.seconds);
}

export function setUpPlay() {
  for (const [id, action] of Object.entries({ stock, undo, redo, restart, finish })) {
    byId(id).onclick = () => whilePlaying(action);
  }
  // A tab that the browser has put to sleep misses `storage`.
  addEventListener("visibilitychange", () => inTurn(catchUp));
  addEventListener("storage", ({ key }) => key?.includes(":attempt:") && inTurn(catchUp));
  setInterval(tick, 1000);
}
