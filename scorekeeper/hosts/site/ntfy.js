// All that is said to the relay, and heard from it. Loaded only by a phone that shares, and by a tablet.

import { channelOf, looksSealed, seal, unseal } from "./seal.js";

export { channelOf, newLink, toText } from "./seal.js";

const PATIENCE = 10_000;
const SILENCE = 100_000; // ntfy sends a keepalive every 45 s.
const LONGEST_WAIT = 30_000;
const LONGEST_EVENT = 5000;
const MOST_WAITING = 2000;
const DAILY_QUOTA = 42908;

// Resolves to a value of `Status` in relay/pace.py.
export async function post(relay, key, privateText, number, bytes) {
  const channel = await channelOf(key);
  const body = await seal(channel, privateText, number, bytes);
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE);
  try {
    const options = { method: "POST", body, signal: stop.signal, credentials: "omit", referrerPolicy: "no-referrer" };
    const answer = await fetch(`${relay}/${channel.topic}?firebase=no`, options);
    const said = await answer.json().catch(() => null);
    if (answer.status === 429) return said?.code === DAILY_QUOTA ? "spent" : "busy";
    return answer.ok && said?.event === "message" ? "sent" : "refused";
  } catch {
    return "unreachable";
  } finally {
    clearTimeout(timer);
  }
}

// Anyone who knows the topic can add to it, so every message is tried, and only the phone's newest gets through.
export function sieve(channel, accept) {
  const waiting = [];
  let newest = -1;
  let working = null;
  const work = async () => {
    while (waiting.length) {
      const message = waiting.pop(); // After the latest, the rest fail on their number, before any signature.
      const opened = await unseal(channel, message, newest);
      if (!opened) continue;
      newest = opened.number;
      accept(opened, message);
    }
    working = null;
  };
  return (message) => {
    if (!looksSealed(message)) return working;
    if (waiting.push(message) > MOST_WAITING) waiting.shift();
    return (working ??= work());
  };
}

// EventSource gives up for good on a 429, and cannot tell a dead line from a quiet one, so it is reopened from here.
export function listen(relay, topic, hear, tellLine) {
  let source, timer;
  let wait = 1000;
  const within = (ms, act) => {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  };
  const lost = () => {
    source.close();
    tellLine("lost");
    within(wait, open);
    wait = Math.min(2 * wait, LONGEST_WAIT);
  };
  function open() {
    source?.close();
    source = new EventSource(`${relay}/${topic}/sse?since=all`);
    within(PATIENCE, lost);
    source.onerror = lost;
    source.onopen = () => {
      wait = 1000;
      within(SILENCE, lost);
      tellLine("open");
    };
    source.addEventListener("keepalive", () => within(SILENCE, lost));
    source.onmessage = ({ data }) => {
      within(SILENCE, lost);
      try {
        if (data.length <= LONGEST_EVENT) hear(JSON.parse(data).message);
      } catch {} // Junk.
    };
  }
  for (const moment of ["visibilitychange", "online"]) addEventListener(moment, () => document.hidden || open());
  addEventListener("offline", lost);
  open();
}
