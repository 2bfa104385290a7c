// Gives a file to the share sheet. On an iPhone's home screen, a download may do nothing and not say so.
"use strict";

// Resolves to what `act` does, called within a tap on a button of the page's own; or to `otherwise`.
const withinTap = (title, act, otherwise) => new Promise((done) => {
  const make = (tag, textContent, onclick = null) => Object.assign(document.createElement(tag), { textContent, onclick });
  const box = make("dialog", "");
  const cancel = make("button", _("Cancel"), () => box.close());
  cancel.style.cssText = "background: none; color: inherit";
  box.style.cssText = "width: 280px; border: 0; border-radius: 22px; box-shadow: 0 0 0 100vmax #0009; text-align: center;"
    + "background: var(--surface-container); color: inherit";
  box.ariaLabel = title;
  box.append(make("h1", title), make("button", _("Save or send it"), () => (done(act()), box.close())), cancel);
  box.onclose = () => (done(otherwise), box.remove());
  document.body.appendChild(box).showModal();
});

// Resolves to "shared", "dismissed" or "unable".
async function shareFile(name, bytes) {
  const files = [new File([bytes], name, { type: name.endsWith(".csv") ? "text/csv" : "application/json" })];
  if (!navigator.canShare?.({ files })) return "unable";
  const share = () => navigator.share({ files }).then(() => "shared", (error) => error.name);
  let outcome = await share();
  // The tap grew too old while Python wrote the file.
  if (outcome === "NotAllowedError") outcome = await withinTap(_("The file is ready"), share, "AbortError");
  return { shared: "shared", AbortError: "dismissed" }[outcome] ?? "unable";
}
