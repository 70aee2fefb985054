// This file checks the browser, fetches the game and starts it. The guest fills in the form meanwhile.
import { browser } from "./browser.js";
import { ask, fail, started, tell } from "./cover.js";

const stallTime = 30000; // ms without a byte, after which a download has failed

// Explained is an error whose message is a whole sentence for the guest.
class Explained extends Error {}

function canUnpack(format) {
  try {
    return Boolean(new DecompressionStream(format));
  } catch {
    return false;
  }
}

// lacking names what the game needs and this browser does not have.
function lacking(site) {
  if (typeof WebAssembly !== "object" || !WebAssembly.instantiateStreaming) return "WebAssembly";
  if (typeof TransformStream !== "function") return "streams";
  if (site.packed && !canUnpack("gzip")) return "DecompressionStream";
  const gl = document.createElement("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl ? "" : "WebGL 2";
}

async function get(path, signal) {
  const response = await fetch(path, { signal }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.ok) return response;
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) {
    throw new Error((await response.text()).slice(0, 300).trim().replace(/\.$/, ""));
  }
  throw new Error(`${path.split("?")[0]} was answered with ${response.status} ${response.statusText}`);
}

// askEarly shows the form if the game is going to ask for it. Menus.Arrive has the last word.
function askEarly({ server }) {
  const query = new URLSearchParams(location.search);
  const on = (name) => query.has(name) && !["0", "false"].includes(query.get(name));
  const invited = !server && /hsinvite/i.test(location.hash);
  const elsewhere = ["round", "rounds", "lab"].some(on) || browser.entry().screen === "menu";
  const atOnce = browser.kept("playing") || (on("watch") && !server?.password);
  if ((!server && !invited) || elsewhere || atOnce) return;
  const name = invited ? "the host" : server.name || location.host;
  ask({ server: name, room: query.get("room"), watch: on("watch"), locked: server?.password, mayBeLocked: invited });
}

async function readSite() {
  for (const began = Date.now(); ; ) {
    const site = await (await get("site.json", AbortSignal.timeout(stallTime))).json();
    askEarly(site);
    if (!site.building) return site;
    // A server that has the game, and only needs to read it, is done within a moment.
    const seconds = Math.floor((Date.now() - began) / 1000);
    if (seconds > 1) tell(`The server is building the game for browsers. That happens once, and takes a minute or two (${seconds} s).`);
    await new Promise((wake) => setTimeout(wake, seconds > 1 ? 1000 : 200));
  }
}

// download returns the game's bytes, from the smallest file that this browser can unpack.
async function download(site, signal) {
  const unpacked = async (path, format) => (await get(path, signal)).body.pipeThrough(new DecompressionStream(format));
  if (site.brotli && canUnpack("brotli")) return unpacked(site.brotli, "brotli");
  if (site.packed) return unpacked(site.wasm, "gzip");
  return (await get(site.wasm, signal)).body;
}

// compile compiles the game as it comes, and shows how much has.
async function compile(site) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), stallTime);
  let received = 0;
  const count = new TransformStream({
    transform(chunk, out) {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), stallTime);
      received += chunk.length;
      const part = received / site.size;
      tell(part < 1 ? `Loading the game: ${Math.floor(100 * part)}%.` : "Starting…", part);
      out.enqueue(chunk);
    },
  });
  try {
    const body = (await download(site, stalled.signal)).pipeThrough(count);
    return await WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
  } catch (error) {
    const brokenOff = received > 0 && received < site.size && !(error instanceof WebAssembly.CompileError);
    throw brokenOff ? new Error("the download has broken off") : error;
  } finally {
    clearTimeout(timer);
  }
}

// load returns the site and its game. A browser remembers an import that has failed, so each try has an address of its own.
async function load(attempt) {
  const site = await readSite();
  if (site.error) throw new Explained(`The server cannot give you the game: ${site.error}.`);
  const lack = lacking(site);
  if (lack) {
    throw new Explained(`This browser lacks ${lack}, or has it turned off. ` +
      "A current Chrome, Edge, Firefox or Safari has it, and the desktop game needs no browser.");
  }
  const runtime = import(`./wasm_exec.js?try=${attempt}`);
  runtime.catch(() => {}); // it is awaited below, unless the game fails first
  const module = await compile(site);
  await runtime;
  return { site, module };
}

async function loadUntilItWorks() {
  for (let attempt = 1; ; attempt++) {
    try {
      return await load(attempt);
    } catch (error) {
      await fail(error instanceof Explained ? error.message : `The game could not be loaded: ${error.message}.`);
    }
  }
}

async function run() {
  const { site, module } = await loadUntilItWorks();
  let reason = "The game has stopped. The browser's console may say why.";
  globalThis.hindsight = { ...browser, site: JSON.stringify(site), started, stopped: (text) => (reason = text) };
  try {
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  } catch (error) {
    reason = `The game could not be started: ${error.message}.`;
  }
  browser.dismiss();
  await fail(reason);
  location.reload();
}

run();
