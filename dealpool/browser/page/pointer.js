// Taps and drags, by mouse, finger or pen.

import { byId } from "./dom.js";
import { distance, isEcho } from "./echoes.js";
import { moveCursor, placeUnder, spotUnder, stackAt } from "./marks.js";

const DRAG_PIXELS = 16; // A press that slips less than this is still a tap.
const FINGER_PIXELS = 8;

const table = byId("table");

/** `player` has tap(spot, place), doubleTap(spot, place), lift(spot) and drop(spot, place). */
export function listenToPointer(player) {
  let press = null;
  let lastTap = null;

  table.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    if (event.target.closest("#stock, #victory")) {
      lastTap = null; // Taps on either side of a deal are no double click.
      return;
    }
    const meant = event.pointerType === "touch" ? touched(event) : event.target;
    const canDrag = meant.matches(".pile button.card");
    press = { start: event, spot: spotUnder(meant), place: placeUnder(meant), canDrag };
    if (canDrag) moveCursor(press.spot, false);
  });

  addEventListener("pointermove", (event) => {
    if (!press?.canDrag || !event.isPrimary) return;
    if (!press.isDrag && distance(event, press.start) >= DRAG_PIXELS) {
      press.isDrag = true;
      player.lift(press.spot);
    }
    for (const card of stackAt(press.spot)) {
      card.classList.add("dragged");
      card.style.translate = `${event.clientX - press.start.clientX}px ${event.clientY - press.start.clientY}px`;
    }
  });

  addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const { start, spot, place, isDrag } = press;
    press = null;
    if (isDrag) return player.drop(spot, placeOfDrop(stackAt(spot)[0]));
    putBack();
    if (isEcho(start, lastTap)) return player.doubleTap(spot, place);
    lastTap = start;
    player.tap(spot, place);
  });

  addEventListener("pointercancel", () => {
    if (press?.isDrag) player.drop(press.spot, null);
    else putBack();
    press = null;
  });

  // Enter, Space and screen readers click with no pointer.
  table.addEventListener("click", ({ detail, pointerType, target }) => {
    if (!detail && !pointerType && target.closest(".pile"))
      player.tap(spotUnder(target), placeUnder(target));
  });
}

function putBack() {
  for (const card of table.querySelectorAll(".dragged")) {
    card.classList.remove("dragged");
    card.style.translate = "";
  }
}

/** A finger is wider than the strips of a tight fan, so a card that can move is given the doubt. */
function touched({ clientX, clientY, target }) {
  const near = [0, -FINGER_PIXELS, FINGER_PIXELS].map((dy) =>
    document.elementFromPoint(clientX, clientY + dy),
  );
  return (
    near.find(
      (element) => element?.matches(".movable") && element.parentNode === target.parentNode,
    ) ?? target
  );
}

/** The place that the card overlaps most, where any overlap with a legal place comes first. */
function placeOfDrop(card) {
  if (!card) return null;
  const box = card.getBoundingClientRect();
  const overlapped = [...table.querySelectorAll(".pile")]
    .map((place) => ({ place, area: overlap(box, place.getBoundingClientRect()) }))
    .filter(({ area }) => area > 0)
    .sort((one, other) => other.area - one.area)
    .map(({ place }) => place);
  const [most] = overlapped;
  if (!most || most.contains(card)) return null;
  const legal = overlapped.find((place) => place.matches(".target, :has(.target)")) ?? most;
  return placeUnder(legal.dataset.target === most.dataset.target ? most : legal); // Any cell will do.
}

function overlap(one, other) {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(width, 0) * Math.max(height, 0);
}
