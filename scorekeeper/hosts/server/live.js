// Keeps the device in touch with the server.
"use strict";

// The first byte of a receipt, which says how many frames the server has read. See receipts.py.
const THIS_SOCKET = 2;
const LOST_SOCKET = 3;
const CLICK = "\xa4name\xa5click";
const RECEIPT_DUE = 700;
const SILENCE = 7000;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const isTap = (frame) => frame.byteLength < 100 && new TextDecoder("latin1").decode(frame).includes(CLICK);

// It covers the screen, so no more taps are taken.
const banner = Object.assign(document.createElement("div"), { id: "out-of-touch" });
banner.innerHTML = '<p role="alert"><b></b> <span></span></p>';

function showBanner(title, detail) {
  banner.querySelector("b").textContent = title;
  banner.querySelector("span").textContent = detail;
  document.body.append(banner);
}

// What became of the taps that were waited for. It goes with the next tap, and lets that tap through.
const outcome = Object.assign(document.createElement("p"), { id: "lost-taps" });
outcome.setAttribute("role", "alert");
outcome.style.pointerEvents = "none";
let outcomeTimer = null;

function showOutcome(words, isProblem) {
  outcome.textContent = words;
  outcome.style.background = isProblem ? "" : "#1d5c3f";
  document.body.append(outcome);
  clearTimeout(outcomeTimer);
  outcomeTimer = setTimeout(() => outcome.remove(), isProblem ? 15_000 : 4000);
}

// `taps` are the numbers of their frames. `framesRead` is null if the server no longer knows, as after a restart.
// A lost tap is not sent again: the round that it was meant for may be over.
function tellOutcome(taps, framesRead) {
  const lost = taps.filter((frame) => frame > framesRead).length;
  if (framesRead === null) showOutcome(_("Your last taps may have been lost. Check the round."), true);
  else if (lost === 0) showOutcome(_("Your last tap got through."), false);
  else if (lost === 1) showOutcome(_("Your last tap did not get through, so it does not count."), true);
  else showOutcome(_("Your last {taps} taps did not get through, so they do not count.", { taps: lost }), true);
}

let lostSocket = null; // Its ticket and its taps with no receipt, until the device is told what became of them.

// An owner who replaces their link is on the way to the new one as the old stops working. A reload would strand them.
let leftAt = 0;
// Safari on a phone sends no beforeunload, so history.js says when the app itself leaves.
for (const event of ["beforeunload", "goat-leaving"]) addEventListener(event, () => (leftAt = Date.now()));
async function reloadUnlessLeaving() {
  await pause(700); // The new link may not have reached this page yet.
  await pause(Math.max(0, leftAt + 20_000 - Date.now()));
  location.reload();
}

let ticket = null; // Opens one socket.

// No try waits for the one before: the browser may hold several dead connections, and each swallows a try.
const newTicket = () => new Promise((done) => {
  const ask = async () => {
    const answer = await fetch("pulse", { cache: "no-store", signal: goat.deadline(3000) }).catch(() => null);
    if (!answer?.ok) return;
    const client = await answer.text().catch(() => null);
    if (!client || !asking) return;
    const said = await askToJoin({}, 3000);
    if (!said || !asking) return;
    const isStale = said.status !== 200 || client !== goat.client; // The key was replaced, or the app was updated.
    if (!isStale && !said.ticket) {
      if (!goat.halted) goat.part("state").textContent = said.problem;
      return;
    }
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
  #ticket = ticket;
  #heardAt = Date.now();
  #lost = false;
  #framesSent = 0;
  #tapsOnTheirWay = [];
  #isWaiting = false;
  #framesReadBefore = null; // From the socket that was lost.
  #watchdog = setInterval(() => {
    if (Date.now() - this.#heardAt > SILENCE) this.#lose();
  }, 1000);

  constructor() {
    const query = `language=${goat.language}&ticket=${ticket}&after=${lostSocket?.ticket ?? ""}`;
    super(goat.url(`ws?${query}`).replace(/^http/, "ws"));
    this.addEventListener("message", (event) => this.#hear(event));
    for (const kind of ["close", "error"]) {
      this.addEventListener(kind, (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        this.#lose();
      });
    }
    this.addEventListener("open", () => (this.wasOpen = true));
  }

  send(frame) {
    if (this.#lost) return;
    if (isTap(frame)) {
      if (banner.isConnected) return; // The banner stops a finger, but not a keyboard or a screen reader.
      this.#awaitReceipt(this.#framesSent + 1);
    }
    this.#framesSent += 1;
    super.send(frame);
  }

  async #awaitReceipt(tap) {
    outcome.remove();
    this.#tapsOnTheirWay.push(tap);
    await pause(RECEIPT_DUE);
    await pause(50); // If this page was busy, the receipt may be next in its queue.
    if (this.#lost || !this.#tapsOnTheirWay.includes(tap)) return;
    this.#isWaiting = true;
    showBanner(_("Waiting for the network."), _("Your tap is on its way, so do not tap again."));
  }

  #hear(event) {
    this.#heardAt = Date.now();
    const bytes = new Uint8Array(event.data);
    const isReceipt = bytes[0] === THIS_SOCKET || bytes[0] === LOST_SOCKET;
    if (isReceipt || this.#lost) event.stopImmediatePropagation();
    if (this.#lost) return;
    if (isReceipt) {
      const framesRead = new DataView(event.data).getUint32(1);
      if (bytes[0] === THIS_SOCKET) this.#takeReceipt(framesRead);
      else this.#framesReadBefore = framesRead;
      return;
    }
    if (banner.isConnected && !this.#isWaiting && goat.isScreen(bytes)) this.#backInTouch();
    goat.heard(bytes);
  }

  #takeReceipt(framesRead) {
    this.#tapsOnTheirWay = this.#tapsOnTheirWay.filter((tap) => tap > framesRead);
    if (!this.#isWaiting || this.#tapsOnTheirWay.length) return;
    this.#isWaiting = false;
    banner.remove();
    tellOutcome([], framesRead);
  }

  #backInTouch() {
    banner.remove();
    if (lostSocket) tellOutcome(lostSocket.taps, this.#framesReadBefore);
    lostSocket = null;
  }

  async #lose() {
    if (this.#lost) return;
    this.#lost = true;
    clearInterval(this.#watchdog);
    if (this.#tapsOnTheirWay.length) lostSocket = { ticket: this.#ticket, taps: this.#tapsOnTheirWay };
    outcome.remove();
    showBanner(_("Out of touch."), _("These scores may be old. Reconnecting…"));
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
