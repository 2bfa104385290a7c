// Joins by the key in the link, and keeps the device in touch with the server.
"use strict";

const PULSE = 2; // The server's heartbeat: a frame of this one byte, which Flet never sees.
const SILENCE = 7000;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

const banner = Object.assign(document.createElement("div"), { id: "out-of-touch" });
banner.innerHTML = '<p role="alert"><b></b> </p>';
banner.querySelector("b").append(_("Out of touch."));
banner.firstChild.append(_("These scores may be old. Reconnecting…"));

// A tap made as the line went dead is not sent again: the round that it was meant for may be over.
let tappedAt = null;
const lostTaps = Object.assign(document.createElement("button"), { id: "lost-taps", onclick: () => lostTaps.remove() });
lostTaps.setAttribute("role", "alert");
lostTaps.textContent = _("Your last taps may have been lost. Check the round.");

function backInTouch() {
  banner.remove();
  if (!tappedAt) return;
  document.body.append(lostTaps);
  setTimeout(() => lostTaps.remove(), 15_000);
}

// No try waits for the one before: the browser may hold several dead connections, and each swallows a try.
const serverAnswers = () => new Promise((done) => {
  const ask = async () => {
    const answer = await fetch("pulse", { cache: "no-store", signal: goat.deadline(3000) }).catch(() => null);
    const said = await answer?.text().catch(() => null);
    if (said == null) return;
    if (answer.status === 503 && !goat.halted) goat.part("state").textContent = said;
    if (!answer.ok && answer.status !== 403) return;
    const isSameApp = answer.ok && said === goat.client;
    clearInterval(asking);
    if (isSameApp) done();
    else location.reload(); // The key was replaced meanwhile, or the app was updated.
  };
  const asking = setInterval(ask, 1000);
  ask();
});

// Flet's own reconnection blanks the scores, backs off without limit, and cannot tell a dead line from a quiet
// one. So it is told of a lost connection only once the server answers again.
window.WebSocket = class extends WebSocket {
  #heardAt = Date.now();
  #lost = false;
  #watchdog = setInterval(() => Date.now() - this.#heardAt > SILENCE && this.#lose(), 1000);

  constructor() {
    super(goat.url(`ws?language=${goat.language}`).replace(/^http/, "ws"));
    this.addEventListener("message", (event) => {
      this.#heardAt = Date.now();
      const bytes = new Uint8Array(event.data);
      if (banner.isConnected && !this.#lost && goat.isScreen(bytes)) backInTouch();
      // A tap that changes nothing gets no answer, but a pulse well after it shows that the line was up.
      if (!banner.isConnected && (bytes[0] !== PULSE || this.#heardAt - tappedAt > 500)) tappedAt = null;
      if (this.#lost || bytes[0] === PULSE) return event.stopImmediatePropagation();
      goat.heard(bytes);
    });
    for (const kind of ["close", "error"]) {
      this.addEventListener(kind, (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        this.#lose();
      });
    }
    this.addEventListener("open", () => (this.wasOpen = true));
  }

  send(data) {
    if (data.byteLength < 100 && new TextDecoder("latin1").decode(data).includes("click")) tappedAt = Date.now();
    if (!this.#lost) super.send(data);
  }

  async #lose() {
    if (this.#lost) return;
    this.#lost = true;
    clearInterval(this.#watchdog);
    document.body.append(banner);
    this.close();
    await pause(this.wasOpen ? 100 : 1500);
    await serverAnswers();
    this.dispatchEvent(this.wasOpen ? new CloseEvent("close", { code: 1006 }) : new Event("error"));
  }
};

// The key stays in the address until it has worked, so that a failed try can be made again, here or in another browser.
async function join() {
  const isJoining = () => location.pathname.endsWith("/join");
  if (!isJoining()) return true;
  addEventListener("hashchange", () => isJoining() && location.reload()); // Another link, opened in the same tab.
  const body = new URLSearchParams({ key: location.hash.slice(1) });
  const answer = await fetch("join", { method: "POST", body, signal: goat.deadline(15_000) }).catch(() => null);
  if (answer?.ok) history.replaceState(null, "", `./?pass=${answer.headers.get("goat-pass")}`);
  else if (answer?.status !== 403) goat.halt(_("No answer"), _("Check that this device is on the table’s Wi-Fi."));
  else goat.halt(_("Link replaced"), await answer.text(), _("Join by code"), () => location.replace("./"));
  return !goat.halted;
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `goat-zone=${zone}; path=/; max-age=31536000; samesite=lax`;
if (!goat.halted) join().then((isIn) => isIn && goat.start());
