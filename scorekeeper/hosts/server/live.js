// Keeps the device in touch with the server.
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

// An owner who replaces their link is on the way to the new one as the old stops working. A reload would strand them.
let leftAt = 0;
addEventListener("beforeunload", () => (leftAt = Date.now()));
async function reloadUnlessLeaving() {
  await pause(700); // Safari on a phone says nothing before it leaves.
  await pause(Math.max(0, leftAt + 20_000 - Date.now()));
  location.reload();
}

let ticket = null; // Opens one socket.

// No try waits for the one before: the browser may hold several dead connections, and each swallows a try.
const newTicket = () => new Promise((done) => {
  const ask = async () => {
    const answer = await fetch("pulse", { cache: "no-store", signal: goat.deadline(3000) }).catch(() => null);
    const served = answer?.ok && await answer.text().catch(() => null);
    const said = served && asking && await knock({}, 3000);
    if (!said || !asking) return;
    const isStale = said.status !== 200 || served !== goat.client; // The key was replaced, or the app was updated.
    if (!isStale && !said.ticket) return void (goat.halted || (goat.part("state").textContent = said.problem));
    clearInterval(asking);
    asking = null;
    if (isStale) reloadUnlessLeaving();
    else done(said.ticket);
  };
  let asking = setInterval(ask, 1000);
  ask();
});

// Flet's own reconnection blanks the scores, backs off without limit, and cannot tell a dead line from a quiet
// one. So it is told of a lost connection only once the server answers again.
window.WebSocket = class extends WebSocket {
  #heardAt = Date.now();
  #lost = false;
  #watchdog = setInterval(() => Date.now() - this.#heardAt > SILENCE && this.#lose(), 1000);

  constructor() {
    super(goat.url(`ws?language=${goat.language}&ticket=${ticket}`).replace(/^http/, "ws"));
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
    ticket = await newTicket();
    this.dispatchEvent(this.wasOpen ? new CloseEvent("close", { code: 1006 }) : new Event("error"));
  }
};

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `goat-zone=${zone}; path=/; max-age=31536000; samesite=lax`;
if (!goat.halted) {
  join().then(async (said) => {
    if (!said) return;
    ticket = said.ticket ?? await newTicket();
    goat.start();
  });
}
