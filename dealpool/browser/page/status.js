// The message beside the table, and the order in which actions and the server's answers happen.

import { IllegalMoveError } from "../kit/dealpool.js";
import { Refusal } from "./api.js";
import { byId } from "./dom.js";
import { capitalised, withSigns } from "./words.js";

const PATIENCE_MILLISECONDS = 600;

let queue = Promise.resolve();
let queued = 0;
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

export function report(error, offer) {
  if (error instanceof IllegalMoveError) say(`${capitalised(withSigns(error.rule))}.`, "bad");
  else if (error instanceof Refusal) say(error.message, "bad", offer);
  else reportError(error);
}

/** Some actions wait for an animation, and a quick player's next one waits for them. */
export function inTurn(action) {
  queued += 1;
  showBusy();
  queue = queue
    .then(action)
    .catch(report)
    .finally(() => {
      queued -= 1;
      showBusy();
    });
  return queue;
}

/** Asks the server while play goes on. The answer is dropped after a later request or a move. */
export function fromServer(ask, onAnswer, onFailure = report) {
  const request = ask();
  awaited = request;
  showBusy();
  setTimeout(() => awaited === request && say("Waiting for the server…"), PATIENCE_MILLISECONDS);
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
