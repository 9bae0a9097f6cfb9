// Drawing one card, on a canvas of 100 by 140. The top strip alone must be enough to read it.

import { html, svg } from "./dom.js";
import { rankLabel, spokenCard } from "./words.js";

const [LEFT, CENTRE, RIGHT] = [28, 50, 72];
const [TOP, MIDDLE, BOTTOM] = [45, 82, 119];
const pairs = (...heights) =>
  heights.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...heights) => heights.map((y) => [CENTRE, y]);
const PIPS = {
  2: singles(TOP, BOTTOM),
  3: singles(TOP, MIDDLE, BOTTOM),
  4: pairs(TOP, BOTTOM),
  5: [...pairs(TOP, BOTTOM), ...singles(MIDDLE)],
  6: pairs(TOP, MIDDLE, BOTTOM),
  7: [...pairs(TOP, MIDDLE, BOTTOM), ...singles(63)],
  8: [...pairs(TOP, MIDDLE, BOTTOM), ...singles(63, 101)],
  9: [...pairs(TOP, 70, 94, BOTTOM), ...singles(MIDDLE)],
  T: [...pairs(TOP, 70, 94, BOTTOM), ...singles(57, 107)],
};

const canvas = (...shapes) =>
  svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, ...shapes);

function pip(suit, x, y, size, more = {}) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#suit-${suit}`, ...box, ...more });
}

function index(rank, suit, size, isSpread) {
  const type = { x: 7, y: size * 0.9, "font-size": size, "letter-spacing": -1 };
  const sign = pip(suit, 93 - size * 0.39, size * 0.54, size * 0.78);
  if (!isSpread) return [svg("text", type, rankLabel(rank)), sign];
  const narrow = rank === "T" ? { textLength: 33, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    svg("text", { ...type, ...narrow }, rankLabel(rank)),
    pip(suit, 21, size * 1.5, size * 0.78),
  ];
}

function picture(rank, suit, isSmall) {
  if ("JQK".includes(rank)) {
    const lower = isSmall ? { transform: "translate(0 4)" } : {};
    const onRobe = pip(suit, CENTRE, 116, 18, { class: "on-robe" });
    return [svg("g", lower, svg("use", { href: `#court-${rank}` }), onRobe)];
  }
  if (isSmall || rank === "A") return [pip(suit, CENTRE, 86, 56)];
  const turned = (x, y) => (y > MIDDLE ? { transform: `rotate(180 ${x} ${y})` } : {});
  return PIPS[rank].map(([x, y]) => pip(suit, x, y, 21, turned(x, y)));
}

/**
 * A small card has a larger index and one pip. The index shrinks to the `strip` that shows, and
 * moves to the left edge of a card that `isSpread` sideways.
 */
export function faceUp(card, { isSmall = false, isSpread = false, strip = 1, tag = "span" } = {}) {
  const [rank, suit] = card;
  const size = Math.min(isSmall ? 37 : 25, strip * 100 - 1);
  const attributes = {
    class: "card",
    "data-card": card,
    "data-suit": suit,
    "aria-label": spokenCard(card),
  };
  const middle = isSpread ? [] : picture(rank, suit, isSmall);
  return html(tag, attributes, canvas(...index(rank, suit, size, isSpread), ...middle));
}

export const faceDown = () => html("span", { class: "card down" });

/** An empty foundation shows its suit, and the `rank` that it starts with unless that is the ace. */
export function emptyPile(suit, tag = "span", rank = "A") {
  if (!suit) return html(tag, { class: "slot", "aria-label": "Empty" });
  const sign = pip(suit, CENTRE, 70, 44);
  if (rank === "A") return html(tag, { class: "slot", "aria-label": "Empty" }, canvas(sign));
  const label = `Empty, starts with the ${spokenCard(rank + suit)}`;
  const first = svg("text", { x: 7, y: 34 }, rankLabel(rank));
  return html(tag, { class: "slot", "aria-label": label }, canvas(first, sign));
}
