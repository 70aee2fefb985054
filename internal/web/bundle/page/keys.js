// This file notes what each key that has been pressed types, so that the game can name keys as they are printed. Only Chromium
// tells a page the keyboard's layout, and only over https. overlay/controls/labels_js.go is the other side.
let typed = {};
addEventListener("keydown", (e) => {
  const modified = e.shiftKey || e.altKey || e.ctrlKey || e.metaKey || e.getModifierState?.("AltGraph") || e.getModifierState?.("CapsLock");
  if (modified || e.isComposing || !e.code || e.code.startsWith("Numpad") || e.key?.length !== 1 || typed[e.code] === e.key) return;
  if (e.code in typed) typed = {}; // the layout has been changed
  typed[e.code] = e.key;
  globalThis.hindsightKeys = JSON.stringify(typed, Object.keys(typed).sort()); // the order would tell what was written
}, true);
