/** Shows push messages, and an explanation when the server cannot be reached. Games are never cached. */

const scope = self.registration.scope;
const CACHE = `offline ${scope}`;
const OFFLINE_PAGE = `${scope}offline`;

async function keepOfflinePage() {
  const page = await fetch(OFFLINE_PAGE);
  if (!page.ok) throw new Error(`The offline page answered ${page.status}`);
  const files = (await page.clone().text()).match(/[^"]*\/static\/[^"#]+\.(css|js|svg)/g);
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await cache.addAll([...new Set(files)]);
  await cache.put(OFFLINE_PAGE, page);
}

async function fetchOrKept(request, keptAs) {
  try {
    return await fetch(request);
  } catch {
    return (await caches.match(keptAs, { cacheName: CACHE, ignoreVary: true })) ?? Response.error();
  }
}

async function openGame(url) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find((window) => window.url.startsWith(url));
  return open ? open.focus() : clients.openWindow(url);
}

self.addEventListener("install", (event) => {
  // Push must work even where the cache cannot be written.
  event.waitUntil(keepOfflinePage().catch(() => {}));
  self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOrKept(request, OFFLINE_PAGE));
  else if (request.url.startsWith(`${scope}static/`)) event.respondWith(fetchOrKept(request, request));
});

self.addEventListener("push", (event) => {
  const { game, title, body, language } = event.data.json();
  const options = { body, lang: language, tag: game, renotify: true, icon: `${scope}favicon.ico` };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(`${scope}g/${event.notification.tag}`));
});
