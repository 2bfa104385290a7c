// Keeps the device's keys, where no other port of this host can get them, and joins by a link or a code.
"use strict";

const joinPage = document.getElementById("join-form");
joinPage.remove();
const KEYS = `goat-keys-${joinPage.dataset.keys}`;
let unstored = null; // The keys of a browser that stores nothing, until it reloads.

function heldKeys() {
  try {
    return unstored ?? JSON.parse(localStorage.getItem(KEYS));
  } catch {
    return null;
  }
}

// The server's answer, as join_auth.py gives it, or null if there was none.
async function knock(asked = {}, patience = 15_000) {
  const held = { owner: "", table: "", ...heldKeys() };
  const body = new URLSearchParams({ ...held, ...asked });
  const answer = await fetch("join", { method: "POST", body, signal: goat.deadline(patience) }).catch(() => null);
  const said = await answer?.json().catch(() => null);
  if (!said?.keys) return null;
  if (said.keys.owner !== held.owner || said.keys.table !== held.table) {
    try {
      localStorage.setItem(KEYS, JSON.stringify(said.keys));
      unstored = null;
      knock(); // Shown that they are stored, the server removes any cookie that held them.
    } catch {
      unstored = { ...said.keys, unstored: true };
    }
  }
  return { ...said, status: answer.status };
}

const askForCode = (problem) => new Promise((admitted) => {
  const [form, alert] = [joinPage.querySelector("form"), joinPage.querySelector("[role=alert]")];
  const tell = (words) => Object.assign(alert, { textContent: words ?? "", hidden: !words });
  tell(problem);
  joinPage.hidden = false;
  goat.cover.replaceWith(joinPage);
  form.onsubmit = async (event) => {
    event.preventDefault();
    tell();
    const said = await knock({ code: form.elements.code.value });
    if (said?.status !== 200) return tell(said?.problem ?? _("Check that this device is on the table’s Wi-Fi."));
    history.replaceState(null, "", "./");
    joinPage.replaceWith(goat.cover);
    admitted(said);
  };
});

// The answer that let this device in. A key stays in the address until it has worked, so that a failed try can be
// made again, here or in another browser.
async function join() {
  const isAt = (page) => location.pathname.endsWith(`/${page}`);
  addEventListener("hashchange", () => isAt("join") && location.reload()); // Another link, opened in the same tab.
  const pass = new URLSearchParams(location.search).get("pass") ?? "";
  const said = await knock(isAt("join") ? { key: location.hash.slice(1) } : isAt("leave") ? { leave: true } : { pass });
  if (!said) return goat.halt(_("No answer"), _("Check that this device is on the table’s Wi-Fi."));
  if (isAt("join") && said.status !== 200) {
    const title = said.status === 400 ? _("This link is incomplete") : _("Link replaced");
    return goat.halt(title, said.problem, _("Join by code"), () => location.replace("./"));
  }
  if (["join", "leave", "code"].some(isAt)) history.replaceState(null, "", said.pass ? `./?pass=${said.pass}` : "./");
  return said.status === 200 ? said : askForCode(said.problem);
}
