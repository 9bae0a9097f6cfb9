// My games: every attempt, and each line that was played in it.

import { playedAttempts } from "./attempts.js";
import { faceDown, faceUp } from "./cards.js";
import { byId, html } from "./dom.js";
import { gameTitle, rulesFor } from "./games.js";
import { movesIn, sharedLength } from "./lines.js";
import { describeMove } from "./notation.js";
import { game, resume } from "./play.js";
import { inTurn } from "./status.js";
import { clock, counted, describeDeal, when } from "./words.js";

const GAMES_PER_PAGE = 30;

const list = byId("games-list");

function showGames(count = GAMES_PER_PAGE) {
  const all = playedAttempts();
  list.replaceChildren(...all.slice(0, count).map(entryOf));
  byId("no-games").hidden = all.length > 0;
  byId("more-games").hidden = all.length <= count;
  byId("more-games").onclick = () => showGames(count + GAMES_PER_PAGE);
}

function entryOf(attempt) {
  const { key, deal, here, ahead, won, seconds, time } = attempt;
  const [moves, most] = [here, ahead].map((line) => movesIn(line).length);
  const progress = moves < most ? `Move ${moves} of ${most}` : counted(moves, "move");
  const isOnTable = key === game?.attempt.key;
  const opener = html(
    "button",
    { class: "resume" },
    html("span", { class: "token", "aria-hidden": true }, tokenOf(won)),
    html("b", {}, gameTitle(deal.game)),
    html("small", {}, isOnTable ? "On the table" : when(time)),
    html("span", {}, [won ? "Won" : "", progress, clock(seconds)].filter(Boolean).join(" · ")),
    html("span", {}, describeDeal(deal).join(" · ")),
  );
  opener.onclick = () => inTurn(() => resume(attempt));
  const entry = html("li", { "data-key": key, "aria-current": isOnTable }, opener);
  if (!isOnTable) entry.append(deleter(attempt, entry));
  entry.append(...otherLines(attempt));
  return entry;
}

const tokenOf = (isWon) => (isWon ? faceUp("KH", { isSmall: true }) : faceDown());

/** The lines that the player took back, each named by the move at which it parts from theirs. */
function otherLines(attempt) {
  const { lines, ahead, deal } = attempt;
  const [own, rules] = [movesIn(ahead), rulesFor(deal.game)];
  const others = lines.filter((line) => !ahead.startsWith(line));
  if (!rules || !others.length) return [];
  const opener = (line) => {
    const moves = movesIn(line);
    const step = Math.min(sharedLength(moves, own), moves.length - 1);
    const parting = `Move ${step + 1}: ${describeMove(moves[step], rules)}`;
    const button = html("button", {}, `${counted(moves.length, "move")} · ${parting}`);
    button.onclick = () => inTurn(() => resume(attempt, line));
    return button;
  };
  const summary = html("summary", {}, `${counted(others.length, "line")} that you took back`);
  return [html("details", {}, summary, ...others.map(opener))];
}

/** The only way to lose a game, so it asks twice. */
function deleter(attempt, entry) {
  const button = html("button", { class: "delete", "data-stays": "" }, "Delete");
  button.onclick = () => {
    button.textContent = "Delete for good?";
    button.classList.add("asking");
    button.onclick = () => {
      attempt.forget();
      entry.remove();
      byId("games-title").focus();
    };
  };
  return button;
}

export function setUpMyGames() {
  byId("open-games").onclick = () => {
    showGames();
    byId("games").showModal();
  };
}
