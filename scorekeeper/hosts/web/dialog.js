// A question that the page asks by itself, outside Flutter.
"use strict";

// Shows a dialog with a button for each `[label, act]`, the last of which is the quiet one, and is also what Escape does.
// `act` is called within the tap on its button. Resolves to what it returns.
goat.choose = (title, detail, choices) => new Promise((resolve) => {
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const dialog = element("dialog", "");
  dialog.ariaLabel = title;
  dialog.append(element("h1", title));
  if (detail) dialog.append(element("p", detail));
  for (const [label, act] of choices) {
    dialog.appendChild(element("button", label)).onclick = () => {
      resolve(act());
      dialog.remove();
    };
  }
  dialog.onclose = () => dialog.lastChild.click();
  document.body.appendChild(dialog).showModal();
});
