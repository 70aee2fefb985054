// This file checks the browser, fetches the game and starts it.
import { browser } from "./browser.js";

const [cover, progress, news, again] = ["cover", "progress", "news", "again"].map((id) => document.getElementById(id));
again.onclick = () => location.reload();

function fail(text) {
  cover.hidden = again.hidden = false;
  progress.hidden = true;
  news.textContent = text;
}

// The server has turned this page away since it was loaded, as after a ban.
addEventListener("refused", (event) => fail(event.detail));

// lacking names what the game needs and this browser does not have.
function lacking(site) {
  if (typeof WebAssembly !== "object" || !WebAssembly.instantiateStreaming) return "WebAssembly";
  if (typeof TransformStream !== "function") return "streams";
  if (site.packed && typeof DecompressionStream !== "function") return "DecompressionStream";
  const gl = document.createElement("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl ? "" : "WebGL 2";
}

async function get(path) {
  const response = await fetch(path).catch(() => {
    throw new Error("the server does not answer");
  });
  if (!response.ok) throw new Error(`${path.split("?")[0]} was answered with ${response.status} ${response.statusText}`);
  return response;
}

async function readSite() {
  for (const began = Date.now(); ; await new Promise((wake) => setTimeout(wake, 1000))) {
    const site = await (await get("site.json")).json();
    if (!site.building) return site;
    const seconds = Math.round((Date.now() - began) / 1000);
    news.textContent = `The host's computer is building the game for browsers. That happens once, and takes a minute or two. (${seconds} s)`;
  }
}

// compile counts the game's bytes as they come.
async function compile(site, imports) {
  let body = (await get(site.wasm)).body;
  let received = 0;
  if (site.packed) body = body.pipeThrough(new DecompressionStream("gzip"));
  const count = new TransformStream({
    transform(chunk, out) {
      progress.value = (received += chunk.length) / site.size;
      news.textContent = received < site.size ? `Loading the game: ${Math.floor(100 * progress.value)}%` : "Starting…";
      out.enqueue(chunk);
    },
  });
  const response = new Response(body.pipeThrough(count), { headers: { "Content-Type": "application/wasm" } });
  return (await WebAssembly.instantiateStreaming(response, imports)).instance;
}

async function start() {
  const site = await readSite();
  if (site.error) return fail(`The host cannot serve the game: ${site.error}.`);
  const lack = lacking(site);
  if (lack) return fail(`This browser lacks ${lack}, or has it turned off. A current Chrome, Edge, Firefox or Safari has it, and the desktop game needs no browser.`);
  await import("./wasm_exec.js");
  const go = new Go();
  const game = await compile(site, go.importObject);
  let reason = "The game has stopped. The browser's console may say why.";
  globalThis.hindsight = { ...browser, site: JSON.stringify(site), started: () => (cover.hidden = true), stopped: (text) => (reason = text) };
  await go.run(game);
  fail(reason);
}

start().catch((error) => fail(`The game could not be loaded: ${error.message}.`));
