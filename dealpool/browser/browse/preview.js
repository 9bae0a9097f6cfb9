// A small picture of a deal, from its record. Face-down cards are on a dark ground.

import { Game } from "../kit/dealpool.js";
import { html } from "../page/dom.js";
import { rulesFor } from "../page/games.js";
import { withSigns } from "../page/words.js";

const isRed = (card) => "DH".includes(card[1]);

function cardOf(card, isDown = false) {
  const classes = ["card", isRed(card) ? "red" : "black", isDown ? "down" : "up"];
  return html("span", { class: classes.join(" ") }, withSigns(card));
}

const faceUp = (cards) => cards.map((card) => cardOf(card));
const back = () => html("span", { class: "card down" }, "\u00a0");

/** Unless it `showsHidden`, a face-down card is blank. */
export function preview(deal, showsHidden) {
  const { columns, rows, stock, waste, cells, reserve, foundation_tops: home } = deal;
  const faceDown = (cards) => cards.map((card) => (showsHidden ? cardOf(card, true) : back()));
  const seen = rows.length ? new Game(rulesFor(deal.game), deal.cards).position().rows : [];
  const place = (line) => (card, at) => (seen[line][at] === "??" ? faceDown : faceUp)([card]);
  const column = ({ down, up }) => html("div", {}, ...faceDown(down), ...faceUp(up));
  const row = (cards, line) => html("div", { class: "row" }, ...cards.flatMap(place(line)));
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
