// An iPhone's home-screen app has other storage than Safari, and opens at the manifest's start_url. With none, it opens
// at the address that was added, so an icon made on a group's Join page carries the link into the app.
"use strict";

if (goat.isIos) {
  const chooseManifest = () => {
    const isJoining = location.hash.startsWith("#/group/");
    document.querySelector("link[rel=manifest]").href = isJoining ? "manifest-here.json" : "manifest.json";
  };
  addEventListener("goat-route", chooseManifest);
  chooseManifest();
}
