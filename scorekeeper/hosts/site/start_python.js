// Puts Python, in a worker, where Flet's client expects a server.
"use strict";

function reloadIn(language) {
  try {
    localStorage.setItem(goat.languageKey, language ?? "");
  } catch {}
  location.reload();
}

// `answer` is given Python's questions, and `hear` its other messages. Returns the worker.
// sw.js knows the app's cache of bytecode by this name.
goat.runPython = ({ answer, hear, program = "main", bytecodeCache = `goat ${goat.url("./")} ${goat.client}` }) => {
  const worker = new Worker(`${client}python.js`, { type: "module" });
  let deliver, connect;
  const connected = new Promise((done) => (connect = done));
  worker.onerror = (event) => goat.fail(event.message ?? "The worker did not load");
  worker.onmessage = ({ data }) => {
    if (data instanceof Uint8Array) {
      goat.heard(data);
      deliver(data);
    } else if (data.question) {
      // A database is handed over, not copied.
      Promise.resolve(answer(data)).then((reply) => worker.postMessage({ id: data.id, reply }, reply?.image ? [reply.image.buffer] : []));
    } else if (data.failed) goat.fail(data.failed);
    else if (data.started) connect();
    else if ("language" in data) reloadIn(data.language);
    else hear(data);
  };
  // Python starts alongside Flutter, rather than after it.
  worker.postMessage({ start: { address: location.href, program, bytecodeCache, language: goat.language, chosen: goat.chosen } });
  flet.pyodide = true;
  window.jsConnect = (id, args, onMessage) => ((deliver = onMessage), connected);
  window.jsSend = (id, bytes) => worker.postMessage(bytes, [bytes.buffer]);
  window.jsDisconnect = () => {};
  // Flet animates a spinner under our cover while it waits, on a processor that Python needs.
  addEventListener("flutter-first-frame", () => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (draw) => (connected.then(() => request(draw)), 0);
    connected.then(() => (window.requestAnimationFrame = request));
  }, { once: true });
  goat.start();
  return worker;
};
