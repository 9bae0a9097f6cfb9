// The lists of games and levels, and the buttons that ask the server for a deal.

import * as api from "./api.js";
import { byId, html } from "./dom.js";
import { gameTitle, learnRules, rulesFor } from "./games.js";
import { allowHints, prepareHints } from "./hints.js";
import { hideLabels, showRules } from "./panel.js";
import { game, open } from "./play.js";
import { changeSettings, load, save, settings } from "./saved.js";
import { fromServer, say } from "./status.js";
import { capitalised } from "./words.js";

const MOST_UNGROUPED = 12;

const [gameList, levelList] = ["game", "level"].map(byId);

let offered = [];
let levels = [];
let connecting = null;

const filter = () => ({ game: gameList.value, difficulty: levelList.value });

/** Learns what the server offers. After a failure, the next call asks again. */
export function connect() {
  connecting ??= askForOffer().then(showOffer, (error) => {
    connecting = null;
    throw error;
  });
  return connecting;
}

async function askForOffer() {
  const [about, stats] = await Promise.all([api.about(), api.stats()]);
  const stocked = stats.games.filter(({ deals }) => deals);
  await Promise.all(stocked.map(({ game }) => learnRules(game)));
  return [about, stocked.filter(({ game }) => rulesFor(game))];
}

function showOffer([about, playable]) {
  for (const element of document.querySelectorAll(".reveals"))
    element.hidden = about.hides_solutions;
  if (about.hides_solutions) hideLabels(about.spoilers);
  allowHints(!about.hides_solutions);
  if (game) prepareHints(game.rules);
  levels = about.levels;
  const place = ({ game }) => about.games.indexOf(game); // A user's own, if unlisted, comes first.
  offered = playable.sort((one, other) => place(one) - place(other));
  showChoice(settings.game, settings.level);
}

const option = (value, text) => html("option", { value }, text);

/** The headings of a long list of games. A game goes under the first that fits its rules. */
const KINDS = {
  "Our own games": ({ name }) => name.includes("."),
  "Clear the cards": ({ clear }) => clear.by,
  "Gather runs": ({ foundations }) => foundations.take !== "cards",
  "With a stock": ({ stock }) => stock.to,
  "With free cells": ({ cells }) => cells.count,
  "With no stock": () => true,
};

function listOfGames(games) {
  const options = (some) => some.map((game) => option(game, gameTitle(game)));
  if (games.length <= MOST_UNGROUPED) return options(games);
  const sorted = [...games].sort((one, other) => gameTitle(one).localeCompare(gameTitle(other)));
  const kindOf = (game) => Object.keys(KINDS).find((kind) => KINDS[kind](rulesFor(game)));
  return Object.keys(KINDS).flatMap((label) => {
    const members = sorted.filter((game) => kindOf(game) === label);
    return members.length ? [html("optgroup", { label }, ...options(members))] : [];
  });
}

/** Only what the pool holds can be chosen. Among numbered levels, the first stands for easy. */
function showChoice(wantedGame, wantedLevel) {
  const chosen =
    offered.find(({ game }) => game === wantedGame) ??
    offered.find((each) => each.levels[wantedLevel]) ??
    offered[0];
  if (!chosen) return;
  const stocked = levels.filter((level) => chosen.levels[level]);
  gameList.replaceChildren(...listOfGames(offered.map(({ game }) => game)));
  levelList.replaceChildren(
    option("", "Any level"),
    ...stocked.map((level) => option(level, capitalised(level))),
  );
  gameList.value = chosen.game;
  const wanted = wantedLevel === "easy" ? ["easy", "1"] : [wantedLevel];
  levelList.value = wanted.find((level) => stocked.includes(level)) ?? "";
}

/** A newcomer's first deal chooses their game. After that only they do, and never a link. */
export function chooseFirstGame(name) {
  if (settings.game) return;
  showChoice(name, settings.level);
  changeSettings({ game: gameList.value });
}

/** The answer, or the refusal if the pool has no such deal. Other failures are thrown. */
export const orRefusal = (asked) =>
  asked.catch((error) => (error.problem?.error === "not_found" ? error : Promise.reject(error)));

/** Remembering only the last id of each choice is enough to meet no deal twice in a lap. */
async function nextInLap(fair) {
  const lap = `lap:${gameList.value}:${levelList.value}${fair ? ":fair" : ""}`;
  const deal = await api.random({ ...filter(), fair, ...load(lap, { after: "" }) });
  save(lap, { after: deal.id });
  return deal;
}

export function newDeal(message = "") {
  async function ask() {
    await connect();
    const fair = settings.fair && (await orRefusal(nextInLap(true)));
    return fair.cards ? fair : nextInLap(false);
  }
  fromServer(ask, (deal) => {
    const isUnfair = settings.fair && !deal.fair;
    const warning = "There is no fair deal at this level. This one is winnable, but may need undo.";
    open(deal, { afresh: true, message: message || (isUnfair ? warning : "") });
  });
}

function todaysDeal() {
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const ask = () => connect().then(() => api.daily({ ...filter(), timezone }));
  fromServer(ask, (deal) => {
    const choice = levelList.value ? `the ${levelList.value} level` : "“Any level”";
    open(deal, { message: `Today’s deal for all who choose this game and ${choice}.` });
  });
}

/** A game under way stays on the table until another deal is asked for. */
function choose() {
  showChoice(gameList.value, levelList.value);
  changeSettings({ game: gameList.value, level: levelList.value });
  showRules(rulesFor(gameList.value));
  if (!game?.isUnderWay) return newDeal();
  say("Your game is still on the table.", "", { label: "New deal", action: () => newDeal() });
}

export function setUpChooser() {
  gameList.onchange = levelList.onchange = choose;
  byId("new-deal").onclick = byId("next-deal").onclick = () => newDeal();
  byId("daily-deal").onclick = todaysDeal;
}
