// Drawing a position, as `replay` describes it.

import { emptyPile, faceDown, faceUp } from "./cards.js";
import { byId, html } from "./dom.js";
import { fan, isSmall, measure } from "./layout.js";
import { glideFrom, snapshot } from "./motion.js";
import { DEAL, FOUNDATION, parseMove, spotOf, targetOf } from "./notation.js";
import { counted } from "./words.js";

const RUN_LENGTH = 13;
const FOOT_PIXELS = 9;
const MARKS = ["movable", "selected", "target", "hinted", "hinted-target"];

const [table, columns, stock, homes] = ["table", "columns", "stock", "homes"].map(byId);

const looks = new WeakMap();

let shown = null;
let marks = {};
let cursor = { column: 0, row: Infinity };

export const runsIn = (deal) => deal.cards.split(" ").length / RUN_LENGTH;

export function draw(deal, position) {
  const before = shown?.deal.id === deal.id ? snapshot(table) : null;
  [shown, marks] = [{ deal, position }, {}];
  redraw();
  if (before) glideFrom(before, table, stock);
}

function redraw() {
  if (!shown || !table.clientWidth) return;
  const { deal, position } = shown;
  const hadFocus = columns.contains(document.activeElement);
  const size = measure(table.offsetWidth, table.clientHeight, position.columns.length);
  table.classList.toggle("wide", size.isWide);
  const lengths = {
    card: size.card,
    gap: size.gap,
    pile: size.pile,
    "columns-width": size.columnsWidth,
  };
  for (const [name, pixels] of Object.entries(lengths))
    table.style.setProperty(`--${name}`, `${pixels}px`);
  drawStock(deal, position);
  drawHomes(deal, position, size);
  const room = table.clientHeight - columns.offsetTop - FOOT_PIXELS;
  drawColumns(position, size.card, room);
  moveCursor(cursor, hadFocus);
  mark(marks);
}

new ResizeObserver(redraw).observe(table, { box: "border-box" });

function drawStock(deal, position) {
  stock.hidden = !deal.stock.length;
  stock.disabled = !position.stock;
  stock.ariaLabel = `Deal from the stock of ${counted(position.stock, "card")}`;
  const count = html("span", { class: "count" }, position.stock);
  stock.replaceChildren(...(position.stock ? [faceDown(), count] : [emptyPile()]));
}

function drawHomes(deal, { foundations, completed }, size) {
  const runs = Array.from({ length: runsIn(deal) }, (_, run) => [
    "",
    completed[run] && `K${completed[run]}`,
  ]);
  const piles = foundations ? Object.entries(foundations) : runs;
  const isCrowded = piles.length > 4;
  homes.hidden = false;
  homes.disabled = !foundations;
  homes.ariaLabel = foundations ? "Foundations" : `${counted(completed.length, "run")} completed`;
  homes.classList.toggle("crowded", isCrowded);
  const look = { isSmall: isCrowded || isSmall(size.pile) };
  homes.replaceChildren(
    ...piles.map(([suit, card]) => (card ? faceUp(card, look) : emptyPile(suit))),
  );
}

/** A move changes few columns, and the others are left as they are. */
function drawColumns(position, width, room) {
  if (columns.children.length !== position.columns.length) {
    columns.replaceChildren(...position.columns.map(() => html("div")));
  }
  position.columns.forEach((cards, column) => {
    const [old, look] = [columns.children[column], JSON.stringify([cards, width, room])];
    if (looks.get(old) === look && !old.querySelector(".dragged")) return;
    old.replaceWith(drawColumn(cards, column, width, room));
    looks.set(columns.children[column], look);
  });
}

function drawColumn({ down, up }, column, width, room) {
  const { tops, height, strip } = fan({ down, up }, width, room);
  const look = { isSmall: isSmall(width), tag: "button" };
  const face = (card, index) => faceUp(card, index < up.length - 1 ? { ...look, strip } : look);
  const pieces = [...Array.from({ length: down }, faceDown), ...up.map(face)];
  if (!pieces.length) pieces.push(html("button", { class: "slot", "aria-label": "Empty" }));
  pieces.forEach((piece, row) => {
    Object.assign(piece.dataset, { column, row });
    if (row >= down) piece.tabIndex = -1;
    piece.style.top = `${tops[row] ?? 0}px`;
  });
  const label = `Column ${targetOf(column)}, ${down} face down`;
  const attributes = {
    class: "column",
    role: "group",
    "aria-label": label,
    "data-target": targetOf(column),
  };
  const element = html("div", attributes, ...pieces);
  element.style.minHeight = `${height}px`;
  return element;
}

/** A card and all that lies on it. */
export const stackAt = ({ column, row }) =>
  [...(columns.children[column]?.children ?? [])].slice(row);

export function spotUnder(element) {
  const { column, row } = element.closest(".column button.card")?.dataset ?? {};
  return column ? { column: Number(column), row: Number(row) } : null;
}

export const targetUnder = (element) =>
  element.closest("[data-target]:not(:disabled)")?.dataset.target;

const landingOf = (target) =>
  target === FOUNDATION ? homes : columns.children[target - 1].lastChild;

/** Shows a picked-up card with the places where it may go, or a hinted move. */
export function mark(wanted) {
  marks = wanted;
  const { selected, targets = [], hinted } = marks;
  for (const element of table.querySelectorAll(MARKS.map((name) => `.${name}`).join())) {
    element.classList.remove(...MARKS);
  }
  const add = (name, elements) => elements.forEach((element) => element.classList.add(name));
  const moves = shown.position.legal_moves.filter((move) => move !== DEAL);
  add(
    "movable",
    moves.map((move) => stackAt(spotOf(shown.position, move))[0]),
  );
  if (selected) add("selected", stackAt(selected));
  add("target", targets.map(landingOf));
  if (hinted === DEAL) {
    add("hinted-target", [stock]);
  } else if (hinted) {
    add("hinted", stackAt(spotOf(shown.position, hinted)));
    add("hinted-target", [landingOf(parseMove(hinted).target)]);
  }
}

/** The one card that Tab reaches, and from which the arrow keys go on. */
export function moveCursor({ column, row }, takeFocus) {
  const count = columns.children.length;
  const buttons = [...columns.children[(column + count) % count].querySelectorAll("button")];
  const button = buttons.find((button) => button.dataset.row >= row) ?? buttons.at(-1);
  cursor = { column: Number(button.dataset.column), row: Number(button.dataset.row) };
  columns.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  button.tabIndex = 0;
  if (takeFocus) button.focus({ preventScroll: !document.activeElement.matches(":focus-visible") });
}

export function stepCursor(across, down) {
  if (!shown) return;
  const { column, row } = cursor;
  const isInside = columns.contains(document.activeElement);
  moveCursor(
    isInside ? { column: column + across, row: across ? Infinity : row + down } : cursor,
    true,
  );
}
