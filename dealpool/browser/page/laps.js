// How far the player has come through each level and campaign.
//
// A level's deals come round in a fixed circle, so the last id is enough to meet none twice in a
// lap. A campaign's come in order, and the next only once the `current` one is won or skipped.

import { load, save } from "./saved.js";

/** A campaign is offered among the levels, under its label after this. */
export const CAMPAIGN = "campaign: ";

const START = { after: "", current: "", passed: 0 };

const nameOf = ({ game, difficulty, fair }) => `lap:${game}:${difficulty}${fair ? ":fair" : ""}`;

export const lapOf = (choice) => load(nameOf(choice), START);

export const changeLap = (choice, changes) =>
  save(nameOf(choice), { ...lapOf(choice), ...changes });

/** Does nothing unless the deal is the one that its campaign is waiting on. */
export function moveOn({ id, game, campaign }) {
  const choice = { game, difficulty: CAMPAIGN + campaign?.label };
  if (campaign && lapOf(choice).current === id)
    changeLap(choice, { after: id, current: "", passed: campaign.place });
}
