// Keeps SQLite's files in IndexedDB, in blocks. A save writes the blocks that Python sends, in one transaction.
// This runs in the page: once Safari has cut a worker off from IndexedDB, it never lets it back.
"use strict";

const BLOCK = 32 * 1024; // As in store/blocks.py.

// How a browser says that the connection has gone, as Safari's can after a spell in the background.
const isLost = (error) => ["UnknownError", "InvalidStateError", "TimeoutError"].includes(error.name);

// Safari may also never answer. Seconds are counted one by one, so that time spent frozen does not count.
const withTimeout = (work) => new Promise((resolve, reject) => {
  let seconds = 30;
  const clock = setInterval(() => {
    seconds -= 1;
    if (seconds === 0) reject(new DOMException("", "TimeoutError"));
  }, 1000);
  work.then(resolve, reject).then(() => clearInterval(clock));
});

const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

const finished = (transaction) => new Promise((resolve, reject) => {
  transaction.oncomplete = resolve;
  transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
});

const blockOf = (bytes, index) => bytes.subarray(index * BLOCK, (index + 1) * BLOCK);

// It finds accidents, and is quick enough to run over years of scores at each start.
function checksum(words) {
  let sum = words.length;
  for (let at = 0; at < words.length; at++) sum = Math.imul(((sum << 13) | (sum >>> 19)) ^ words[at], 0x9e3779b1);
  return sum;
}

const checksumOf = (block) => checksum(new Int32Array(block.buffer, block.byteOffset, block.length >> 2));

class BlockStore {
  #name;
  #database;
  #token; // As it was when the blocks were last read or written. Every write replaces it.
  #checksums = []; // Of each block.

  constructor(name) {
    this.#name = name;
  }

  async #attempt(mode, work) {
    if (!this.#database) {
      const opening = indexedDB.open(this.#name, 1);
      opening.onupgradeneeded = () => ["blocks", "owner"].forEach((store) => opening.result.createObjectStore(store));
      this.#database = await resultOf(opening);
      this.#database.onversionchange = () => this.close(); // Another tab is waiting to delete it.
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
    return withTimeout(this.#attempt(mode, work).catch((error) => {
      if (!isLost(error)) throw error;
      this.close();
      return this.#attempt(mode, work);
    }));
  }

  close() {
    this.#database?.close();
    this.#database = null;
  }

  // In blocks. Counting them would read them all.
  async size() {
    const last = await this.#transact("readonly", (blocks) => resultOf(blocks.openKeyCursor(null, "prev")));
    return last ? last.key + 1 : 0;
  }

  // From then on, no tab that loaded earlier can write.
  claim() {
    return this.#transact("readwrite", (blocks, owner) => resultOf(owner.put(crypto.randomUUID(), "token")));
  }

  // It writes nothing, so it works when the storage is full. An intact image is as the last save here left it.
  async load() {
    const [blocks, token, saved] = await this.#transact("readonly", (blocks, owner) =>
      Promise.all([blocks.getAll(), owner.get("token"), owner.get("checksum")].map(resultOf)));
    const image = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
    let at = 0;
    for (const block of blocks) {
      image.set(block, at);
      at += block.length;
    }
    this.#token = token;
    this.#checksums = blocks.map(checksumOf);
    return { image, isIntact: checksum(this.#checksums) === saved };
  }

  // `bytes` holds the blocks with these numbers, of a file that now has `count`. Resolves once they are on disk.
  // It is refused if another tab has claimed or saved since this one last did.
  async save(count, numbers, bytes) {
    const token = crypto.randomUUID();
    const checksums = await this.#transact("readwrite", async (blocks, owner) => {
      // A first try may have been stored although its connection was lost.
      if (![this.#token, token].includes(await resultOf(owner.get("token")))) throw new DOMException("", "other-tab");
      owner.put(token, "token");
      const checksums = this.#checksums.slice(0, count);
      numbers.forEach((number, index) => {
        const block = blockOf(bytes, index).slice();
        blocks.put(block, number);
        checksums[number] = checksumOf(block);
      });
      owner.put(checksum(checksums), "checksum");
      blocks.delete(IDBKeyRange.lowerBound(count));
      return checksums;
    });
    this.#token = token;
    this.#checksums = checksums;
  }
}

// Firefox before 126 cannot list them.
const storeNames = async () => (await indexedDB.databases?.())?.map(({ name }) => name);

// The answers to storage.py. `store` and its groups are read at once, while Python starts.
function storageAnswers(store, cannotOpen, lostSave) {
  const blockStores = new Map();
  const readEarly = new Map();
  const outcome = (work) => work.then(() => "", (error) => error.name);
  const read = async (name) => {
    blockStores.get(name)?.close();
    const blockStore = new BlockStore(name);
    blockStores.set(name, blockStore);
    const failure = await outcome(blockStore.claim());
    return { failure, ...(await blockStore.load().catch(cannotOpen)) };
  };
  const readAhead = (name) => {
    if (!blockStores.has(name)) readEarly.set(name, read(name));
  };
  readAhead(store);
  storeNames().then((names) => names?.filter((name) => name.startsWith(`${store} group `)).forEach(readAhead), () => {});
  return {
    open: (name) => {
      const reading = readEarly.get(name) ?? read(name);
      readEarly.delete(name);
      return reading;
    },
    save: (name, ...change) => blockStores.get(name).save(...change).then(() => "", (error) => (isLost(error) ? lostSave() : error.name)),
    trySave: (name, ...change) => outcome(blockStores.get(name).save(...change)),
    drop: (name) => {
      readEarly.delete(name);
      return outcome(withTimeout(resultOf(indexedDB.deleteDatabase(name))));
    },
  };
}

// A store is named after the path at which it was begun. Resolves to the names of this host's stores that hold
// anything: those `preferred`, in order, and then the rest, largest first.
async function storesInUse(preferred) {
  // Each has also left its standings in localStorage, under the same name.
  const listed = (await storeNames()) ?? [...preferred, ...Object.keys(localStorage)];
  const sizes = new Map();
  for (const name of new Set(listed.filter((name) => /^goat \/\S*$/.test(name)))) {
    const blockStore = new BlockStore(name);
    sizes.set(name, await blockStore.size().catch((error) => (preferred.includes(name) ? Promise.reject(error) : 0)));
    blockStore.close();
  }
  const largestFirst = [...sizes.keys()].sort((one, other) => sizes.get(other) - sizes.get(one));
  return [...new Set([...preferred, ...largestFirst])].filter((name) => sizes.get(name));
}
