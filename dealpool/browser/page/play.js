// The game on the table, and the buttons that change it. Nothing here waits for a server.

import { byId } from "./dom.js";
import { SavedGame } from "./game.js";
import { prepareHints } from "./hints.js";
import { pause, throwCards } from "./motion.js";
import { DEAL, describeMove, movesOf } from "./notation.js";
import * as panel from "./panel.js";
import { spotOf } from "./piles.js";
import { progressIn } from "./progress.js";
import { settings } from "./saved.js";
import { inTurn, say, stopWaiting } from "./status.js";
import { draw, shown } from "./table.js";
import { capitalised } from "./words.js";

const AUTOMATIC_MOVE_MILLISECONDS = 70;

export let game = null;

const isWatching = () => !byId("watching").hidden;

export const whilePlaying = (action) => inTurn(() => game && !isWatching() && action());

/** Opens a deal where the player left it, or `afresh`. Undo brings back the game that it replaces. */
export function open(deal, { afresh = false, message = "" } = {}) {
  const saved = (!afresh && progressIn(deal.id)) || { line: "" };
  const isAnother = game && (afresh || game.deal.id !== deal.id);
  const replacedAt = movesOf(saved.line).length;
  const kept = isAnother ? { replaced: game.worthKeeping, replacedAt } : {};
  const fresh = `This deal is proven winnable${deal.fair ? ", without peeking" : ""}. Tap or drag a card.`;
  lay(
    deal,
    { ...saved, ...kept },
    message || (saved.line ? "Your game is as you left it." : fresh),
  );
}

function lay(deal, progress, message) {
  game = new SavedGame(deal, progress);
  prepareHints(game.rules);
  history.replaceState(null, "", `?deal=${deal.id}${location.hash}`);
  panel.showDeal(deal, game.rules);
  show(message);
}

/** Puts the player's own game on the table. */
export function show(message = "") {
  const { deal, rules, position, line, played, replaced } = game;
  byId("watching").hidden = true;
  byId("actions").hidden = false;
  byId("undo").disabled = !line.length && !replaced;
  byId("redo").disabled = !game.canRedo;
  byId("restart").disabled = !line.length;
  byId("finish").hidden = !played.finish()?.length;
  draw(deal, rules, position);
  panel.showCounters(rules, position);
  panel.showTime(game.seconds);
  panel.showResults(deal.game);
  panel.showRules(rules);
  panel.showVictory(game);
  const wayBack = replaced && { label: "Back to my game", action: () => whilePlaying(undo) };
  if (position.won) say("You won.", "good", wayBack);
  else if (!position.legal_moves.length) say("No move is left. Undo, and try another way.", "bad");
  else if (played.stuck) say("You are stuck: every move leads back here. Undo, or restart.", "bad");
  else say(message, "", wayBack);
}

/** A player who plays on no longer wants the deal or the solution that the server still owes. */
function showChange(message) {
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
  const { replaced, line } = game;
  stopWaiting();
  if (replaced) return lay(replaced.deal, replaced, "Your game is as you left it.");
  if (!line.length) return;
  game.undo();
  show("Move taken back.");
}

function redo() {
  if (!game.canRedo) return;
  game.redo();
  showChange("Move made again.");
}

function restart() {
  game.restart();
  showChange("Back at the start.");
}

/** A row dealt onto the columns is never wanted twice at once, so a double click deals one. */
function deal({ detail: clicks }) {
  whilePlaying(() => (clicks < 2 || game.rules.stock.to !== "columns") && makeMove(DEAL));
}

function catchUp() {
  if (game?.catchUp() && !isWatching()) show("This game has gone on in another tab.");
}

function tick() {
  if (!game || document.hidden || byId("play-view").hidden || isWatching()) return;
  game.tick();
  panel.showTime(game.seconds);
}

export function setUpPlay() {
  byId("stock").onclick = deal;
  for (const [id, action] of Object.entries({ undo, redo, restart, finish })) {
    byId(id).onclick = () => whilePlaying(action);
  }
  // A tab that the browser has put to sleep misses `storage`.
  for (const type of ["storage", "visibilitychange"]) addEventListener(type, () => inTurn(catchUp));
  setInterval(tick, 1000);
}
