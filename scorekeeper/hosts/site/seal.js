// Keys and encryption, for groups and watch links alike, and the signatures on a watch link's boards. See docs/sync.md.

const VERSION = 1;
const PREFIX = `goat${VERSION}.`;
export const GROUP_PREFIX = "goatgroup1.";
const SHAPE = new RegExp(`^goat${VERSION}\\.[\\w-]{600,4088}$`); // ntfy takes 4,095 bytes as a message.
const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const [IV, PUBLIC, SIGNATURE, HEAD] = [12, 65, 64, 18];
const STEP = 506; // Six of these fill a message. The padding hides the exact length.
const MOST_WAITING = 2000;

const { subtle } = crypto;
const utf8 = (text) => new TextEncoder().encode(text);
const random = (length) => crypto.getRandomValues(new Uint8Array(length));
const join = (...parts) => Uint8Array.from(parts.flatMap((part) => [...new Uint8Array(part)]));
const fingerprint = async (publicKey) => toText((await subtle.digest("SHA-256", publicKey)).slice(0, 16));

const looksSealed = (message) => typeof message === "string" && SHAPE.test(message);
export const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
export const toBytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

// A channel is the topic and the key that a link's secret gives. `prefix` keeps the two kinds of link apart.
async function deriveChannel(prefix, secretBytes) {
  const secret = await subtle.importKey("raw", secretBytes, "HKDF", false, ["deriveBits", "deriveKey"]);
  const purpose = (name) => ({ name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: utf8(prefix + name) });
  return {
    topic: toText(await subtle.deriveBits(purpose("topic"), secret, 192)),
    cipher: await subtle.deriveKey(purpose("cipher"), secret, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]),
  };
}

export async function encrypt(cipher, bytes) {
  const iv = random(IV);
  const sealed = new Blob([iv, await subtle.encrypt({ name: "AES-GCM", iv }, cipher, bytes)]);
  return new Uint8Array(await sealed.arrayBuffer());
}

// Rejects if the bytes were not sealed with this cipher.
export const decrypt = (cipher, sealed) => subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, IV) }, cipher, sealed.slice(IV));

export const groupChannelOf = (hex) => deriveChannel(GROUP_PREFIX, Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16)));

export async function newLink() {
  const pair = await subtle.generateKey(CURVE, true, ["sign"]);
  const publicKey = await subtle.exportKey("raw", pair.publicKey);
  return {
    key: toText(join([VERSION], random(16), toBytes(await fingerprint(publicKey)))),
    private: toText(join(publicKey, await subtle.exportKey("pkcs8", pair.privateKey))),
  };
}

// The channel of a watch link's key, with the fingerprint of the phone that signs, or null if it is not one of this version.
export async function channelOf(key) {
  const bytes = /^[\w-]{44}$/.test(key) ? toBytes(key) : [];
  if (bytes[0] !== VERSION) return null;
  return { ...(await deriveChannel(PREFIX, bytes.slice(1, 17))), phone: toText(bytes.slice(17)) };
}

export async function seal({ topic, cipher }, privateText, number, body) {
  const keys = toBytes(privateText);
  const head = new DataView(new ArrayBuffer(HEAD));
  head.setBigUint64(0, BigInt(number));
  head.setBigUint64(8, BigInt(Date.now()));
  head.setUint16(16, body.length);
  const signer = await subtle.importKey("pkcs8", keys.slice(PUBLIC), CURVE, false, ["sign"]);
  const signature = await subtle.sign(CURVE, signer, join(utf8(topic), head.buffer, body));
  const inside = join(keys.slice(0, PUBLIC), signature, head.buffer, body);
  const padded = new Uint8Array(Math.ceil(inside.length / STEP) * STEP);
  padded.set(inside);
  return PREFIX + toText(await encrypt(cipher, padded));
}

// The message if it is the phone's and its number is above `newest`, or else null. The cheapest checks come first.
async function unseal({ topic, cipher, phone }, message, newest) {
  try {
    const inside = await decrypt(cipher, toBytes(message.slice(PREFIX.length)));
    const publicKey = inside.slice(0, PUBLIC);
    const signature = inside.slice(PUBLIC, PUBLIC + SIGNATURE);
    const head = new DataView(inside, PUBLIC + SIGNATURE, HEAD);
    const number = Number(head.getBigUint64(0));
    if (number <= newest || (await fingerprint(publicKey)) !== phone) return null;
    const signed = new Uint8Array(inside, PUBLIC + SIGNATURE, HEAD + head.getUint16(16));
    const verifier = await subtle.importKey("raw", publicKey, CURVE, false, ["verify"]);
    if (!(await subtle.verify(CURVE, verifier, signature, join(utf8(topic), signed)))) return null;
    return { number, sent: Number(head.getBigUint64(8)), body: signed.slice(HEAD) };
  } catch {
    return null;
  }
}

// Anyone who knows the topic can add to it, so every message is tried, and only the phone's newest gets through.
export function newestOnly(channel, accept) {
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
