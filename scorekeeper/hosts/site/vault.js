// Keeps the SQLite image in IndexedDB. It is stored in blocks, and a save writes only the blocks that changed, in one
// transaction. This runs in the page: once Safari has cut a worker off from IndexedDB, it never lets it back.
"use strict";

const BLOCK = 32 * 1024;

// How a browser says that the connection has gone, as Safari's can after a spell in the background.
const isLost = (error) => ["UnknownError", "InvalidStateError", "TimeoutError"].includes(error.name);

// Safari may also never answer. Seconds are counted one by one, so that time spent frozen does not count.
const inTime = (work) => new Promise((resolve, reject) => {
  let seconds = 30;
  const clock = setInterval(() => --seconds || reject(new DOMException("", "TimeoutError")), 1000);
  work.then(resolve, reject).then(() => clearInterval(clock));
});

const answer = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

const finished = (transaction) => new Promise((resolve, reject) => {
  transaction.oncomplete = resolve;
  transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
});

const same = (one, other) => {
  if (one.length !== other.length) return false;
  const [a, b] = [one, other].map((bytes) => new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4));
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
};

class Vault {
  #name;
  #database;
  #token; // As it was when `#saved` was read or written. Every write replaces it.
  #saved = new Uint8Array();

  constructor(name) {
    this.#name = name;
  }

  async #attempt(mode, work) {
    if (!this.#database) {
      const opening = indexedDB.open(this.#name, 1);
      opening.onupgradeneeded = () => ["blocks", "owner"].forEach((store) => opening.result.createObjectStore(store));
      this.#database = await answer(opening);
    }
    const transaction = this.#database.transaction(["blocks", "owner"], mode, { durability: "strict" });
    try {
      const stores = ["blocks", "owner"].map((store) => transaction.objectStore(store));
      return (await Promise.all([work(...stores), finished(transaction)]))[0];
    } catch (error) {
      try {
        transaction.abort(); // Some blocks without the rest would be a damaged database.
      } catch {} // It had aborted already.
      throw error;
    }
  }

  // A lost connection gets a second try, on a new one.
  #transact(mode, work) {
    return inTime(this.#attempt(mode, work).catch((error) => {
      if (!isLost(error)) throw error;
      this.close();
      return this.#attempt(mode, work);
    }));
  }

  close() {
    this.#database?.close();
    this.#database = null;
  }

  // In blocks.
  size() {
    return this.#transact("readonly", (blocks) => answer(blocks.count()));
  }

  // From then on, no tab that loaded earlier can write.
  claim() {
    return this.#transact("readwrite", (blocks, owner) => answer(owner.put(crypto.randomUUID(), "token")));
  }

  // It writes nothing, so it works when the storage is full.
  async load() {
    const [blocks, token] = await this.#transact("readonly", (blocks, owner) =>
      Promise.all([blocks.getAll(), owner.get("token")].map(answer)));
    this.#token = token;
    this.#saved = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
    blocks.forEach((block, index) => this.#saved.set(block, index * BLOCK));
    return this.#saved;
  }

  // Resolves once the image is on disk. It is refused if another tab has claimed or saved since this one last did.
  async save(image) {
    const token = crypto.randomUUID();
    await this.#transact("readwrite", async (blocks, owner) => {
      // A first try may have been stored although its connection was lost.
      if (![this.#token, token].includes(await answer(owner.get("token")))) throw new DOMException("", "other-tab");
      owner.put(token, "token");
      for (let at = 0; at < image.length; at += BLOCK) {
        const block = image.subarray(at, at + BLOCK);
        if (!same(block, this.#saved.subarray(at, at + BLOCK))) blocks.put(block.slice(), at / BLOCK);
      }
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(image.length / BLOCK)));
    });
    [this.#token, this.#saved] = [token, image];
  }
}

// A store is named after the path at which it was begun. Resolves to the names of this host's stores that hold
// anything: those `preferred`, in order, and then the rest, largest first.
async function storesInUse(preferred) {
  // Firefox before 126 cannot list them, but each has left its standings in localStorage under the same name.
  const listed = (await indexedDB.databases?.())?.map(({ name }) => name) ?? [...preferred, ...Object.keys(localStorage)];
  const sizes = new Map();
  for (const name of new Set(listed.filter((name) => /^goat \/\S*$/.test(name)))) {
    const vault = new Vault(name);
    sizes.set(name, await vault.size().catch((error) => (preferred.includes(name) ? Promise.reject(error) : 0)));
    vault.close();
  }
  const largestFirst = [...sizes.keys()].sort((one, other) => sizes.get(other) - sizes.get(one));
  return [...new Set([...preferred, ...largestFirst])].filter((name) => sizes.get(name));
}
