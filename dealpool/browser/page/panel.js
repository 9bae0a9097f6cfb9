// The counters, the facts of the deal and the player's results.

import { faceUp } from "./cards.js";
import { byId, figures, html } from "./dom.js";
import { gameTitle } from "./games.js";
import { resultsOf } from "./results.js";
import { settings } from "./saved.js";
import { labelsToShow } from "./secrets.js";
import { clock, counted, describeDeal, describeWinRate } from "./words.js";

const SITE_TITLE = document.title;

const items = (texts) => texts.map((text) => html("li", {}, text));
const write = (id, text) => (byId(id).textContent = text);

function count(name, value, isShown = true) {
  write(`count-${name}`, value);
  byId(`count-${name}`).parentNode.hidden = !isShown;
}

export const showTime = (seconds) => write("count-time", clock(seconds));

const hasFaceDownCards = ({ columns, layout, reserve }) =>
  columns.face_down.some(Boolean) ||
  layout.picture.includes("#") ||
  (reserve.size > 1 && !reserve.open);

export function showCounters(rules, position) {
  const places = position.rows.flat().filter(Boolean);
  const piles = [
    ...position.columns,
    ...(position.reserve ? [position.reserve] : []),
    ...places.map((card) => ({ down: Number(card === "??"), up: card === "??" ? [] : [card] })),
  ];
  const total = (cardsOf) => piles.reduce((sum, pile) => sum + cardsOf(pile), 0);
  count("moves", position.moves);
  count("completed", `${position.completed.length}/${rules.suits.length}`, !rules.clear.by);
  count(
    "hidden",
    total(({ down }) => down),
    hasFaceDownCards(rules),
  );
  count("stock", position.stock, Boolean(rules.stock.to));
  count(
    "tableau",
    total(({ down, up }) => down + up.length),
  );
}

export function showDeal(deal, rules) {
  const facts = [
    rules.title,
    Number.isInteger(deal.rating) && `Rated ${deal.rating}`,
    Number.isInteger(deal.win_rate) && describeWinRate(deal),
    deal.moves && `Solved in ${counted(deal.moves, "move")}`,
    deal.number && `${deal.shuffle} no. ${deal.number}`,
    deal.retired && "Retired",
  ];
  const unbroken = (fact) => fact.replaceAll(" ", "\u00a0");
  write("deal-facts", facts.filter(Boolean).map(unbroken).join("\u00a0· "));
  Object.assign(byId("deal-link"), { href: `?deal=${deal.id}`, textContent: deal.id });
  const isAnotherGame = byId("game").value !== deal.game; // as a shared deal may be
  const headline = [...(isAnotherGame ? [rules.title] : []), ...describeDeal(deal)];
  const parts = headline.flatMap((part) => [" · ", html("span", {}, part)]);
  byId("deal-level").replaceChildren(...parts.slice(1));
  count("par", deal.par ?? "", Boolean(deal.par));
  byId("deal-tags").replaceChildren(...items(labelsToShow(deal)));
  byId("details").hidden = byId("about").hidden = false;
  document.title = `${rules.title} · ${SITE_TITLE}`;
}

function howToMove({ by }) {
  if (by === "pairs") return "Tap a card and then its partner, or drag one onto the other.";
  if (!settings.oneTap) return "Drag a card, or tap it and then its place.";
  if (by) return "Tap a card to play it, or drag it.";
  return "Drag a card, or tap it. If it has a choice of places they light up, and you tap one.";
}

export function showRules({ title, summary: [goal, ...rules], houseRules, clear }) {
  write("rules-moving", howToMove(clear));
  write("rules-title", title);
  write("rules-goal", goal);
  byId("rules-list").replaceChildren(...items(rules));
  byId("house-rules").hidden = !houseRules.length;
  byId("house-rules-list").replaceChildren(...items(houseRules));
}

export function showResults(game) {
  const { played, won, streak, bestSeconds } = resultsOf(game);
  const best = bestSeconds ? clock(bestSeconds) : "–";
  write("record-title", `Your results at ${gameTitle(game)}`);
  byId("record").replaceChildren(
    ...figures({ Played: played, Won: won, Streak: streak, "Best time": best }),
  );
}

export function showVictory({ deal, position, seconds }) {
  byId("victory").hidden = !position.won;
  if (!position.won) return byId("fountain").replaceChildren();
  const suits = position.completed.length ? position.completed.slice(-4) : [..."CDHS"];
  byId("victory-cards").replaceChildren(...suits.map((suit) => faceUp(`K${suit}`)));
  const { place, size } = deal.campaign ?? {};
  const ofCampaign = place === size ? "You finished the campaign" : `You won ${place} of ${size}`;
  write("victory-title", deal.campaign ? ofCampaign : "You won");
  const par = deal.par ? `. Par is ${deal.par}.` : "";
  write("victory-figures", `${counted(position.moves, "move")} in ${clock(seconds)}${par}`);
}
