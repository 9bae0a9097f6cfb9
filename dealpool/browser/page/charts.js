// The view of the pool: each game by level and rating, and what became of its shuffles.

import * as api from "./api.js";
import { byId, figures, html } from "./dom.js";
import { gameTitle } from "./games.js";
import { capitalised, counted, number } from "./words.js";

const BAND = 10;

const percent = (share) =>
  share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 3 });
const compact = (count) => count.toLocaleString("en", { notation: "compact" });
const sum = (values) => values.reduce((total, value) => total + value, 0);

export async function showPool() {
  const view = byId("pool-view");
  try {
    const stats = await api.stats();
    stats.games.sort((one, other) => other.deals - one.deals);
    const empty = html(
      "p",
      { class: "notice" },
      "The pool is empty; add deals with dealpool generate.",
    );
    view.replaceChildren(
      totals(stats),
      html("p", { id: "to-browse" }, html("a", { href: "browse" }, "Browse the deals")),
      ...(stats.games.length ? stats.games.map(gameChart) : [empty]),
    );
  } catch (error) {
    view.replaceChildren(html("p", { class: "notice" }, error.message));
  }
}

function totals({ deals, games, examined, undecided }) {
  const values = {
    "Winnable deals on offer": number(deals),
    Games: games.length,
    "Shuffles examined": number(examined),
    "Left undecided": examined ? percent(undecided / examined) : "–",
  };
  return html("dl", { class: "figures" }, ...figures(values));
}

function gameChart(stats) {
  const retired = stats.retired ? `, and ${number(stats.retired)} retired` : "";
  const { ungraded, ...graded } = stats.levels;
  return html(
    "article",
    { class: "game-chart", "data-game": stats.game },
    html(
      "h2",
      {},
      gameTitle(stats.game),
      html("small", {}, counted(stats.deals, "deal") + retired),
    ),
    part("By level", bars(ungraded ? stats.levels : graded, number)),
    part("By rating", ...histogram(stats.ratings)),
    part("Shuffles examined", ...shuffles(stats)),
  );
}

const part = (title, ...children) => html("section", {}, html("h3", {}, title), ...children);

function block(series, side, share) {
  const element = html("div", { "data-series": series });
  element.style[side] = `${100 * share}%`;
  return element;
}

function bars(counts, describe) {
  const total = sum(Object.values(counts)) || 1;
  const row = ([series, count]) => [
    html("span", {}, capitalised(series)),
    html("div", { class: "track" }, block(series, "width", count / total)),
    html("span", { class: "amount" }, describe(count)),
  ];
  return html("div", { class: "bars" }, ...Object.entries(counts).flatMap(row));
}

function histogram(ratings) {
  const levels = Object.entries(ratings);
  const heights = levels[0][1].map((_, band) => sum(levels.map(([, counts]) => counts[band])));
  const tallest = Math.max(...heights);
  if (!tallest) return [html("p", {}, "No deal is graded yet; run dealpool tag.")];
  const stack = (height, band) => {
    const title = `Rated from ${band * BAND}: ${counted(height, "deal")}`;
    const blocks = levels.map(([level, counts]) => block(level, "height", counts[band] / tallest));
    const count = html("span", {}, height ? compact(height) : "");
    return html("div", { role: "img", title }, ...blocks, count);
  };
  return [
    html("div", { class: "histogram" }, ...heights.map(stack)),
    html(
      "div",
      { class: "axis", "aria-hidden": true },
      ...heights.map((_, band) => html("span", {}, band * BAND)),
    ),
  ];
}

function shuffles({ examined, won, lost, undecided, lean }) {
  if (!examined)
    return [
      html("p", {}, "None: these deals were imported, so nothing says how they were chosen."),
    ];
  const verdict = undecided
    ? `Of ${number(examined)} shuffles, ${number(undecided)} stayed undecided, so at most ${percent(lean)} of the winnable ones were passed over.`
    : `All ${number(examined)} were decided, so none was passed over for being hard to solve.`;
  return [
    bars({ won, lost, undecided }, (count) => percent(count / examined)),
    html("p", {}, verdict),
  ];
}
