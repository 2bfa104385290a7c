// A group's sealed messages, and the phone's one line to the relay. Their form is a promise: see docs/groups.md.

import { download, listen, messagesLeft, poll, post } from "./ntfy.js";
import { toBytes, toText } from "./seal.js";

const PREFIX = "goatgroup1.";
const IV = 12;
const LONGEST_TEXT = 3050; // Bytes that, as text, ntfy takes as a message. More go as an attachment.
const LARGEST = 2_001_000;
const MOST_WAITING = 100;
const HEAD_START = 2000; // How long a message waits for the attachments before it, so that a slow one stalls nothing.

const { subtle } = crypto;
const channels = new Map();

function channelOf(secret) {
  const derive = async () => {
    const bytes = Uint8Array.from(secret.match(/../g), (pair) => parseInt(pair, 16));
    const key = await subtle.importKey("raw", bytes, "HKDF", false, ["deriveBits", "deriveKey"]);
    const purpose = (name) => ({ name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: new TextEncoder().encode(PREFIX + name) });
    return {
      secret,
      topic: toText(await subtle.deriveBits(purpose("topic"), key, 192)),
      cipher: await subtle.deriveKey(purpose("cipher"), key, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]),
    };
  };
  if (!channels.has(secret)) channels.set(secret, derive());
  return channels.get(secret);
}

// What Python's `Carrier` asks for. `news` resolves once there is some.
export function carrier(relay) {
  const met = new Set(); // The ids of messages that have been sent from here, or heard.
  const news = [];
  let wake, stop, posting;
  let turn = 0;
  const tell = (item) => (news.push(item), wake?.());

  const unseal = async ({ secret, cipher }, fetchSealed) => {
    try {
      const sealed = await fetchSealed();
      const piece = await subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, IV) }, cipher, sealed.slice(IV));
      tell({ secret, piece: new Uint8Array(piece) });
    } catch {} // Junk, or an attachment that has expired.
  };

  async function follow(secrets) {
    const mine = ++turn;
    const byTopic = new Map((await Promise.all(secrets.map(channelOf))).map((channel) => [channel.topic, channel]));
    if (mine !== turn) return;
    stop?.();
    met.clear();
    let [texts, files, waiting, latest, before] = [Promise.resolve(), Promise.resolve(), 0];
    const hear = (message, event) => {
      const channel = byTopic.get(event?.topic);
      if (!channel || !/^\w+$/.test(event.id)) return;
      latest = event.id;
      if (met.has(event.id)) return;
      if (event.attachment?.size <= LARGEST && waiting < MOST_WAITING) {
        waiting += 1;
        // Whatever address it gives, only the relay's own file of that message is fetched.
        files = Promise.all([files, posting]).then(async () => {
          if (!met.has(event.id)) await unseal(channel, () => download(`${relay}/file/${event.id}`));
          met.add(event.id);
          waiting -= 1;
        });
      } else if (typeof message === "string" && message.startsWith(PREFIX)) {
        met.add(event.id);
        const earlier = waiting && Promise.race([files, new Promise((done) => setTimeout(done, HEAD_START))]);
        texts = Promise.all([texts, earlier]).then(() => unseal(channel, () => toBytes(message.slice(PREFIX.length))));
      }
    };
    const topics = [...byTopic.keys()].join(",");
    const caughtUp = async () => {
      const isKept = before && (await poll(relay, topics, `id=${before}`))?.length;
      await Promise.all([texts, files]);
      if (mine === turn) tell({ line: isKept ? "ready" : "forgot" });
    };
    stop = topics ? listen(relay, topics, hear, () => {}, { since: () => (before = latest) ?? "all", caughtUp }) : null;
  }

  async function send(secret, piece) {
    const { topic, cipher } = await channelOf(secret);
    const iv = crypto.getRandomValues(new Uint8Array(IV));
    const sealed = new Blob([iv, await subtle.encrypt({ name: "AES-GCM", iv }, cipher, piece)]);
    const body = sealed.size > LONGEST_TEXT ? sealed : PREFIX + toText(await sealed.arrayBuffer());
    const { outcome, id } = await post(relay, topic, body);
    met.add(id);
    return outcome;
  }

  return {
    follow: (secrets) => follow(JSON.parse(secrets)),
    send: (secret, piece) => (posting = send(secret, piece)),
    left: () => messagesLeft(relay),
    news: async () => {
      if (!news.length) await new Promise((done) => (wake = done));
      return news.splice(0);
    },
  };
}
