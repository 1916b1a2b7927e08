// Serves one whole version of the site, with a connection or without. `cargo xtask site` puts VERSION, PAGE and FILES
// above this text. So a new version is a new worker, which the browser looks for at every visit.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other copies of the site may share this origin. */
const PREFIX = `claimeven ${scope.registration.scope} `;
const OWN_CACHE = PREFIX + VERSION;
/** A file's address names its contents, so a copy from any cache is the right one. */
const ANY_COPY = { ignoreVary: true };
/** The books of all games but the usual one are stored only once a page has fetched them. */
const ON_DEMAND = /\/books\/(?!7x6\.)/;

scope.addEventListener("install", (event) => event.waitUntil(storeVersion()));

/** Unless every file arrives and is right, nothing is kept, and the version before stays in charge. */
async function storeVersion() {
  const storeIfDue = async (/** @type {string} */ path) => {
    if (!ON_DEMAND.test(path) || (await caches.match(path, ANY_COPY))) await stored(path);
  };
  const results = await Promise.allSettled(Object.keys(FILES).map(storeIfDue));
  const failure = results.find((result) => result.status === "rejected");
  if (!failure) return scope.skipWaiting();
  await caches.delete(OWN_CACHE);
  throw failure.reason;
}

/**
 * A file of this version, which is stored first if it is not yet.
 * @param {string} path
 */
async function stored(path) {
  const cache = await caches.open(OWN_CACHE);
  const own = await cache.match(path, ANY_COPY);
  if (own) return own;
  const checked = (/** @type {RequestCache} */ mode) => fetch(path, { integrity: FILES[path], cache: mode });
  // The browser may have cached a wrong answer, so the second attempt bypasses its cache.
  const response = (await caches.match(path, ANY_COPY)) ?? (await checked("default").catch(() => checked("reload")));
  await cache.put(path, response.clone());
  return response;
}

scope.addEventListener("activate", (event) => event.waitUntil(Promise.all([scope.clients.claim(), dropOldVersions()])));

/** The version before this one stays, since a page of it may be loading at this moment. */
async function dropOldVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== OWN_CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

// A page names the files that it has fetched, perhaps before this worker could see them.
scope.addEventListener("message", (event) => {
  const paths = /** @type {string[]} */ (event.data).filter((path) => Object.hasOwn(FILES, path));
  event.waitUntil(Promise.allSettled(paths.map(stored)).then(() => event.source?.postMessage(VERSION)));
});

scope.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(scope.registration.scope.length).replace(/[?#].*/, "");
  if (request.mode === "navigate" && ["", "index", "index.html"].includes(path)) {
    event.respondWith(new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (Object.hasOwn(FILES, path)) {
    // A file is still of use if there is no room to store it.
    event.respondWith(stored(path).catch(() => fetch(request)));
  } else if (/^(app-|data\/)/.test(path)) {
    event.respondWith(caches.match(request, ANY_COPY).then((copy) => copy ?? fetch(request)));
  }
});
