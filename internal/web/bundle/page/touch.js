// This file gives the game its fingers, and a text field for a phone's own keyboard. overlay/widget/touch_screen_js.go is the
// other side. Places are in the pixels of the canvas.
import { isPhone } from "./device.js";

// Beyond two pixels to a point a phone's picture looks no sharper, and three would be more than twice as many to draw.
if (isPhone && devicePixelRatio > 2) window.devicePixelRatio = 2;

// Ebitengine adds a viewport of its own, which would override the page's, and so what touch.css is told of a notch.
const viewport = document.querySelector("meta[name=viewport]").content;
new MutationObserver(() => {
  for (const meta of document.querySelectorAll("meta[name=viewport]")) meta.content = viewport;
}).observe(document.head, { childList: true });

// Full screen is for the whole page, or the text field and the margins for a notch would be left out.
HTMLCanvasElement.prototype.requestFullscreen = () => document.documentElement.requestFullscreen?.();

const tapSlop = 10; // points
let fingers = [];
let lastID = 0;
let openers = [];

function placeOf(touch) {
  const box = touch.target.getBoundingClientRect();
  return [(touch.clientX - box.left) * devicePixelRatio, (touch.clientY - box.top) * devicePixelRatio];
}

// onTouch calls handle for each finger on the canvas that an event is about.
function onTouch(type, handle) {
  addEventListener(type, (event) => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    if (event.cancelable) event.preventDefault();
    for (const touch of event.changedTouches) {
      handle(fingers.find((f) => f.identifier === touch.identifier && !f.lifted), touch);
    }
  }, { passive: false });
}

onTouch("touchstart", (stale, touch) => {
  const [x, y] = placeOf(touch);
  fingers = fingers.filter((f) => f !== stale);
  fingers.push({ id: ++lastID, identifier: touch.identifier, fromX: x, fromY: y, x, y, landed: true, lifted: false });
});
onTouch("touchmove", (finger, touch) => {
  if (finger) [finger.x, finger.y] = placeOf(touch);
});
onTouch("touchend", (finger, touch) => {
  if (!finger) return;
  [finger.x, finger.y] = placeOf(touch);
  finger.lifted = true;
  if (tapsAnOpener(finger)) raiseKeyboard();
});
onTouch("touchcancel", (finger) => (fingers = fingers.filter((f) => f !== finger)));

// A locked screen need not say that its fingers have gone.
document.addEventListener("visibilitychange", () => (fingers = []));

function tapsAnOpener({ fromX, fromY, x, y }) {
  const within = ([left, top, width, height]) => fromX >= left && fromX < left + width && fromY >= top && fromY < top + height;
  return Math.hypot(x - fromX, y - fromY) <= tapSlop * devicePixelRatio && openers.some(within);
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const label = make("button", { type: "button", className: "label" });
const input = make("input", { autocomplete: "off", maxLength: 2000, dir: "auto" });
const submit = make("button", { type: "submit" });
const close = make("button", { type: "button", className: "close", textContent: "×", ariaLabel: "Close" });
const note = make("p", { role: "status" });
const bar = make("form");
const sheet = make("div", { id: "typing", hidden: true });
bar.append(label, input, submit, close, note);
sheet.append(bar);
document.documentElement.append(sheet); // the body is the canvas's

let open = false; // the game has a field
let typed = {};

input.oninput = () => (typed.changed = true);
// These are listeners, since a handler such as onclick cancels its event by returning false.
input.addEventListener("keydown", (event) => (typed.closed ||= event.key === "Escape"));
label.onclick = () => (typed.switched = true);
close.onclick = () => (typed.closed = true);
sheet.addEventListener("click", (event) => (typed.closed ||= event.target === sheet));
bar.onmousedown = (event) => event.target === input || event.preventDefault(); // the keyboard stays up
bar.onsubmit = (event) => {
  event.preventDefault();
  typed.submitted = true;
};

// raiseKeyboard gives the field the focus during a tap, unseen until the game says what it is for.
function raiseKeyboard() {
  sheet.hidden = false;
  input.value = "";
  input.focus({ preventScroll: true });
  setTimeout(() => open || hideField(), 2000);
}

// setText leaves a text that is the same alone, or a screen reader would say it on every frame.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showField(field) {
  if (input.ariaLabel !== field.label) input.ariaLabel = field.label;
  setText(label, field.label);
  label.disabled = !field.switches;
  setText(submit, field.submit);
  setText(note, field.note);
  if (open) return;
  [open, typed] = [true, {}];
  input.type = field.secret ? "password" : "text";
  input.enterKeyHint = field.submit === "Send" ? "send" : "done";
  input.value = field.text;
  sheet.hidden = false;
  sheet.className = "open";
  input.focus({ preventScroll: true });
}

function hideField() {
  if (document.activeElement === input) document.querySelector("canvas").focus();
  open = false;
  input.value = sheet.className = "";
  sheet.hidden = true;
}

globalThis.hindsightTouch = {
  // takeFingers returns those that are down, and those that were lifted since the last call.
  takeFingers() {
    const taken = fingers;
    fingers = fingers.filter((f) => !f.lifted).map((f) => ({ ...f, landed: false }));
    return taken;
  },
  // takeTyped returns what has been done to the field since the last call.
  takeTyped() {
    const taken = { ...typed, text: input.value };
    typed = {};
    return taken;
  },
  // setKeyboard takes the field that is open, or null, and the areas in which a tap is going to open one.
  setKeyboard(field, areas) {
    openers = areas;
    if (field) showField(field);
    else if (open) hideField();
  },
};
