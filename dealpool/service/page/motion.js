// Animation. Columns that change are drawn afresh; their cards then glide from where they were.

const GLIDE = { duration: 200, easing: "cubic-bezier(.25,.8,.3,1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const placeOf = (element) => `${element.dataset.column}/${element.dataset.row}`;

/** Where every card is on screen, even in mid-flight or mid-drag. */
export function snapshot(table) {
  return [...table.querySelectorAll(".column .card, #homes .card")].map((element) => ({
    card: element.dataset.card,
    place: placeOf(element),
    box: element.getBoundingClientRect(),
  }));
}

export function glideFrom(before, table, stock) {
  if (stillness.matches) return;
  const unclaimed = [...before];
  const claim = (matches) => {
    const index = unclaimed.findLastIndex(matches);
    return index < 0 ? null : unclaimed.splice(index, 1)[0];
  };
  // Cards that stayed claim first, so that among equal cards only the one that moved glides.
  const cards = [...table.querySelectorAll(".column [data-card], #homes [data-card]")].map(
    (element) => {
      const [card, place] = [element.dataset.card, placeOf(element)];
      const old = claim((old) => old.card === card && old.place === place);
      return { element, card, place, old, box: element.getBoundingClientRect() };
    },
  );
  const stockBox = stock.hidden ? null : stock.getBoundingClientRect();
  for (const { element, card, place, old, box } of cards) {
    if (!old && claim((old) => !old.card && old.place === place)) {
      element.animate({ scale: ["0 1", "1 1"] }, GLIDE);
    } else {
      glide(element, (old ?? claim((old) => old.card === card))?.box ?? stockBox ?? box, box);
    }
  }
}

function glide(element, from, to) {
  const [x, y] = [from.left - to.left, from.top - to.top];
  if (Math.hypot(x, y) < 1) return;
  // A card that only shifts within its fan must not rise above the cards that cover it.
  const lift = Math.abs(x) < 1 ? {} : { zIndex: [2, 2] };
  element.animate({ translate: [`${x}px ${y}px`, "0 0"], ...lift }, GLIDE);
}

export function shake(elements) {
  if (stillness.matches) return;
  for (const element of elements)
    element.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
}
