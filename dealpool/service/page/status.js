// The message beside the table, and the queue that keeps the player's actions in order.

import { IllegalMoveError } from "../kit/dealpool.js";
import { Refusal } from "./api.js";
import { byId } from "./dom.js";
import { capitalised, withSigns } from "./words.js";

let queue = Promise.resolve();
let waiting = 0;

/** `tone` is "good", "bad" or "". An `offer` is a button: { label, action }. */
export function say(message, tone = "", offer = null) {
  Object.assign(byId("message"), { textContent: message }).dataset.tone = tone;
  Object.assign(byId("offer"), {
    hidden: !offer,
    textContent: offer?.label,
    onclick: offer?.action,
  });
}

export function report(error) {
  if (error instanceof IllegalMoveError) say(`${capitalised(withSigns(error.rule))}.`, "bad");
  else if (error instanceof Refusal) say(error.message, "bad");
  else reportError(error);
}

/** Some actions wait for a deal or an animation, and a quick player's next one waits for them. */
export function inTurn(action) {
  waiting += 1;
  byId("table").ariaBusy = true;
  queue = queue
    .then(action)
    .catch(report)
    .finally(() => {
      waiting -= 1;
      byId("table").ariaBusy = waiting > 0;
    });
  return queue;
}
