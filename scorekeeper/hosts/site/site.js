// The static site's page: the standings at once, one tab at a time, Python, and the offline copy.
"use strict";

const NAME = `goat ${new URL(document.baseURI).pathname}`;
const channel = new BroadcastChannel(NAME);
const install = { ready: false, update: false };
const report = () => channel.postMessage(JSON.stringify({ install }));
let registration;

function paintStandings() {
  const glance = JSON.parse(localStorage.getItem(NAME));
  if (!glance) return;
  part("title").textContent = glance.title;
  part("state").textContent = "Getting ready to score…";
  for (const [name, total] of glance.totals) {
    const row = document.createElement("li");
    row.append(Object.assign(document.createElement("bdi"), { textContent: name }), " ", total);
    part("standings").append(row);
  }
}

// Python starts alongside Flutter, rather than after it.
async function startPython() {
  Object.assign(flet, {
    pyodide: true, pythonModuleName: "main",
    pyodideUrl: `${client}pyodide/pyodide.mjs`, appPackageUrl: `${client}app.zip`,
  });
  const bytecodeCache = `goat ${goat.url("./")} bytecode`; // The next version's service worker clears it.
  const bytecodeAt = `${client}bytecode`;
  const kept = caches.match(bytecodeAt, { cacheName: bytecodeCache }).then((answer) => answer?.arrayBuffer()).catch(() => {});
  const [bytecode] = await Promise.all([kept, goat.script("python.js")]);
  const args = { storage: NAME, vault: `${client}vault.js`, bytecode, bytecodeCache, bytecodeAt };
  const { jsConnect: connect, jsSend: send } = window;
  let deliver;
  const started = connect("app", args, (data) => { deliver(data); goat.heard(); });
  started.catch(() => goat.halted || goat.halt("The app did not start", "Check the connection. Your scores are safe."));
  window.jsConnect = (id, args, onMessage) => ((deliver = onMessage), started);
  window.jsSend = (id, data) => send("app", data);
  goat.start();
  return started;
}

// The lock says which tab runs the app. The vault's token is what makes an overwrite impossible.
function claim(options) {
  const elsewhere = () => {
    channel.close();
    window.jsDisconnect?.("app");
    goat.halt("Open in another tab", "Only one tab at a time can keep the scores.", "Use this tab", () => {
      sessionStorage.setItem(NAME, "take over");
      location.reload();
    });
  };
  navigator.locks.request(NAME, options, () => {
    startPython().then(keepOffline, () => {});
    return new Promise(() => {});
  }).catch((error) => (error.name === "SecurityError" ? unusable() : elsewhere()));
}

async function keepOffline() {
  navigator.storage?.persist?.();
  if (!navigator.serviceWorker) return;
  registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" }).catch(() =>
    navigator.serviceWorker.getRegistration());
  if (!registration) return;
  const look = () => {
    registration.installing?.addEventListener("statechange", look);
    install.update = Boolean(registration.waiting && navigator.serviceWorker.controller);
    report();
  };
  registration.addEventListener("updatefound", look);
  look();
  const check = () => document.hidden || registration.update().catch(() => {});
  for (const moment of ["visibilitychange", "online"]) addEventListener(moment, check);
  setInterval(check, 3600_000);
  check();
  await navigator.serviceWorker.ready;
  // A name may have needed a font before the service worker was there to keep it.
  const kept = await caches.open(`goat ${registration.scope} fonts`);
  for (const path of fonts.keys()) {
    if (path.startsWith("fonts/") && !(await kept.match(path))) await kept.add(path).catch(() => {});
  }
  install.ready = true;
  look();
}

channel.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.listening) report();
  if ("glance" in message) localStorage.setItem(NAME, JSON.stringify(message.glance));
  if (message.update) {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting ? registration.waiting.postMessage("take over") : location.reload();
  }
};

const unusable = () => goat.halt("Scores cannot be kept here",
  "The app needs an https address, and a browser that allows it to store data. Private windows may not.");

try {
  paintStandings();
  const takingOver = sessionStorage.getItem(NAME);
  sessionStorage.removeItem(NAME);
  // After a reload, the page before this one can hold the lock for a moment longer.
  claim(takingOver ? { steal: true } : { signal: AbortSignal.timeout(1500) });
} catch {
  unusable();
}
