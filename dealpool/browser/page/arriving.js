// The first deal of a visit: the saved game, a shared link's deal, or a new one.

import * as api from "./api.js";
import { chooseFirstGame, connect, newDeal, orRefusal } from "./chooser.js";
import { byId } from "./dom.js";
import { learnRules, rulesFor } from "./games.js";
import { game, open } from "./play.js";
import { lastProgress, progressIn } from "./progress.js";
import { fromServer, inTurn, report, say } from "./status.js";

const RETRY_MILLISECONDS = 3000;

const linked = new URLSearchParams(location.search).get("deal");

/** The page's own address names its deal, so a reloaded tab finds the game that it had. */
const ownProgress = () => progressIn(linked) ?? lastProgress();

/** The saved game is on the table before the server has answered, and stays if it never does. */
export function arrive() {
  const { id, deal, line } = ownProgress();
  if (deal.cards && rulesFor(deal.game) && (line || !linked || linked === id))
    inTurn(() => open(deal));
  inTurn(askForFirstDeal);
}

function askForFirstDeal() {
  fromServer(lookUp, begin, (error) => {
    if (game) say("The server is not answering, but you can play on.");
    else report(error);
  });
  connect().catch(keepTrying);
}

function keepTrying() {
  const recover = () => inTurn(() => (game ? say("The server is back.") : askForFirstDeal()));
  setTimeout(() => connect().then(recover, keepTrying), RETRY_MILLISECONDS);
}

/** The saved deal and the shared one. Each is a record, a refusal, or not asked for. */
async function lookUp() {
  await connect();
  const { id } = ownProgress();
  const ids = [id, linked !== id && linked];
  const deals = await Promise.all(ids.map((each) => each && orRefusal(api.deal(each))));
  await Promise.all(
    deals.map((deal) => deal?.cards && !rulesFor(deal.game) && learnRules(deal.game)),
  );
  return deals;
}

/** A link, good or bad, must not cost the player the game in progress. */
function begin([own, shared]) {
  chooseFirstGame(own?.game ?? shared?.game);
  const message = shared?.message;
  if (own?.cards) open(own, { message });
  if (shared?.cards) offerShared(shared);
  else if (!own?.cards && !game?.isUnderWay) newDeal(message);
  else if (message) say(message, "bad");
}

function offerShared(deal) {
  if (!game?.isUnderWay || game.deal.id === deal.id) return open(deal);
  byId("open-shared").onclick = () => inTurn(() => open(deal));
  byId("shared").showModal();
}
