// The tablet's page. It takes no tab lock and opens no vault, so any scores kept on this device are untouched.
"use strict";

const keyOf = () => /^#\/watch\/([\w-]*)/.exec(location.hash)?.[1] ?? "";
const KEY = keyOf();
const HERE = `goat-watch ${goat.url("./")} `;
const TICK = 20_000; // How often Python is woken to redraw the board's age.

// The key stays in the address on every page, so that a reload or a bookmark follows the same phone.
function keepKeyInAddress() {
  for (const way of ["pushState", "replaceState"]) {
    const write = history[way];
    history[way] = (state, title, url) => {
      const page = /\/(sheet|versions|help)(\?open)?$|\?open$/.exec(url ?? location.hash)?.[0] ?? "";
      write(state, title, `${location.pathname}#/watch/${KEY}${page}`);
    };
  }
}

// The newest message is kept as it came, so a reload neither loses the board nor lets an older one in.
function recall(topic) {
  try {
    return localStorage.getItem(HERE + topic);
  } catch {
    return null;
  }
}

function remember(topic, message) {
  try {
    localStorage.setItem(HERE + topic, message);
  } catch {}
}

async function follow() {
  const [{ listen }, { channelOf, newestOnly, toText }] = await Promise.all([import(`${client}ntfy.js`), import(`${client}seal.js`)]);
  const channel = await channelOf(KEY);
  if (!channel) return goat.halt(_("This link does not work"), _("Scan the code on the phone again."));

  // Python asks for news when it is ready for more, so a backlog costs it one message.
  let news = { connection: "opening" };
  let wake;
  let changed = Promise.resolve();
  const tell = (more) => {
    Object.assign(news, more);
    wake?.();
  };
  const answer = async () => {
    await changed;
    changed = new Promise((done) => (wake = done));
    const told = JSON.stringify(news);
    news = { connection: news.connection };
    return told;
  };

  const hear = newestOnly(channel, ({ body, sent }, message) => {
    remember(channel.topic, message);
    tell({ body: toText(body), sent: Math.min(sent, Date.now()) });
  });
  await hear(recall(channel.topic));
  listen(goat.relay, channel.topic, (event) => hear(event.message), (connection) => {
    if (connection === "open" || connection === "lost") tell({ connection });
  });
  setInterval(tell, TICK);

  // No service worker tidies up after this page, so it drops the bytecode of earlier versions itself.
  const bytecodeCache = HERE + goat.client;
  const isStale = (name) => name.startsWith(HERE) && name !== bytecodeCache;
  caches.keys().then((names) => Promise.all(names.filter(isStale).map((name) => caches.delete(name)))).catch(() => {});
  goat.runPython({ answer, hear: () => {}, program: "watch", bytecodeCache });
}

if (!goat.halted) {
  document.querySelector("link[rel=manifest]").remove(); // Or an icon made from this page would open the app.
  addEventListener("popstate", () => keyOf() === KEY || location.reload());
  keepKeyInAddress();
  if (isSecureContext) follow().catch(goat.fail);
  else goat.halt(_("The board cannot be shown here"), _("This page needs an https address."));
}
