// The player's win statistics, for each game.

import { load, save } from "./saved.js";

const NONE = { played: 0, won: 0, streak: 0, bestSeconds: 0, unfinished: false };

export const resultsOf = (game) => load(`results:${game}`, NONE);

export function countStart(game) {
  const results = resultsOf(game);
  const streak = results.unfinished ? 0 : results.streak;
  save(`results:${game}`, { ...results, played: results.played + 1, streak, unfinished: true });
}

/** A win with help counts as a win, but sets no best time. */
export function countWin(game, seconds, helped) {
  const results = resultsOf(game);
  const bestSeconds = helped
    ? results.bestSeconds
    : Math.min(results.bestSeconds || Infinity, seconds || 1);
  const [won, streak] = [results.won + 1, results.streak + 1];
  save(`results:${game}`, { ...results, won, streak, bestSeconds, unfinished: false });
}
