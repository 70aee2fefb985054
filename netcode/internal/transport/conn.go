package transport

import (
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
	firstCounter  = 1<<16 - 200
	counterWindow = 256 // how far behind the newest a packet may be, and still be told from a repeat
	heartbeat     = 100 * time.Millisecond
	contactTime   = 3 * heartbeat // without a new ack, after which loss is put down to an outage
	// outage is the silence after which KCP's backed-off timers are reset.
	outage       = 500 * time.Millisecond
	closeRepeats = 3

	packetRate   = 500 // sound packets a second, and as a burst, that a server takes from one connection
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
type Conn struct {
	id        byte
	serial    uint64
	addr      netip.AddrPort
	serverKey Key
	send      Send
	closed    atomic.Uint32 // the reason; written under mu, so that asking for it waits for no one

	mu         sync.Mutex
	seal       noise.Cipher
	open       noise.Cipher
	next       int64 // counter of the next packet to send
	replays    replaydetector.ReplayDetector
	packets    *rate.Limiter // nil on a client
	meter      meter
	budget     budget
	mtu        pathMTU
	stream     stream
	bulk       *stream // nil until it is used
	pauses     pauseGuard
	heard      time.Time
	firstRTT   time.Duration // from the end of the handshake to the peer's first packet
	sent       time.Time     // the last packet that was sure to pass
	flushed    time.Time
	bulkMoved  time.Time // when the bulk stream last sent data, or had none
	credit     bucket
	in, out    Usage
	closedHere bool
	farewell   string
	binding    []byte
	uploads    bool // the client may send transfers
	greeted    bool // ReadFirst has returned a message

	datagrams, messages           []Message
	plain, packet, segments, long []byte // scratch
}

func newConn(now time.Time, id byte, addr netip.AddrPort, out, in *noise.CipherState, maxMessage int, send Send) *Conn {
	c := &Conn{
		id:      id,
		addr:    addr,
		send:    send,
		seal:    out.Cipher(),
		open:    in.Cipher(),
		next:    firstCounter,
		heard:   now,
		flushed: now,
		replays: replaydetector.New(counterWindow, math.MaxInt64),
		meter:   newMeter(now),
	}
	c.stream.init(mainStream, maxMessage)
	return c
}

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
		LossIn:    c.meter.lossIn(),
		LossOut:   c.meter.lossOut,
		Heard:     c.heard,
		Acked:     c.meter.ackedAt,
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
	c.close(now, reason)
}

// CloseSaying is Close with words for the player, of at most protocol.MaxFarewell bytes.
func (c *Conn) CloseSaying(now time.Time, reason byte, farewell string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed.Load() == 0 {
		c.farewell = farewell
	}
	c.close(now, reason)
}

// Binding returns the hash of the handshake, which is the same at both ends and at no other connection's.
func (c *Conn) Binding() []byte { return c.binding }

// Farewell returns the words that came with the close, if any.
func (c *Conn) Farewell() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.farewell
}

func (c *Conn) emitClose(now time.Time) {
	c.emit(now, flagClose, append([]byte{byte(c.closed.Load())}, c.farewell...), nil)
}

func (c *Conn) close(now time.Time, reason byte) {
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
		c.emitClose(now)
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
	if c.bulk == nil {
		c.bulk = &stream{}
		c.bulk.init(bulkStream, MaxDatagram)
	}
	return c.bulk
}

// serving reports whether this is the server's end.
func (c *Conn) serving() bool { return c.packets != nil }
