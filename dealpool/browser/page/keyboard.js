// Playing by keys. Enter and Space need nothing here, as cards are buttons.

import { byId } from "./dom.js";
import { spotUnder, stepCursor } from "./marks.js";
import { CELL, FOUNDATION, WASTE } from "./notation.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BUTTONS = { d: "stock", u: "undo", z: "undo", r: "redo", y: "redo", h: "hint" };
/** Any other key that is held down acts once. */
const REPEATING = [...Object.keys(ARROWS), ..."uzry"];
const BUTTONS_WHILE_WATCHING = {
  ArrowLeft: "watch-back",
  ArrowRight: "watch-next",
  Escape: "watch-close",
};

/** `player` has send(spot, place) and letGo(). */
export function listenToKeys(player) {
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && !"zy".includes(key));
    // A list would take a letter as a choice: D, meant to deal, would choose another game.
    const isTheLists = event.target.closest("select") && !(key in BUTTONS);
    const isElsewhere = byId("play-view").hidden || event.target.closest("input, dialog[open]");
    if (isBrowsers || isTheLists || isElsewhere) return;
    const action = byId("watching").hidden
      ? playing(event.shiftKey ? shifted(key, event.code) : key, player)
      : pressing(BUTTONS_WHILE_WATCHING[key]);
    if (action || (event.repeat && key === "Enter")) event.preventDefault();
    if (action && (!event.repeat || REPEATING.includes(key))) action();
  });
}

/** Shift turns Undo into Redo, and a digit's key into the column ten further on. */
function shifted(key, code) {
  const isDigitsSign = /^Digit[1-8]$/.test(code) && !/\d/.test(key); // Some need Shift for a digit.
  return isDigitsSign ? `1${code.at(-1)}` : key === "z" ? "y" : key;
}

function playing(key, player) {
  const send = (target) => () => player.send(spotUnder(document.activeElement), { target });
  if (key in ARROWS) return () => stepCursor(...ARROWS[key]);
  if (/^\d+$/.test(key)) return send(key === "0" ? "10" : key);
  if (key === "f") return send(FOUNDATION);
  if (key === "c") return send(CELL);
  if (key === "w") return send(WASTE);
  if (key === "Escape") return () => player.letGo();
  return pressing(BUTTONS[key]);
}

const pressing = (id) => id && (() => byId(id).hidden || byId(id).click());
