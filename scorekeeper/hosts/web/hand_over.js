// Copies, shares and downloads within a tap. ui/hand_over.py makes the client open a `goat:` address, which is caught here.
// Each host defines goat.reportHandOver(ticket, outcome). The outcomes are "copied", "shared", "downloaded",
// "dismissed", "unconfirmed", "not-copied" and "not-shared".
"use strict";

{
  const TYPES = { csv: "text/csv", json: "application/json", png: "image/png" };

  // Plain http has no clipboard, but a page there may still copy what is selected.
  const copyBySelecting = (text) => {
    const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    area.style.cssText = "position: fixed; opacity: 0";
    document.body.append(area);
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    return isCopied ? "copied" : "not-copied";
  };

  const copy = (text) => {
    if (!navigator.clipboard) return copyBySelecting(text);
    return navigator.clipboard.writeText(text).then(() => "copied", () => "not-copied");
  };

  const share = (data) => navigator.share(data).then(
    () => "shared",
    (error) => (error.name === "AbortError" ? "dismissed" : "not-shared"),
  );

  const download = (file) => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return goat.isIos ? "unconfirmed" : "downloaded";
  };

  const handOverText = (way, text) => (way === "share" && navigator.canShare?.({ text }) ? share({ text }) : copy(text));

  // From an iPhone's home screen, a download may do nothing and not say so.
  const handOverFile = (way, file) => {
    const wantsSheet = way === "share" || goat.isIos;
    return wantsSheet && navigator.canShare?.({ files: [file] }) ? share({ files: [file] }) : download(file);
  };

  const decode = (base64url) => {
    const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes;
  };

  // Other browsers count a tap for a few seconds more. Safari does not for everything, and does not say when.
  const isTapStillCounted = () => !goat.isIos && !navigator.vendor.startsWith("Apple") && navigator.userActivation?.isActive;

  const handOver = (address) => {
    const [start, data] = address.split("#");
    const { pathname: way, searchParams: facts } = new URL(start);
    const name = facts.get("name");
    const bytes = decode(data ?? "");
    const act = () => {
      if (!name) return handOverText(way, new TextDecoder().decode(bytes));
      return handOverFile(way, new File([bytes], name, { type: TYPES[name.split(".").pop()] }));
    };
    const needsAnotherTap = facts.has("late") && !isTapStillCounted();
    const choices = [[_("Save or send it"), act], [_("Cancel"), () => "dismissed"]];
    const outcome = needsAnotherTap ? goat.choose(_("The file is ready"), name, choices) : act();
    Promise.resolve(outcome).then((settled) => goat.reportHandOver(facts.get("ticket"), settled));
  };

  const open = window.open.bind(window);
  window.open = (address, ...rest) => {
    if (!String(address).startsWith("goat:")) return open(address, ...rest);
    handOver(address);
    return null;
  };
}
