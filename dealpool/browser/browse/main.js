// The designer's view: the pool's deals under a filter, each with a picture, to play or collect.

import * as api from "../page/api.js";
import { byId, html } from "../page/dom.js";
import { gameTitle, learnRules } from "../page/games.js";
import { capitalised, counted, describeWinRate } from "../page/words.js";
import { collect, isCollected, setUpList, toggle } from "./list.js";
import { preview } from "./preview.js";

const DEALS_PER_PAGE = 24;
const TYPING_MILLISECONDS = 300;

const form = byId("filters");

let shown = [];
let next = null;
let asking = null;
let about = null;

function say(message, tone = "") {
  Object.assign(byId("message"), { textContent: message }).dataset.tone = tone;
}

const chosenFilters = () => new URLSearchParams([...new FormData(form)].filter(([, text]) => text));

async function fetchPage(after, signal) {
  const query = new URLSearchParams([...chosenFilters(), ["limit", DEALS_PER_PAGE]]);
  if (after) query.set("after", after);
  // A header takes bytes, so a token that is not ASCII goes as its UTF-8.
  const token = String.fromCharCode(...new TextEncoder().encode(byId("token").value.trim()));
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(`v1/deals?${query}`, { headers, signal });
  const record = await response.json();
  if (!response.ok) throw new api.Refusal(record);
  return { ...record, showsHidden: !about.hides_solutions || Boolean(token) };
}

/** Shows the page of deals after an id, or with none starts again. A later call cancels this one. */
async function showPage(after = null) {
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  byId("found").ariaBusy = true;
  if (!after) history.replaceState(null, "", `?${chosenFilters()}`);
  try {
    addDeals(await fetchPage(after, signal));
  } catch (error) {
    if (signal.aborted) return;
    say(error.problem?.message ?? "The server is not answering; try again.", "bad");
  }
  byId("more").hidden = !next;
  byId("collect-all").hidden = !shown.length;
  byId("found").ariaBusy = false;
}

/** The last filter's deals must not be taken for the next one's, or be collected in their place. */
function forgetDeals() {
  [shown, next] = [[], null];
  byId("deals").replaceChildren();
  byId("more").hidden = byId("collect-all").hidden = true;
  say("Looking…");
}

function addDeals(page) {
  const tiles = page.deals.map((deal) => tileOf(deal, page.showsHidden));
  byId("deals").append(...tiles);
  if (shown.length) tiles[0]?.querySelector("a").focus(); // The keyboard goes on where it left off.
  [shown, next] = [[...shown, ...page.deals], page.next];
  markCollected();
  if (!shown.length) say("No deal matches these filters.");
  else say(`Showing ${next ? "the first " : ""}${counted(shown.length, "deal")}.`);
}

function factsOf(deal) {
  const facts = [
    capitalised(deal.difficulty ?? "ungraded"),
    deal.win_rate !== null && describeWinRate(deal).toLowerCase(),
    deal.rating !== null && `rated ${deal.rating}`,
    deal.elo !== null && `elo ${deal.elo}`,
    deal.par === null ? `solved in ${deal.moves}` : `par ${deal.par}`,
    deal.fair && "fair",
    deal.plays && `won ${deal.wins} of ${deal.plays}`,
    deal.number && `no. ${deal.number}`,
  ];
  return facts.filter(Boolean).join(" · ");
}

function tileOf(deal, showsHidden) {
  const labels = deal.tags.filter((tag) => showsHidden || !about.spoilers.includes(tag));
  const link = { href: `./?deal=${deal.id}`, target: "_blank", "aria-label": `Play ${deal.id}` };
  const box = html("input", { type: "checkbox", "aria-label": `In my list: ${deal.id}` });
  box.onchange = () => toggle(deal);
  return html(
    "li",
    { "data-id": deal.id },
    preview(deal, showsHidden),
    html("h3", {}, deal.id),
    html("p", {}, factsOf(deal)),
    html("p", { class: "labels" }, ...labels.map((label) => html("span", {}, label))),
    html("p", { class: "actions" }, html("a", link, "Play"), html("label", {}, box, "In my list")),
  );
}

function markCollected() {
  for (const tile of byId("deals").children) {
    tile.querySelector("input").checked = isCollected(tile.dataset.id);
  }
}

/** Offers what the pool has, and restores the filters that the address names. */
function setUpFilters(stats) {
  const option = (value, text) => html("option", { value }, text);
  const games = stats.games.filter(({ deals }) => deals).map(({ game }) => game);
  form.game.append(...games.map((game) => option(game, gameTitle(game))));
  form.difficulty.append(
    option("", "Any"),
    ...about.levels.map((level) => option(level, capitalised(level))),
  );
  for (const [name, value] of new URLSearchParams(location.search)) {
    const field = form.elements.namedItem(name);
    if (name === "fair") field.checked = value === "true";
    else if (field?.name && (name !== "game" || games.includes(value))) field.value = value;
  }
  let timer;
  form.oninput = form.onsubmit = (event) => {
    event.preventDefault();
    clearTimeout(timer);
    asking?.abort();
    forgetDeals();
    byId("found").ariaBusy = true;
    timer = setTimeout(showPage, TYPING_MILLISECONDS);
  };
}

async function start() {
  setUpList(markCollected);
  byId("more").onclick = () => showPage(next);
  byId("collect-all").onclick = () => collect(shown);
  try {
    about = await api.about();
    const stats = await api.stats();
    await Promise.all(stats.games.map(({ game }) => learnRules(game)));
    setUpFilters(stats);
    await showPage();
  } catch (error) {
    say(`${error.message} Reload this page.`, "bad");
  }
}

start();
