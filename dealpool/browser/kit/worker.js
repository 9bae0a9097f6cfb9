// The Web Worker in which a browser runs the solver. `solver.js` is the other end.

import { Answers } from "./answers.js";

/** @type {Answers} */
let answers;
/** @type {Map<number, AbortController>} */
const running = new Map();

addEventListener("message", async ({ data: { id, kind, question } }) => {
  if (kind === "cancel") return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  try {
    if (kind === "load") answers = await Answers.load(question);
    postMessage({
      id,
      answer: kind === "load" || (await answers.ask(kind, question, controller.signal)),
    });
  } catch (error) {
    postMessage({ id, error });
  } finally {
    running.delete(id);
  }
});
