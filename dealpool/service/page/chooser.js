// Choosing a deal: by game and level, by date, or by its link.

import * as api from "./api.js";
import { byId, html } from "./dom.js";
import { savedDealId } from "./game.js";
import { game, open } from "./play.js";
import { changeSettings, load, save, settings } from "./saved.js";
import { inTurn, report, say } from "./status.js";
import { capitalised, gameTitle } from "./words.js";

const [gameList, levelList] = ["game", "level"].map(byId);

let offered = [];
let levels = [];

const filter = () => ({ game: gameList.value, difficulty: levelList.value });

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
  const lap = `lap:${gameList.value}:${levelList.value}`;
  const deal = await api.random({ ...filter(), ...load(lap, { after: "" }) });
  save(lap, { after: deal.id });
  await open(deal, { afresh: true });
}

async function todaysDeal() {
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  await open(await api.daily({ ...filter(), timezone }));
  if (!game.position.won) say("Today’s deal is the same for everyone, and proven winnable.");
}

async function firstDeal() {
  const linked = new URLSearchParams(location.search).get("deal");
  const id = linked || savedDealId();
  if (!id) return newDeal();
  try {
    await open(await api.deal(id));
    showChoice(game.deal.game, settings.level);
  } catch (error) {
    if (error.problem?.error !== "not_found") throw error;
    // A bad link must not cost the player the game in progress.
    if (!linked) return newDeal();
    history.replaceState(null, "", location.pathname + location.hash);
    await firstDeal();
    report(error);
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
    changeSettings({ game: gameList.value, level: levelList.value });
    // A game under way is given up only by asking for another deal.
    if (!game?.line.length || game.position.won) inTurn(newDeal);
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
