// Flutter asks for one small Noto shard after another, and retries a failure for ever. Each is answered with
// the whole font for its script, or else with a font that loads, so that the asking stops.
"use strict";

goat.fontsAsked = new Map();
goat.fontsMissing = new Set();

{
  const realFetch = window.fetch.bind(window);
  const SPARE = `${goat.client}assets/fonts/inter.ttf`;

  const download = async (path) => {
    const response = await realFetch(goat.url(path));
    if (response.ok) return response.blob();
    throw new Error(`${path} answered ${response.status}`);
  };

  const downloadOrSpare = (path) => download(path).catch((error) => {
    if (path === SPARE) throw error;
    goat.fontsMissing.add(path);
    dispatchEvent(new Event("goat-font-missing"));
    return font(SPARE);
  });

  const font = (path) => {
    if (!goat.fontsAsked.has(path)) goat.fontsAsked.set(path, downloadOrSpare(path));
    return goat.fontsAsked.get(path);
  };

  window.fetch = (request, options) => {
    // Flutter loads this one before its first frame. A language that needs more of it has its own.
    if (goat.ownFont && String(request).endsWith("/fonts/cjk.otf")) return realFetch(goat.url(goat.client + goat.ownFont));
    const family = String(request).split("/fallback-fonts/")[1]?.split("/")[0];
    if (!family) return realFetch(request, options);
    return font(goat.fonts[family] ?? SPARE).then((file) => new Response(file));
  };
}
