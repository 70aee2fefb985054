// This file carries packets to and from the server: over the best carrier if that opens, and over the fallback meanwhile.
import { Refusal, throughRelay, toServer } from "./carriers.js";

const silence = 1500; // ms without an answer, after which both carriers are tried anew
const longestPause = 60000; // ms between tries of the best carrier, while the fallback works
const maxBuffered = 4096; // bytes; more would only arrive stale

// dial returns a link that opens a carrier whenever it has something to send and none that works. call is the address at which
// a relay introduces it to the host, or empty for the server that has served the page.
export function dial(receive, call) {
  const id = Array.from(crypto.getRandomValues(new Uint8Array(16)), (b) => b.toString(16).padStart(2, "0")).join("");
  const way = call ? throughRelay(id, call) : toServer(id);
  const trying = { best: false, fallback: false };
  const due = { best: 0, fallback: 0 };
  let current = null;
  let unsent = null; // the last packet that found no carrier
  let unansweredSince = 0;
  let pause = way.pause; // before the next try of the best carrier
  let problem = null; // the last error that says why no carrier opens
  let closed = false;

  const isOpen = () => [1, "open"].includes(current?.channel.readyState);
  const working = () => isOpen() && !(unansweredSince && performance.now() - unansweredSince > silence);

  function adopt(carrier, kind) {
    if (closed || (kind === "fallback" && working())) return carrier.close();
    const old = current;
    setTimeout(() => old?.close(), 1000); // packets are still on their way through it
    current = Object.assign(carrier, { kind });
    unansweredSince = 0;
    problem = null;
    carrier.channel.onmessage = (message) => {
      unansweredSince = 0;
      if (!closed) receive(new Uint8Array(message.data));
    };
    if (unsent) write(unsent);
  }

  async function attempt(kind) {
    if (trying[kind] || performance.now() < due[kind]) return;
    trying[kind] = true;
    try {
      adopt(await way[kind](), kind);
    } catch (error) {
      if (error.message && !working()) problem = error;
    }
    trying[kind] = false;
    if (kind === "best" && working()) pause = Math.min(2 * pause, longestPause);
    due[kind] = performance.now() + (kind === "best" ? pause : way.pause);
  }

  // connect starts to open whichever carriers are wanted now.
  function connect() {
    const now = performance.now();
    if (!working()) {
      pause = way.pause;
      due.best = Math.min(due.best, now + pause);
      due.fallback ||= now + way.patience;
      attempt("best");
      attempt("fallback");
    } else if (current.kind === "best") {
      due.fallback = 0;
    } else {
      attempt("best");
    }
  }

  function write(packet) {
    unsent = isOpen() ? null : packet;
    try {
      if (isOpen() && current.channel.bufferedAmount < maxBuffered) current.channel.send(packet);
    } catch {
      current.close();
    }
  }

  return {
    connect,
    send(packet) {
      connect();
      unansweredSince ||= performance.now();
      write(packet);
    },
    carrier: () => (isOpen() ? current.name : ""),
    problem: () => problem?.message ?? "",
    refused: () => problem instanceof Refusal,
    close() {
      closed = true;
      setTimeout(() => current?.close(), 500); // the goodbye is on its way
    },
  };
}
