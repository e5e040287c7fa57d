/** Shows push messages, and the offline page when the server does not answer. Games are never cached. */

const scope = self.registration.scope;
const CACHE = `offline ${scope}`;
const OFFLINE_PAGE = `${scope}offline`;
const ANSWER_TIMEOUT_MS = 10_000;

const kept = (key) => caches.match(key, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

/** Caches the offline page. It replaces the earlier one only once all its files are cached too. */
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

/** Keeps the offline page in the language and theme that a page has reported. */
async function followChoices({ language, theme }) {
  const url = `${OFFLINE_PAGE}?${new URLSearchParams({ language, theme })}`;
  if ((await kept(OFFLINE_PAGE))?.url !== url) await keepOfflinePage(url);
}

/** A proxy answers 502 to 504 for an absent server, and Cloudflare 52x or 530. */
const isProxyError = (response) => response.status >= 502 && !response.headers.has("X-Gamble-Chess");

/**
 * Answers with the server's page and status. If the server is absent or hangs, answers with the offline
 * page, under the proxy's status or else 503. That page reloads itself once the server is back.
 */
async function navigate({ request, preloadResponse }) {
  const answer = Promise.resolve(preloadResponse).then((preloaded) => preloaded ?? fetch(request));
  // A download from the API may take long to prepare.
  const isDownload = /^(admin\/)?api\//.test(request.url.slice(scope.length));
  const timeout = new Promise((resolve) => isDownload || setTimeout(resolve, ANSWER_TIMEOUT_MS));
  const response = await Promise.race([answer, timeout]).catch(() => undefined);
  // Firefox reports a failed preload as a response of the type "error".
  if (response && response.type !== "error" && !isProxyError(response)) return response;
  const page = await kept(OFFLINE_PAGE);
  return page ? new Response(page.body, { status: response?.status || 503, headers: page.headers }) : answer;
}

const pageOf = ({ data, tag }) => data?.page ?? `g/${data?.game ?? tag}`;

/** Shows a notification, and closes older ones for the same page itself, because Safari ignores `tag`. */
async function notify({ game, page = `g/${game}`, title, body, language }) {
  const shown = await self.registration.getNotifications().catch(() => []);
  for (const older of shown) if (pageOf(older) === page) older.close();
  const icon = `${scope}favicon.ico`;
  await self.registration.showNotification(title, {
    body,
    icon,
    lang: language,
    tag: game ?? page,
    renotify: true,
    data: game ? { game } : { page },
  });
}

async function openPage(url) {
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

// With navigation preload, the browser asks for a page without waiting for this worker to start.
self.addEventListener("activate", (event) => event.waitUntil(self.registration.navigationPreload?.enable()));

self.addEventListener("message", (event) => event.waitUntil(followChoices(event.data).catch(() => {})));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(navigate(event));
  else if (request.url.startsWith(`${scope}static/`)) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});

self.addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(scope + pageOf(event.notification)));
});
