// A small picture of a deal, from its record. Face-down cards are shown too, on a dark ground.

import { html } from "../page/dom.js";
import { withSigns } from "../page/words.js";

const isRed = (card) => "DH".includes(card[1]);

function cardOf(card, isDown = false) {
  const classes = ["card", isRed(card) ? "red" : "black", isDown ? "down" : "up"];
  return html("span", { class: classes.join(" ") }, withSigns(card));
}

const faceUp = (cards) => cards.map((card) => cardOf(card));
const faceDown = (cards) => cards.map((card) => cardOf(card, true));

export function preview({ columns, rows, stock, waste, cells, reserve, foundation_tops: home }) {
  const column = ({ down, up }) => html("div", {}, ...faceDown(down), ...faceUp(up));
  const row = (cards) => html("div", { class: "row" }, ...faceUp(cards));
  const tableau = columns.length
    ? [html("div", { class: "columns" }, ...columns.map(column))]
    : rows.map(row);
  const pile = (...cards) => (cards.length ? [html("div", { class: "stock" }, ...cards)] : []);
  const rest = [
    ...pile(...faceUp([...cells, ...home])),
    ...pile(...faceDown(reserve?.down ?? []), ...faceUp(reserve?.up ?? [])),
    ...pile(...faceUp(waste), ...faceDown(stock)),
  ];
  const attributes = { class: "preview", role: "img", "aria-label": "The cards as they are dealt" };
  return html("div", attributes, ...tableau, ...rest);
}
