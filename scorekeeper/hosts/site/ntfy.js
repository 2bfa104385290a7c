// All that is said to the relay, and heard from it, whatever the messages hold. It is loaded only when wanted.

export * as sealing from "./seal.js"; // The Python worker imports this module alone.

const PATIENCE = 10_000;
const SLOWEST = 5; // Bytes a millisecond, for an attachment.
const SILENCE = 100_000; // ntfy sends a keepalive every 45 s.
const LONGEST_WAIT = 30_000;
const LONGEST_EVENT = 5000;
const BATCH_WRITTEN = 3000; // ntfy.sh writes its cache up to 1.5 s late.
const DAILY_QUOTA = 42908;

// The answer's status, and its lines of JSON if that is what it holds. With no answer, neither.
async function ask(url, more) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE + (more?.body.size ?? 0) / SLOWEST);
  let status;
  try {
    const options = { signal: stop.signal, cache: "no-store", credentials: "omit", referrerPolicy: "no-referrer" };
    const answer = await fetch(url, { ...options, ...more });
    status = answer.status;
    return { status, lines: (await answer.text()).split("\n").filter(Boolean).map((line) => JSON.parse(line)) };
  } catch {
    return { status };
  } finally {
    clearTimeout(timer);
  }
}

export async function download(url) {
  const options = { signal: AbortSignal.timeout(6 * PATIENCE), credentials: "omit", referrerPolicy: "no-referrer" };
  return new Uint8Array(await (await fetch(url, { ...options, cache: "no-store", redirect: "error" })).arrayBuffer());
}

// The outcome is a value of `Status` in relay/pace.py. A message that was sent has an id.
export async function post(relay, topic, body) {
  const { status, lines } = await ask(`${relay}/${topic}?firebase=no`, { method: "POST", body });
  const said = lines?.[0];
  if (status === 200 && said?.event === "message") return { outcome: "sent", id: said.id };
  if (status === 429) return { outcome: said?.code === DAILY_QUOTA ? "spent" : "busy" };
  return { outcome: status ? "refused" : "unreachable" };
}

// The events that the relay holds and that pass a filter, like `since=1m` or `id=…`. Undefined if it does not say.
export async function poll(relay, topic, filter) {
  const { status, lines } = await ask(`${relay}/${topic}/json?poll=1&${filter}`);
  return status === 200 ? lines : undefined;
}

// What is left of this address's quota for the UTC day. Undefined if the relay does not say.
export async function messagesLeft(relay) {
  const left = (await ask(`${relay}/v1/account`)).lines?.[0]?.stats?.messages_remaining;
  return Number.isInteger(left) ? left : undefined;
}

// EventSource gives up for good on a 429, and cannot tell a dead line from a quiet one, so it is reopened from here.
// A message may be heard twice. Returns the way to stop.
export function listen(relay, topic, hear, tellLine, { since = () => "all", caughtUp = () => {} } = {}) {
  let source, timer, catchUp;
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
  const hearLatest = async () => {
    (await poll(relay, topic, "since=1m"))?.forEach((event) => hear(event?.message, event));
    caughtUp();
  };
  function open() {
    source?.close();
    source = new EventSource(`${relay}/${topic}/sse?since=${since()}`);
    within(PATIENCE, lost);
    source.onerror = lost;
    source.onopen = () => {
      wait = 1000;
      within(SILENCE, lost);
      // A message from just before the line opened is neither sent down it nor yet in the cache.
      clearTimeout(catchUp);
      catchUp = setTimeout(hearLatest, BATCH_WRITTEN);
      tellLine("open");
    };
    source.addEventListener("keepalive", () => within(SILENCE, lost));
    source.onmessage = ({ data }) => {
      within(SILENCE, lost);
      try {
        const event = data.length <= LONGEST_EVENT && JSON.parse(data);
        if (event) hear(event.message, event);
      } catch {} // Junk.
    };
  }
  const stopped = new AbortController();
  const { signal } = stopped;
  for (const moment of ["visibilitychange", "online"]) addEventListener(moment, () => document.hidden || open(), { signal });
  addEventListener("offline", lost, { signal });
  open();
  return () => (stopped.abort(), source.close(), clearTimeout(timer), clearTimeout(catchUp));
}
