// This file is what the game asks of the browser. internal/tab/browser_js.go is the other side.
import { ask, dismiss, isCovered, takeAnswer } from "./cover.js";
import { isPhone } from "./device.js";
import { dial } from "./link.js";
import { keep, kept, readSettings, writeSettings } from "./storage.js";

const maxFile = 256e6;
const downloadTime = 7 * 60000; // ms

// The game takes every key. These stay the browser's: reload, the address bar and tabs. Both get the keys for pasting, since
// a page can read the clipboard only in the event that follows them.
let [pasting, pasted] = [false, ""];
addEventListener("keydown", (e) => {
  if (isCovered()) return;
  const command = (e.ctrlKey || e.metaKey) && !e.altKey ? e.key.toLowerCase() : "";
  if (["r", "l", "t", "tab"].includes(command)) e.stopPropagation();
  if (["F1", "F3", "F4", "F5", "F8"].includes(e.key)) e.preventDefault(); // a text field would leave them to the browser
  if ((pasting = command === "v" || (command && e.code === "KeyV") || (e.shiftKey && e.key === "Insert"))) {
    [pasted, e.preventDefault] = ["", () => {}];
  }
}, true);
addEventListener("paste", (e) => {
  if (!pasting) return;
  e.preventDefault();
  [pasting, pasted] = [false, e.clipboardData.getData("text")];
}, true);

let takeFiles = () => {};
async function offer(files) {
  const read = async (file) => ({ name: file.name, data: file.size > maxFile ? null : new Uint8Array(await file.arrayBuffer().catch(() => 0)) });
  if (files.length > 0) takeFiles(await Promise.all(Array.from(files).slice(0, 20).map(read)));
}
addEventListener("dragover", (e) => e.preventDefault(), true);
addEventListener("drop", (e) => {
  e.preventDefault();
  e.stopPropagation();
  offer(e.dataTransfer.files);
}, true);

// The game follows Back and Forward. Another invite is another server, though the browser loads nothing for it.
let moved = false;
let fragment = location.hash;
addEventListener("popstate", () => {
  if (location.hash === fragment) moved = true;
  else location.reload();
});
const entry = () => ({ screen: history.state?.screen ?? "", link: location.search + location.hash });

let unsaved = 0; // recordings that exist only in the game's memory
addEventListener("beforeunload", (e) => {
  if (unsaved > 0) e.preventDefault();
});

async function fetchWhole(path, authorization, signal) {
  try {
    const response = await fetch(path, { headers: authorization ? { authorization } : {}, signal });
    if (response.headers.get("Content-Length") > maxFile) return [413, "", new TextEncoder().encode("it is too large for a page")];
    return [response.status, response.headers.get("WWW-Authenticate") ?? "", new Uint8Array(await response.arrayBuffer())];
  } catch {
    return [0, "", new Uint8Array()];
  }
}

const refocus = () => document.querySelector("canvas")?.focus();

export const browser = {
  dial,
  keep,
  kept,
  readSettings,
  writeSettings,
  ask: (question) => ask(JSON.parse(question)),
  takeAnswer,
  dismiss,
  address: () => location.origin + location.pathname,
  entry,
  setEntry(screen, link, isNew) {
    history[isNew ? "pushState" : "replaceState"]({ screen }, "", location.pathname + link);
    fragment = location.hash;
  },
  takeMove() {
    const had = moved;
    moved = false;
    return had;
  },
  load(link) {
    history.pushState(null, "", location.pathname + link);
    location.reload();
  },
  forward: () => history.forward(),
  holdUnsaved: (change) => (unsaved += change),
  pasted: () => pasted,
  phone: () => isPhone,
  hidden: () => document.hidden,
  onVisibility: (tell) => document.addEventListener("visibilitychange", () => tell()),
  onFiles: (take) => (takeFiles = take),
  pickFiles() {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept: ".replay" });
    input.onchange = () => offer(input.files);
    input.click();
  },
  download(name, data) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([data])), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  },
  // A page over plain http has no navigator.clipboard.
  copy(text) {
    const area = Object.assign(document.createElement("textarea"), { value: text });
    const focused = document.activeElement;
    document.body.append(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    focused === document.body ? refocus() : focused.focus();
    return copied;
  },
  // get calls done once, with a status, the challenge and the body. The status is 0 if there was no answer. It returns a function
  // that stops the download.
  get(path, authorization, done) {
    const stopper = new AbortController();
    const stop = () => stopper.abort();
    const timer = setTimeout(stop, downloadTime);
    fetchWhole(path, authorization, stopper.signal).then((answer) => {
      clearTimeout(timer);
      stop(); // the body of what was too large is still coming
      done(...answer);
    });
    return stop;
  },
};
