// Keeps the whole site for offline use, one cache a build. BUILD and FILES are written above.

const sw = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = sw.registration.scope;
/** Copies of the game under other paths of this origin have their own caches. */
const PREFIX = `spades ${SCOPE} `;
const CACHE = PREFIX + BUILD;
/** How long a page waits on a poor connection before the stored copy is used. */
const PATIENCE_MS = 1500;

/** @param {string} name */
const isHashed = (name) => /^[\w-]+\.[0-9a-f]{12}\.\w+$/.test(name);

/**
 * @param {Cache} cache
 * @param {string} name
 */
async function store(cache, name) {
  const kept = isHashed(name) ? await caches.match(name) : undefined;
  const response = kept ?? (await fetch(name, { cache: isHashed(name) ? "default" : "no-cache" }));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  // A host in the middle of an upload may mix two builds. The next visit tries again.
  if (name.endsWith(".html") && !(await response.clone().text()).includes(BUILD)) {
    throw new Error(`${name} is of another build`);
  }
  // Some hosts redirect `guide.html` to `guide`, and a redirected response cannot open a page.
  await cache.put(name, new Response(response.body, { headers: response.headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((name) => store(cache, name)));
  await sw.skipWaiting();
}

/**
 * Deletes earlier builds, unless a page is open that may yet ask for one's files.
 * @param {string} opening the id of the page that is being opened
 */
async function prune(opening) {
  const pages = await sw.clients.matchAll({ includeUncontrolled: true });
  if (pages.some((page) => page.id !== opening && page.url.startsWith(SCOPE))) return;
  // Names come in the order made, and a later one is a build being installed.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const earlier = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

/**
 * The host's copy if it comes promptly, so that a reload brings a new version; else ours.
 * @param {Request} request
 * @param {string} name
 * @returns {Promise<Response>}
 */
async function freshest(request, name) {
  const stored = await caches.match(name, { cacheName: CACHE });
  if (!stored) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 400 ? response : stored),
    () => stored,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored))]);
}

sw.addEventListener("install", (event) => event.waitUntil(install()));
sw.addEventListener("activate", (event) => event.waitUntil(sw.clients.claim()));

sw.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const address = url.origin + url.pathname;
  if (request.method !== "GET" || !address.startsWith(SCOPE)) return;
  const name = address.slice(SCOPE.length) || "index.html";
  const file = FILES.find((file) => file === name || file === `${name}.html`);

  // Whatever is not a file of the site, such as a friends' table, is left to the network.
  if (isHashed(name)) {
    event.respondWith(caches.match(name).then((stored) => stored ?? fetch(request)));
  } else if (file) {
    event.respondWith(freshest(request, file));
    if (request.mode === "navigate") event.waitUntil(prune(event.resultingClientId));
  }
});
