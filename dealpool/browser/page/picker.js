// A list of games that is too long for a menu. It stands in for the menu, and sets its value.

import { playedAttempts } from "./attempts.js";
import { byId, html } from "./dom.js";
import { gameTitle, rulesFor } from "./games.js";

const MOST_IN_A_MENU = 12;
const MOST_RECENT = 4;

/** The headings. A game goes under the first that fits its rules. */
const KINDS = {
  "Our own games": ({ name }) => name.includes("."),
  "With a stock": ({ stock, clear, foundations }) =>
    stock.to && !clear.by && foundations.take === "cards",
  "Gather runs": ({ clear, foundations }) => !clear.by && foundations.take !== "cards",
  "With free cells": ({ cells }) => cells.count,
  "Clear the cards": ({ clear }) => clear.by,
  "With no stock": () => true,
};

const [menu, opener, picker, search] = ["game", "pick-game", "picker", "picker-search"].map(byId);

const kindOf = (game) => Object.keys(KINDS).find((kind) => KINDS[kind](rulesFor(game)));
const wordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/['’]/g, "")
    .split(/[\s.,()-]+/);

/** A title is filed under its name, and not under a leading "Draw-3" or "2-suit". */
const filingName = (game) => gameTitle(game).replace(/^(\S*\d\S*) (.+)/, "$2 $1");

/** Shows the menu, or in its place the button that opens the list. */
export function showPicker() {
  menu.hidden = menu.length > MOST_IN_A_MENU;
  opener.hidden = !menu.hidden;
  opener.firstChild.textContent = gameTitle(menu.value);
  opener.ariaLabel = `Game: ${gameTitle(menu.value)}`;
}

function listGames() {
  const wanted = wordsOf(search.value);
  const matches = (game) =>
    wanted.every((word) => wordsOf(gameTitle(game)).join("").includes(word));
  const games = [...menu.options].map(({ value }) => value).filter(matches);
  games.sort((one, other) => filingName(one).localeCompare(filingName(other)));
  const played = new Set(search.value ? [] : playedAttempts().map(({ deal }) => deal.game));
  const groups = [
    ["Played lately", [...played].filter((game) => games.includes(game)).slice(0, MOST_RECENT)],
    ...Object.keys(KINDS).map((kind) => [kind, games.filter((game) => kindOf(game) === kind)]),
  ];
  byId("picker-list").replaceChildren(...groups.filter(([, some]) => some.length).map(groupOf));
  byId("picker-none").hidden = games.length > 0;
}

function groupOf([heading, games]) {
  const choices = games.map((game) => {
    const button = html("button", { "aria-current": game === menu.value }, gameTitle(game));
    button.onclick = () => {
      menu.value = game;
      menu.dispatchEvent(new Event("change"));
    };
    return button;
  });
  return html("section", {}, html("h3", {}, heading), ...choices);
}

export function setUpPicker() {
  opener.onclick = () => {
    search.value = "";
    listGames();
    picker.showModal();
    if (matchMedia("(pointer: fine)").matches) search.focus(); // A phone's keys would hide the list.
  };
  search.oninput = listGames;
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would go on to press the button that opened the list
    byId("picker-list").querySelector("button")?.click();
  };
}
