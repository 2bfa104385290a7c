// The screen that covers the app while it loads, or when it cannot go on.
// This file alone is written for browsers too old to run the app, so that it can tell them so.
"use strict";

// A message in the page's language, with its {facts} filled in. words.py finds these calls.
function _(message, facts) {
  return (goat.words[message] || message).replace(/\{(\w+)\}/g, function (whole, name) { return facts[name]; });
}

goat.cover = document.getElementById("loading");
goat.part = function (id) { return goat.cover.querySelector("#" + id); };
// Flutter gives the whole page a language of its own until the app has started.
goat.cover.lang = document.documentElement.lang = goat.language;
goat.part("state").textContent = _("Loading…");

// An installed app has no reload button, so every dead end offers one.
goat.offer = function (label, act) {
  var button = goat.part("retry");
  button.hidden = false;
  button.textContent = label || _("Try again");
  button.onclick = act || function () { location.reload(); };
};

// The first reason stands: later ones are its consequences.
goat.halt = function (title, detail, label, act) {
  if (goat.halted) return;
  goat.halted = true;
  goat.part("title").textContent = title;
  goat.part("state").textContent = detail;
  goat.part("standings").textContent = "";
  goat.part("progress").hidden = true;
  goat.offer(label, act);
  var view = document.querySelector("flutter-view");
  if (view) view.parentNode.removeChild(view);
  document.body.appendChild(goat.cover);
};

(function () {
  var needs = goat.needs;
  // Chrome also calls itself Safari, so it is looked for first.
  var says = /(Chrome|Firefox)\/(\d+)/.exec(navigator.userAgent) || /(Version)\/(\d+\.\d+).*Safari/.exec(navigator.userAgent);
  var isOld = says && Number(says[2]) < needs[says[1] === "Version" ? "Safari" : says[1]];
  try {
    new Function(needs.probe)();
  } catch (error) {
    isOld = true;
  }
  if (!isOld) return;
  goat.halt(_("This browser is too old"),
    _("The app needs Safari {Safari} (iOS {Safari}), Chrome {Chrome} or Firefox {Firefox}, or later, with WebAssembly turned on.", needs));
})();
