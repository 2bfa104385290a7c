// The service worker. The build puts VERSION, and FILES with each file's SHA-256, above this line.

const SCOPE = self.registration.scope;
const PREFIX = `goat ${SCOPE} `;
const APP = PREFIX + VERSION;
const FONTS = `${PREFIX}fonts`;
const HASH = "x-goat-sha256";

const sha256 = async (bytes) =>
  [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))].map((b) => b.toString(16).padStart(2, "0")).join("");

// Every file of a version is checked against its hash, so a half-finished upload never becomes the app.
async function fetchExactly(path) {
  for (const cache of ["default", "reload"]) {
    const answer = await fetch(new URL(path, SCOPE), { cache });
    const bytes = await answer.arrayBuffer();
    if (answer.ok && (await sha256(bytes)) === FILES[path]) {
      return new Response(bytes, { headers: { "content-type": answer.headers.get("content-type") ?? "", [HASH]: FILES[path] } });
    }
  }
  throw new Error(`${path} is not the file that was built`);
}

async function install() {
  const held = new Map(); // An update downloads only the files that changed.
  for (const name of (await caches.keys()).filter((name) => name.startsWith(PREFIX))) {
    for (const answer of await (await caches.open(name)).matchAll()) held.set(answer.headers.get(HASH), answer);
  }
  const cache = await caches.open(APP);
  await Promise.all(Object.entries(FILES).map(async ([path, hash]) =>
    cache.put(new URL(path, SCOPE), held.get(hash)?.clone() ?? (await fetchExactly(path)))));
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== APP && name !== FONTS);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// Fonts for other scripts are large, so each is kept only once a name has needed it.
async function font(request) {
  const cache = await caches.open(FONTS);
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const answer = await fetch(request);
  if (answer.ok) await cache.put(request, answer.clone()).catch(() => {});
  return answer;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.data === "take over" && self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET" || !event.request.url.startsWith(SCOPE)) return;
  const path = event.request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  if (path.startsWith("fonts/")) event.respondWith(font(event.request));
  if (path in FILES) {
    const kept = caches.match(new URL(path, SCOPE), { cacheName: APP });
    event.respondWith(kept.then((answer) => answer ?? fetch(event.request)));
  }
});
