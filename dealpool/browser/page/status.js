// The message beside the table, and the order in which actions and the server's answers happen.

import { IllegalMoveError } from "../kit/dealpool.js";
import { byId } from "./dom.js";
import { Refusal } from "./refusal.js";
import { capitalised, withSigns } from "./words.js";

const PATIENCE_MILLISECONDS = 600;
const NOTICE_MILLISECONDS = 6000;

let queue = Promise.resolve();
let queued = 0;
let noticeTimer = null;
/** The one request to the server whose answer is still wanted. */
let awaited = null;

const showBusy = () => (byId("table").ariaBusy = queued > 0 || awaited !== null);

/** `tone` is "good", "bad" or "". An `offer` is a button: { label, action }. */
export function say(message, tone = "", offer = null) {
  Object.assign(byId("message"), { textContent: message }).dataset.tone = tone;
  Object.assign(byId("offer"), {
    hidden: !offer,
    textContent: offer?.label,
    onclick: offer?.action,
  });
}

/** News that is not about the game, and so leaves the message alone. It goes by itself. */
export function notify(news) {
  byId("news").textContent = news;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("news").replaceChildren(), NOTICE_MILLISECONDS);
}

export function report(error, offer) {
  if (error instanceof IllegalMoveError) say(`${capitalised(withSigns(error.rule))}.`, "bad");
  else if (error instanceof Refusal) say(error.message, "bad", offer);
  else reportError(error);
}

/** Some actions wait for an animation, and a quick player's next one waits for them. */
export function inTurn(action) {
  queue = queue.then(action).catch(report);
  return whileBusy(queue);
}

/** Marks the table as busy until a promise is settled. */
export function whileBusy(promise) {
  queued += 1;
  showBusy();
  return promise.finally(() => {
    queued -= 1;
    showBusy();
  });
}

/** Asks the server while play goes on. The answer is dropped after a later request or a move. */
export function fromServer(ask, onAnswer, onFailure = report) {
  const request = ask();
  awaited = request;
  showBusy();
  setTimeout(() => awaited === request && say("One moment…"), PATIENCE_MILLISECONDS);
  const ifAwaited = (use) => (outcome) =>
    inTurn(() => {
      if (awaited !== request) return;
      awaited = null;
      return use(outcome);
    });
  request.then(ifAwaited(onAnswer), ifAwaited(onFailure));
}

export function stopWaiting() {
  awaited = null;
  showBusy();
}
