// Python's files, and the bytecode that it compiles from them on this device.
// A pack is a line of JSON that gives each file's path and size, and then the files. archive.py writes one too.

const IDLE = 1500;
const HASH = "x-goat-sha256";

const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).join();

export async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} responseed ${response.status}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// Returns the paths written.
export function unpack(FS, pack) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const folder of foldersOf(Object.keys(sizes))) FS.mkdirTree(folder);
  for (const [path, size] of Object.entries(sizes)) {
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
    FS.utime(path, 1000, 1000); // Bytecode is valid only while its source has the same date.
  }
  return Object.keys(sizes);
}

const foldersOf = (paths) => new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/"))));
const isCompiled = (path) => path.endsWith(".pyc");

// Keeps the __pycache__ folders between starts. That saves seconds on each, and losing them costs only that time.
export class BytecodeCache {
  #cache;
  #address;
  #FS;
  #folders;
  #savedCount;
  #timer;

  constructor(cache, address) {
    this.#cache = cache;
    this.#address = address;
  }

  async read() {
    try {
      const response = await caches.match(this.#address, { cacheName: this.#cache });
      const pack = await response.arrayBuffer();
      return (await sha256(pack)) === response.headers.get(HASH) ? pack : null;
    } catch {
      return null;
    }
  }

  watch(FS, paths) {
    this.#FS = FS;
    this.#folders = [...foldersOf(paths.filter((path) => path.endsWith(".py")))].map((folder) => `${folder}/__pycache__`);
    this.#savedCount = paths.filter(isCompiled).length;
  }

  // Screens are imported when first shown, so there may be more to keep after any message.
  saveSoon() {
    this.#timer ??= setTimeout(() => this.#save().catch(() => {}).then(() => (this.#timer = null)), IDLE);
  }

  async #save() {
    const FS = this.#FS;
    const paths = this.#folders.filter((folder) => FS.analyzePath(folder).exists)
      .flatMap((folder) => FS.readdir(folder).filter(isCompiled).map((name) => `${folder}/${name}`));
    if (paths.length === this.#savedCount) return;
    this.#savedCount = paths.length;
    const files = paths.map((path) => FS.readFile(path));
    const sizes = Object.fromEntries(paths.map((path, index) => [path, files[index].length]));
    const pack = await new Blob([`${JSON.stringify(sizes)}\n`, ...files]).arrayBuffer();
    const response = new Response(pack, { headers: { [HASH]: await sha256(pack) } });
    await (await caches.open(this.#cache)).put(this.#address, response);
  }
}
