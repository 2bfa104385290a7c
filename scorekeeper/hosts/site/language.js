// Finds the device's language, and fetches the page's words in it before anything is said. Without them, it is English.
// Like loading.js, this is written for browsers too old to run the app.
"use strict";

goat.languageKey = "goat " + document.baseURI + " language";
goat.chosen = null;
try {
  goat.chosen = localStorage.getItem(goat.languageKey) || null;
} catch (error) {}

(function () {
  var codes = [goat.chosen || ""].concat(navigator.languages || navigator.language).map(function (tag) {
    return tag.toLowerCase().split("-")[0];
  });
  var code = codes.filter(function (code) { return goat.languages.indexOf(code) >= 0; })[0];
  if (!code || code === goat.language) return;
  document.getElementById("state").textContent = "";
  document.write('<script src="' + goat.client + "languages/" + code + '/page.js"><\/script>');
})();
