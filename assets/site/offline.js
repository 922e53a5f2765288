// The static site's service worker. It keeps one build whole, so that the site opens offline.
// Every file but the page has a version in its address, and shares the cache of hosts/cache.js.

const worker = /** @type {any} */ (self);
const PAGE = String(worker.registration.scope);
const KEPT = ["FILES"].map((path) => PAGE + path); // `wxb site` writes the list

async function install() {
  const cache = await caches.open("wxb");
  for (const url of KEPT) if (!(await cache.match(url))) await cache.add(url);
  await cache.add(new Request(PAGE, { cache: "no-cache" }));
  await worker.skipWaiting();
}

async function dropEarlierBuilds() {
  const cache = await caches.open("wxb");
  for (const { url } of await cache.keys()) {
    const ours = url.startsWith(PAGE) && /^\w+-[0-9a-f]{8}\//.test(url.slice(PAGE.length));
    if (ours && !KEPT.includes(url)) await cache.delete(url);
  }
  await worker.clients.claim();
}

/** The page is asked for first, so that a new build shows at once. */
const page = async () =>
  (await fetch(PAGE, { cache: "no-cache" }).catch(() => undefined)) ??
  (await caches.match(PAGE)) ??
  Response.error();

/** @param {any} event */
function answer(event) {
  const [url] = event.request.url.split(/[?#]/);
  if ([PAGE, `${PAGE}index.html`].includes(url)) {
    event.respondWith(page());
    // A failed start of Python empties the cache.
    event.waitUntil(
      caches.match(PAGE).then((kept) => (kept ? undefined : install().catch(() => {}))),
    );
  } else if (KEPT.includes(url))
    event.respondWith(caches.match(url).then((kept) => kept ?? fetch(url)));
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(dropEarlierBuilds()),
);
worker.addEventListener("fetch", answer);
