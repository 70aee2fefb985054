// This file carries packets to and from the server: over WebRTC if that opens, and over a WebSocket meanwhile.

const patience = 1500; // ms, for WebRTC before the WebSocket is tried, and for an answer before both are tried anew
const maxBuffered = 4096; // bytes; more would only arrive stale

function opened(channel, timeout) {
  channel.binaryType = "arraybuffer";
  return new Promise((resolve, reject) => {
    channel.onopen = resolve;
    channel.onclose = channel.onerror = reject;
    setTimeout(reject, timeout);
  });
}

async function openRTC(id) {
  const peer = new RTCPeerConnection();
  try {
    const channel = peer.createDataChannel("", { ordered: false, maxRetransmits: 0, negotiated: true, id: 0 });
    await peer.setLocalDescription(await peer.createOffer());
    const response = await fetch(`rtc?id=${id}`, { method: "POST", body: peer.localDescription.sdp, signal: AbortSignal.timeout(3000) });
    if (response.status === 403) dispatchEvent(new CustomEvent("refused", { detail: await response.text() }));
    if (!response.ok) throw new Error(response.statusText);
    const sdp = await response.text();
    await peer.setRemoteDescription({ type: "answer", sdp });
    // A server behind a router does not know the address at which this page has reached it.
    const host = location.hostname.replace(/[[\]]/g, "");
    const port = response.headers.get("Game-Port");
    peer.addIceCandidate({ candidate: `candidate:0 1 udp 2130706431 ${host} ${port} typ host`, sdpMLineIndex: 0 }).catch(() => {});
    if (channel.readyState !== "open") await opened(channel, 6000);
    channel.binaryType = "arraybuffer";
    return { name: "WebRTC", channel, close: () => peer.close() };
  } catch (error) {
    peer.close();
    throw error;
  }
}

async function openSocket(id) {
  const channel = new WebSocket(new URL(`socket?id=${id}`, location.href).href.replace(/^http/, "ws"));
  try {
    await opened(channel, 3000);
    return { name: "WebSocket", channel, close: () => channel.close() };
  } catch (error) {
    channel.close();
    throw error;
  }
}

// dial returns a link that opens a carrier whenever it has something to send and none that works.
export function dial(receive) {
  const id = Array.from(crypto.getRandomValues(new Uint8Array(16)), (b) => b.toString(16).padStart(2, "0")).join("");
  const trying = { rtc: false, socket: false };
  const due = { rtc: 0, socket: 0 };
  let [current, unsent, unansweredSince, closed, pause] = [null, null, 0, false, 1000];
  const working = () => current && !(unansweredSince && performance.now() - unansweredSince > patience);

  function adopt(carrier) {
    if (closed || (carrier.name !== "WebRTC" && working())) return carrier.close();
    const old = current;
    setTimeout(() => old?.close(), 1000); // packets are still on their way through it
    [current, unansweredSince] = [carrier, 0];
    carrier.channel.onerror = null;
    carrier.channel.onclose = () => current === carrier && (current = null);
    carrier.channel.onmessage = (message) => {
      unansweredSince = 0;
      if (!closed) receive(new Uint8Array(message.data));
    };
    if (unsent) write(unsent);
  }

  function attempt(kind, open, wait) {
    if (trying[kind] || performance.now() < due[kind]) return;
    trying[kind] = true;
    open(id).then(adopt, () => {}).finally(() => {
      trying[kind] = false;
      due[kind] = performance.now() + wait();
    });
  }

  function write(packet) {
    unsent = current ? null : packet;
    try {
      if (current?.channel.bufferedAmount < maxBuffered) current.channel.send(packet);
    } catch {
      current = null;
    }
  }

  return {
    send(packet) {
      const now = performance.now();
      if (!working()) {
        due.socket ||= now + patience;
        due.rtc = Math.min(due.rtc, now + 500);
        pause = 1000;
        attempt("rtc", openRTC, () => 500);
        attempt("socket", openSocket, () => 500);
      } else if (current.name === "WebRTC") {
        due.socket = 0;
      } else {
        attempt("rtc", openRTC, () => (pause = Math.min(2 * pause, 60000)));
      }
      unansweredSince ||= now;
      write(packet);
    },
    carrier: () => current?.name ?? "",
    close() {
      closed = true;
      setTimeout(() => current?.close(), 500); // the goodbye is on its way
    },
  };
}
