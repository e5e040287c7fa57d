/**
 * Shows push messages, and an explanation when the server cannot be reached, and starts a game's page early.
 * Games are never cached.
 */

const scope = self.registration.scope;
const CACHE = `offline ${scope}`;
const OFFLINE_PAGE = `${scope}offline`;
const PRELOADS = `${scope}preloads`;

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

/** The beginning of a page that only asks for these files, under the security headers of any page. */
async function keepPreloads(files) {
  const links = files
    .filter((url) => url.startsWith(`${scope}static/`))
    .map((url) => {
      const kind = url.endsWith(".css") ? 'rel="preload" as="style"' : 'rel="modulepreload"';
      return `<link ${kind} href="${url}">`;
    });
  const headers = new Headers((await kept(OFFLINE_PAGE)).headers);
  headers.delete("Content-Length");
  headers.delete("Content-Encoding");
  headers.set("Cache-Control", "no-store");
  await (await caches.open(CACHE)).put(
    PRELOADS,
    new Response(`<!doctype html>${links.join("")}`, { headers }),
  );
}

async function followPage({ gameFiles, ...choices }) {
  await followChoices(choices);
  if (gameFiles) await keepPreloads(gameFiles);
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

/** The browser sets up the page and compiles its scripts while the server's answer is on its way. */
async function afterPreloads(event, answer) {
  const preloads = await kept(PRELOADS).catch(() => undefined);
  if (!preloads) return answer;
  const { readable, writable } = new TransformStream();
  async function write() {
    await preloads.body.pipeTo(writable, { preventClose: true });
    let page = await answer;
    if (!page.headers.has("X-Gamble-Chess")) {
      // It is too late to follow a proxy to its login. The offline page tries again, and then without preloads.
      await (await caches.open(CACHE)).delete(PRELOADS);
      page = await kept(OFFLINE_PAGE);
    }
    await page.body.pipeTo(writable);
  }
  event.waitUntil(write().catch((error) => writable.abort(error)));
  return new Response(readable, { headers: preloads.headers });
}

/** The answers to requests that a page is about to make, by address and authorization. */
const earlyViews = new Map();
const EARLY_VIEW_MS = 5000;

/** A private link's token does not travel with the page's request, so its view is asked for beside that. */
function askForViews(link) {
  const [, game, fragment = ""] = link.match(/\/g\/(\w+)(?:\?[^#]*)?#(.*)/) ?? [];
  for (const [, token] of fragment.matchAll(/\bseat=([\w-]+)/g)) {
    const [url, authorization] = [`${scope}api/games/${game}`, `Bearer ${token}`];
    const key = `${url} ${authorization}`;
    earlyViews.set(
      key,
      fetch(url, { headers: { authorization } }).catch(() => undefined),
    );
    setTimeout(() => earlyViews.delete(key), EARLY_VIEW_MS);
  }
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
  // A static file never changes, so a browser that knows such routes need not ask this worker about it.
  const route = {
    condition: { urlPattern: `${new URL(scope).pathname}static/*` },
    source: { cacheName: CACHE },
  };
  event.addRoutes?.(route).catch(() => {});
  self.skipWaiting();
});

// The browser then asks for a page without waiting for this worker to start.
self.addEventListener("activate", (event) => event.waitUntil(self.registration.navigationPreload?.enable()));

self.addEventListener("message", (event) => event.waitUntil(followPage(event.data).catch(() => {})));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  const key = `${request.url} ${request.headers.get("authorization")}`;
  if (request.mode === "navigate") {
    askForViews(request.url);
    const answer = fetchOrKept(event, OFFLINE_PAGE);
    const isGame = /^g\/[A-Za-z0-9]+([?#]|$)/.test(request.url.slice(scope.length));
    event.respondWith(isGame ? afterPreloads(event, answer) : answer);
  } else if (request.url.startsWith(`${scope}static/`)) event.respondWith(fetchOrKept(event, request));
  else if (earlyViews.has(key)) {
    event.respondWith(earlyViews.get(key).then((response) => response ?? fetch(request)));
    earlyViews.delete(key);
  }
});

self.addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(`${scope}g/${event.notification.data?.game ?? event.notification.tag}`));
});
