// The player's progress in the last few deals. Each has its own record, so that two tabs with
// different deals do not overwrite each other.

import { load, save, withDefaults } from "./saved.js";

const EARLIER_GAMES_KEPT = 20;

export const UNPLAYED = {
  id: "",
  deal: {}, // its record, so that play goes on with no server
  line: "",
  automatic: [], // the steps of the line that the page made, which Undo takes back with the last one
  seconds: 0,
  helped: false,
  started: false,
  finished: false,
  replaced: {}, // the progress that Restart, New deal or the like took off the table
  replacedAt: 0, // the length of the line that took its place
};

export const asProgress = (stored) => withDefaults(stored, UNPLAYED);

export const lastProgress = () => load("game", UNPLAYED);

const allProgress = () => [lastProgress(), ...load("earlier", { games: [] }).games.map(asProgress)];

export const progressIn = (id) => allProgress().find((progress) => id && progress.id === id);

function saveAll([last, ...earlier]) {
  save("game", last);
  save("earlier", { games: earlier.filter(({ line }) => line).slice(0, EARLIER_GAMES_KEPT) });
}

export function saveProgress(progress) {
  saveAll([progress, ...allProgress().filter(({ id }) => id !== progress.id)]);
}

/** Changes some fields and leaves the line alone, since another tab may have played on. */
export function amendProgress(id, changes) {
  const last = lastProgress();
  if (last.id === id) return save("game", { ...last, ...changes });
  saveAll(allProgress().map((saved) => (saved.id === id ? { ...saved, ...changes } : saved)));
}
