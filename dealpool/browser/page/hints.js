// Where hints come from: the solver on this device, or the server if that has no move to give.

import { loadSolver } from "../kit/solver.js";
import * as api from "./api.js";
import { byId } from "./dom.js";

/** How long a hint waits for the device's solver to arrive before it asks the server. */
const LOADING_MILLISECONDS = 1000;

let isAllowed = false;
let current = { name: "", solver: Promise.resolve(null) };

/** A server that hides solutions gives no hints, and so neither does its page. */
export function allowHints(allowed) {
  isAllowed = allowed;
}

/** Starts to load a game's solver, so that it is here when it is wanted, and the server is not. */
export function prepareHints(rules) {
  const { name } = rules;
  if (!isAllowed || current.name === name) return;
  current.solver.then((solver) => solver?.close());
  const mine = { name, solver: loadSolver(rules).catch(() => null) };
  current = mine;
  byId("hint").dataset.solver = "loading";
  mine.solver.then((solver) => {
    if (current !== mine) return;
    byId("hint").dataset.solver = solver ? "device" : "server";
    if (!solver) mine.name = ""; // The next hint tries again.
  });
}

async function hintOnDevice(game, options) {
  prepareHints(game.rules);
  const tooLate = new Promise((resolve) => setTimeout(resolve, LOADING_MILLISECONDS));
  const solver = await Promise.race([current.solver, tooLate]);
  return solver?.hint(game.played, options).catch(() => null);
}

/** A blind hint is `unknown` by nature, so it is undecided only if it has no chance either. */
export const isDecided = (hint) => hint.verdict !== "unknown" || typeof hint.chance === "number";

export async function hintFor(game, options) {
  const { deal, line } = game;
  const own = await hintOnDevice(game, options);
  options.signal?.throwIfAborted();
  if (own && (isDecided(own) || own.suggestion)) return own;
  return api.hint(deal.id, line, options.noPeek).catch((error) => own ?? Promise.reject(error));
}
