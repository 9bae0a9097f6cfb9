// An exported site's source of deals: its bundle, and the solver on the device.
//
// It takes the place of page/api.js, so it has the same exports, and answers as the service does.

import { Bundle, Game } from "../kit/dealpool.js";
import { GAMES } from "../kit/referee/data.js";
import { loadSolver } from "../kit/solver.js";
import { rulesFor } from "../page/games.js";
import { CAMPAIGN } from "../page/laps.js";
import { Refusal } from "../page/refusal.js";
import { load, save } from "../page/saved.js";
import { keptDeal } from "../page/seat.js";
import { localDate } from "../page/words.js";
import { takeUpdate } from "./install.js";

export { Refusal };

/** With nothing to fall back on, a search may take this multiple of the usual effort. */
const BUDGET = 4;
const MILLISECONDS_PER_DAY = 86_400_000;

const refusal = (error, message) => new Refusal({ error, message });

let loading = null;
/** The level of each deal in a calendar or a campaign, by its id. A bundle does not say. */
let levelsApart = {};

function loadBundle() {
  loading ??= readBundle().catch((error) => {
    loading = null; // The next request tries again.
    throw error;
  });
  return loading;
}

async function read(name) {
  const response = await fetch(name, { cache: "no-cache" }).catch(() => null);
  const text = response?.ok && (await response.text().catch(() => null));
  if (!text) throw refusal("unreachable", "The deals could not be loaded.");
  return text;
}

async function readBundle() {
  const [deals, levels] = await Promise.all(["deals.json", "levels.json"].map(read));
  try {
    const bundle = new Bundle(deals);
    levelsApart = JSON.parse(levels);
    return bundle;
  } catch (error) {
    throw refusal("unavailable", error.message);
  }
}

/** The levels and campaigns that a player can choose. */
const choicesOf = (bundle, game) => [
  ...bundle.levels(game),
  ...bundle.campaigns(game).map((label) => CAMPAIGN + label),
];

function dealsOf(bundle, game, choice) {
  if (choice?.startsWith(CAMPAIGN)) return bundle.campaign(game, choice.slice(CAMPAIGN.length));
  if (choice) return bundle.deals(game, choice);
  const inLevels = bundle.deals(game);
  const inCampaigns = () => bundle.campaigns(game).flatMap((label) => bundle.campaign(game, label));
  return inLevels.length ? inLevels : inCampaigns();
}

/** A bundled deal as the service's record. */
function recordOf(bundle, deal) {
  const has = (level) => bundle.deals(deal.game, level).some(({ id }) => id === deal.id);
  const difficulty = levelsApart[deal.id] ?? bundle.levels(deal.game).find(has) ?? null;
  return { ...deal, win_rate: deal.winRate, difficulty, moves: null, tags: [], retired: false };
}

/** Ids are hashes, so their order is a fixed shuffle. */
const byId = (one, other) => (one.id < other.id ? -1 : 1);

export async function about() {
  const bundle = await loadBundle();
  const levels = new Set(bundle.games.flatMap((game) => choicesOf(bundle, game)));
  const usual = ["easy", "medium", "hard", "expert"].filter((level) => levels.has(level));
  const others = [...levels].sort(new Intl.Collator("en", { numeric: true }).compare);
  const inOrder = [...new Set([...usual, ...others])];
  const games = GAMES.map(({ name }) => name); // in the service's order
  return { games, levels: inOrder, hides_solutions: false, spoilers: [] };
}

export async function stats() {
  const bundle = await loadBundle();
  const games = bundle.games.map((game) => {
    const deals = dealsOf(bundle, game);
    const sizes = choicesOf(bundle, game).map((name) => [name, dealsOf(bundle, game, name).length]);
    const fair = deals.filter(({ fair }) => fair).length;
    // A game with only a calendar still has today's deal to offer.
    return { game, deals: deals.length || 1, fair, levels: Object.fromEntries(sizes) };
  });
  return { games };
}

export const rules = async (game) => (await loadBundle()).rules(game);

/** A game outlives an export that lacks its deal. */
async function find(id) {
  const bundle = await loadBundle();
  const found = bundle.find(id);
  return found ? recordOf(bundle, found) : keptDeal(id);
}

/** A link may be to a deal that is newer than the copy of the site in this browser. */
export async function deal(id) {
  if (!(await find(id))) {
    await takeUpdate().catch(() => {
      throw refusal("unreachable", "That deal is not on this device, and cannot be fetched now.");
    });
    loading = null;
  }
  const found = await find(id);
  if (!found) throw refusal("not_found", `This site has no deal ${id}.`);
  return found;
}

/** The next deal after an id: in a campaign by its order, and in a level by a fixed circle. */
export async function random({ game, difficulty, fair, after, passed, win_rate = "0-" }) {
  const bundle = await loadBundle();
  const all = dealsOf(bundle, game, difficulty);
  if (!all.length) return daily({ game });
  if (difficulty?.startsWith(CAMPAIGN)) {
    // If a new export has dropped the last deal that was passed, the next has taken its place.
    const next = all.findIndex(({ id }) => id === after) + 1 || Math.max(passed - 1, 0);
    const [index, label] = [next < all.length ? next : 0, difficulty.slice(CAMPAIGN.length)];
    const campaign = { label, place: index + 1, size: all.length };
    return { ...recordOf(bundle, all[index]), campaign };
  }
  const isEasyEnough = ({ winRate }) => (winRate ?? 0) >= Number.parseInt(win_rate, 10);
  const deals = all.filter((each) => (each.fair || !fair) && isEasyEnough(each)).sort(byId);
  if (!deals.length) throw refusal("not_found", "This site has no fair deal at this level.");
  const drawn = deals[Math.floor(Math.random() * deals.length)];
  return recordOf(bundle, after ? (deals.find(({ id }) => id > after) ?? deals[0]) : drawn);
}

/** From the level's calendar if that has the date, and else from the game's, as the service does. */
export async function daily({ game, difficulty }) {
  const [bundle, date] = [await loadBundle(), localDate()];
  const scheduled = bundle.daily(game, date, difficulty) ?? bundle.daily(game, date);
  return scheduled ? recordOf(bundle, scheduled) : unscheduled(bundle, game, date);
}

/** The date picks a deal. That is remembered, since a new export would pick another. */
function unscheduled(bundle, game, date) {
  const picked = load(`daily:${game}`, { date: "", deal: {} });
  if (picked.date === date) return picked.deal;
  const deals = dealsOf(bundle, game).sort(byId);
  if (!deals.length) throw refusal("not_found", "This site has no deal of this game for today.");
  const deal = recordOf(bundle, deals[(Date.parse(date) / MILLISECONDS_PER_DAY) % deals.length]);
  save(`daily:${game}`, { date, deal });
  return deal;
}

async function withSolver(id, ask) {
  const found = await deal(id);
  let solver;
  try {
    solver = await loadSolver(rulesFor(found.game));
    return await ask(solver, found);
  } catch {
    throw refusal("unavailable", "The solver could not run in this browser; try again.");
  } finally {
    solver?.close();
  }
}

export const hint = (id, line, noPeek) =>
  withSolver(id, (solver, { game, cards }) => {
    const played = new Game(rulesFor(game), cards);
    for (const move of line) played.play(move);
    return solver.hint(played, { noPeek, budget: BUDGET });
  });

export async function solution(id) {
  const found = await withSolver(id, (solver, { cards }) =>
    solver.solve(cards, { budget: BUDGET }),
  );
  if (!found.solution) throw refusal("unavailable", "This device found no solution in time.");
  return found.solution.split(" ");
}
