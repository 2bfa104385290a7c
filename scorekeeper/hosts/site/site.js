// The static site's page: the standings at once, one tab at a time, and the way back to the match.
"use strict";

const NAME = `goat ${new URL(document.baseURI).pathname}`;
const CHOSEN_STORE = `${NAME} chosen store`;
const LAST_STORE = `${NAME} store`; // Left by releases that took another path's scores without asking.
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
  const standings = recall(store);
  if (!Array.isArray(standings?.totals) || !standings.totals.every(Array.isArray)) return;
  if ((standings.language ?? "en") === goat.language) goat.part("title").textContent = standings.title;
  goat.part("state").textContent = _("Getting ready to score…");
  for (const [name, total] of standings.totals) {
    const row = document.createElement("li");
    row.append(Object.assign(document.createElement("bdi"), { textContent: name }), " ", total);
    goat.part("standings").append(row);
  }
}

// Python shows nothing that has not been stored, so a reload brings back all that was on screen.
const lostStorage = (detail) => new Promise(() => goat.halt(_("The app needs to restart"),
  `${_("The browser lost touch with its storage.")} ${detail}`, _("Carry on")));

// Says why the scores cannot be opened, and never resolves.
function cannotOpen(error) {
  if (isLost(error)) return lostStorage("");
  const reason = error.name === "QuotaExceededError"
    ? _("This browser’s storage is full. Free some space on the device.")
    : _("The app needs an https address, and a browser that allows it to store data. Private windows may not.");
  return new Promise(() => goat.halt(_("Scores cannot be kept here"), reason));
}

function run(store, otherStores, build) {
  const blockStores = storageAnswers(store, cannotOpen, () => lostStorage(_("You may need to repeat your last tap.")));
  const placeKey = `${store} place`;
  const place = recall(placeKey);
  let table = Number.isInteger(place?.table) ? place.table : null;
  const state = () => ({
    ...offline, table, isLaunch, store, otherStores,
    relay: goat.relay, site: goat.url("./"), watchPage: goat.url("watch.html"),
    wasAtTable: Date.now() - place?.at < A_BREAK,
    missingFonts: [...goat.fontsMissing],
    isInstalled: navigator.standalone === true || matchMedia("(display-mode: standalone)").matches,
    isIos: goat.isIos,
  });

  let transport;
  const answers = {
    relay: async (question, ...given) => {
      transport ??= import(`${client}group.js`).then((module) => module.transportTo(goat.relay));
      return (await transport)[question](...given);
    },
    ...blockStores,
    store: () => store,
    state: () => notePersistence("persisted").then(() => JSON.stringify(state())),
  };
  const worker = goat.runPython({
    build,
    answer: ({ question, given }) => answers[question](...given),
    hear: (message) => {
      if ("standings" in message) remember(store, message.standings);
      if (message.store) {
        remember(CHOSEN_STORE, message.store);
        goat.reload();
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
    for (const event of ["goat-route", "visibilitychange"]) addEventListener(event, notePlace);
    notePlace();
    keepOffline(report);
  });
  return worker;
}

// Scores under another path of this host may be this site's before it moved, or another club's. Only the player knows.
function chooseStore(inUse) {
  const chosen = recall(CHOSEN_STORE);
  if (chosen === NAME || inUse.includes(chosen)) return chosen;
  if (inUse.length === 0 || inUse[0] === NAME) return NAME;
  const offers = inUse.filter((name) => name !== NAME)
    .map((name) => [_("Open the scores of {path}", { path: name.replace("goat ", "") }), () => name]);
  return goat.choose(_("Are these your scores?"),
    _("This browser has scores from another address. Open them here only if that site has moved to this one."),
    [...offers, [_("No, keep them apart"), () => NAME]]);
}

// The lock says which tab runs the app on a store and its groups. A block store's token is what makes an overwrite impossible.
async function openStore() {
  const inUse = await storesInUse([recall(CHOSEN_STORE) ?? recall(LAST_STORE) ?? NAME, NAME]);
  const store = await chooseStore(inUse);
  const otherStores = inUse.filter((name) => name !== store);
  remember(CHOSEN_STORE, store);
  paintStandings(store);
  const build = await buildToRun();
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
    worker = run(store, otherStores, build);
    return new Promise(() => {});
  }).catch((error) => (error.name === "AbortError" ? elsewhere() : cannotOpen(error)));
}

if (!goat.halted) openStore().catch(cannotOpen);
