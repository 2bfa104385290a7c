// Keeps the device's keys, where no other port of this host can get them, and joins by a link or a code.
"use strict";

const joinPage = document.getElementById("join-form");
joinPage.remove();
const KEYS = `goat-keys-${joinPage.dataset.keys}`;
let unstoredKeys = null; // The keys of a browser that stores nothing, until it reloads.

function heldKeys() {
  try {
    return unstoredKeys ?? JSON.parse(localStorage.getItem(KEYS));
  } catch {
    return null;
  }
}

function storeKeys(keys) {
  try {
    localStorage.setItem(KEYS, JSON.stringify(keys));
    unstoredKeys = null;
    askToJoin(); // Shown that they are stored, the server removes any cookie that held them.
  } catch {
    unstoredKeys = { ...keys, unstored: true };
  }
}

// Posts the keys held and these `fields`. Resolves to the answer of join_auth.py, or to null if there was none.
async function askToJoin(fields = {}, timeout = 15_000) {
  const held = { owner: "", table: "", ...heldKeys() };
  const body = new URLSearchParams({ ...held, ...fields });
  const response = await fetch("join", { method: "POST", body, signal: goat.deadline(timeout) }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!answer?.keys) return null;
  if (answer.keys.owner !== held.owner || answer.keys.table !== held.table) storeKeys(answer.keys);
  return { ...answer, status: response.status };
}

// Shows the form for a table's code. Resolves to the answer that let this device in.
const askForCode = (problem) => new Promise((admitted) => {
  const form = joinPage.querySelector("form");
  const alert = joinPage.querySelector("[role=alert]");
  const showProblem = (words) => Object.assign(alert, { textContent: words ?? "", hidden: !words });
  showProblem(problem);
  joinPage.hidden = false;
  goat.cover.replaceWith(joinPage);
  form.onsubmit = async (event) => {
    event.preventDefault();
    showProblem(null);
    const answer = await askToJoin({ code: form.elements.code.value });
    if (answer?.status !== 200) {
      showProblem(answer?.problem ?? _("Check that this device is on the table’s Wi-Fi."));
      return;
    }
    history.replaceState(null, "", "./");
    joinPage.replaceWith(goat.cover);
    admitted(answer);
  };
});

const isAt = (page) => location.pathname.endsWith(`/${page}`);

function fieldsInAddress() {
  if (isAt("join")) return { key: location.hash.slice(1) };
  if (isAt("leave")) return { leave: true };
  return { pass: new URLSearchParams(location.search).get("pass") ?? "" };
}

// Resolves to the answer that let this device in. A key stays in the address until it has worked, so that a failed try
// can be made again, here or in another browser.
async function join() {
  addEventListener("hashchange", () => {
    if (isAt("join")) location.reload(); // Another link was opened in the same tab.
  });
  const answer = await askToJoin(fieldsInAddress());
  if (!answer) return goat.halt(_("No answer"), _("Check that this device is on the table’s Wi-Fi."));
  if (isAt("join") && answer.status !== 200) {
    const title = answer.status === 400 ? _("This link is incomplete") : _("Link replaced");
    return goat.halt(title, answer.problem, _("Join by code"), () => location.replace("./"));
  }
  if (isAt("join") || isAt("leave")) history.replaceState(null, "", answer.pass ? `./?pass=${answer.pass}` : "./");
  return answer.status === 200 ? answer : askForCode(answer.problem);
}

goat.reportHandOver = (ticket, outcome) => fetch(`handed-over/${ticket}/${outcome}`, { method: "POST" }).catch(() => {});
