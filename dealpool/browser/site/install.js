// What only an exported site does: it keeps itself for offline play, and takes up a new export.

import { byId } from "../page/dom.js";
import { notify } from "../page/status.js";

const READY = "Ready to play offline.";

if (location.hash) location.hash = ""; // A site has no pool to show, which leaves one view.

/** Reloads at once if the player has not begun, and otherwise when the page is out of sight. */
function reloadUnnoticed(hasBegun) {
  if (!hasBegun || document.hidden) location.reload();
  else document.addEventListener("visibilitychange", () => location.reload(), { once: true });
}

async function install(workers) {
  let [hasBegun, isKept] = [false, Boolean(workers.controller)];
  if (isKept) byId("offline").textContent = READY;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (hasBegun = true), { capture: true, once: true });
  }
  workers.addEventListener("controllerchange", () => {
    if (isKept) return reloadUnnoticed(hasBegun);
    isKept = true;
    byId("offline").textContent = READY;
    notify(READY);
  });
  workers.onmessage = ({ data: fault }) => {
    const outcome = isKept ? "An update could not be installed" : "Offline play is not ready";
    byId("offline").textContent = `${outcome}: ${fault}`;
    console.error(`${outcome}: ${fault}`);
  };
  const registration = await workers.register("service-worker.js");
  // An installed app may stay open for weeks, and a browser looks for updates only as it opens.
  const update = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", update);
  update();
}

/** Waits until this browser has the newest export. Rejects if that cannot be fetched whole. */
export async function takeUpdate() {
  if (!navigator.serviceWorker?.controller) return;
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The new export did not arrive whole.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

// Without HTTPS, and in some private windows, there is no service worker. The site then needs its host.
if (navigator.serviceWorker) install(navigator.serviceWorker).catch(() => {});
