// The static site's page: the standings at once, one tab at a time, and the way back to the match.
"use strict";

const NAME = `goat ${new URL(document.baseURI).pathname}`;
const CHOICE = `${NAME} store`;
const A_BREAK = 3600_000; // After this long away, a finished match is no longer where the player is.
const isLaunch = !location.hash && !history.state; // Not a reload, nor a link to a screen.

// What localStorage holds only saves time, so it may be missing, damaged or full.
function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

function paintStandings(store) {
  const glance = recall(store);
  if (!Array.isArray(glance?.totals) || !glance.totals.every(Array.isArray)) return;
  if ((glance.language ?? "en") === goat.language) goat.part("title").textContent = glance.title;
  goat.part("state").textContent = _("Getting ready to score…");
  for (const [name, total] of glance.totals) {
    const row = document.createElement("li");
    row.append(Object.assign(document.createElement("bdi"), { textContent: name }), " ", total);
    goat.part("standings").append(row);
  }
}

// Python shows nothing that has not been stored, so a reload brings back all that was on screen.
const lostStorage = (detail) => new Promise(() => goat.halt(_("The app needs to restart"),
  `${_("The browser lost touch with its storage.")} ${detail}`, _("Carry on")));

const cannotOpen = (error) => (isLost(error) ? lostStorage("") : new Promise(() => goat.halt(_("Scores cannot be kept here"),
  error.name === "QuotaExceededError" ? _("This browser’s storage is full. Free some space on the device.")
    : _("The app needs an https address, and a browser that allows it to store data. Private windows may not."))));

function run(store, otherStores) {
  const blockStores = storageAnswers(store, cannotOpen, () => lostStorage(_("Your last tap may need making again.")));
  const placeKey = `${store} place`;
  const place = recall(placeKey);
  let table = Number.isInteger(place?.table) ? place.table : null;
  const state = () => ({
    ...offline, table, isLaunch, store, otherStores,
    relay: goat.relay, site: goat.url("./"), watchPage: goat.url("watch.html"),
    wasAtTable: Date.now() - place?.at < A_BREAK,
    missingFonts: [...goat.fontsMissing],
    isInstalled: navigator.standalone === true || matchMedia("(display-mode: standalone)").matches,
    // An iPad calls itself a Mac.
    isIos: /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1),
  });

  let carrier;
  const answers = {
    group: async (question, ...given) => {
      carrier ??= import(`${client}group.js`).then((module) => module.carrier(goat.relay));
      return (await carrier)[question](...given);
    },
    ...blockStores,
    store: () => store,
    state: () => notePromise("persisted").then(() => JSON.stringify(state())),
    share: shareFile,
  };
  const worker = goat.runPython({
    answer: ({ question, given }) => answers[question](...given),
    hear: (message) => {
      if ("glance" in message) remember(store, message.glance);
      if (message.store) {
        remember(CHOICE, message.store);
        location.reload();
      }
      // Not sooner: Flutter remakes its router with the first screen, and would forget a route given in that frame.
      if (message.opening) goat.running.then(() => (location.hash = message.opening));
      if (message.refused) goat.uncover();
      if (message.update) restartOnNewest();
    },
  });
  const report = () => worker.postMessage({ state: state() });
  addEventListener("goat-font-missing", report);

  const notePlace = () => {
    const here = Number(/^#\/table\/(\d+)/.exec(location.hash)?.[1]);
    if (here && here !== table) {
      table = here;
      report();
    }
    if (!goat.halted) remember(placeKey, { table, at: here ? Date.now() : 0 });
  };
  goat.running.then(() => {
    for (const moment of ["goat-route", "visibilitychange"]) addEventListener(moment, notePlace);
    notePlace();
    keepOffline(report);
  });
  return worker;
}

// The lock says which tab runs the app on a store and its groups. A block store's token is what makes an overwrite impossible.
async function openStore() {
  const [store = NAME, ...otherStores] = await storesInUse([recall(CHOICE) ?? NAME, NAME]);
  remember(CHOICE, store);
  paintStandings(store);
  const takingOver = sessionStorage.getItem(NAME);
  sessionStorage.removeItem(NAME);
  let worker;
  const elsewhere = () => {
    worker?.terminate();
    goat.halt(_("Open in another tab"), _("Only one tab at a time can keep the scores."), _("Use this tab"), () => {
      sessionStorage.setItem(NAME, "take over");
      location.reload();
    });
  };
  // After a reload, the page before this one can hold the lock for a moment longer.
  navigator.locks.request(store, takingOver ? { steal: true } : { signal: goat.deadline(1500) }, () => {
    worker = run(store, otherStores);
    return new Promise(() => {});
  }).catch((error) => (error.name === "AbortError" ? elsewhere() : cannotOpen(error)));
}

if (!goat.halted) openStore().catch(cannotOpen);
