// Animation. Piles that change are drawn afresh; their cards then glide from where they were.

import { faceUp } from "./cards.js";
import { RANK_ORDER } from "./words.js";

const THROW = { duration: 1900, apart: 45 };
const GLIDE = { duration: 220, easing: "cubic-bezier(.25,.8,.3,1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const pause = (milliseconds) =>
  new Promise((resolve) => setTimeout(resolve, stillness.matches ? 0 : milliseconds));

/** Where every card is on screen, even in mid-flight or mid-drag. */
export function snapshot(table) {
  return [...table.querySelectorAll(".pile .card, #runs .card")].map((element) => ({
    element,
    card: element.dataset.card,
    place: `${element.dataset.pile}/${element.dataset.row}`,
    area: element.closest("#columns, #hand, #spread, #homes").id,
    box: element.getBoundingClientRect(),
  }));
}

/** Cards that are `removed` fly to their heap. */
export function glideFrom(before, table, stock, removed) {
  if (stillness.matches) return;
  const unclaimed = [...before];
  const claim = (matches) => {
    const index = unclaimed.findLastIndex(matches);
    return index < 0 ? null : unclaimed.splice(index, 1)[0];
  };
  // Cards that stayed claim first, so that among equal cards only the one that moved glides.
  const cards = snapshot(table).filter(({ card }) => card);
  const stayed = cards.map((now) =>
    claim((old) => old.card === now.card && old.place === now.place),
  );
  const stockBox = stock.hidden ? null : stock.getBoundingClientRect();
  const heap = table.querySelector(".home")?.getBoundingClientRect();
  let finishedRun = null;
  for (const [index, { element, card, place, area, box }] of cards.entries()) {
    if (!stayed[index] && claim((old) => !old.card && old.place === place)) {
      element.animate({ scale: ["0 1", "1 1"] }, GLIDE);
      continue;
    }
    const old = stayed[index] ?? claim((old) => old.card === card);
    const wasBuried =
      area === "homes" || element.closest(".reserve") || element.ariaHidden === "true";
    glide(element, old?.box ?? (wasBuried ? box : (stockBox ?? box)), box);
    if (!stayed[index] && element.closest("#runs")) finishedRun = box;
  }
  for (const old of unclaimed) {
    const isRemoved = heap && removed.includes(old.card);
    const to = isRemoved ? heap : old.area === "columns" && (finishedRun ?? stockBox);
    if (old.card && to) flyAway(old, to, table);
  }
}

function glide(element, from, to) {
  const [x, y] = [from.left - to.left, from.top - to.top];
  if (Math.hypot(x, y) < 1) return;
  // A card that only shifts within its fan must not rise above the cards that cover it.
  const shifts = element.closest(".column")
    ? Math.abs(x) < 1
    : element.nextSibling && Math.abs(y) < 1;
  element.animate(
    { translate: [`${x}px ${y}px`, "0 0"], ...(shifts ? {} : { zIndex: [2, 2] }) },
    GLIDE,
  );
}

/** A card that is no longer drawn is seen off by its likeness. */
function flyAway({ element, box }, to, table) {
  const likeness = document.createElement("span");
  Object.assign(likeness, { className: "card leaving", ariaHidden: true });
  likeness.dataset.suit = element.dataset.suit;
  likeness.append(element.firstChild.cloneNode(true));
  table.append(likeness);
  const at = ({ left, top }) => `${left}px ${top}px`;
  const flight = { translate: [at(box), at(to)], scale: [1, to.width / box.width] };
  likeness.animate(flight, { ...GLIDE, duration: 2 * GLIDE.duration }).onfinish = () =>
    likeness.remove();
}

export function shake(elements) {
  if (stillness.matches) return;
  for (const element of elements)
    element.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
}

/** For a win: a deck leaps from the foot of the table, card after card, and falls away. */
export function throwCards(fountain) {
  if (stillness.matches) return;
  const deck = [...RANK_ORDER].flatMap((rank) => [..."CDHS"].map((suit) => faceUp(rank + suit)));
  const { clientWidth: width, clientHeight: height } = fountain;
  fountain.replaceChildren(...deck);
  for (const [index, card] of deck.entries()) {
    const timing = { duration: THROW.duration, delay: index * THROW.apart };
    const [side, top] = [2 * Math.random() - 1, -height * (0.6 + 0.4 * Math.random())];
    const rise = [
      { translate: "0 0", easing: "ease-out" },
      { translate: `0 ${top}px`, easing: "ease-in" },
      { translate: "0 0" },
    ];
    card.animate(rise, timing);
    card.animate(
      { transform: ["none", `translateX(${side * width}px) rotate(${side * 2}turn)`] },
      timing,
    );
  }
}
