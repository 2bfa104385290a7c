// Joins by the key in the link, and keeps the device in touch with the server.
"use strict";

const PULSE = 2; // The server's heartbeat: a frame of this one byte, which Flet never sees.
const SILENCE = 7000;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

const banner = Object.assign(document.createElement("div"), { id: "out-of-touch" });
banner.innerHTML = '<p role="alert"><b>Out of touch.</b> These scores may be old. Reconnecting…</p>';

// No try waits for the one before: the browser may hold several dead connections, and each swallows a try.
const serverAnswers = () => new Promise((done) => {
  const ask = async () => {
    const answer = await fetch("pulse", { cache: "no-store", signal: AbortSignal.timeout(3000) }).catch(() => null);
    if (answer?.status === 503) goat.cover.querySelector("#state").textContent = await answer.text();
    if (!answer?.ok && answer?.status !== 403) return;
    const isSameApp = answer.ok && (await answer.text()) === goat.client;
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
    super(goat.url("ws").replace(/^http/, "ws"));
    this.addEventListener("message", (event) => {
      this.#heardAt = Date.now();
      if (this.#lost || new Uint8Array(event.data)[0] === PULSE) return event.stopImmediatePropagation();
      banner.remove();
      goat.heard();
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

(async () => {
  if (location.pathname.endsWith("/join")) {
    const key = location.hash.slice(1);
    history.replaceState(null, "", "./");
    const answer = await fetch("join", { method: "POST", body: new URLSearchParams({ key }) }).catch(() => null);
    if (!answer) return goat.halt("No answer", "Check the Wi-Fi, then open the link again.");
    if (!answer.ok) return goat.halt("Link replaced", await answer.text(), "Join by code", () => location.replace("./"));
  }
  goat.start();
})();
