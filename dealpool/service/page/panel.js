// The counters, the facts of the deal and the player's results.

import { faceUp } from "./cards.js";
import { byId, figures, html } from "./dom.js";
import { resultsOf } from "./results.js";
import { runsIn } from "./table.js";
import { capitalised, clock, counted, gameTitle } from "./words.js";

const write = (id, text) => (byId(id).textContent = text);

export const showTime = (seconds) => write("count-time", clock(seconds));

export function showCounters(deal, position) {
  const total = (count) => position.columns.reduce((sum, column) => sum + count(column), 0);
  write("count-moves", position.moves);
  write("count-completed", `${position.completed.length}/${runsIn(deal)}`);
  write(
    "count-hidden",
    total(({ down }) => down),
  );
  write("count-stock", position.stock);
  write(
    "count-tableau",
    total(({ down, up }) => down + up.length),
  );
}

export function showDeal(deal) {
  const facts = [
    gameTitle(deal.game),
    deal.difficulty ? capitalised(deal.difficulty) : "Ungraded",
    deal.rating !== null && `Rated ${deal.rating}`,
    `Solved in ${counted(deal.moves, "move")}`,
    deal.number && `${deal.shuffle} no. ${deal.number}`,
    deal.retired && "Retired",
  ];
  const unbroken = (fact) => fact.replaceAll(" ", "\u00a0");
  write("deal-facts", facts.filter(Boolean).map(unbroken).join("\u00a0· "));
  Object.assign(byId("deal-link"), { href: `?deal=${deal.id}`, textContent: deal.id });
  byId("deal-tags").replaceChildren(...deal.tags.map((tag) => html("li", {}, tag)));
  byId("details").hidden = false;
  document.title = `${gameTitle(deal.game)} · dealpool`;
}

export function showResults(game) {
  const { played, won, streak, bestSeconds } = resultsOf(game);
  const best = bestSeconds ? clock(bestSeconds) : "–";
  write("record-title", `Your results at ${gameTitle(game)}`);
  byId("record").replaceChildren(
    ...figures({ Played: played, Won: won, Streak: streak, "Best time": best }),
  );
}

export function showVictory({ position, seconds }) {
  byId("victory").hidden = !position.won;
  if (!position.won) return;
  byId("victory-cards").replaceChildren(
    ...position.completed.slice(-4).map((suit) => faceUp(`K${suit}`)),
  );
  write("victory-figures", `${counted(position.moves, "move")} in ${clock(seconds)}`);
}
