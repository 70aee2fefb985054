package transport

import (
	"crypto/cipher"
	"math"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/flynn/noise"
	"github.com/pion/transport/v5/replaydetector"
	"golang.org/x/time/rate"
)

const (
	// firstCounter lies just below the wrap of a counter's wire form. Every connection crosses the wrap in its first
	// seconds, so a fault there cannot hide until a long match.
	firstCounter = 1<<16 - 200
	heartbeat    = 100 * time.Millisecond
	contactTime  = 3 * heartbeat // without a new ack, after which loss is put down to an outage
	// outage is the silence after which KCP's backed-off timers are reset.
	outage       = 500 * time.Millisecond
	closeRepeats = 3

	counterWindow = 256 // how far behind the newest a packet may be, and still be told from a repeat
	packetRate    = 500 // sound packets a second, and as a burst, that a server takes from one connection

	maxDatagrams = 64  // waiting to be read; the oldest give way
	maxMessages  = 256 // reliable ones waiting to be read; more stay in KCP, which closes its window
)

// Message is something that the peer sent.
type Message struct {
	Data     []byte
	At       time.Time // when it arrived
	Reliable bool
}

// Stats describes a connection's path.
type Stats struct {
	RTT, Jitter     time.Duration
	LatestRTT       time.Duration // of one packet; a queue that fills at once shows here long before it does in RTT
	LossIn, LossOut float64
	Heard           time.Time // when the last sound packet came
	Acked           time.Time // when the peer last acknowledged something new

	// Toward the peer.
	Budget int64         // bits a second, with IP and UDP headers
	Queue  time.Duration // how long packets are waiting on the way
	Full   bool          // the path carries about all that it can
}

// Contact returns when both directions last worked. A link that is down one way only is down.
func (s Stats) Contact() time.Time {
	if s.Acked.Before(s.Heard) {
		return s.Acked
	}
	return s.Heard
}

// Usage counts a connection's bytes in one direction by layer. Together they are the UDP payload of its packets.
type Usage struct {
	Framing  int64 // header, acks and authentication tag
	Datagram int64
	KCP      int64 // segments with their headers, repeats included
}

// Conn is one end of a connection. It is safe for concurrent use.
//
// A server finds it out of the cache on every tick. So the fields that each tick or packet needs come first, and times are
// kept as durations since the start, which take a third of the room.
type Conn struct {
	closed  atomic.Uint32 // the reason; written under mu, so that asking for it waits for no one
	id      byte
	serving bool // this is the server's end
	start   time.Time
	addr    netip.AddrPort
	send    Send
	seal    cipher.AEAD
	open    cipher.AEAD

	mu                  sync.Mutex
	datagrams, messages []Message
	bulk                *stream // nil unless it is in use
	next                int64   // counter of the next packet to send
	replays             replaydetector.ReplayDetector
	packets             *rate.Limiter // which only a server heeds
	credit              bucket
	heard               time.Duration
	sent                time.Duration // the last packet that was sure to pass
	flushed             time.Duration
	bulkMoved           time.Duration // when the bulk stream last sent data, or had none
	firstRTT            time.Duration // from the end of the handshake to the peer's first packet
	in, out             Usage
	stream              stream
	mtu                 pathMTU
	meter               meter
	budget              budget

	bulkAwake  time.Duration // when the bulk stream last had something to do
	bulkSent   uint32        // how many segments those that have been disposed of had sent
	uploads    bool          // the client may send transfers
	greeted    bool          // ReadFirst has returned a message
	closedHere bool
	farewell   string
	pauses     pauseGuard

	// The handshake sets these.
	serial    uint64
	serverKey Key
	binding   []byte
}

func (c *Conn) init(now time.Time, id byte, addr netip.AddrPort, out, in *noise.CipherState, maxMessage int, send Send) {
	c.id = id
	c.start = now
	c.addr = addr
	c.send = send
	c.seal = newCipher(out)
	c.open = newCipher(in)
	c.replays = replaydetector.New(counterWindow, math.MaxInt64)
	c.packets = rate.NewLimiter(packetRate, packetRate)
	c.next = firstCounter
	c.sent = -time.Second // so the first flush sends a packet
	c.meter = newMeter()
	c.stream.init(mainStream, maxMessage)
}

// age returns the time since the start.
func (c *Conn) age(now time.Time) time.Duration { return now.Sub(c.start) }

// Serial numbers a listener's connections in the order of their handshakes.
func (c *Conn) Serial() uint64 { return c.serial }

// Addr returns the peer's address, which never changes.
func (c *Conn) Addr() netip.AddrPort { return c.addr }

// ServerKey returns the public key that the server proved to own. It is zero on the server's end.
func (c *Conn) ServerKey() Key { return c.serverKey }

// Stats returns what is known of the path.
func (c *Conn) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Stats{
		RTT:       c.meter.rtt,
		Jitter:    c.meter.jitter,
		LatestRTT: c.meter.latestRTT,
		LossIn:    c.meter.arrivals.loss(),
		LossOut:   c.meter.lossOut,
		Heard:     c.start.Add(c.heard),
		Acked:     c.start.Add(c.meter.ackedAt),
		Budget:    int64(8 * c.budget.rate()),
		Queue:     c.budget.queue,
		Full:      c.budget.full(),
	}
}

// TakeUsage returns the bytes received and sent since the last call.
func (c *Conn) TakeUsage() (in, out Usage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	in, out = c.in, c.out
	c.in, c.out = Usage{}, Usage{}
	return in, out
}

// Close ends the connection and tells the peer why. The reason must not be zero.
func (c *Conn) Close(now time.Time, reason byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.close(c.age(now), reason)
}

// CloseSaying is Close with words for the player, of at most protocol.MaxFarewell bytes.
func (c *Conn) CloseSaying(now time.Time, reason byte, farewell string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed.Load() == 0 {
		c.farewell = farewell
	}
	c.close(c.age(now), reason)
}

// Binding returns the hash of the handshake, which is the same at both ends and at no other connection's.
func (c *Conn) Binding() []byte { return c.binding }

// Farewell returns the words that came with the close, if any.
func (c *Conn) Farewell() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.farewell
}

func (c *Conn) emitClose(at time.Duration) {
	c.emit(at, flagClose, append([]byte{byte(c.closed.Load())}, c.farewell...), nil)
}

func (c *Conn) close(at time.Duration, reason byte) {
	if c.closed.Load() != 0 {
		return
	}
	c.closed.Store(uint32(reason))
	c.closedHere = true
	c.stream.unsent = nil
	c.stream.outbox = outbox{}
	c.bulk = nil
	c.messages = nil
	c.datagrams = nil
	for range closeRepeats {
		c.emitClose(at)
	}
}

// Closed reports whether either end has closed the connection, and why.
func (c *Conn) Closed() (reason byte, closed bool) {
	reason = byte(c.closed.Load())
	return reason, reason != 0
}

// AllowUploads lets a client that has been admitted send transfers. Before that, one closes its connection.
func (c *Conn) AllowUploads() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.uploads = true
}

// bulkStream returns the stream for transfers.
func (c *Conn) bulkStream() *stream {
	if c.bulk != nil {
		return c.bulk
	}
	c.bulk = &stream{}
	c.bulk.init(bulkStream, MaxDatagram)
	c.bulkAwake = c.flushed
	if c.bulkSent != 0 {
		c.bulk.takeOver(bulkStream, c.bulkSent, c.meter.rtt+c.meter.jitter+ackWait)
	}
	return c.bulk
}

// tendBulk disposes of the stream for transfers between them. KCP takes 19 kB, and most players get a transfer now and then.
func (c *Conn) tendBulk(at time.Duration) {
	const patience = time.Second
	if !c.bulk.disposable() {
		c.bulkAwake = at
	} else if at-c.bulkAwake > patience {
		c.bulkSent = c.bulk.outbox.unused
		c.bulk = nil
	}
}
