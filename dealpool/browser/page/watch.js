// Watching the solution. The player's own game waits untouched, unless they take over.

import { Game } from "../kit/dealpool.js";
import * as api from "./api.js";
import { byId } from "./dom.js";
import { follow } from "./game.js";
import { mark } from "./marks.js";
import { describeMove } from "./notation.js";
import { showCounters } from "./panel.js";
import { game, show, startAgain } from "./play.js";
import { fromServer, inTurn, say } from "./status.js";
import { draw } from "./table.js";

const STEP_MILLISECONDS = 800;

const [controls, slider, runButton] = ["watching", "watch-step", "watch-run"].map(byId);

let solution = [];
let watched = null;
let step = 0;
let timer = null;

function start(line) {
  solution = line;
  watched = new Game(game.rules, game.deal.cards);
  game.noteHelp();
  slider.max = solution.length;
  byId("actions").hidden = byId("victory").hidden = byId("finish").hidden = true;
  controls.hidden = false;
  setRunning(false);
  runButton.focus();
  showStep(0);
}

function showStep(wanted) {
  if (controls.hidden) return;
  const next = Math.max(0, Math.min(wanted, solution.length));
  follow(watched, solution.slice(0, next));
  const position = watched.position();
  slider.value = step = next;
  draw(game.deal, game.rules, position);
  showCounters(game.rules, position);
  byId("watch-back").disabled = step === 0;
  byId("watch-next").disabled = byId("watch-adopt").disabled = step === solution.length;
  if (step === solution.length) return say(`Won in ${solution.length} moves.`, "good");
  const words = describeMove(solution[step], game.rules);
  mark({ hinted: solution[step], words });
  say(`Move ${step + 1} of ${solution.length}: ${words}.`);
}

function setRunning(isRunning) {
  clearTimeout(timer);
  timer = isRunning ? setTimeout(() => inTurn(advance), STEP_MILLISECONDS) : null;
  runButton.querySelector("use").setAttribute("href", isRunning ? "#icon-pause" : "#icon-play");
  runButton.querySelector("span").textContent = isRunning ? "Pause" : "Play";
}

function advance() {
  if (timer === null) return;
  showStep(step + 1);
  setRunning(!controls.hidden && step < solution.length);
}

function runOrPause() {
  const wasRunning = timer !== null;
  if (step === solution.length) showStep(0);
  setRunning(!wasRunning);
}

const pausing = (action) => () =>
  inTurn(() => {
    setRunning(false);
    return action();
  });

export function setUpWatching() {
  let sought = 0; // Dragging the slider asks for many steps, of which only the last matters.
  const seek = pausing(() => showStep(sought));
  slider.oninput = () => {
    sought = Number(slider.value);
    seek();
  };
  byId("solution").onclick = () => game && fromServer(() => api.solution(game.deal.id), start);
  runButton.onclick = () => inTurn(runOrPause);
  byId("watch-back").onclick = pausing(() => showStep(step - 1));
  byId("watch-next").onclick = pausing(() => showStep(step + 1));
  byId("watch-adopt").onclick = pausing(() => startAgain(solution.slice(0, step), "Your move."));
  byId("watch-close").onclick = pausing(() => show("Your game is as you left it."));
}
