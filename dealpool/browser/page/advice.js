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
  hint: { isBlind: () => settings.noPeek, onWinnable: pointOut },
  winnable: {
    isBlind: () => false,
    onWinnable: () => say("Yes, this game can still be won.", "good"),
  },
};

/** The solver may take seconds, so play goes on meanwhile, and a late answer is dropped. */
async function ask(id, budget = 1) {
  const [button, line] = [byId(id), game?.line];
  if (!line || game.position.won || button.ariaDisabled) return;
  const isCurrent = () => game.line === line && byId("watching").hidden;
  const again = { label: "Try again", action: () => ask(id, Math.min(2 * budget, MOST_BUDGET)) };
  button.ariaDisabled = true; // A button that is really disabled loses the keyboard's focus.
  say("Thinking…");
  try {
    const hint = await hintFor(game, { noPeek: QUESTIONS[id].isBlind(), budget });
    if (!isCurrent()) return;
    game.noteHelp();
    show();
    if (hint.move) QUESTIONS[id].onWinnable(hint);
    else if (!isDecided(hint)) say("The solver could not decide this in time.", "", again);
    else if (hint.why && hint.last_winnable === null) say(hint.why, "bad");
    else offerWayBack(hint, line);
  } catch (error) {
    if (isCurrent()) report(error, again);
  } finally {
    button.ariaDisabled = null;
  }
}

function offerWayBack({ last_winnable: kept, losing_move: losingMove }, line) {
  const lost = losingMove
    ? `The game was lost at move ${kept + 1}: ${describeMove(losingMove, game.rules)}.`
    : "This game is lost.";
  const jump = () => goTo(line.slice(0, kept), "From here the game can be won.");
  const offer = {
    label: kept ? `Back to move ${kept}` : "Back to the start",
    action: () => inTurn(jump),
  };
  say(lost, "bad", kept === null ? null : offer);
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
  for (const id of Object.keys(QUESTIONS)) byId(id).onclick = () => inTurn(() => void ask(id));
}
