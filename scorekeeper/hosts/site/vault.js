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
  #token = crypto.randomUUID();
  #saved = new Uint8Array();

  constructor(name) {
    this.#name = name;
  }

  async #attempt(work) {
    if (!this.#database) {
      const opening = indexedDB.open(this.#name, 1);
      opening.onupgradeneeded = () => ["blocks", "owner"].forEach((store) => opening.result.createObjectStore(store));
      this.#database = await answer(opening);
    }
    const transaction = this.#database.transaction(["blocks", "owner"], "readwrite", { durability: "strict" });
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
  #transact(work) {
    return inTime(this.#attempt(work).catch((error) => {
      if (!isLost(error)) throw error;
      this.#database?.close();
      this.#database = null;
      return this.#attempt(work);
    }));
  }

  // Reads the image and takes ownership in one step. From then on, no earlier tab can write.
  async load() {
    const blocks = await this.#transact(async (blocks, owner) => {
      owner.put(this.#token, "token");
      return answer(blocks.getAll());
    });
    this.#saved = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
    blocks.forEach((block, index) => this.#saved.set(block, index * BLOCK));
    return this.#saved;
  }

  // Resolves once the image is on disk.
  async save(image) {
    await this.#transact(async (blocks, owner) => {
      if ((await answer(owner.get("token"))) !== this.#token) throw new DOMException("", "other-tab");
      for (let at = 0; at < image.length; at += BLOCK) {
        const block = image.subarray(at, at + BLOCK);
        if (!same(block, this.#saved.subarray(at, at + BLOCK))) blocks.put(block.slice(), at / BLOCK);
      }
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(image.length / BLOCK)));
    });
    this.#saved = image;
  }
}
