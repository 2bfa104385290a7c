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
const painted = new Promise((resolve) => addEventListener("flutter-first-frame", resolve));
const shown = new Promise((resolve) => (goat.uncover = resolve));
goat.isScreen = (bytes) => new TextDecoder("latin1").decode(bytes).includes("ruler ");
goat.heard = (bytes) => {
  if (goat.cover.isConnected && goat.isScreen(bytes)) goat.uncover();
};
goat.running = Promise.all([painted, shown]).then(() => new Promise(requestAnimationFrame));
goat.running.then(() => {
  if (!goat.halted) goat.cover.remove();
});
painted.then(() => document.querySelector("flt-semantics-placeholder")?.setAttribute("aria-label", _("Enable accessibility")));
// A download can stall without ever failing.
setTimeout(() => {
  if (!goat.halted) goat.offer();
}, 30_000);

// Flutter draws nothing on a new WebGL context until something changes. client.py makes it call this on losing one.
goat.repaint = () => setTimeout(() => (window.visualViewport ?? window).dispatchEvent(new Event("resize")));
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) goat.repaint();
});

// Safari restores a Flutter page from its back-forward cache frozen.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

const client = goat.url(goat.client);
window.flet = {
  pyodide: false, multiView: false, noCdn: true, routeUrlStrategy: "hash", webSocketEndpoint: "ws",
  entrypointBaseUrl: client, assetBase: client,
};

goat.hasWebGl = () => Boolean(Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).getContext("webgl2"));

// Which of client.py's BUILDS suits this browser. The tests are those of Flutter's loader, which must come to the same.
function findBestBuild() {
  const USES_WASM_GC = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0]);
  const isChromium = navigator.vendor === "Google Inc." && !goat.isIos;
  if (!isChromium || !window.WebAssembly?.validate(USES_WASM_GC) || !goat.hasWebGl()) return "js";
  return window.ImageDecoder && Intl.v8BreakIterator && Intl.Segmenter ? "wasm" : "wasm-heavy";
}
const BEST_BUILD = findBestBuild();

// Flutter's loader waits for ever on a script or a WebAssembly module that fails, so those are watched from here.
function watchDownloads(failed) {
  addEventListener("error", (event) => {
    const source = event.target.src ?? event.filename ?? "";
    if (goat.cover.isConnected && /(flutter|main\.dart)\.js$/.test(source)) failed(event.error ?? `${source} did not load`);
  }, true);
  addEventListener("unhandledrejection", (event) => {
    if (!/skwasm\w*\.js/.test(event.reason?.message)) return;
    event.preventDefault();
    failed(event.reason);
  });
  const compile = WebAssembly.compileStreaming;
  WebAssembly.compileStreaming = async (request, options) => {
    try {
      const response = await request;
      if (response.headers.get("content-type") === "application/wasm") return await compile(response, options);
      return await WebAssembly.compile(await response.arrayBuffer(), options);
    } catch (error) {
      return new Promise(() => failed(error));
    }
  };
}

goat.start = (build = BEST_BUILD) => new Promise((running, failed) => {
  goat.build = build;
  const config = {
    entrypointBaseUrl: client, assetBase: client, renderer: build === "js" ? "canvaskit" : "skwasm",
    canvasKitBaseUrl: `${client}canvaskit/`, canvasKitVariant: "full", fontFallbackBaseUrl: goat.url("fallback-fonts/"),
    suppressMultithreadingWarning: true,
  };
  const run = async (initializer) => (await initializer.initializeEngine(config)).runApp();
  const load = async () => {
    _flutter.buildConfig = goat.buildConfig;
    await _flutter.loader.load({ config, onEntrypointLoaded: (engine) => run(engine).then(running, failed) });
    await window.flutterCanvasKitLoaded;
  };
  watchDownloads(failed);
  const onload = () => load().catch(failed);
  document.head.append(Object.assign(document.createElement("script"), { src: `${client}flutter.js`, onload }));
}).catch((error) => goat.fail(error));
