// The first deal of a visit: the saved game, a shared link's deal, or a new one.

import * as api from "./api.js";
import { Attempt } from "./attempts.js";
import { chooseFirstGame, connect } from "./chooser.js";
import { newDeal } from "./dealing.js";
import { byId } from "./dom.js";
import { learnRules, rulesFor } from "./games.js";
import { game, lay, open, refresh } from "./play.js";
import { orRefusal } from "./refusal.js";
import { dropLink, link, savedSeat } from "./seat.js";
import { inTurn, say, whileBusy } from "./status.js";

const [FIRST_RETRY_MILLISECONDS, LONGEST_RETRY_MILLISECONDS] = [1000, 15_000];

/** The saved game is on the table before the source of deals has answered, even if it never does. */
export function arrive() {
  inTurn(() => sitDown({ mayYield: true }));
  inTurn(() => void whileBusy(lookAround()));
}

/** If it `mayYield`, a game that is not under way leaves the table free for a link's deal. */
function sitDown({ mayYield }) {
  const { key, deal, left } = savedSeat();
  if (!deal.cards || !rulesFor(deal.game)) return;
  const attempt = new Attempt(key, deal);
  if (mayYield && link && link !== deal.id && !attempt.isUnderWay) return;
  try {
    lay(attempt, { left });
  } catch {
    // The seat is damaged. The attempts are still in My games.
  }
}

/** `waited` is how long ago the last try failed. A link waits for as long as it takes. */
async function lookAround(waited = 0) {
  try {
    await connect();
    const [own, shared] = await Promise.all([game?.deal.id, link].map(lookUp));
    await inTurn(() => begin(own, shared, waited > 0));
  } catch (error) {
    if (!waited) inTurn(() => carryOn(error));
    const wait = Math.min(1.5 * waited || FIRST_RETRY_MILLISECONDS, LONGEST_RETRY_MILLISECONDS);
    setTimeout(() => lookAround(wait), wait);
  }
}

/** A deal's record, or the refusal if there is none. */
async function lookUp(id) {
  const deal = id && (await orRefusal(api.deal(id)));
  if (deal?.cards && !rulesFor(deal.game)) await learnRules(deal.game);
  return deal;
}

function carryOn({ message }) {
  const words = link ? `${message} The link will open as soon as it can.` : message;
  if (!game) sitDown({ mayYield: false });
  if (game) say(link ? words : `${message} Meanwhile you can play on.`);
  else newDeal(words);
}

/** A link, good or bad, never takes the game in progress off the table unasked. */
function begin(own, shared, isLate) {
  chooseFirstGame(game?.deal.game ?? shared?.game);
  if (game) refresh(own?.id === game.deal.id ? own : {});
  if (game && isLate) say("Connected again.");
  if (shared?.cards) return offerShared(shared);
  dropLink();
  if (!game) newDeal(shared?.message);
  else if (shared) say(shared.message, "bad");
}

function offerShared(deal) {
  if (!game?.attempt.isUnderWay || game.deal.id === deal.id) {
    dropLink();
    return open(deal);
  }
  byId("open-shared").onclick = () => inTurn(() => open(deal));
  byId("shared").onclose = dropLink;
  byId("shared").showModal();
}
