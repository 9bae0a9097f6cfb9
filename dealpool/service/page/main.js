// Starts the page: its two views, the settings, and the first deal.

import { setUpAdvice } from "./advice.js";
import * as api from "./api.js";
import { showPool } from "./charts.js";
import { setUpChooser } from "./chooser.js";
import { byId } from "./dom.js";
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
  ]) {
    byId(id).checked = settings[name];
    byId(id).onchange = () => {
      changeSettings({ [name]: byId(id).checked });
      colourSuits();
    };
  }
  colourSuits();
  byId("open-settings").onclick = () => byId("settings").showModal();
  byId("close-settings").onclick = () => byId("settings").close();
}

async function copyLink(event) {
  if (!navigator.clipboard) return; // Without HTTPS there is none, and the link is just a link.
  event.preventDefault();
  const link = event.target.href;
  const message = await navigator.clipboard.writeText(link).then(
    () => "The link to this deal is copied.",
    () => link,
  );
  say(message);
}

addEventListener("hashchange", showView);
byId("deal-link").onclick = copyLink;
showView();
setUpSettings();
setUpPlay();
setUpAdvice();
setUpWatching();
inTurn(async () => {
  const [about, stats] = await Promise.all([api.about(), api.stats()]);
  for (const element of document.querySelectorAll(".reveals"))
    element.hidden = about.hides_solutions;
  await setUpChooser(about, stats);
});
