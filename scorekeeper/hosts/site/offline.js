// The page's side of the offline copy: installing it, repairing it, and taking an update.
"use strict";

// A copy that is already there is neither ready nor missing until it has been checked.
const offline = { ready: navigator.serviceWorker?.controller ? null : false, update: false, isPersisted: false };
// Flutter's names for the fonts of those scripts whose English name is not the font's.
const FONT_NAMES = { Jpan: "jp", Hans: "sc", Hant: "tc", Kore: "kr", Beng: "bengali" };

// Resolves to what sw.js found: whether the copy is now `whole`, and whether it had been `damaged`.
const repair = (worker) => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => resolve(data);
  worker.postMessage(`mend ${goat.language} ${BEST_BUILD}`, [port2]);
});

// A copy that still has the JavaScript build may not have a better one yet, and there may be no connection.
async function buildToRun() {
  const javascript = await window.caches?.match(`${client}main.dart.js`, { ignoreVary: true }).catch(() => {});
  return javascript ? "js" : BEST_BUILD;
}

// Notes whether the browser promises not to clear the site. "persist" asks for that, and "persisted" only looks.
async function notePersistence(method) {
  offline.isPersisted = (await navigator.storage?.[method]?.().catch(() => {})) === true;
}

// The font that names in a language need, if the app's own font will not do.
function fontForNames(language) {
  try {
    const { script } = new Intl.Locale(language).maximize();
    const name = FONT_NAMES[script] ?? new Intl.DisplayNames("en", { type: "script" }).of(script).toLowerCase();
    return goat.fonts[`notosans${name}`];
  } catch {
    return undefined; // It is no language that this browser knows.
  }
}

// Resolves to whether the font is now kept.
async function keepFont(scope, path) {
  try {
    const cache = await caches.open(`goat ${scope} fonts`);
    if (!(await cache.match(path, { ignoreVary: true }))) await cache.add(path);
    return true;
  } catch {
    return false; // The storage is full, or there is no connection.
  }
}

// Resolves to whether the app, and names in this phone's languages, can now be drawn offline.
async function completeCopy() {
  const { active, scope } = await navigator.serviceWorker.ready;
  // A name may have needed a font before the service worker was there to keep it, or while offline.
  for (const path of goat.fontsAsked.keys()) {
    if (path.startsWith("fonts/")) await keepFont(scope, path);
  }
  if (offline.ready) return true;
  let { whole } = await repair(active);
  for (const path of [goat.language, navigator.language].map(fontForNames).filter(Boolean)) {
    whole &&= await keepFont(scope, path);
  }
  return whole;
}

// Keeps the offline copy whole and up to date, and calls `report` whenever `offline` may have changed.
function keepOffline(report) {
  notePersistence("persist").then(report);
  if (!navigator.serviceWorker) return;
  let registration;
  const noteUpdate = () => {
    registration.installing?.addEventListener("statechange", noteUpdate);
    offline.update = Boolean(registration.waiting && navigator.serviceWorker.controller);
    report();
  };
  const check = async () => {
    if (document.hidden) return;
    // Registering again also retries a first copy that was cut short.
    registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" })
      .catch(() => navigator.serviceWorker.getRegistration()).catch(() => {});
    if (!registration) return;
    registration.addEventListener("updatefound", noteUpdate);
    noteUpdate();
    registration.update().catch(() => {});
    offline.ready = await completeCopy();
    report();
  };
  for (const event of ["visibilitychange", "online"]) addEventListener(event, check);
  setInterval(check, 3600_000);
  check();
}

async function restartOnNewest() {
  const waiting = (await navigator.serviceWorker?.getRegistration())?.waiting;
  if (!waiting) return goat.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => goat.reload());
  waiting.postMessage("take over");
}

// If the fault was in the offline copy, the app starts again by itself.
goat.fail = async (error) => {
  console.error(error);
  if (goat.halted) return;
  const [title, advice] = goat.cover.isConnected
    ? [_("The app did not load"), _("Check the connection.")]
    : [_("The app stopped"), _("Start it again to see what was saved.")];
  goat.halt(title, advice, _("Try again"), restartOnNewest);
  const worker = navigator.serviceWorker?.controller;
  if (worker && (await repair(worker)).damaged) location.reload();
};
