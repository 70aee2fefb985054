// This file is what the page has the browser remember: for one tab, and for all.
import { isPhone } from "./device.js";

// One address may serve different games in turn, so what is stored is named by the game's title.
const game = document.title.toLowerCase();
const tabKey = `${game} ${location.pathname} tab`;
const seatsKey = `${game} seats`;
const settingsKey = `${game} settings`;

// The browser may write its storage to disk, so that gets only what is named here. Whatever else is found there, such as a
// password, is dropped.
const storable = /^(playing$|name$|token |game )/;
const onlyStorable = (all) => Object.fromEntries(Object.entries(all).filter(([name]) => storable.test(name)));
let values = {};

function storeKept() {
  try {
    sessionStorage.setItem(tabKey, JSON.stringify(onlyStorable(values)));
  } catch {
    // Without storage, a reload is a new player.
  }
}

// On a computer the tab's storage holds a seat only between a page and its reload, since a duplicate of the tab gets a copy of
// it, and must be a player of its own. A phone discards a sleeping tab without any event, so there it always does.
function takeKept() {
  try {
    values = onlyStorable(JSON.parse(sessionStorage.getItem(tabKey)) ?? values);
    sessionStorage.removeItem(tabKey);
  } catch {
    // There is nothing to take.
  }
  if (isPhone) storeKept();
}
takeKept();
addEventListener("pageshow", takeKept);
addEventListener("pagehide", storeKept);

// A phone is one player, so its tabs share their tokens. A guest who scans the host's code again gets a new tab, and their seat.
const mostSeats = 16;
const isShared = (name) => isPhone && name.startsWith("token ");

function readSeats() {
  try {
    return new Map(JSON.parse(localStorage.getItem(seatsKey)));
  } catch {
    return new Map();
  }
}

function shareSeat(name, token) {
  const seats = readSeats();
  seats.delete(name);
  if (token) seats.set(name, token);
  try {
    localStorage.setItem(seatsKey, JSON.stringify([...seats].slice(-mostSeats)));
  } catch {
    // This tab still has its token.
  }
}

export function keep(name, value) {
  values[name] = value;
  if (isPhone) storeKept();
  if (isShared(name)) shareSeat(name, value);
}

export function kept(name) {
  const shared = isShared(name) ? readSeats().get(name) : undefined;
  return String(shared ?? values[name] ?? "");
}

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
