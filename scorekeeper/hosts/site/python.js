// The worker that runs Python. Flet's messages pass as bytes; all others are ours.

import { BytecodeCache, download, unpack } from "./archive.js";

const here = (name) => new URL(name, import.meta.url).href;
const fail = (error) => postMessage({ failed: error?.message ?? String(error) });
const failAndStop = (error) => new Promise(() => fail(error));
const flet = {};
const awaitingReply = new Map();
let lastId = 0;
let python;

// For worker.py. Answers come in any order, so that a slow one holds up no save.
self.goat = {
  tell: (json) => postMessage(JSON.parse(json)),
  ask: (question, ...given) => new Promise((resolve) => {
    lastId += 1;
    awaitingReply.set(lastId, resolve);
    postMessage({ question, given, id: lastId }, given.flatMap((part) => part.buffer ?? []));
  }),
  hear: () => {},
  ntfy: () => import("./ntfy.js"),
  loadReaders,
};

// Pyodide waits for ever if this fails, as it does when a host gives .wasm the wrong type.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (request, imports) => {
  try {
    const response = await request;
    if (response.headers.get("content-type") === "application/wasm") return await instantiate(response, imports);
    return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  } catch (error) {
    return failAndStop(error);
  }
};

// Pyodide avoids wasm-gc on iOS, where it crashes. But an iPad calls itself a Mac, and a worker has no touch points to
// show otherwise. Pyodide looks as soon as it is imported.
function importPyodide(isIos) {
  if (isIos) Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
  return Promise.all([import("./pyodide/pyodide.js"), import("./pyodide/pyodide.asm.js")]);
}

let hasReaders = false;

// Resolves to whether the libraries that read files are there.
async function loadReaders() {
  if (hasReaders) return true;
  const pack = await download(here("readers.pack")).catch(() => null);
  if (!pack) return false;
  unpack(python.FS, pack);
  hasReaders = true;
  return true;
}

async function start({ address, program, bytecodeCache, language, chosen, isIos }) {
  const bytecode = new BytecodeCache(bytecodeCache, here("bytecode"));
  const messages = language === "en" ? null : download(here(`languages/${language}/messages.pack`)).catch(() => null);
  const packs = Promise.all([download(here("app.pack")), messages, bytecode.read()]).catch(failAndStop);
  const [{ loadPyodide }, { default: createPyodideModule }] = await importPyodide(isIos);
  python = await loadPyodide({
    createPyodideModule,
    indexURL: here("pyodide/"),
    // The standard library is in the pack, as plain files, since Python keeps no bytecode for a zip.
    stdLibURL: URL.createObjectURL(new Blob()),
    env: { PYTHONPATH: "/library" },
    fsInit: async (FS) => {
      const paths = (await packs).filter(Boolean).flatMap((pack) => unpack(FS, pack));
      bytecode.watch(FS, paths);
    },
  });
  flet.documentUrl = address;
  goat.deviceLanguage = JSON.stringify([language, chosen]);
  python.registerJsModule("flet_js", flet);
  await python.runPythonAsync(`import ${program}`);
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
    bytecode.saveSoon();
  });
  postMessage({ started: true });
}

onmessage = ({ data }) => {
  if (data instanceof Uint8Array) flet.send(data);
  else if (data.start) start(data.start).catch(fail);
  else if (data.state) goat.hear(JSON.stringify(data.state));
  else if (data.handedOver) python.pyimport("scorekeeper.ui.hand_over").report(...data.handedOver);
  else {
    awaitingReply.get(data.id)(data.reply);
    awaitingReply.delete(data.id);
  }
};
