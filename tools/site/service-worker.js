// Keeps one whole version of the site. The build puts it above this line: `PAGE`, and the hash of each of its `FILES`.
// Each file's path is named after its content, so no page can be given another version's. It is the same cache as
// site/packs.js fills, so nothing is downloaded twice.
const ROOT = self.registration.scope;
const openCache = () => caches.open(`arbitro ${ROOT}`);

async function keepAll() {
  const cache = await openCache();
  const added = [];
  const keep = async ([path, integrity]) => {
    if (await cache.match(ROOT + path)) return;
    await cache.put(ROOT + path, await fetch(ROOT + path, { integrity }));
    added.push(ROOT + path);
  };
  const faults = (await Promise.allSettled(Object.entries(FILES).map(keep))).flatMap(({ reason }) => reason ?? []);
  // Half a version is a start for the next try, unless it takes the room that the games need.
  if (faults.some(({ name }) => name === "QuotaExceededError"))
    await Promise.all(added.map((url) => cache.delete(url)));
  if (faults.length) throw faults[0];
}

/** No page of an older version is open by now. A newer one on its way shares the cache, and will tidy up in turn. */
async function dropOthers() {
  if (self.registration.installing || self.registration.waiting) return;
  const cache = await openCache();
  const others = (await cache.keys()).filter(({ url }) => !(url.slice(ROOT.length) in FILES));
  await Promise.all(others.map((each) => cache.delete(each)));
}

async function takeOver(asker) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.some(({ id, url }) => id !== asker.id && url.startsWith(ROOT))) asker.postMessage("other tabs");
  else await self.skipWaiting();
}

async function reply(path) {
  const cache = await openCache();
  const kept = await cache.match(ROOT + path);
  if (kept) return kept;
  // The browser has cleared it.
  const fetched = await fetch(ROOT + path, { integrity: FILES[path] });
  await cache.put(ROOT + path, fetched.clone()).catch(() => {});
  return fetched;
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event) => event.waitUntil(dropOthers().then(() => self.clients.claim())));
self.addEventListener("message", (event) => event.waitUntil(takeOver(event.source)));
self.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (!address.startsWith(ROOT)) return;
  const path = address.slice(ROOT.length);
  if (path === "" || path === "index.html") {
    event.respondWith(new Response(PAGE, { headers: { "Content-Type": "text/html;charset=utf-8" } }));
  } else if (Object.hasOwn(FILES, path)) {
    event.respondWith(reply(path));
  }
});
