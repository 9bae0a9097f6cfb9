// Drawing a position. The table then sends the event "drawn".

import { emptyPile, faceDown, faceUp } from "./cards.js";
import { byId, html, svg } from "./dom.js";
import { fan, isSmall, measure, rowStep, widthOf } from "./layout.js";
import { glideFrom, snapshot } from "./motion.js";
import { pilesOf } from "./piles.js";
import { counted } from "./words.js";

const FOOT_PIXELS = 9;
const WASTE_STEP = 0.42; // card widths between the cards of one draw

const [table, columns, stock] = ["table", "columns", "stock"].map(byId);
const [hand, homes] = ["hand", "homes"].map(byId);
const AREAS = { column: columns, place: columns, top: hand, waste: hand, cell: hand, home: homes };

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
  const hasHand = piles.some(({ kind }) => AREAS[kind] === AREAS.cell);
  const across = position.columns.length || widthOf(rules.rows);
  const size = measure(table.offsetWidth, table.clientHeight, across, hasHand);
  table.dataset.layout = size.layout;
  for (const name of ["card", "gap", "pile", "span"]) {
    table.style.setProperty(`--${name}`, `${size[name]}px`);
  }
  drawStock(rules, position);
  if (rules.goal.startsWith("runs")) drawRuns(rules, position, size);
  const look = { isSmall: isSmall(size.pile) };
  const hasRows = rules.rows.length > 0;
  columns.classList.toggle("rows", hasRows);
  drawPiles(["top", "waste", "cell", "home"], [size, rules.draw], (pile) =>
    heap(pile, rules, look),
  );
  const room = table.clientHeight - columns.offsetTop - FOOT_PIXELS; // below the piles, now drawn
  drawPiles(["column"], [size, room], (pile) => column(pile, size.card, room));
  const step = hasRows ? rowStep(rules.rows, size.card, room) : 0;
  columns.style.setProperty("--step", `${step}px`);
  columns.style.setProperty("--steps", rules.rows.length - 1);
  drawPiles(["place"], [size, step], (pile) => place(pile, size.card, step));
  table.dispatchEvent(new CustomEvent("drawn", { detail: { isNewPosition, hadFocus } }));
}

new ResizeObserver(() => redraw(false)).observe(table, { box: "border-box" });

function drawStock(rules, { stock: count, waste, passes }) {
  const canTurn = rules.stock === "waste" && waste.length > 0 && passes !== 0;
  const left = passes === null ? "" : passes ? counted(passes, "redeal") : "Last pass";
  const action = count ? `Deal from the stock of ${count}` : "Turn the waste over";
  const sign = svg("svg", { class: "icon" }, svg("use", { href: "#icon-restart" }));
  const pile = count ? [faceDown(), html("span", { class: "count" }, count)] : [emptyPile()];
  if (!count && canTurn) pile.push(sign);
  if (left) pile.push(" ", html("span", { class: "passes" }, left));
  stock.hidden = rules.stock === "none";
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
  const attributes = { id: "runs", role: "img", "aria-label": label, "data-count": suits.length };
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
function pileElement(pile, index, { pieces, height }) {
  const { kind, label, target, suit, down, up, line, offset } = pile;
  const firstRow = down + up.length - pieces.length;
  const empty = pieces.length || kind === "place" ? [] : [emptyPile(suit, "button")];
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
  if (target) element.dataset.target = target;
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
  const spread = kind === "waste" ? Math.min(rules.draw, up.length) : 1;
  const cards = up.slice(-spread - 1);
  const pieces = cards.map((card, index) => {
    const above = cards.length - 1 - index;
    const isSpread = above > 0 && above < spread;
    const piece = faceUp(card, { ...look, tag: above ? "span" : "button", isSpread });
    piece.style.left = `${Math.max(spread - 1 - above, 0) * WASTE_STEP * 100}%`;
    piece.ariaHidden = above >= spread;
    return piece;
  });
  return { pieces };
}
