// Which attempt this tab has on its table, and the address that names its deal.
//
// A tab keeps its own seat through reloads. A new tab takes the one that was last played in.

import { attempts } from "./attempts.js";
import { load, PREFIX, save, withDefaults } from "./saved.js";

/** `left` is the key of the attempt that the player has just come from, if it is unfinished. */
const EMPTY = { key: "", deal: {}, left: "" };

/** The id in a link that the player has not yet taken or declined. It stays in the address. */
export let link = new URLSearchParams(location.search).get("deal");

let current = EMPTY;

export function savedSeat() {
  try {
    const own = JSON.parse(sessionStorage.getItem(`${PREFIX}seat`));
    if (own) return withDefaults(own, EMPTY);
  } catch {
    // Storage is blocked.
  }
  return load("seat", EMPTY);
}

export function takeSeat({ key, deal }, left) {
  current = { key, deal, left };
  save("seat", current);
  try {
    const text = JSON.stringify(current);
    if (sessionStorage.getItem(`${PREFIX}seat`) !== text)
      sessionStorage.setItem(`${PREFIX}seat`, text);
  } catch {
    // The tab then shares the last seat.
  }
  if (link === deal.id) link = null;
  showAddress();
}

export function dropLink() {
  link = null;
  showAddress();
}

/** The record of a deal that is on the table, or was ever played here. */
export const keptDeal = (id) => (current.deal.id === id ? current.deal : attempts({ id })[0]?.deal);

function showAddress() {
  const id = link ?? current.deal.id;
  const search = id ? `?${new URLSearchParams({ deal: id })}` : "";
  if (search !== location.search)
    history.replaceState(null, "", location.pathname + search + location.hash);
}

// Back may lead to an address from before the last deal, or to a page that was frozen with it.
addEventListener("popstate", showAddress);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && savedSeat().key !== current.key) location.reload();
});
