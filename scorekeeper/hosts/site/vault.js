// Keeps the SQLite image in IndexedDB, for the Python worker. It is stored in blocks, and a save writes only the
// blocks that changed, in one transaction.

const BLOCK = 32 * 1024;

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

export class Vault {
  #name;
  #database;
  #token = crypto.randomUUID();
  #saved = new Uint8Array();

  constructor(name) {
    this.#name = name;
  }

  async #transaction() {
    const begin = () => this.#database.transaction(["blocks", "owner"], "readwrite", { durability: "strict" });
    try {
      return begin();
    } catch {
      // Not open yet; or Safari has closed it, as it does after a spell in the background.
      const opening = indexedDB.open(this.#name, 1);
      opening.onupgradeneeded = () => ["blocks", "owner"].forEach((store) => opening.result.createObjectStore(store));
      this.#database = await answer(opening);
      return begin();
    }
  }

  // Reads the image and takes ownership in one step. From then on, no earlier tab can write.
  async load() {
    const transaction = await this.#transaction();
    transaction.objectStore("owner").put(this.#token, "token");
    const [blocks] = await Promise.all([answer(transaction.objectStore("blocks").getAll()), finished(transaction)]);
    this.#saved = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
    blocks.forEach((block, index) => this.#saved.set(block, index * BLOCK));
    return this.#saved;
  }

  // Resolves to "" once the image is on disk, and otherwise to the reason why it is not.
  async save(image) {
    let transaction;
    try {
      transaction = await this.#transaction();
      const done = finished(transaction);
      done.catch(() => {});
      if ((await answer(transaction.objectStore("owner").get("token"))) !== this.#token) return "other-tab";
      const blocks = transaction.objectStore("blocks");
      for (let at = 0; at < image.length; at += BLOCK) {
        const block = image.subarray(at, at + BLOCK);
        if (!same(block, this.#saved.subarray(at, at + BLOCK))) blocks.put(block.slice(), at / BLOCK);
      }
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(image.length / BLOCK)));
      await done;
      this.#saved = image;
      return "";
    } catch (error) {
      try {
        transaction?.abort(); // Some blocks without the rest would be a damaged database.
      } catch {} // It had aborted already.
      return error?.name || "an unknown error";
    }
  }
}
