// Carries over the saves of release 1, which kept one line for each deal, under the page's path.

import { Attempt, withoutLayout } from "./attempts.js";
import { written } from "./lines.js";
import { movesOf } from "./notation.js";
import {
  changeSettings,
  FOLDER,
  namesStartingWith,
  PREFIX,
  save,
  settings,
  storedKeys,
  withDefaults,
} from "./saved.js";

const PROGRESS = {
  deal: {},
  line: "",
  automatic: [],
  seconds: 0,
  helped: false,
  finished: false,
  replaced: {},
};

export function carryOverSaves() {
  for (const path of [FOLDER, `${FOLDER}index.html`]) {
    const prefix = `dealpool:${path}:`;
    const keys = storedKeys().filter((key) => key.startsWith(prefix));
    const old = Object.fromEntries(keys.map((key) => [key.slice(prefix.length), parsed(key)]));
    const { game, earlier, deals: _, ...others } = old;
    if (!game && !earlier) continue;
    if (prefix !== PREFIX) carryOthers(others);
    if (!carryGames([game, ...withDefaults(earlier, { games: [] }).games], path)) continue;
    for (const name of ["game", "earlier", "deals"]) localStorage.removeItem(prefix + name);
  }
}

function parsed(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Settings, results and the like, unless the site has its own. */
function carryOthers(others) {
  const present = namesStartingWith("");
  for (const [name, value] of Object.entries(others)) {
    if (present.includes(name)) continue;
    if (name === "settings") changeSettings(withDefaults(value, settings));
    else save(name, value);
  }
}

/** The last played comes first. Says whether all are stored. */
function carryGames(saves, path) {
  const games = saves
    .flatMap((saved) => [saved, saved?.replaced])
    .map((saved) => withDefaults(saved, PROGRESS));
  const keyOf = (index) => `${games[index].deal.id}.${path}${index}`;
  const [{ deal }, now] = [games[0], Date.now()];
  if (deal.cards && !namesStartingWith("seat").length)
    save("seat", { key: keyOf(0), deal: withoutLayout(deal) });
  return games.every((game, index) => carryGame(game, keyOf(index), now - index));
}

function carryGame({ deal, line, automatic, seconds, helped, finished }, key, time) {
  if (!deal.cards || !line) return true;
  const attempt = Object.assign(new Attempt(key, deal), { seconds, helped, won: finished });
  const moves = movesOf(line).map((move, step) => written(move, automatic.includes(step)));
  return attempt.goTo(moves.join(""), time);
}
