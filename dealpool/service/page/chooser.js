// Choosing a deal: by game and level, by date, or by its link.

import * as api from "./api.js";
import { byId, html } from "./dom.js";
import { savedGame } from "./game.js";
import { game, open } from "./play.js";
import { changeSettings, load, save, settings } from "./saved.js";
import { inTurn, report, say } from "./status.js";
import { capitalised, gameTitle } from "./words.js";

const [gameList, levelList] = ["game", "level"].map(byId);

let offered = [];
let levels = [];

const filter = () => ({ game: gameList.value, difficulty: levelList.value });

const rememberChoice = () => changeSettings({ game: gameList.value, level: levelList.value });

/** Only what the pool holds can be chosen. */
function showChoice(wantedGame, wantedLevel) {
  const chosen = offered.find(({ game }) => game === wantedGame) ?? offered[0];
  if (!chosen) return;
  const stocked = levels.filter((level) => chosen.levels[level]);
  const option = (value, text) => html("option", { value }, text);
  gameList.replaceChildren(...offered.map(({ game }) => option(game, gameTitle(game))));
  levelList.replaceChildren(
    option("", "Any level"),
    ...stocked.map((level) => option(level, capitalised(level))),
  );
  gameList.value = chosen.game;
  levelList.value = stocked.includes(wantedLevel) ? wantedLevel : "";
}

/** Remembering only the last id of each choice is enough to meet no deal twice in a lap. */
async function newDeal() {
  const fair = settings.fair && offered.some(({ game, fair }) => game === gameList.value && fair);
  const lap = `lap:${gameList.value}:${levelList.value}${fair ? ":fair" : ""}`;
  const deal = await api.random({ ...filter(), fair, ...load(lap, { after: "" }) });
  save(lap, { after: deal.id });
  open(deal, { afresh: true });
}

async function todaysDeal() {
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const choice = levelList.value ? `the ${levelList.value} level` : "“Any level”";
  open(await api.daily({ ...filter(), timezone }));
  if (!game.position.won) say(`Today’s deal for all who choose this game and ${choice}.`);
}

/** The deal with this id, or null, with the reason on the screen, if the pool lacks it. */
async function lookUp(id) {
  try {
    return await api.deal(id);
  } catch (error) {
    if (error.problem?.error !== "not_found") throw error;
    report(error);
    return null;
  }
}

async function resume() {
  const { id } = savedGame();
  const deal = id && (await lookUp(id));
  if (!deal) return newDeal();
  open(deal);
  showChoice(deal.game, settings.level && deal.difficulty);
}

function openShared(deal) {
  open(deal);
  showChoice(deal.game, deal.difficulty);
  rememberChoice();
}

/** A link, good or bad, must not cost the player the game in progress. */
async function firstDeal() {
  const linked = new URLSearchParams(location.search).get("deal");
  const saved = savedGame();
  if (!linked || linked === saved.id) return resume();
  if (saved.line) await resume();
  const deal = await lookUp(linked);
  if (!deal) {
    const reason = byId("message").textContent;
    if (!game) await resume();
    say(reason, "bad");
  } else if (game?.isUnderWay && game.deal.id !== deal.id) {
    byId("open-shared").onclick = () => inTurn(() => openShared(deal));
    byId("shared").showModal();
  } else {
    openShared(deal);
  }
}

export function setUpChooser(about, stats) {
  levels = about.levels;
  offered = about.games.flatMap((name) =>
    stats.games.filter(({ game, deals }) => game === name && deals),
  );
  showChoice(settings.game, settings.level);
  gameList.onchange = levelList.onchange = () => {
    showChoice(gameList.value, levelList.value);
    rememberChoice();
    // A game under way is given up only by asking for another deal.
    if (!game?.isUnderWay) inTurn(newDeal);
    else
      say("Your game is still on the table.", "", {
        label: "New deal",
        action: () => inTurn(newDeal),
      });
  };
  byId("new-deal").onclick = byId("next-deal").onclick = () => inTurn(newDeal);
  byId("daily-deal").onclick = () => inTurn(todaysDeal);
  return firstDeal();
}
