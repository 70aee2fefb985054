// This file opens carriers. A carrier has a name, a channel for packets, and a function that closes it.
// Each way to a server has a best carrier, and a fallback for when that does not open.

const answerTime = 3000; // ms, for a WebSocket or a request
const connectTime = 6000; // ms, for WebRTC

// Refusal says that trying again at once is of no use. The message of any error from here is part of a sentence for the guest.
export class Refusal extends Error {}

function opened(channel, timeout, problem) {
  channel.binaryType = "arraybuffer";
  return new Promise((resolve, reject) => {
    channel.onopen = resolve;
    channel.onclose = channel.onerror = () => reject(new Error(problem));
    setTimeout(channel.onerror, timeout);
  });
}

// openChannel opens a data channel that is unordered and never retransmits. exchange gives the peer its answer.
async function openChannel(config, problem, exchange) {
  if (typeof RTCPeerConnection !== "function") throw new Error("this browser lacks WebRTC, or has it turned off");
  const peer = new RTCPeerConnection(config);
  try {
    const channel = peer.createDataChannel("", { ordered: false, maxRetransmits: 0, negotiated: true, id: 0 });
    channel.binaryType = "arraybuffer";
    await exchange(peer, await peer.createOffer());
    if (channel.readyState !== "open") await opened(channel, connectTime, problem);
    return { peer, channel, close: () => peer.close() };
  } catch (error) {
    peer.close();
    throw error;
  }
}

const socketAt = (address) => new WebSocket(new URL(address, location.href).href.replace(/^http/, "ws"));

// toServer is the way to the server that has served the page.
export function toServer(id) {
  const silent = `the server at ${location.host} does not answer: it may have stopped, or this device may have lost its network`;

  async function exchange(peer, offer) {
    await peer.setLocalDescription(offer);
    const request = { method: "POST", body: offer.sdp, signal: AbortSignal.timeout(answerTime) };
    const response = await fetch(`rtc?id=${id}`, request).catch(() => Promise.reject(new Error(silent)));
    const text = await response.text();
    if (response.status === 403) throw new Refusal(text);
    if (!response.ok) throw new Error([429, 503].includes(response.status) ? text : silent);
    await peer.setRemoteDescription({ type: "answer", sdp: text });
    // A server behind a router does not know the address at which this page has reached it. WebRTC looks up no name, so the
    // server has done that.
    const port = response.headers.get("Game-Port");
    const addresses = response.headers.get("Game-Addresses") ?? location.hostname.replace(/[[\]]/g, "");
    for (const [i, address] of addresses.split(" ").entries()) {
      const candidate = `candidate:${i} 1 udp 2130706431 ${address} ${port} typ host`;
      peer.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {});
    }
  }

  return {
    patience: 1500,
    pause: 500,
    best: async () => ({ name: "WebRTC", ...(await openChannel({}, silent, exchange)) }),
    async fallback() {
      const channel = socketAt(`socket?id=${id}`);
      try {
        await opened(channel, answerTime, ""); // a browser does not say why it has failed, so the request for WebRTC must
        return { name: "WebSocket", channel, close: () => channel.close() };
      } catch (error) {
        channel.close();
        throw error;
      }
    },
  };
}

function refusalOf({ code, text }) {
  if (code === "unknown_host") return new Refusal("the host is not at its relay: the game has ended, or the host has lost its network");
  return code === "busy" ? new Error(text) : new Refusal(text);
}

// placeCall opens a WebSocket to a relay, which passes signals between this page and one host. next returns its next message.
function placeCall(address) {
  const { host, protocol } = new URL(address);
  if (location.protocol === "https:" && protocol !== "https:") {
    throw new Refusal(`this page has come over https, so the browser does not let it use the relay at ${host}, which has no https`);
  }
  const socket = socketAt(address);
  const gone = `the relay at ${host} does not answer`;
  const messages = new ReadableStream({
    start(queue) {
      socket.onmessage = (message) => queue.enqueue(JSON.parse(message.data));
      socket.onclose = () => queue.close();
    },
  }).getReader();
  return {
    socket,
    signal: (data) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify({ type: "signal", data })),
    async next(type, timeout, late = gone) {
      const timeUp = new Promise((resolve) => setTimeout(resolve, timeout, { late }));
      for (;;) {
        const read = await Promise.race([messages.read(), timeUp]);
        if (read.late || read.done) throw new Error(read.late ?? gone);
        if (read.value.type === "refused") throw refusalOf(read.value);
        if (read.value.type === type) return read.value;
      }
    },
  };
}

// isOverTCP reports whether a peer has reached its relay by TCP.
async function isOverTCP(peer) {
  const stats = await peer.getStats();
  const all = Array.from(stats.values());
  const selected = all.find((s) => s.type === "transport")?.selectedCandidatePairId;
  const pair = stats.get(selected) ?? all.find((s) => s.type === "candidate-pair" && s.selected);
  return stats.get(pair?.localCandidateId)?.relayProtocol === "tcp";
}

// throughRelay is the way to a host that a relay introduces. gateway/introduced.go is the host's side of the signals.
export function throughRelay(id, address) {
  async function open(call, relayed) {
    const { ticket } = await call.next("ticket", answerTime);
    const name = ticket.host?.includes(":") ? `[${ticket.host}]` : ticket.host;
    const server = `${name ?? new URL(address).hostname}:${ticket.port}`;
    const turn = {
      urls: [`turn:${server}?transport=udp`, `turn:${server}?transport=tcp`],
      username: ticket.user,
      credential: ticket.password,
    };
    const config = relayed ? { iceServers: [turn], iceTransportPolicy: "relay" } : { iceServers: [{ urls: `stun:${server}` }] };
    const problem = relayed ? `this network lets neither UDP nor TCP through to the relay at ${server}` : "";
    return openChannel(config, problem, async (peer, offer) => {
      call.signal({ id, relayed, offer: offer.sdp });
      peer.onicecandidate = ({ candidate }) => {
        if (candidate?.type === "srflx") call.signal({ candidate: candidate.candidate });
      };
      await peer.setLocalDescription(offer);
      const { data } = await call.next("signal", connectTime, "the relay knows the host, but the host does not answer");
      if (data.error) throw new Error(data.error);
      await peer.setRemoteDescription({ type: "answer", sdp: data.answer });
    });
  }

  return {
    patience: 1000,
    pause: 1000,
    // A direct carrier needs the relay only to open.
    async best() {
      const call = placeCall(address);
      try {
        return { name: "direct", ...(await open(call, false)) };
      } finally {
        call.socket.close();
      }
    },
    // A relayed one lasts as long as its call.
    async fallback() {
      const call = placeCall(address);
      const carrier = await open(call, true).catch((error) => {
        call.socket.close();
        throw error;
      });
      const rename = async () => {
        carrier.name = (await isOverTCP(carrier.peer).catch(() => false)) ? "relayed over TCP" : "relayed";
      };
      const renaming = setInterval(rename, 2000); // the browser may change between the two
      carrier.close = () => {
        clearInterval(renaming);
        call.socket.close();
        carrier.peer.close();
      };
      call.socket.addEventListener("close", carrier.close);
      await rename();
      return carrier;
    },
  };
}
