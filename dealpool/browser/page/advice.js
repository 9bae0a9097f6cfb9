// Hints, and whether the game can still be won.

import { byId } from "./dom.js";
import { hintFor, isDecided } from "./hints.js";
import { mark } from "./marks.js";
import { describeMove } from "./notation.js";
import { game, goTo, show } from "./play.js";
import { settings } from "./saved.js";
import { inTurn, report, say } from "./status.js";
import { withSigns } from "./words.js";

/** Each further try doubles the device's search, and its memory, up to this many times the usual. */
const MOST_BUDGET = 4;

/** Only a hint keeps from peeking. Whether a game can be won is a fact about all of its cards. */
const QUESTIONS = {
  hint: { isBlind: () => settings.noPeek, onWinnable: pointOut, suggests: true },
  winnable: {
    isBlind: () => false,
    onWinnable: () => say("Yes, this game can still be won.", "good"),
    suggests: false,
  },
};

/** The question that is being worked on: { button, controller, isCurrent }. */
let asking = null;

/** Stops the search, which would otherwise hold up the next one. */
function stopAsking() {
  if (!asking) return;
  asking.controller.abort();
  asking.button.ariaDisabled = null;
  asking = null;
}

/** The solver may take seconds, so play goes on meanwhile. A move or another question cancels it. */
async function ask(id, budget = 1) {
  const [button, line, controller] = [byId(id), game?.line, new AbortController()];
  if (!line || game.position.won || button.ariaDisabled) return;
  const [{ signal }, question] = [controller, QUESTIONS[id]];
  const isCurrent = () => !signal.aborted && game.line === line && byId("watching").hidden;
  const again = { label: "Try again", action: () => ask(id, Math.min(2 * budget, MOST_BUDGET)) };
  stopAsking();
  asking = { button, controller, isCurrent };
  button.ariaDisabled = true; // A button that is really disabled loses the keyboard's focus.
  say("Thinking…");
  try {
    const hint = await hintFor(game, { noPeek: question.isBlind(), budget, signal });
    if (!isCurrent()) return;
    game.noteHelp();
    show();
    if (hint.move) question.onWinnable(hint);
    else if (!isDecided(hint)) sayUndecided(hint, question.suggests, line, again);
    else if (hint.why && hint.last_winnable === null) say(hint.why, "bad");
    else sayLost(hint, line);
  } catch (error) {
    if (isCurrent()) report(error, again);
  } finally {
    if (!signal.aborted) stopAsking();
  }
}

/** An offer to go back to the last position that is proven winnable, if there is one. */
function wayBack(kept, line) {
  if (kept === null) return null;
  const jump = () => goTo(line.slice(0, kept), "From here the game can be won.");
  return { label: kept ? `Back to move ${kept}` : "Back to the start", action: () => inTurn(jump) };
}

function sayLost({ last_winnable: kept, losing_move: losingMove }, line) {
  const lost = losingMove
    ? `The game was lost at move ${kept + 1}: ${describeMove(losingMove, game.rules)}.`
    : "This game is lost.";
  say(lost, "bad", wayBack(kept, line));
}

function sayUndecided({ suggestion, last_winnable: kept }, suggests, line, again) {
  if (!suggestion) return say("The solver could not decide this in time.", "", again);
  const verdict = suggests
    ? `Try this: ${describeMove(suggestion, game.rules)}. It looks best, but is not proven to win.`
    : "The solver could not tell whether this game can still be won.";
  const when = kept ? `after move ${kept}` : "at the start";
  const words = kept === null ? verdict : `${verdict} The game could be won ${when}.`;
  if (suggests) mark({ hinted: suggestion, words });
  say(words, "", wayBack(kept, line) ?? again);
}

function pointOut({ move, why, verdict, chance }) {
  const percent = Math.max(1, Math.round(100 * chance));
  const odds =
    verdict === "unknown" ? `With no undo, these hints win about ${percent}% of such games.` : "";
  const words = `Try this: ${describeMove(move, game.rules)}. ${withSigns(why ?? "")} ${odds}`;
  mark({ hinted: move, words });
  say(words.trim(), "good");
}

export function setUpAdvice() {
  byId("table").addEventListener("drawn", () => asking?.isCurrent() || stopAsking());
  for (const id of Object.keys(QUESTIONS)) byId(id).onclick = () => inTurn(() => void ask(id));
}
