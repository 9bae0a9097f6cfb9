// Asking for a deal: the next of a level or a campaign, or today's.

import * as api from "./api.js";
import { playedAttempts } from "./attempts.js";
import { choice, connect, sizeOf } from "./chooser.js";
import { byId } from "./dom.js";
import { CAMPAIGN, changeLap, lapOf, moveOn } from "./laps.js";
import { game, open, resume } from "./play.js";
import { orRefusal } from "./refusal.js";
import { settings } from "./saved.js";
import { fromServer, inTurn, say } from "./status.js";
import { localDate } from "./words.js";

/** How many deals New deal looks at, in search of one that has not been played. */
const MOST_DRAWS = 20;
const BEGINNERS_WIN_RATE = 95;

/** Says `message` in the place of the usual words. */
export function newDeal(message = "") {
  async function ask() {
    await connect();
    if (choice().difficulty.startsWith(CAMPAIGN)) return nextInCampaign(choice());
    const first = !game && !playedAttempts().length && (await forABeginner(choice()));
    if (first.cards) return { deal: first, remark: "" };
    const fair = settings.fair && (await orRefusal(nextInLevel({ ...choice(), fair: true })));
    if (fair.deal) return fair;
    const next = await nextInLevel(choice());
    const warning = "There is no fair deal at this level. This one is winnable, but may need undo.";
    return { ...next, remark: next.remark || (settings.fair ? warning : "") };
  }
  fromServer(ask, ({ deal, remark, offer }) => {
    open(deal, message || remark);
    if (offer) say(remark, "", offer);
  });
}

/** A new player starts on a deal that nearly everybody wins, if the level has one. */
const forABeginner = (wanted) =>
  orRefusal(api.random({ ...wanted, fair: settings.fair, win_rate: `${BEGINNERS_WIN_RATE}-` }));

const isPlayed = (deal) => playedAttempts(deal).length > 0;

async function nextInLevel(wanted) {
  const drawn = [];
  let hasGoneRound = false;
  while (!hasGoneRound && drawn.length < MOST_DRAWS) {
    const deal = await api.random({ ...wanted, after: drawn.at(-1)?.id ?? lapOf(wanted).after });
    if (!isPlayed(deal) && deal.id !== game?.deal.id) return taken(wanted, deal, "");
    hasGoneRound = drawn.some(({ id }) => id === deal.id);
    drawn.push(deal);
  }
  const kind = `${wanted.fair ? "fair " : ""}deal of this ${wanted.difficulty ? "level" : "game"}`;
  const unplayed = drawn.find((deal) => !isPlayed(deal));
  if (unplayed && hasGoneRound)
    return taken(wanted, unplayed, `This is the only ${kind} that you have not played.`);
  if (!hasGoneRound && countPlayed(wanted) < sizeOf(wanted))
    return taken(wanted, drawn.at(-1), "You have played this deal before.");
  const other = drawn.find(({ id }) => id !== game?.deal.id) ?? drawn[0];
  return taken(wanted, other, `You have played every ${kind}, so here is one again.`);
}

function taken(wanted, deal, remark) {
  changeLap(wanted, { after: deal.id });
  return { deal, remark };
}

function countPlayed({ game, difficulty, fair }) {
  const matches = (deal) =>
    deal.game === game && (!difficulty || deal.difficulty === difficulty) && (deal.fair || !fair);
  const deals = playedAttempts().map(({ deal }) => deal);
  return new Set(deals.filter(matches).map(({ id }) => id)).size;
}

async function nextInCampaign(wanted) {
  const lap = lapOf(wanted);
  const deal = await api.random({ ...wanted, ...lap });
  changeLap(wanted, { current: deal.id });
  const { place, size } = deal.campaign;
  if (lap.current === deal.id && game?.deal.id === deal.id) {
    const skip = () => [moveOn(deal), newDeal()];
    const offer = { label: "Skip it", action: skip };
    return { deal, remark: `This is deal ${place} of ${size}. Win it to move on.`, offer };
  }
  const hasEnded = place === 1 && lap.after && !lap.current;
  const remark = hasEnded ? "That was the end of the campaign, so it starts again." : "";
  return { deal, remark };
}

function todaysDeal() {
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const ask = () => connect().then(() => api.daily({ ...choice(), timezone }));
  fromServer(ask, (deal) => open({ ...deal, date: localDate() }));
}

/** A game that the player comes back to is as they left it. */
function changeGame() {
  const { game: name, difficulty } = choice();
  const last = playedAttempts().find(({ deal }) => deal.game === name);
  if (last?.isUnderWay && !difficulty.startsWith(CAMPAIGN)) inTurn(() => resume(last));
  else newDeal();
}

export function setUpDealing() {
  byId("game").addEventListener("change", changeGame);
  byId("level").addEventListener("change", () => newDeal());
  byId("new-deal").onclick = byId("next-deal").onclick = () => newDeal();
  byId("daily-deal").onclick = todaysDeal;
}
