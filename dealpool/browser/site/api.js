// An exported site's source of deals: its bundle, and the solver on the device.
//
// It takes the place of page/api.js, so it has the same exports, and answers as the service does.

import { Bundle, Game } from "../kit/dealpool.js";
import { loadSolver } from "../kit/solver.js";
import { rulesFor } from "../page/games.js";
import { Refusal } from "../page/refusal.js";
import { load, save } from "../page/saved.js";

export { Refusal };

/** A campaign is offered among the levels, under its label after this. */
const CAMPAIGN = "campaign: ";
/** With no server to fall back on, a search may take this multiple of the usual effort. */
const BUDGET = 4;
/** The last deals played are kept, so that a game outlives an export that lacks its deal. */
const DEALS_KEPT = 40;
const MILLISECONDS_PER_DAY = 86_400_000;

const refusal = (error, message) => new Refusal({ error, message });

let loading = null;

function loadBundle() {
  loading ??= readBundle().catch((error) => {
    loading = null; // The next request tries again.
    throw error;
  });
  return loading;
}

async function readBundle() {
  const response = await fetch("deals.json", { cache: "no-cache" }).catch(() => null);
  const text = response?.ok && (await response.text().catch(() => null));
  if (!text) throw refusal("unreachable", "The deals could not be loaded; try again.");
  try {
    return new Bundle(text);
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

const keptDeals = () => [load("deals", { kept: [] }).kept].flat().filter((deal) => deal?.id);

/** A bundled deal as the service's record, which is also kept for later. */
function handOut(bundle, deal) {
  const has = (choice) => dealsOf(bundle, deal.game, choice).some(({ id }) => id === deal.id);
  const difficulty = choicesOf(bundle, deal.game).find(has) ?? deal.difficulty ?? "daily deal";
  const record = { ...deal, difficulty, moves: null, tags: [], retired: false };
  const others = keptDeals().filter(({ id }) => id !== deal.id);
  save("deals", { kept: [record, ...others].slice(0, DEALS_KEPT) });
  return record;
}

/** Ids are hashes, so their order is a fixed shuffle. */
const byId = (one, other) => (one.id < other.id ? -1 : 1);

export async function about() {
  const bundle = await loadBundle();
  const levels = new Set(bundle.games.flatMap((game) => choicesOf(bundle, game)));
  const usual = ["easy", "medium", "hard", "expert"].filter((level) => levels.has(level));
  const others = [...levels].sort(new Intl.Collator("en", { numeric: true }).compare);
  const inOrder = [...new Set([...usual, ...others])];
  return { games: bundle.games, levels: inOrder, hides_solutions: false, spoilers: [] };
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

export async function deal(id) {
  const bundle = await loadBundle();
  const found = bundle.find(id) ?? keptDeals().find((kept) => kept.id === id);
  if (!found) throw refusal("not_found", `This site has no deal ${id}.`);
  return handOut(bundle, found);
}

/** The next deal after an id: in a campaign by its order, and in a level by a fixed circle. */
export async function random({ game, difficulty, fair, after }) {
  const bundle = await loadBundle();
  const all = dealsOf(bundle, game, difficulty);
  if (!all.length) return daily({ game });
  if (difficulty?.startsWith(CAMPAIGN)) {
    return handOut(bundle, all[(all.findIndex(({ id }) => id === after) + 1) % all.length]);
  }
  const deals = all.filter((each) => each.fair || !fair).sort(byId);
  if (!deals.length) throw refusal("not_found", "This site has no fair deal at this level.");
  const drawn = deals[Math.floor(Math.random() * deals.length)];
  return handOut(bundle, after ? (deals.find(({ id }) => id > after) ?? deals[0]) : drawn);
}

/** From the level's calendar, else the game's. Failing both, the date picks one of the level's. */
export async function daily({ game, difficulty }) {
  const [bundle, now] = [await loadBundle(), new Date()];
  const midnight = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  const date = new Date(midnight).toISOString().slice(0, 10);
  const deals = dealsOf(bundle, game, difficulty?.startsWith(CAMPAIGN) ? "" : difficulty);
  const found =
    bundle.daily(game, date, difficulty) ??
    bundle.daily(game, date) ??
    deals.sort(byId)[(midnight / MILLISECONDS_PER_DAY) % deals.length];
  if (!found) throw refusal("not_found", "This site has no deal of this game for today.");
  return handOut(bundle, found);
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
