// Each game's rules, by its name. The kit knows the built-in games. A user's own comes from the
// source of deals, and is kept, so that a game in progress goes on with no server.

import { rulesOf } from "../kit/dealpool.js";
import * as api from "./api.js";
import { load, save } from "./saved.js";

const known = new Map();

/** The rules, or null if this browser has not met the game, or cannot play it. */
export function rulesFor(name) {
  for (const game of known.has(name) ? [] : [name, load(`rules:${name}`, { record: {} }).record]) {
    try {
      if (!known.has(name)) known.set(name, rulesOf(game));
    } catch {
      // It is not built in, or nothing usable was kept.
    }
  }
  return known.get(name) ?? null;
}

/** Makes sure that `rulesFor` knows a game, if the source of deals does. */
export async function learnRules(name) {
  if (!name?.includes(".")) return; // Only a user's game is named owner.game.
  try {
    const record = await api.rules(name);
    known.set(name, rulesOf(record));
    save(`rules:${name}`, { record });
  } catch {
    // What was kept, if anything, still holds.
  }
}

export const gameTitle = (name) => rulesFor(name)?.title ?? name;
