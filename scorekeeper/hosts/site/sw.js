// The service worker. Above this line, the build puts VERSION, CLIENT, FILES with each file's SHA-256, and BUILDS.

const SCOPE = self.registration.scope;
const PREFIX = `goat ${SCOPE} `;
const APP = PREFIX + VERSION;
const BYTECODE = PREFIX + CLIENT;
const FONTS = `${PREFIX}fonts`;

const address = (path) => new URL(path, SCOPE);
const cached = (path) => caches.match(address(path), { cacheName: APP, ignoreVary: true }).catch(() => {});
const languageOf = (path) => /\/languages\/(\w+)\/[^/]+$/.exec(path)?.[1];
const pathsOf = (builds) => builds.flatMap((build) => BUILDS[build]).map((name) => CLIENT + name);

// The paths that only other builds than these need.
const pathsOfOthers = (builds) => pathsOf(Object.keys(BUILDS)).filter((path) => !pathsOf(builds).includes(path));

// A device keeps only the languages that it has used, and the build of Flutter that it runs.
function pathsFor(languages, builds) {
  const unwanted = pathsOfOthers(builds);
  return Object.keys(FILES).filter((path) => !unwanted.includes(path) && [undefined, ...languages].includes(languageOf(path)));
}

async function hashOf(response) {
  const digest = await response.clone().arrayBuffer().then((bytes) => crypto.subtle.digest("SHA-256", bytes), () => []);
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A copy has no address of its own, so it can stand for a file that has moved or was redirected.
const copyOf = async (response) =>
  new Response(await response.clone().blob(), { headers: { "content-type": response.headers.get("content-type") ?? "" } });

// Every file of a version is checked against its hash, so a half-finished upload never becomes the app.
async function fetchExactly(path) {
  for (const cache of ["default", "reload"]) {
    const response = await fetch(address(path), { cache });
    if (response.ok && (await hashOf(response)) === FILES[path]) return response.redirected ? copyOf(response) : response;
  }
  throw new Error(`${path} is not the file that was built`);
}

// An update must start offline, so it takes the build that was in use, or else the one that runs everywhere.
// A first copy takes none until its page asks.
function buildsToInstall(heldUrls) {
  const isHeld = (name) => heldUrls.some((url) => url.endsWith(`/${name}`));
  const held = Object.keys(BUILDS).filter((build) => BUILDS[build].every(isHeld));
  return held.length === 0 && self.registration.active ? ["js"] : held;
}

// An update downloads only the files that changed.
async function install() {
  const heldByHash = new Map();
  const heldUrls = [];
  for (const name of (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== FONTS)) {
    const earlier = await caches.open(name);
    for (const response of await earlier.matchAll()) heldByHash.set(await hashOf(response), response);
    for (const { url } of await earlier.keys()) heldUrls.push(url);
  }
  const cache = await caches.open(APP);
  await Promise.all(pathsFor(heldUrls.map(languageOf), buildsToInstall(heldUrls)).map(async (path) => {
    const response = heldByHash.get(FILES[path]) ?? (await fetchExactly(path));
    await cache.put(address(path), await copyOf(response));
  }));
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && ![APP, BYTECODE, FONTS].includes(name));
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// Replaces what is missing or damaged. Chromium keeps compiled code only for a file that is stored as it was
// fetched, after the install, so copies of code are replaced too.
async function repairFiles(cache, paths) {
  const found = { whole: true, damaged: false };
  for (const path of paths) {
    const response = await cached(path);
    const isSound = Boolean(response) && (await hashOf(response)) === FILES[path];
    if (response && !isSound) found.damaged = await cache.delete(address(path), { ignoreVary: true });
    if (isSound && (response.url || !/\.(js|wasm)$/.test(path))) continue;
    try {
      await cache.put(address(path), await fetchExactly(path));
    } catch {
      found.whole &&= isSound;
    }
  }
  return found;
}

// Makes the copy whole for this language and build, and then drops any other build.
async function repair(language, build) {
  const cache = await caches.open(APP);
  const found = await repairFiles(cache, pathsFor([language], [build]));
  if (found.whole) {
    for (const path of pathsOfOthers([build])) await cache.delete(address(path), { ignoreVary: true });
  } else if (await cached(`${CLIENT}main.dart.js`)) {
    return repairFiles(cache, pathsFor([language], ["js"])); // It is what the page runs meanwhile.
  }
  return found;
}

// The page asks for the rest to be repaired if it cannot start, so only the page itself is checked each time.
async function file(path, request) {
  const response = await cached(path);
  if (!response) return fetch(request);
  if (path === "index.html" && (await hashOf(response)) !== FILES[path]) return fetch(request);
  return response;
}

// Fonts for other scripts are large, so each is kept only once it is needed.
async function font(request) {
  const cache = await caches.open(FONTS).catch(() => {}); // The storage may be full.
  const held = await cache?.match(request, { ignoreVary: true });
  if (held) return held;
  const response = await fetch(request);
  if (response.ok) await cache?.put(request, response.clone()).catch(() => {});
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => {
  if (event.data === "take over") self.skipWaiting();
  const [order, language, build = "js"] = event.data.split(" ");
  // A page may meet the worker of another release, so these words never change.
  if (order === "mend") event.waitUntil(repair(language, build).then((found) => event.ports[0].postMessage(found)));
});
self.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET" || !event.request.url.startsWith(SCOPE)) return;
  const path = event.request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  if (path.startsWith("fonts/")) event.respondWith(font(event.request));
  if (path in FILES) event.respondWith(file(path, event.request));
});
