// The page's side of the offline copy: installing it, mending it, and taking an update.
"use strict";

// A copy that is already there is neither ready nor missing until it has been checked.
const offline = { ready: navigator.serviceWorker?.controller ? null : false, update: false, isPersisted: false };
let registration;

// Resolves to what sw.js found: whether the copy is now `whole`, and whether it had been `damaged`.
const mend = (worker) => new Promise((done) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => done(data);
  worker.postMessage(`mend ${goat.language}`, [port2]);
});

// Whether the browser promises not to clear the site. "persist" asks for that, and "persisted" only looks.
async function notePromise(how) {
  offline.isPersisted = (await navigator.storage?.[how]?.().catch(() => {})) === true;
}

async function keepOffline(report) {
  notePromise("persist").then(report);
  if (!navigator.serviceWorker) return;
  const look = () => {
    registration.installing?.addEventListener("statechange", look);
    offline.update = Boolean(registration.waiting && navigator.serviceWorker.controller);
    report();
  };
  const check = async () => {
    if (document.hidden) return;
    // Registering again also retries a first copy that was cut short.
    registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" })
      .catch(() => navigator.serviceWorker.getRegistration()).catch(() => {});
    if (!registration) return;
    registration.addEventListener("updatefound", look);
    look();
    registration.update().catch(() => {});
    const { active, scope } = await navigator.serviceWorker.ready;
    // A name may have needed a font before the service worker was there to keep it, or while offline.
    const kept = await caches.open(`goat ${scope} fonts`).catch(() => {}); // The storage may be full.
    for (const path of goat.fontsAsked.keys()) {
      if (kept && path.startsWith("fonts/") && !(await kept.match(path, { ignoreVary: true }))) await kept.add(path).catch(() => {});
    }
    offline.ready ||= (await mend(active)).whole;
    report();
  };
  for (const moment of ["visibilitychange", "online"]) addEventListener(moment, check);
  setInterval(check, 3600_000);
  check();
}

async function restartOnNewest() {
  const waiting = (await navigator.serviceWorker?.getRegistration())?.waiting;
  if (!waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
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
  if (worker && (await mend(worker)).damaged) location.reload();
};
