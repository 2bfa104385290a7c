// Starts Flet's client behind our loading screen. Each host's own script calls goat.start().
"use strict";

goat.url = (path) => new URL(path, document.baseURI).href;
goat.cover = document.getElementById("loading");
const part = (id) => goat.cover.querySelector(`#${id}`);

// Covers the app with a message, and a button that deals with it.
goat.halt = (title, detail, offer = "Try again", act = () => location.reload()) => {
  goat.halted = true;
  part("title").textContent = title;
  part("state").textContent = detail;
  part("standings").replaceChildren();
  part("progress").hidden = true;
  Object.assign(part("retry"), { hidden: false, textContent: offer, onclick: act });
  document.querySelector("flutter-view")?.remove();
  document.body.append(goat.cover);
};

// Python's first message registers the page, and its second draws the first screen.
let messages = 0;
let painted = false;
const uncover = () => {
  if (painted && messages >= 2) requestAnimationFrame(() => goat.halted || goat.cover.remove());
};
goat.heard = () => ++messages === 2 && uncover();
addEventListener("flutter-first-frame", () => { painted = true; uncover(); }, { once: true });

// Flutter asks for one small Noto shard after another, and retries a failure for ever. Each is answered with
// the whole font for its script, or else with a font that loads, so that the asking stops.
const FALLBACK = "/fallback-fonts/";
const realFetch = window.fetch.bind(window);
const fonts = new Map();
const font = (path) => {
  const spare = `${goat.client}assets/fonts/inter.ttf`;
  path ??= spare;
  if (!fonts.has(path)) {
    const loading = realFetch(goat.url(path)).then((answer) => (answer.ok ? answer.blob() : Promise.reject(answer)));
    fonts.set(path, path === spare ? loading : loading.catch(() => font(spare)));
  }
  return fonts.get(path);
};
window.fetch = (request, options) => {
  const family = String(request).split(FALLBACK)[1]?.split("/")[0];
  return family ? font(goat.fonts[family]).then((file) => new Response(file)) : realFetch(request, options);
};

// Safari restores a Flutter page from its back-forward cache frozen.
addEventListener("pageshow", (event) => event.persisted && location.reload());

goat.script = (name) => new Promise((loaded, failed) => {
  const tag = Object.assign(document.createElement("script"), { src: goat.client + name, onload: loaded, onerror: failed });
  document.head.append(tag);
});

const client = goat.url(goat.client);
window.flet = {
  pyodide: false, multiView: false, noCdn: true, routeUrlStrategy: "hash", webSocketEndpoint: "ws",
  entrypointBaseUrl: client, assetBase: client,
};

goat.start = async () => {
  const config = {
    entrypointBaseUrl: client, assetBase: client, renderer: "canvaskit",
    canvasKitBaseUrl: `${client}canvaskit/`, fontFallbackBaseUrl: goat.url(`.${FALLBACK}`),
  };
  try {
    await goat.script("flutter.js");
    _flutter.buildConfig = goat.build;
    await new Promise((running, failed) => {
      const run = async (initializer) => (await initializer.initializeEngine(config)).runApp();
      _flutter.loader.load({ config, onEntrypointLoaded: (engine) => run(engine).then(running, failed) }).catch(failed);
    });
  } catch (error) {
    console.error(error);
    goat.halt("The app did not load", "Check the connection. Your scores are safe.");
  }
};
