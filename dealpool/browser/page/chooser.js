// The lists of games and levels.

import * as api from "./api.js";
import { byId, html } from "./dom.js";
import { gameTitle, learnRules, rulesFor } from "./games.js";
import { allowHints, prepareHints } from "./hints.js";
import { CAMPAIGN } from "./laps.js";
import { setUpPicker, showPicker } from "./picker.js";
import { game } from "./play.js";
import { changeSettings, settings } from "./saved.js";
import { learnSecrets } from "./secrets.js";
import { levelName } from "./words.js";

const [gameList, levelList] = ["game", "level"].map(byId);

let offered = [];
let levels = [];
let connecting = null;

export const choice = () => ({ game: gameList.value, difficulty: levelList.value });

/** How many deals a choice has, at most. */
export function sizeOf({ game, difficulty, fair }) {
  const figures = offered.find((each) => each.game === game);
  const size = difficulty ? figures.levels[difficulty] : figures.deals;
  return fair ? Math.min(size, figures.fair) : size;
}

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
  learnSecrets(about);
  allowHints(!about.hides_solutions);
  if (game) prepareHints(game.rules);
  levels = about.levels;
  const place = ({ game }) => about.games.indexOf(game); // A user's own, if unlisted, comes first.
  offered = playable.sort((one, other) => place(one) - place(other));
  showChoice(settings.game, settings.level);
}

const option = (value, text) => html("option", { value }, text);

/** Only what the pool holds can be chosen. Among numbered levels, the first stands for easy. */
function showChoice(wantedGame, wantedLevel) {
  const chosen =
    offered.find(({ game }) => game === wantedGame) ??
    offered.find((each) => each.levels[wantedLevel]) ??
    offered[0];
  if (!chosen) return;
  const stocked = levels.filter((level) => chosen.levels[level]);
  gameList.replaceChildren(...offered.map(({ game }) => option(game, gameTitle(game))));
  levelList.replaceChildren(
    option("", "Any level"),
    ...stocked.map((level) => option(level, levelName(level))),
  );
  gameList.value = chosen.game;
  showPicker();
  const wanted = wantedLevel === "easy" ? ["easy", "1"] : [wantedLevel];
  levelList.value = wanted.find((level) => stocked.includes(level)) ?? "";
}

/** A newcomer's first deal chooses their game. After that only they do, and never a link. */
export function chooseFirstGame(name) {
  if (settings.game) return;
  showChoice(name, settings.level);
  changeSettings({ game: gameList.value });
}

function choose(name) {
  showChoice(name, levelList.value);
  changeSettings({ game: gameList.value, level: levelList.value });
}

/** To go back to a game is to choose it, so that New deal gives another like it. */
function chooseResumed({ detail: { game, campaign } }) {
  if (!offered.some((each) => each.game === game)) return;
  if (campaign) showChoice(game, CAMPAIGN + campaign.label);
  choose(game);
}

export function setUpChooser() {
  gameList.onchange = levelList.onchange = () => choose(gameList.value);
  addEventListener("resumed", chooseResumed);
  setUpPicker();
}
