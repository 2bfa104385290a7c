// Starts Flet's client behind the cover. Each host's own script calls goat.start(), and goat.heard() for each message.
"use strict";

goat.url = (path) => new URL(path, document.baseURI).href;
// An iPad calls itself a Mac.
goat.isIos = /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
goat.fail = (error) => {
  console.error(error);
  goat.halt(_("The app did not load"), _("Check the connection."));
};

// Safari 15 has no AbortSignal.timeout.
goat.deadline = (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
};

// Each connection's first screen carries a key that begins "ruler ".
const painted = new Promise((done) => addEventListener("flutter-first-frame", done));
const shown = new Promise((done) => (goat.uncover = done));
goat.isScreen = (bytes) => new TextDecoder("latin1").decode(bytes).includes("ruler ");
goat.heard = (bytes) => goat.cover.isConnected && goat.isScreen(bytes) && goat.uncover();
goat.running = Promise.all([painted, shown]).then(() => new Promise(requestAnimationFrame));
goat.running.then(() => goat.halted || goat.cover.remove());
painted.then(() => document.querySelector("flt-semantics-placeholder")?.setAttribute("aria-label", _("Enable accessibility")));
setTimeout(() => goat.halted || goat.offer(), 30_000); // A download can stall without ever failing.

// Flutter draws nothing on a new WebGL context until something changes. The build makes it call this on losing one.
goat.repaint = () => setTimeout(() => (window.visualViewport ?? window).dispatchEvent(new Event("resize")));
document.addEventListener("visibilitychange", () => document.hidden || goat.repaint());

// Safari restores a Flutter page from its back-forward cache frozen.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const client = goat.url(goat.client);
window.flet = {
  pyodide: false, multiView: false, noCdn: true, routeUrlStrategy: "hash", webSocketEndpoint: "ws",
  entrypointBaseUrl: client, assetBase: client,
};

// Flutter's loader waits for ever on a script or a CanvasKit that fails, so those are watched from here.
function watchDownloads(failed) {
  addEventListener("error", (event) => {
    const source = event.target.src ?? event.filename ?? "";
    if (goat.cover.isConnected && /(flutter|main\.dart)\.js$/.test(source)) failed(event.error ?? `${source} did not load`);
  }, true);
  const compile = WebAssembly.compileStreaming;
  WebAssembly.compileStreaming = (request) => Promise.resolve(request)
    .then(async (answer) => (answer.headers.get("content-type") === "application/wasm"
      ? compile(answer) : WebAssembly.compile(await answer.arrayBuffer())))
    .catch((error) => new Promise(() => failed(error)));
}

goat.start = () => new Promise((running, failed) => {
  const config = {
    entrypointBaseUrl: client, assetBase: client, renderer: "canvaskit",
    canvasKitBaseUrl: `${client}canvaskit/`, fontFallbackBaseUrl: goat.url("fallback-fonts/"),
  };
  const run = async (initializer) => (await initializer.initializeEngine(config)).runApp();
  const load = async () => {
    _flutter.buildConfig = goat.build;
    await _flutter.loader.load({ config, onEntrypointLoaded: (engine) => run(engine).then(running, failed) });
    await window.flutterCanvasKitLoaded;
  };
  watchDownloads(failed);
  const onload = () => load().catch(failed);
  document.head.append(Object.assign(document.createElement("script"), { src: `${client}flutter.js`, onload }));
}).catch((error) => goat.fail(error));
