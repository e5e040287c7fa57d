/** Shows push messages, and an explanation when the server cannot be reached. Games are never cached. */

const scope = self.registration.scope;
const CACHE = `offline ${scope}`;
const OFFLINE_PAGE = `${scope}offline`;

const kept = (key) => caches.match(key, { cacheName: CACHE, ignoreVary: true });

/** The kept page is replaced only once the new one's files are all there. */
async function keepOfflinePage(url) {
  const page = await fetch(url);
  if (!page.ok) throw new Error(`The offline page answered ${page.status}`);
  const paths = (await page.clone().text()).match(/[^"]*\/static\/[^"#]+\.(css|js|svg)/g);
  const files = new Set(paths.map((path) => new URL(path, scope).href));
  const cache = await caches.open(CACHE);
  await cache.addAll([...files]);
  await cache.put(OFFLINE_PAGE, page);
  for (const { url: key } of await cache.keys()) {
    if (key !== OFFLINE_PAGE && !files.has(key)) await cache.delete(key);
  }
}

async function followChoices(choices) {
  const url = `${OFFLINE_PAGE}?${new URLSearchParams(choices)}`;
  if ((await kept(OFFLINE_PAGE))?.url !== url) await keepOfflinePage(url);
}

/** A proxy answers 502 to 504 for an absent server, and Cloudflare 52x or 530. */
const isProxyError = (response) => response.status >= 502 && !response.headers.has("X-Gamble-Chess");

async function fetchOrKept({ request, preloadResponse }, keptAs) {
  const response = await Promise.resolve(preloadResponse)
    .then((preloaded) => preloaded ?? fetch(request))
    .catch(() => undefined);
  if (response && !isProxyError(response)) return response;
  return (await kept(keptAs)) ?? response ?? Response.error();
}

/** Safari ignores `tag`, so the game's older notifications are closed by hand. */
async function notify({ game, title, body, language }) {
  const shown = await self.registration.getNotifications().catch(() => []);
  for (const older of shown) if (older.data?.game === game) older.close();
  const icon = `${scope}favicon.ico`;
  await self.registration.showNotification(title, {
    body,
    icon,
    lang: language,
    tag: game,
    renotify: true,
    data: { game },
  });
}

async function openGame(url) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find((window) => window.url.startsWith(url));
  return open ? open.focus() : clients.openWindow(url);
}

self.addEventListener("install", (event) => {
  // Push must work even where the cache cannot be written.
  event.waitUntil(keepOfflinePage(OFFLINE_PAGE).catch(() => {}));
  self.skipWaiting();
});

// The browser then asks for a page without waiting for this worker to start.
self.addEventListener("activate", (event) => event.waitUntil(self.registration.navigationPreload?.enable()));

self.addEventListener("message", (event) => event.waitUntil(followChoices(event.data).catch(() => {})));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOrKept(event, OFFLINE_PAGE));
  else if (request.url.startsWith(`${scope}static/`)) event.respondWith(fetchOrKept(event, request));
});

self.addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(`${scope}g/${event.notification.data?.game ?? event.notification.tag}`));
});
