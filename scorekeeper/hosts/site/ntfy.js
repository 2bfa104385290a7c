// Every request to the relay, whatever the messages hold. Each outcome is a `Status` of sync/relay/status.py.

const PATIENCE = 10_000;
const SLOWEST = 5; // Bytes a millisecond, for an attachment.
const SILENCE = 100_000; // ntfy sends a keepalive every 45 s.
const FIRST_WAIT = 1000;
const LONGEST_WAIT = 30_000;
const BUSY_PAUSE = 10_000;
const LONGEST_EVENT = 5000;
const LONGEST_KEEPALIVE_BODY = 60_000; // Browsers refuse more than 64 KB.
const BATCH_WRITTEN = 3000; // ntfy.sh writes its cache up to 1.5 s late.
const TOO_MANY_REQUESTS = 42901;
const DAILY_QUOTA = 42908;
const PRIVATE = { cache: "no-store", credentials: "omit", referrerPolicy: "no-referrer" };

let pausedUntil = 0; // After a 429, connecting waits too.

// Resolves to the answer's status and bytes, or to neither if there is no whole answer in time.
async function request(url, options = {}, patience = PATIENCE) {
  try {
    const answer = await fetch(url, { ...PRIVATE, ...options, signal: AbortSignal.timeout(patience) });
    if (answer.status === 429) pausedUntil = Date.now() + BUSY_PAUSE;
    return { status: answer.status, bytes: new Uint8Array(await answer.arrayBuffer()) };
  } catch {
    return {};
  }
}

// The lines of JSON in an answer, or undefined if it holds anything else.
function jsonLines({ bytes }) {
  try {
    return bytes && new TextDecoder().decode(bytes).split("\n").filter(Boolean).map((line) => JSON.parse(line));
  } catch {
    return undefined;
  }
}

function failureOf(answer) {
  if (!answer.status || answer.status >= 500) return "unreachable";
  if (answer.status !== 429) return "refused";
  const code = jsonLines(answer)?.[0]?.code ?? TOO_MANY_REQUESTS;
  if (code === DAILY_QUOTA) return "spent";
  return code === TOO_MANY_REQUESTS ? "busy" : "refused"; // The other limits are on attachments alone.
}

// `body` is text, or a Blob for an attachment. A message that was sent has an id.
export async function post(relay, topic, body) {
  const size = body.size ?? body.length;
  const keepalive = size < LONGEST_KEEPALIVE_BODY; // So that locking the phone does not cut a save off.
  const answer = await request(`${relay}/${topic}?firebase=no`, { method: "POST", body, keepalive }, PATIENCE + size / SLOWEST);
  const event = jsonLines(answer)?.[0];
  if (answer.status === 200 && event?.event === "message") return { outcome: "sent", id: event.id };
  return { outcome: failureOf(answer) };
}

// Whatever address an attachment gives, only the relay's own file is fetched. One that has expired is done, with no bytes.
export async function download(relay, id) {
  const answer = await request(`${relay}/file/${id}`, { redirect: "error" }, 6 * PATIENCE);
  if (answer.status === 200) return { outcome: "sent", bytes: answer.bytes };
  return { outcome: answer.status === 404 ? "sent" : failureOf(answer) };
}

// The events that the relay holds and that pass a filter, like `since=1m` or `id=…`. Undefined if it does not say.
export async function poll(relay, topic, filter) {
  const answer = await request(`${relay}/${topic}/json?poll=1&${filter}`);
  return answer.status === 200 ? jsonLines(answer) : undefined;
}

// What is left of this address's messages for the day, and the seconds until they come back. Either may be undefined.
export async function quota(relay) {
  const stats = jsonLines(await request(`${relay}/v1/account`))?.[0]?.stats;
  return {
    left: Number.isInteger(stats?.messages_remaining) ? stats.messages_remaining : undefined,
    resetsIn: Number.isInteger(stats?.reset_at) ? stats.reset_at - Date.now() / 1000 : undefined,
  };
}

// Keeps a connection open, and returns the way to stop. EventSource gives up for good on a 429, and cannot tell a dead
// connection from a quiet one, so it is reopened from here.
// `hear` is given each event, perhaps twice, with its age in seconds. `tell` is given a `TransportEvent` of client.py.
export function listen(relay, topics, hear, tell) {
  const stopped = new AbortController();
  let source, timer, pollTimer;
  let wait = FIRST_WAIT;
  let clockGap = 0; // Seconds by which the relay's clock is ahead of this device's.
  let latest; // The newest event heard.
  let awaited; // The id of the event from which this connection began. If it does not come again, the relay has lost it.
  let isKept = false;

  function after(milliseconds, act) {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  }

  function take(event) {
    if (!/^\w+$/.test(event?.id ?? "") || !Number.isInteger(event.time)) return;
    isKept ||= event.id === awaited;
    if (!latest || event.time >= latest.time) latest = event;
    hear(event, Math.max(0, Date.now() / 1000 + clockGap - event.time));
  }

  // A message from just before the connection opened is neither sent down it nor yet in the cache.
  function pollSoon(openedAt, delay) {
    const mine = source;
    clearTimeout(pollTimer);
    pollTimer = setTimeout(async () => {
      const events = await poll(relay, topics, `since=${60 + Math.round((Date.now() - openedAt) / 1000)}s`);
      if (mine !== source || stopped.signal.aborted) return;
      if (!events) return pollSoon(openedAt, Math.min(Math.max(2 * delay, BUSY_PAUSE), 2 * LONGEST_WAIT));
      events.forEach(take);
      tell(isKept ? "replayed" : "replayed-anew");
      awaited = undefined;
    }, delay);
  }

  function lost() {
    source.close();
    clearTimeout(pollTimer);
    tell("lost");
    after(Math.max(wait, pausedUntil - Date.now()), open);
    wait = Math.min(2 * wait, LONGEST_WAIT);
  }

  function open() {
    source?.close();
    const from = latest;
    if (!awaited) {
      isKept = false;
      awaited = from?.id ?? "nothing";
    }
    source = new EventSource(`${relay}/${topics}/sse?since=${from?.time ?? "all"}`);
    after(PATIENCE, lost);
    source.onerror = lost;
    source.onopen = ({ data }) => {
      // The browser's own event has no data. ntfy's, of the same name, follows it with the time.
      if (data) return void (clockGap = (parsed(data)?.time ?? Date.now() / 1000) - Date.now() / 1000);
      wait = FIRST_WAIT;
      after(SILENCE, lost);
      pollSoon(Date.now(), BATCH_WRITTEN);
      tell("open");
    };
    source.addEventListener("keepalive", () => after(SILENCE, lost));
    source.onmessage = ({ data }) => {
      after(SILENCE, lost);
      take(parsed(data));
    };
  }

  onWaking(open, stopped.signal);
  addEventListener("offline", lost, { signal: stopped.signal });
  open();
  return () => {
    stopped.abort();
    source.close();
    clearTimeout(timer);
    clearTimeout(pollTimer);
  };
}

// Calls `act` whenever the page comes back into view, or online.
export function onWaking(act, signal) {
  for (const name of ["visibilitychange", "online"]) addEventListener(name, () => document.hidden || act(), { signal });
}

function parsed(data) {
  try {
    return data.length <= LONGEST_EVENT ? JSON.parse(data) : undefined;
  } catch {
    return undefined;
  }
}
