// The page's half of transport.py: it seals and posts what Python sends, and queues what the relay delivers.

import * as ntfy from "./ntfy.js";
import { GROUP_PREFIX, channelOf, decrypt, encrypt, groupChannelOf, newLink, seal, toBytes, toText } from "./seal.js";

const LONGEST_TEXT = 3050; // Bytes that, as text, ntfy takes as a message. More go as an attachment.
const LARGEST_ATTACHMENT = 2_001_000;

export function transportTo(relay) {
  const channels = new Map();
  const seen = new Set(); // The ids of the messages that have been sent from here, or heard.
  const lastBoards = new Map(); // By watch link, the id of the last board that the relay took.
  const events = [];
  let wakePython, stopListening, posting;
  let inOrder = Promise.resolve();
  let subscriptions = 0;

  // Decrypting takes a moment, and events must keep their order. `make` may give nothing.
  function queue(make) {
    inOrder = inOrder.then(make).then((event) => {
      if (!event) return;
      events.push(event);
      wakePython?.();
    }, () => {}); // Junk.
  }

  function channelFor(secret) {
    if (!channels.has(secret)) channels.set(secret, groupChannelOf(secret));
    return channels.get(secret);
  }

  async function opened(secret, event, age) {
    if (event.attachment) await posting; // It may be this device's own, whose id is not yet known.
    if (seen.has(event.id)) return null;
    seen.add(event.id);
    if (event.attachment) {
      const { size, expires } = event.attachment;
      const isThere = size <= LARGEST_ATTACHMENT && expires > event.time + age;
      return isThere ? { kind: "attachment", secret, id: event.id, age } : null;
    }
    if (!event.message.startsWith(GROUP_PREFIX)) return null;
    const { cipher } = await channelFor(secret);
    const piece = new Uint8Array(await decrypt(cipher, toBytes(event.message.slice(GROUP_PREFIX.length))));
    return { kind: "message", secret, piece, age };
  }

  async function subscribe(secrets) {
    const mine = ++subscriptions;
    const byTopic = new Map();
    for (const secret of secrets) byTopic.set((await channelFor(secret)).topic, secret);
    if (mine !== subscriptions) return;
    stopListening?.();
    seen.clear();
    const hear = (event, age) => byTopic.has(event.topic) && queue(() => opened(byTopic.get(event.topic), event, age));
    const tell = (kind) => queue(() => ({ kind }));
    stopListening = byTopic.size ? ntfy.listen(relay, [...byTopic.keys()].join(","), hear, tell) : null;
  }

  async function post(secret, piece) {
    const { topic, cipher } = await channelFor(secret);
    const sealed = await encrypt(cipher, piece);
    const body = sealed.length > LONGEST_TEXT ? new Blob([sealed]) : GROUP_PREFIX + toText(sealed);
    const { outcome, id } = await ntfy.post(relay, topic, body);
    seen.add(id);
    return outcome;
  }

  async function download(secret, id) {
    const { outcome, bytes } = await ntfy.download(relay, id);
    const { cipher } = await channelFor(secret);
    const piece = bytes && (await decrypt(cipher, bytes).catch(() => null));
    return { outcome, piece: new Uint8Array(piece ?? 0) };
  }

  async function postBoard(key, privateKey, number, body) {
    const channel = await channelOf(key);
    const { outcome, id } = await ntfy.post(relay, channel.topic, await seal(channel, privateKey, number, body));
    if (id) lastBoards.set(key, id);
    return outcome;
  }

  async function hasLostBoard(key) {
    const held = await ntfy.poll(relay, (await channelOf(key)).topic, `id=${lastBoards.get(key)}`);
    return held?.length === 0;
  }

  ntfy.onWaking(() => queue(() => ({ kind: "woke" })));
  return {
    subscribe: (secrets) => subscribe(JSON.parse(secrets)),
    post: (secret, piece) => (posting = post(secret, piece)),
    download,
    quota: () => ntfy.quota(relay),
    newWatchLink: newLink,
    postBoard,
    hasLostBoard,
    // Resolves once there are some.
    events: async () => {
      if (!events.length) await new Promise((resolve) => (wakePython = resolve));
      return events.splice(0);
    },
  };
}
