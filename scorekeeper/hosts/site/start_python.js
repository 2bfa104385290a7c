// Puts Python, in a worker, where Flet's client expects a server.
"use strict";

function reloadIn(language) {
  try {
    localStorage.setItem(goat.languageKey, language ?? "");
  } catch {}
  goat.reload();
}

// Flet animates a spinner under our cover while it waits, on a processor that Python needs.
function holdFramesUntil(started) {
  const requestFrame = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) => {
    started.then(() => requestFrame(draw));
    return 0;
  };
  started.then(() => (window.requestAnimationFrame = requestFrame));
}

// Starts the worker and Flutter side by side, and returns the worker.
// `answer` is given Python's questions, and `hear` its other messages. sw.js knows the cache of bytecode by this name.
goat.runPython = ({ answer, hear, build, program = "main", bytecodeCache = `goat ${goat.url("./")} ${goat.client}` }) => {
  const worker = new Worker(`${client}python.js`, { type: "module" });
  let deliverToFlet;
  let markStarted;
  const started = new Promise((resolve) => (markStarted = resolve));

  const replyTo = async (question) => {
    const reply = await answer(question);
    const transferred = reply?.image ? [reply.image.buffer] : []; // A database is handed over, not copied.
    worker.postMessage({ id: question.id, reply }, transferred);
  };
  worker.onerror = (event) => goat.fail(event.message ?? "The worker did not load");
  worker.onmessage = ({ data }) => {
    if (data instanceof Uint8Array) {
      goat.heard(data);
      deliverToFlet(data);
    } else if (data.question) replyTo(data);
    else if (data.failed) goat.fail(data.failed);
    else if (data.started) markStarted();
    else if ("language" in data) reloadIn(data.language);
    else hear(data);
  };
  const { language, chosen, isIos } = goat;
  worker.postMessage({ start: { address: location.href, program, bytecodeCache, language, chosen, isIos } });
  goat.reportHandOver = (ticket, outcome) => worker.postMessage({ handedOver: [ticket, outcome] });

  flet.pyodide = true;
  window.jsConnect = (id, args, onMessage) => {
    deliverToFlet = onMessage;
    return started;
  };
  window.jsSend = (id, bytes) => worker.postMessage(bytes, [bytes.buffer]);
  window.jsDisconnect = () => {};
  addEventListener("flutter-first-frame", () => holdFramesUntil(started), { once: true });
  goat.start(build);
  return worker;
};
