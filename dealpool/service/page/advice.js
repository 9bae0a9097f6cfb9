// Hints, and whether the game can still be won.

import { byId } from "./dom.js";
import { hintFor } from "./hints.js";
import { mark } from "./marks.js";
import { describeMove } from "./notation.js";
import { game, goTo, show } from "./play.js";
import { settings } from "./saved.js";
import { inTurn, report, say } from "./status.js";
import { withSigns } from "./words.js";

/** The solver may take seconds, so play goes on meanwhile, and a late answer is dropped. */
async function ask(button, onWinnable) {
  const line = game?.line;
  if (!line || game.position.won) return;
  const isCurrent = () => game.line === line && byId("watching").hidden;
  button.disabled = true;
  say("Thinking…");
  try {
    const hint = await hintFor(game, settings.noPeek);
    if (!isCurrent()) return;
    game.noteHelp();
    show();
    if (hint.move) onWinnable(hint);
    else if (hint.why && hint.last_winnable === null) say(hint.why, "bad");
    else offerWayBack(hint, line);
  } catch (error) {
    if (isCurrent()) report(error);
  } finally {
    button.disabled = false;
  }
}

function offerWayBack({ verdict, last_winnable: kept, losing_move: losingMove }, line) {
  const lost = losingMove
    ? `The game was lost at move ${kept + 1}: ${describeMove(losingMove, game.rules)}.`
    : "This game is lost.";
  const jump = () => goTo(line.slice(0, kept), "From here the game can be won.");
  const offer = {
    label: kept ? `Back to move ${kept}` : "Back to the start",
    action: () => inTurn(jump),
  };
  const message = verdict === "loss" ? lost : "The solver could not decide this position.";
  say(message, verdict === "loss" ? "bad" : "", kept === null ? null : offer);
}

function pointOut({ move, why }) {
  mark({ hinted: move });
  say(`Try this: ${describeMove(move, game.rules)}. ${withSigns(why ?? "")}`.trim(), "good");
}

function reassure({ verdict, chance }) {
  if (verdict === "win") say("Yes, this game can still be won.", "good");
  else say(`By the cards in sight, your chance is about ${Math.round(100 * chance)}%.`);
}

export function setUpAdvice() {
  for (const [id, onWinnable] of [
    ["hint", pointOut],
    ["winnable", reassure],
  ]) {
    byId(id).onclick = () => inTurn(() => void ask(byId(id), onWinnable));
  }
}
