// This file is what lies over the game: the progress of its download, a failure, and the form that asks a guest who they are.
// The form is the browser's own, so that it works before the game has come. internal/tab/form.go has its Question and Answer.
import { isPhone } from "./device.js";
import { askOtherTabs, keep, kept, savedName } from "./storage.js";

const byId = (id) => document.getElementById(id);
const [cover, progress, news, again] = ["cover", "progress", "news", "again"].map(byId);
const [form, name, password, invite, fault] = ["form", "name", "password", "invite", "fault"].map(byId);
const buttons = { join: byId("join"), other: byId("other"), menu: byId("menu") };

let running = false; // the game has started, and not stopped
let question = {};
let chosen = ""; // the button whose answer the game has yet to take
let chosenAt = -Infinity;
let report = news.textContent; // on the download

export const isCovered = () => !cover.hidden;

function refresh() {
  const wasCovered = isCovered();
  cover.hidden = running && form.hidden;
  progress.hidden = running || !again.hidden;
  const waiting = chosen && !progress.hidden;
  news.textContent = running ? "" : report + (waiting ? " The game will go on by itself." : "");
  for (const [id, button] of Object.entries(buttons)) button.classList.toggle("chosen", id === chosen);
  if (wasCovered && !isCovered()) document.querySelector("canvas")?.focus();
}

// tell shows how far the game has come: a part from 0 to 1, unless that is not known.
export function tell(text, part) {
  report = text;
  if (part === undefined) progress.removeAttribute("value");
  else progress.value = part;
  refresh();
}

// fail shows why there is no game, and resolves when the guest wants to try again. The form keeps what has been typed.
export function fail(text) {
  running = false;
  again.hidden = false;
  tell(text);
  again.scrollIntoView({ block: "nearest" });
  return new Promise((resolve) => {
    again.onclick = () => {
      again.hidden = true;
      tell("Loading…");
      resolve();
    };
  });
}

export function started() {
  running = true;
  refresh();
}

function offerName() {
  name.value = kept("name") || savedName();
  if (kept("name") || isPhone) return; // a phone's tabs are all one player
  askOtherTabs((taken) => {
    if (name.value !== taken || chosen) return;
    name.value = "";
    byId("note").textContent += ` Another tab is playing as ${taken}, so this one needs a name of its own.`;
  });
}

function noteFor({ room, watch, needsInvite }) {
  if (needsInvite) return "Paste the invite or the link that the host has sent you.";
  if (room) return `This link leads to the room ${room}.`;
  if (watch) return "You are about to watch the match in this browser.";
  return "You are about to play in this browser, with whoever else is in the match.";
}

// ask shows the form. If it is on show already, what the guest has typed and chosen stays.
export function ask(asked) {
  const opening = form.hidden;
  const oldNote = noteFor(question);
  question = asked;
  byId("heading").textContent = asked.needsInvite ? "Join with an invite" : `Join ${asked.server}`;
  if (opening || noteFor(asked) !== oldNote) byId("note").textContent = noteFor(asked);
  byId("name-row").hidden = buttons.other.hidden = Boolean(asked.needsInvite);
  byId("invite-row").hidden = !asked.needsInvite;
  byId("password-row").hidden = !asked.locked && !asked.mayBeLocked;
  password.placeholder = asked.locked ? "ask the host" : "if the host has set one";
  buttons.join.textContent = asked.watch ? "Watch" : "Join";
  buttons.other.textContent = asked.watch ? "Play instead" : "Only watch";
  form.hidden = false;
  refresh();
  if (!opening) return;
  offerName();
  password.value = asked.password ?? "";
  fault.textContent = asked.fault ?? "";
  if (asked.needsInvite) invite.focus();
  else if (asked.fault || (asked.locked && asked.watch)) password.focus();
  else name.focus();
}

// dismiss takes the form away.
export function dismiss() {
  form.hidden = true;
  chosen = password.value = "";
  refresh();
}

// takeAnswer returns the guest's answer once, or null while there is none.
export function takeAnswer() {
  if (!chosen) return null;
  const watch = Boolean(question.watch) !== (chosen === "other");
  const answer = { name: name.value, password: password.value, invite: invite.value, watch, menu: chosen === "menu" };
  dismiss();
  return answer;
}

function choose(button) {
  // While the game loads, a missing password would come to light only much later. Afterwards the server is the judge.
  if (button !== "menu" && question.locked && !running && !password.value.trim()) {
    fault.textContent = "This game needs a password.";
    password.focus();
    return;
  }
  fault.textContent = "";
  chosen = button;
  chosenAt = performance.now();
  refresh();
}

// The form may be gone before the second half of a double click, which must not press whatever the game then shows there.
const doubleClickTime = 500; // ms
for (const type of ["mousedown", "touchstart"]) {
  addEventListener(type, (e) => {
    if (e.target instanceof HTMLCanvasElement && e.timeStamp - chosenAt < doubleClickTime) e.stopImmediatePropagation();
  }, true);
}

form.onsubmit = (e) => {
  e.preventDefault();
  choose("join");
};
buttons.other.onclick = () => choose("other");
buttons.menu.onclick = () => choose("menu");
form.onkeydown = (e) => {
  if (e.key === "Escape" && !e.isComposing) choose("menu");
};
// A guest who goes on typing has not finished, and must not be joined under half a name.
form.oninput = (e) => {
  if (e.target === name) keep("name", name.value);
  chosen = "";
  refresh();
};
