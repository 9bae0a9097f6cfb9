// The designer's list of deals. The browser keeps it, and it downloads as one id on each line.

import { byId, html } from "../page/dom.js";
import { gameTitle } from "../page/games.js";
import { counted } from "../page/words.js";

const KEY = `dealpool:${location.pathname}:list`;

/** Each deal's game, by its id, in the order of collecting. */
let games = new Map();
let onChange = () => {};

export const isCollected = (id) => games.has(id);

export function collect(deals) {
  change(new Map([...games, ...deals.map(({ id, game }) => [id, game])]));
}

export function toggle(deal) {
  if (isCollected(deal.id)) change(new Map([...games].filter(([id]) => id !== deal.id)));
  else collect([deal]);
}

function change(changed) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...changed]));
  } catch {
    // Where storage is blocked or full, the list lasts as long as the page.
  }
  show(changed);
}

function stored() {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    return new Map();
  }
}

function show(changed) {
  games = changed;
  byId("list").replaceChildren(...[...games].map(entryOf));
  byId("list-size").textContent = games.size ? counted(games.size, "deal") : "No deal yet.";
  byId("download").disabled = byId("clear").disabled = !games.size;
  byId("bring-back").hidden = true;
  onChange();
}

function entryOf([id, game]) {
  const remove = html("button", { "aria-label": `Remove ${id}` }, "Remove");
  remove.onclick = () => toggle({ id, game });
  const link = html("a", { href: `./?deal=${id}`, target: "_blank", title: gameTitle(game) }, id);
  return html("li", {}, link, remove);
}

function download() {
  const text = [...games.keys()].map((id) => `${id}\n`).join("");
  const href = `data:text/plain,${encodeURIComponent(text)}`;
  html("a", { href, download: "deals.txt" }).click();
}

function clear() {
  const before = games;
  change(new Map());
  Object.assign(byId("bring-back"), { hidden: false, onclick: () => change(before) }).focus();
}

/** `changed` is called whenever the list changes, here or in another tab. */
export function setUpList(changed) {
  onChange = changed;
  byId("download").onclick = download;
  byId("clear").onclick = clear;
  addEventListener("storage", ({ key }) => key === KEY && show(stored()));
  show(stored());
}
