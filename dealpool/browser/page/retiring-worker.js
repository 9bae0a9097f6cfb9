// The service gives this as service-worker.js. If an exported site was once at the same address, as
// after a preview, its worker would hide the service for good. This one replaces it, and leaves.

async function retire() {
  const { scope } = self.registration;
  for (const name of await caches.keys()) {
    if (name.startsWith(`dealpool ${scope} `)) await caches.delete(name);
  }
  await self.registration.unregister();
}

// The site's page reloads when its worker is replaced.
addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(retire()));
