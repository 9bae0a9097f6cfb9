// Drawing a position. The table then sends the event "drawn".

import { emptyPile, faceDown, faceUp } from "./cards.js";
import { byId, html, svg } from "./dom.js";
import {
  fan,
  isSmall,
  isTooNarrow,
  measure,
  measureClearing,
  rowStep,
  spreadStep,
  widthOf,
} from "./layout.js";
import { glideFrom, snapshot } from "./motion.js";
import { pilesOf } from "./piles.js";
import { counted } from "./words.js";

const FOOT_PIXELS = 9;
const BAND_GAP_PIXELS = 12; // as in table.css
const MOST_WASTE_SHOWN = 3;
const WASTE_STEP = 0.42; // card widths between the cards of one draw

const [table, columns, stock] = ["table", "columns", "stock"].map(byId);
const [hand, spread, homes] = ["hand", "spread", "homes"].map(byId);
const AREAS = {
  column: columns,
  place: columns,
  top: hand,
  waste: hand,
  reserve: hand,
  spread,
  cell: hand,
  home: homes,
};
const MOST_HOMES_IN_A_RAIL = 4;

const looks = new WeakMap();

/** What is on the table: { deal, rules, position, piles }. */
export let shown = null;

export function draw(deal, rules, position) {
  const isSameDeal = shown?.deal.id === deal.id;
  const before = isSameDeal ? snapshot(table) : null;
  shown = { deal, rules, position, piles: pilesOf(rules, position, isSameDeal ? shown.piles : []) };
  if (!isSameDeal) for (const area of Object.values(AREAS)) area.replaceChildren();
  redraw(true);
  if (before) glideFrom(before, table, stock, position.removed);
}

function redraw(isNewPosition) {
  if (!shown || !table.clientWidth) return;
  const { rules, position, piles } = shown;
  const hadFocus = Boolean(document.activeElement.closest(".pile"));
  const size = sizeOf(rules, piles);
  const apart = spreadStep(rules.reserve.size, size);
  table.dataset.layout = size.layout;
  const { card, gap, pile, span, pileGap, pilesSpan } = size;
  const lengths = { card, gap, pile, span, apart, "pile-gap": pileGap, "piles-span": pilesSpan };
  for (const [name, pixels] of Object.entries(lengths)) {
    table.style.setProperty(`--${name}`, `${pixels}px`);
  }
  drawStock(rules, position);
  if (rules.foundations.take !== "cards") drawRuns(rules, position, size);
  const look = { isSmall: isSmall(size.pile) };
  const hasRows = rules.rows.length > 0;
  columns.classList.toggle("rows", hasRows);
  drawPiles(["top", "waste", "reserve", "cell", "home"], [size], (pile) => heap(pile, rules, look));
  drawPiles(["spread"], [size], (pile) =>
    heap(pile, rules, { ...look, isSpread: apart < size.pile }),
  );
  const below = table.clientHeight - columns.offsetTop - FOOT_PIXELS; // the piles, now drawn
  const room = size.room ?? (below - (size.bands - 1) * BAND_GAP_PIXELS) / size.bands;
  drawPiles(["column"], [size, room], (pile) => column(pile, size.card, room));
  const step = hasRows ? rowStep(rules.rows, size.card, room) : 0;
  table.style.setProperty("--depth", `${depthOf(rules, size)}px`);
  columns.style.setProperty("--step", `${step}px`);
  columns.style.setProperty("--steps", rules.rows.length - 1);
  drawPiles(["place"], [size, step], (pile) => place(pile, size.card, step));
  table.dispatchEvent(new CustomEvent("drawn", { detail: { isNewPosition, hadFocus } }));
}

function sizeOf(rules, piles) {
  const { clear, columns, rows } = rules;
  const across = rows.length ? widthOf(rows) : columns.heights.length;
  const lines = rows.length || Math.max(...columns.heights);
  const felt = [table.offsetWidth, table.clientHeight];
  const wanted = { across, lines, slots: slotsOf(rules, piles) };
  const clearing = clear.by && measureClearing(...felt, wanted);
  const mustBreak = clearing && !rows.length && isTooNarrow(clearing);
  return clearing && !mustBreak ? clearing : measure(...felt, wanted);
}

/** The height of the tallest column as it is dealt, so that nothing shifts as it is cleared. */
function depthOf({ columns: { heights, face_down: down }, rows }, { card, room }) {
  if (!room || rows.length) return 0;
  const dealt = (height, at) => ({ down: down[at], up: Array(height - down[at]).fill("??") });
  return Math.max(...heights.map((height, at) => fan(dealt(height, at), card, room).height));
}

/** How many cards wide a row of the piles besides the columns is; 0 if they need no row. */
function slotsOf({ stock, suits, foundations }, piles) {
  const count = (area) => piles.filter(({ kind }) => AREAS[kind] === area).length;
  if (!count(hand) && !count(spread) && count(homes) <= MOST_HOMES_IN_A_RAIL) return 0;
  const runs = foundations.take === "cards" ? 0 : suits.length;
  const fanned = stock.to === "waste" && stock.draw > 1;
  return Number(Boolean(stock.to)) + Number(fanned) + count(hand) + count(homes) + runs;
}

new ResizeObserver(() => redraw(false)).observe(table, { box: "border-box" });

function drawStock(rules, { stock: count, waste, passes }) {
  const canTurn =
    rules.stock.to === "waste" && rules.clear.by !== "chain" && waste.length > 0 && passes !== 0;
  const hasRedeals = passes !== null && rules.stock.passes !== 1;
  const left = !hasRedeals ? "" : passes ? counted(passes, "redeal") : "Last pass";
  const action = count ? `Deal from the stock of ${count}` : "Turn the waste over";
  const sign = svg("svg", { class: "icon" }, svg("use", { href: "#icon-restart" }));
  const pile = count ? [faceDown(), html("span", { class: "count" }, count)] : [emptyPile()];
  if (!count && canTurn) pile.push(sign);
  if (left) pile.push(" ", html("span", { class: "passes" }, left));
  stock.hidden = !rules.stock.to;
  stock.toggleAttribute("data-repeats", rules.stock.to === "waste"); // Two rows are never wanted.
  stock.dataset.caption = rules.clear.by === "pairs" ? "Deal" : rules.clear.by ? "Stock" : "";
  stock.disabled = !count && !canTurn;
  stock.ariaLabel = [stock.disabled ? "The stock is used up" : action, left]
    .filter(Boolean)
    .join(", ");
  stock.title =
    passes === null ? "" : `The waste can be turned over ${counted(passes, "more time")}.`;
  stock.replaceChildren(...pile);
}

/** In a game without foundations, a king stands for each finished run. */
function drawRuns({ suits }, { completed }, size) {
  const look = { isSmall: suits.length > 4 || isSmall(size.pile) };
  const run = (_, index) => (completed[index] ? faceUp(`K${completed[index]}`, look) : emptyPile());
  const label = `${counted(completed.length, "run")} completed`;
  const attributes = {
    id: "runs",
    role: "img",
    "aria-label": label,
    "data-many": suits.length > 4,
  };
  AREAS.home.replaceChildren(html("div", attributes, ...[...suits].map(run)));
}

/** A move changes few piles, and the others are left as they are. */
function drawPiles(kinds, measures, piecesOf) {
  for (const [index, pile] of shown.piles.entries()) {
    if (!kinds.includes(pile.kind)) continue;
    const old = table.querySelector(`.pile[data-pile="${index}"]`);
    const look = JSON.stringify([pile, measures]);
    if (looks.get(old) === look && !old.querySelector(".dragged")) continue;
    const element = pileElement(pile, index, piecesOf(pile));
    looks.set(element, look);
    if (old) old.replaceWith(element);
    else AREAS[pile.kind].append(element);
  }
}

/** `pieces` are the pile's last cards, of which only those that can be picked up are buttons. */
function pileElement(pile, index, { pieces, height, roomAfter }) {
  const { kind, label, target, suit, down, up, line, offset } = pile;
  const firstRow = down + up.length - pieces.length;
  const empty =
    pieces.length || ["place", "spread"].includes(kind)
      ? []
      : [emptyPile(suit, "button", pile.next?.[0])];
  if (pile.count) {
    empty[0].append(html("span", { class: "count" }, pile.count));
    empty[0].ariaLabel = `${pile.count} removed`;
  }
  for (const [place, piece] of [...pieces, ...empty].entries()) {
    Object.assign(piece.dataset, { pile: index, row: firstRow + place });
    if (piece.matches("button")) piece.tabIndex = -1;
  }
  const attributes = { class: `pile ${kind}`, role: "group", "aria-label": label };
  const element = html("div", { ...attributes, "data-pile": index }, ...pieces, ...empty);
  if (kind === "spread") element.hidden = !pieces.length;
  if (kind === "reserve" && down) element.prepend(html("span", { class: "count" }, down + 1));
  if (pile.caption) element.dataset.caption = pile.caption;
  if (target) element.dataset.target = target;
  if (roomAfter) element.style.marginRight = `calc(var(--card) * ${roomAfter})`;
  if (height) element.style.minHeight = `${height}px`;
  if (kind === "place") {
    element.style.setProperty("--line", line);
    element.style.setProperty("--offset", offset);
    element.hidden = !pieces.length;
  }
  return element;
}

/** Only a free card is a button. */
function place({ down, up, isCovered }, width, step) {
  const look = { isSmall: isSmall(width), strip: step / width, tag: isCovered ? "span" : "button" };
  const pieces = down ? [faceDown()] : up.map((card) => faceUp(card, look));
  if (isCovered && !down) pieces[0].role = "img";
  return { pieces };
}

function column(pile, width, room) {
  const { tops, height, strips } = fan(pile, width, room);
  const face = (card, index) =>
    faceUp(card, { isSmall: isSmall(width), tag: "button", strip: strips[index] });
  const pieces = [...Array.from({ length: pile.down }, faceDown), ...pile.up.map(face)];
  for (const [row, piece] of pieces.entries()) piece.style.top = `${tops[row]}px`;
  return { pieces, height };
}

/** One card more than shows is drawn, to be seen while the one on it is dragged or lands. */
function heap({ kind, up }, rules, look) {
  const most = kind === "waste" ? Math.min(rules.stock.draw, MOST_WASTE_SHOWN) : 1;
  const fanned = Math.min(most, up.length);
  const cards = up.slice(-fanned - 1);
  const pieces = cards.map((card, index) => {
    const above = cards.length - 1 - index;
    const isSpread = above > 0 && above < fanned;
    const piece = faceUp(card, { isSpread, ...look, tag: above ? "span" : "button" });
    piece.style.left = `calc(var(--card) * ${Math.max(fanned - 1 - above, 0) * WASTE_STEP})`;
    piece.ariaHidden = above >= fanned;
    return piece;
  });
  return { pieces, roomAfter: (most - 1) * WASTE_STEP };
}
