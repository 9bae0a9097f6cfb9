// Starts the page: its two views, the settings, and the first deal.

import { setUpAdvice } from "./advice.js";
import * as api from "./api.js";
import { showPool } from "./charts.js";
import { setUpChooser } from "./chooser.js";
import { byId } from "./dom.js";
import { allowHints } from "./hints.js";
import { hideLabels } from "./panel.js";
import { setUpPlay } from "./play.js";
import { changeSettings, settings } from "./saved.js";
import { inTurn, say } from "./status.js";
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

addEventListener("hashchange", showView);
byId("share").onclick = copyLink;
for (const name of ["settings", "rules"])
  byId(`open-${name}`).onclick = () => byId(name).showModal();
for (const button of document.querySelectorAll("dialog button")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
showView();
setUpSettings();
setUpPlay();
setUpAdvice();
setUpWatching();
inTurn(async () => {
  const [about, stats] = await Promise.all([api.about(), api.stats()]);
  for (const element of document.querySelectorAll(".reveals"))
    element.hidden = about.hides_solutions;
  if (about.hides_solutions) hideLabels(about.spoilers);
  allowHints(!about.hides_solutions);
  await setUpChooser(about, stats);
});
