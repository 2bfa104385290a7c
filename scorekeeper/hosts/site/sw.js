// The service worker. The build puts VERSION, CLIENT, and FILES with each file's SHA-256, above this line.

const SCOPE = self.registration.scope;
const PREFIX = `goat ${SCOPE} `;
const APP = PREFIX + VERSION;
const BYTECODE = PREFIX + CLIENT;
const FONTS = `${PREFIX}fonts`;

const address = (path) => new URL(path, SCOPE);
const kept = (path) => caches.match(address(path), { cacheName: APP, ignoreVary: true }).catch(() => {});
// A device keeps only the languages that it has used.
const languageOf = (path) => /\/languages\/(\w+)\/[^/]+$/.exec(path)?.[1];
const filesFor = (languages) => Object.entries(FILES).filter(([path]) => [undefined, ...languages].includes(languageOf(path)));

async function hashOf(answer) {
  const digest = await answer.clone().arrayBuffer().then((bytes) => crypto.subtle.digest("SHA-256", bytes), () => []);
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A copy has no address of its own, so it can stand for a file that has moved or was redirected.
const copyOf = async (answer) =>
  new Response(await answer.clone().blob(), { headers: { "content-type": answer.headers.get("content-type") ?? "" } });

// Every file of a version is checked against its hash, so a half-finished upload never becomes the app.
async function fetchExactly(path) {
  for (const cache of ["default", "reload"]) {
    const answer = await fetch(address(path), { cache });
    if (answer.ok && (await hashOf(answer)) === FILES[path]) return answer.redirected ? copyOf(answer) : answer;
  }
  throw new Error(`${path} is not the file that was built`);
}

async function install() {
  const held = new Map(); // An update is installed from the files that changed.
  const languages = [];
  for (const name of (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== FONTS)) {
    const earlier = await caches.open(name);
    for (const answer of await earlier.matchAll()) held.set(await hashOf(answer), answer);
    languages.push(...(await earlier.keys()).map(({ url }) => languageOf(url)));
  }
  const cache = await caches.open(APP);
  await Promise.all(filesFor(languages).map(async ([path, hash]) =>
    cache.put(address(path), await copyOf(held.get(hash) ?? (await fetchExactly(path))))));
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && ![APP, BYTECODE, FONTS].includes(name));
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// Replaces what is missing or damaged. Chromium keeps compiled code only for a script that is stored as it was
// fetched, after the install, so copies of scripts are replaced too.
async function mend(language) {
  const cache = await caches.open(APP);
  const found = { whole: true, damaged: false };
  for (const [path, hash] of filesFor([language])) {
    const answer = await kept(path);
    const isSound = answer && (await hashOf(answer)) === hash;
    if (answer && !isSound) found.damaged = await cache.delete(address(path), { ignoreVary: true });
    if (isSound && (answer.url || !path.endsWith(".js"))) continue;
    await fetchExactly(path).then((fresh) => cache.put(address(path), fresh)).catch(() => (found.whole &&= Boolean(isSound)));
  }
  return found;
}

// The page asks for the rest to be mended if it cannot start, so only the page itself is checked each time.
async function file(path, request) {
  const answer = await kept(path);
  return answer && (path !== "index.html" || (await hashOf(answer)) === FILES[path]) ? answer : fetch(request);
}

// Fonts for other scripts are large, so each is kept only once a name has needed it.
async function font(request) {
  const cache = await caches.open(FONTS).catch(() => {}); // The storage may be full.
  const held = await cache?.match(request, { ignoreVary: true });
  if (held) return held;
  const answer = await fetch(request);
  if (answer.ok) await cache?.put(request, answer.clone()).catch(() => {});
  return answer;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => {
  if (event.data === "take over") self.skipWaiting();
  const [order, language] = event.data.split(" ");
  if (order === "mend") event.waitUntil(mend(language).then((found) => event.ports[0].postMessage(found)));
});
self.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET" || !event.request.url.startsWith(SCOPE)) return;
  const path = event.request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  if (path.startsWith("fonts/")) event.respondWith(font(event.request));
  if (path in FILES) event.respondWith(file(path, event.request));
});
