// The worker that runs Python. Flet's messages pass as bytes; all others are ours.

import { loadPyodide } from "./pyodide/pyodide.js";
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { Bytecode, download, unpack } from "./archive.js";

const here = (name) => new URL(name, import.meta.url).href;
const fail = (error) => postMessage({ failed: error?.message ?? String(error) });
const flet = {};
const waiting = new Map();
let asked = 0;

// For worker.py. Answers come in any order, so that an open share sheet holds up no save.
self.goat = {
  tell: (json) => postMessage(JSON.parse(json)),
  ask: (question, ...given) => new Promise((reply) => {
    waiting.set(++asked, reply);
    postMessage({ question, given, id: asked }, given.flatMap((part) => part.buffer ?? []));
  }),
  hear: () => {},
  ntfy: () => import("./ntfy.js"),
};

// Pyodide waits for ever if this fails, as it does when a host gives .wasm the wrong type.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (request, imports) => Promise.resolve(request)
  .then(async (answer) => (answer.headers.get("content-type") === "application/wasm"
    ? instantiate(answer, imports) : WebAssembly.instantiate(await answer.arrayBuffer(), imports)))
  .catch((error) => new Promise(() => fail(error)));

async function start({ address, program, bytecodeCache, language, chosen }) {
  const bytecode = new Bytecode(bytecodeCache, here("bytecode"));
  const words = language === "en" ? null : download(here(`languages/${language}/messages.pack`)).catch(() => null);
  const packs = Promise.all([download(here("app.pack")), words, bytecode.read()]).catch((error) => new Promise(() => fail(error)));
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: here("pyodide/"),
    // The standard library is in the pack, as plain files, since Python keeps no bytecode for a zip.
    stdLibURL: URL.createObjectURL(new Blob()),
    env: { PYTHONPATH: "/library" },
    fsInit: async (FS) => bytecode.watch(FS, (await packs).flatMap((pack) => (pack ? unpack(FS, pack) : []))),
  });
  let readers = null;
  goat.loadReaders = () => (readers ??= download(here("readers.pack"))
    .then((pack) => Boolean(unpack(python.FS, pack)), () => Boolean((readers = null))));
  flet.documentUrl = address;
  goat.deviceLanguage = JSON.stringify([language, chosen]);
  python.registerJsModule("flet_js", flet);
  await python.runPythonAsync(`import ${program}`);
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
    bytecode.keepSoon();
  });
  postMessage({ started: true });
}

onmessage = ({ data }) => {
  if (data instanceof Uint8Array) flet.send(data);
  else if (data.start) start(data.start).catch(fail);
  else if (data.state) goat.hear(JSON.stringify(data.state));
  else {
    waiting.get(data.id)(data.reply);
    waiting.delete(data.id);
  }
};
