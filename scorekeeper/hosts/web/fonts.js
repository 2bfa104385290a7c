// Flutter asks for one small Noto shard after another, and retries a failure for ever. Each is answered with
// the whole font for its script, or else with a font that loads, so that the asking stops.
"use strict";

goat.fontsAsked = new Map();
goat.fontsMissing = new Set();

{
  const realFetch = window.fetch.bind(window);
  const spare = `${goat.client}assets/fonts/inter.ttf`;
  const font = (path = spare) => {
    if (!goat.fontsAsked.has(path)) {
      const loading = realFetch(goat.url(path)).then((answer) => (answer.ok ? answer.blob() : Promise.reject(answer)));
      goat.fontsAsked.set(path, path === spare ? loading : loading.catch(() => {
        goat.fontsMissing.add(path);
        dispatchEvent(new Event("goat-font-missing"));
        return font();
      }));
    }
    return goat.fontsAsked.get(path);
  };
  window.fetch = (request, options) => {
    // Flutter loads this one before its first frame. A language that needs more of it has its own.
    if (goat.ownFont && String(request).endsWith("/fonts/cjk.otf")) return realFetch(goat.url(goat.client + goat.ownFont));
    const family = String(request).split("/fallback-fonts/")[1]?.split("/")[0];
    return family ? font(goat.fonts[family]).then((file) => new Response(file)) : realFetch(request, options);
  };
}
