// This file is what the page has the browser remember: for one tab, and for all.

// One address may serve different games in turn, so what is stored is named by the game's title.
const game = document.title.toLowerCase();
const tabKey = `${game} ${location.pathname} tab`;
const settingsKey = `${game} settings`;

// What holds a seat is in the tab's storage only between a page and its reload. A duplicate of a tab gets a copy of that
// storage, and must not get the seat with it.
// The browser may write that storage to disk, so it gets only what is named here. Whatever else is found there, such as a
// password, is dropped.
const storable = /^(playing$|name$|token |game )/;
const onlyStorable = (all) => Object.fromEntries(Object.entries(all).filter(([name]) => storable.test(name)));
let values = {};

function takeKept() {
  try {
    values = onlyStorable(JSON.parse(sessionStorage.getItem(tabKey)) ?? values);
    sessionStorage.removeItem(tabKey);
  } catch {
    // Without storage, a reload is a new player.
  }
}
takeKept();
addEventListener("pageshow", takeKept);
addEventListener("pagehide", () => sessionStorage.setItem(tabKey, JSON.stringify(onlyStorable(values))));

export function keep(name, value) {
  values[name] = value;
}

export const kept = (name) => values[name] ?? "";

export function readSettings() {
  try {
    return localStorage.getItem(settingsKey) ?? "";
  } catch {
    return "";
  }
}

// writeSettings returns why it has failed, or nothing.
export function writeSettings(text) {
  try {
    localStorage.setItem(settingsKey, text);
    return "";
  } catch (error) {
    return error.message;
  }
}

// savedName returns the name that any tab has last played under.
export function savedName() {
  try {
    return String(JSON.parse(readSettings()).name ?? "");
  } catch {
    return "";
  }
}

// Each tab that is in a match tells any other that asks under which name it plays.
const tabs = new BroadcastChannel(`${game} tabs`);
let onName = () => {};
tabs.onmessage = ({ data }) => {
  if (data.name) onName(data.name);
  else if (kept("playing") && kept("name")) tabs.postMessage({ name: kept("name") });
};

// askOtherTabs has tell called with the name of each tab that is playing.
export function askOtherTabs(tell) {
  onName = tell;
  tabs.postMessage({});
}
