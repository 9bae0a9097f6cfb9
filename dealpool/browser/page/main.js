// Starts the page: its two views, the settings, and the first deal.

import { setUpAdvice } from "./advice.js";
import { arrive } from "./arriving.js";
import { carryOverSaves } from "./carrying.js";
import { showPool } from "./charts.js";
import { setUpChooser } from "./chooser.js";
import { setUpDealing } from "./dealing.js";
import { byId } from "./dom.js";
import { ignoreEchoes } from "./echoes.js";
import { setUpGestures } from "./gestures.js";
import { setUpMyGames } from "./mygames.js";
import { showRules } from "./panel.js";
import { game, setUpPlay } from "./play.js";
import { changeSettings, settings } from "./saved.js";
import { say } from "./status.js";
import { setUpWatching } from "./watch.js";

function showView() {
  const current = location.hash === "#pool" ? "pool" : "play";
  for (const view of ["play", "pool"]) {
    byId(`${view}-view`).hidden = view !== current;
    byId(`${view}-tab`).ariaCurrent = view === current ? "page" : null;
  }
  if (current === "pool") showPool();
}

function setUpSettings() {
  const colourSuits = () => document.body.classList.toggle("four-colours", settings.fourColours);
  for (const [id, name] of [
    ["one-tap", "oneTap"],
    ["auto-home", "autoHome"],
    ["four-colours", "fourColours"],
    ["no-peek", "noPeek"],
    ["fair", "fair"],
  ]) {
    byId(id).checked = settings[name];
    byId(id).onchange = () => {
      changeSettings({ [name]: byId(id).checked });
      colourSuits();
    };
  }
  colourSuits();
}

async function copyLink() {
  const link = byId("deal-link").href;
  try {
    await navigator.clipboard.writeText(link);
    say("The link to this deal is copied.", "good");
  } catch {
    say(`The link to this deal: ${link}`); // Without HTTPS there is no clipboard.
  }
}

/** A button closes its dialog unless it has `data-stays`. So does a tap beside the dialog. */
function setUpDialogs() {
  for (const name of ["settings", "rules", "details"])
    byId(`open-${name}`).onclick = () => byId(name).showModal();
  byId("open-rules").addEventListener("click", () => showRules(game.rules));
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const isBeside = target === dialog && (x < left || x > right || y < top || y > bottom);
      if (isBeside || target.closest("button:not([data-stays])")) dialog.close();
    };
  }
}

addEventListener("hashchange", showView);
byId("share").onclick = copyLink;
carryOverSaves();
ignoreEchoes();
showView();
setUpDialogs();
setUpSettings();
setUpPlay();
setUpGestures();
setUpAdvice();
setUpWatching();
setUpChooser();
setUpDealing();
setUpMyGames();
arrive();
