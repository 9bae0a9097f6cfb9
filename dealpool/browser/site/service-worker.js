// Keeps every file of an exported site in the browser, so that it plays offline.
//
// An export writes each file's hash into FILES. That changes this script, which makes the browser
// install it afresh. The new files replace the old only once all have arrived whole.

const FILES = {};
/** A word that only this export's index.html has. */
const STAMP = "";

const INDEX = "index.html";
const { scope } = self.registration;
const PREFIX = `dealpool ${scope} `; // Other sites may share the origin, and so its caches.

const cacheName = crypto.subtle
  .digest("SHA-256", new TextEncoder().encode(JSON.stringify(FILES)))
  .then((digest) => PREFIX + new Uint32Array(digest).join("-"));

/** The hash in the address gets past a CDN's stale copy. */
async function download([name, hash]) {
  const response = await fetch(`${name}?${encodeURIComponent(hash)}`, { cache: "reload" });
  if (!response.ok) throw new Error(`${name} is missing (status ${response.status}).`);
  const content = await response.blob();
  // Some hosts add their own lines to a page, so index.html is known by its stamp.
  const isRight =
    name === INDEX ? (await content.text()).includes(STAMP) : (await hashOf(content)) === hash;
  if (!isRight) throw new Error(`${name} is not the file that was exported.`);
  // A copy, since a browser will not show a page that was redirected, as index.html often is.
  return [name, new Response(content, { headers: response.headers })];
}

async function hashOf(content) {
  const digest = await crypto.subtle.digest("SHA-256", await content.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

async function tellPages(error) {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  for (const page of pages) if (page.url.startsWith(scope)) page.postMessage(error.message);
  throw error;
}

async function install() {
  const files = await Promise.all(Object.entries(FILES).map(download));
  const cache = await caches.open(await cacheName);
  await Promise.all(files.map(([name, response]) => cache.put(name, response)));
  await self.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== (await cacheName)) await caches.delete(name);
  }
  await self.clients.claim();
}

async function answer(name, request) {
  return (await caches.match(name, { cacheName: await cacheName })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install().catch(tellPages)));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.startsWith(scope) && (address.slice(scope.length) || INDEX);
  if (Object.hasOwn(FILES, name)) event.respondWith(answer(name, event.request));
});
