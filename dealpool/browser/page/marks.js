// What is lit up on the table, and where the keyboard is.

import { byId } from "./dom.js";
import { DEAL, waysToMove } from "./notation.js";
import { landingOf, spotOf, spotsOf } from "./piles.js";
import { shown } from "./table.js";

const MARKS = ["movable", "selected", "target", "hinted", "hinted-target"];

const table = byId("table");
const pileElement = (pile) => table.querySelector(`.pile[data-pile="${pile}"]`);

let marks = {};
let cursor = { pile: 0, row: Infinity };

table.addEventListener("drawn", ({ detail: { isNewPosition, hadFocus } }) => {
  moveCursor(cursor, hadFocus);
  mark(isNewPosition ? {} : marks);
});

/** A card and all that lies on it. */
export const stackAt = ({ pile, row }) =>
  [...(pileElement(pile)?.children ?? [])].filter(({ dataset }) => dataset.row >= row);

export function spotUnder(element) {
  const { pile, row } = element.closest(".pile .card")?.dataset ?? {};
  return pile ? { pile: Number(pile), row: Number(row) } : null;
}

/** Where a card would be put: the `target` that a move names, and the number of the `pile`. */
export function placeUnder(element) {
  const { target, pile } = element.closest("[data-target]")?.dataset ?? {};
  return target ? { target, pile: Number(pile) } : null;
}

/**
 * Shows a picked-up card with the `moves` that it can make, or a hinted move. Columns are
 * numbered if the hint's `words` name one.
 */
export function mark(wanted) {
  marks = wanted;
  const { selected, moves = [], hinted, words = "" } = marks;
  table.dataset.hinted = hinted ?? "";
  table.classList.toggle("numbered", /column \d/.test(words));
  for (const element of table.querySelectorAll(MARKS.map((name) => `.${name}`).join())) {
    element.classList.remove(...MARKS);
  }
  const add = (name, elements) => {
    for (const element of elements) element.classList.add(name);
  };
  const stackOf = (move) => stackAt(spotOf(shown.piles, move));
  const landing = (move) =>
    move === DEAL ? byId("stock") : pileElement(landingOf(shown.piles, move)).lastChild;
  for (const move of waysToMove(shown.position)) {
    for (const spot of spotsOf(shown.piles, move)) stackAt(spot)[0].classList.add("movable");
  }
  if (selected) add("selected", stackAt(selected));
  add("target", moves.map(landing));
  if (hinted) add("hinted-target", [landing(hinted)]);
  if (hinted && hinted !== DEAL) add("hinted", stackOf(hinted));
}

/**
 * The one card that Tab reaches, and from which the arrow keys go on. A place that has no free card
 * is passed over in this `direction`.
 */
export function moveCursor({ pile, row }, takeFocus, direction = 1) {
  const order = leftToRight(shown.piles);
  const start = Math.max(0, order.indexOf(pile));
  const buttons = order
    .map((_, step) => order.at((start + step * direction) % order.length))
    .map((other) => [...pileElement(other).querySelectorAll("button")])
    .find((buttons) => buttons.length);
  const button = buttons.find((button) => button.dataset.row >= row) ?? buttons.at(-1);
  cursor = { pile: Number(button.dataset.pile), row: Number(button.dataset.row) };
  table.querySelector(".pile [tabindex='0']")?.setAttribute("tabindex", -1);
  button.tabIndex = 0;
  if (takeFocus) button.focus({ preventScroll: !document.activeElement.matches(":focus-visible") });
}

export function stepCursor(across, down) {
  if (!shown) return;
  const order = leftToRight(shown.piles);
  const pile = order.at((order.indexOf(cursor.pile) + across) % order.length);
  const next = { pile, row: across ? Infinity : cursor.row + down };
  moveCursor(document.activeElement.closest(".pile") ? next : cursor, true, across || 1);
}

/** The numbers of the piles. Places come as they lie across the table, whatever their rows. */
function leftToRight(piles) {
  const offsetOf = (pile) => piles[pile].offset ?? Number.MAX_SAFE_INTEGER;
  return [...piles.keys()].sort((one, other) => offsetOf(one) - offsetOf(other));
}
