// What only an exported site does: it keeps itself for offline play, and takes up a new export.

// A site has no pool to show, which leaves one view.
document.querySelector("#pool-tab").closest("nav").style.display = "none";
if (location.hash) location.hash = "";

/** Reloads at once if the player has not begun, and otherwise when the page is out of sight. */
function reloadUnnoticed(hasBegun) {
  if (!hasBegun || document.hidden) location.reload();
  else document.addEventListener("visibilitychange", () => location.reload(), { once: true });
}

async function install(workers) {
  let [hasBegun, isKept] = [false, Boolean(workers.controller)];
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (hasBegun = true), { capture: true, once: true });
  }
  workers.addEventListener("controllerchange", () => {
    if (isKept) reloadUnnoticed(hasBegun);
    isKept = true;
  });
  const registration = await workers.register("service-worker.js");
  // An installed app may stay open for weeks, and a browser looks for updates only as it opens.
  const update = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", update);
  update();
}

// Without HTTPS, and in some private windows, there is no service worker. The site then needs its host.
if (navigator.serviceWorker) install(navigator.serviceWorker).catch(() => {});
