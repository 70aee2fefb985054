package transport

import (
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
)

// door is a listener whose answers a test reads at once.
type door struct {
	*Listener
	now     time.Time
	answers [][]byte
}

func newDoor() *door {
	d := &door{now: time.Unix(1e9, 0)}
	d.Listener = NewListener(Key{1}, maxMessage, func(_ netip.AddrPort, p []byte) { d.answers = append(d.answers, slices.Clone(p)) })
	return d
}

// knock returns the answer to a packet, or nil.
func (d *door) knock(from netip.AddrPort, packet []byte) []byte {
	d.answers = nil
	d.Receive(d.now, from, packet)
	return slices.Concat(d.answers...)
}

// caller is a dialer whose latest packet a test reads.
type caller struct {
	*Dialer
	sent []byte
}

func newCaller(now time.Time) *caller {
	c := &caller{}
	c.Dialer = NewDialer([]netip.AddrPort{serverAddr}, maxMessage, func(_ netip.AddrPort, p []byte) { c.sent = slices.Clone(p) })
	c.Advance(now)
	return c
}

// prove returns a caller who has got a cookie, and whose latest packet is the init.
func (d *door) prove(from netip.AddrPort) *caller {
	c := newCaller(d.now)
	_, _ = c.Receive(d.now, d.knock(from, c.sent)) // a failure shows in what it sends
	return c
}

// admits reports whether a whole handshake from an address is answered.
func (d *door) admits(from netip.AddrPort) bool { return d.knock(from, d.prove(from).sent) != nil }

func TestHandshakeProvesTheServersKeyDespiteLossAndDuplicates(t *testing.T) {
	over(t, link.Config{RTT: 500 * ms, Loss: 0.3, Dup: 0.5}, func(t *testing.T, p *path) {
		if p.client.ServerKey() != Key(p.listener.static.Public) || p.listener.Len() != 1 {
			t.Errorf("the key is %x, and the listener has %d connections", p.client.ServerKey(), p.listener.Len())
		}
	})
}

func TestUnprovenAddressGetsNoMoreBytesThanItSentAndNoMemory(t *testing.T) {
	d := newDoor()
	hello, init := newCaller(d.now).sent, d.prove(clientAddr).sent
	future := slices.Clone(hello)
	future[nonceEnd+4]++
	for _, packet := range [][]byte{hello, future, init} {
		for n := range len(packet) + 1 {
			if answer := d.knock(serverAddr, packet[:n]); len(answer) > n {
				t.Errorf("%d bytes of type %d drew %d", n, packet[0], len(answer))
			}
		}
	}
	if d.Len() != 0 || len(d.hosts) != 0 {
		t.Errorf("%d connections and %d hosts are on record", d.Len(), len(d.hosts))
	}
	// Nor can a recorded init be used to aim more bytes at the address that it came from.
	if answer := d.knock(clientAddr, init); answer == nil || len(answer) > len(init) {
		t.Errorf("an init of %d bytes drew %d", len(init), len(answer))
	}
}

func TestRepeatedInitGetsTheSameAnswer(t *testing.T) {
	d := newDoor()
	init := d.prove(clientAddr).sent
	if first := d.knock(clientAddr, init); first == nil || !slices.Equal(first, d.knock(clientAddr, init)) || d.Len() != 1 {
		t.Errorf("the answers differ, with %d connections", d.Len())
	}
}

func TestCookieExpires(t *testing.T) {
	for age, good := range map[time.Duration]bool{cookieEpoch: true, 2 * cookieEpoch: false} {
		d := newDoor()
		init := d.prove(clientAddr).sent
		d.now = d.now.Add(age)
		if (d.knock(clientAddr, init) != nil) != good {
			t.Errorf("after %v, good is not %v", age, good)
		}
	}
}

func TestWrongProtocolVersionIsNamed(t *testing.T) {
	for _, version := range []uint16{1, Version - 1, Version + 1} {
		d := newDoor()
		c := newCaller(d.now)
		binary.BigEndian.PutUint16(c.sent[nonceEnd+4:], version)
		_, err := c.Receive(d.now, d.knock(clientAddr, c.sent))
		mismatch, ok := errors.AsType[*VersionError](err)
		if !ok || mismatch.Theirs != Version {
			t.Errorf("a hello of version %d gets %v, want to be told of version %d", version, err, Version)
		}
	}
}

func TestForgedAcceptDoesNotStopTheRealOne(t *testing.T) {
	d := newDoor()
	c := d.prove(clientAddr)
	accept := d.knock(clientAddr, c.sent)
	flipped := slices.Clone(accept)
	flipped[60]++
	weakKey := padded(slices.Clone(accept[:nonceEnd]), len(accept))
	for _, forged := range [][]byte{accept[:nonceEnd+40], weakKey, flipped} {
		if conn, err := c.Receive(d.now, forged); conn != nil || err != nil {
			t.Fatalf("a forgery gave %v, %v", conn, err)
		}
	}
	if conn, err := c.Receive(d.now, accept); conn == nil {
		t.Errorf("the real answer gave %v", err)
	}
}

func TestPendingConnectionsAreLimitedForEachHostAndExpire(t *testing.T) {
	t.Parallel()
	for name, addr := range map[string]func(i int) netip.AddrPort{
		"ports": func(i int) netip.AddrPort { return netip.AddrPortFrom(clientAddr.Addr(), uint16(1000+i)) },
		"one IPv6 network": func(i int) netip.AddrPort {
			return netip.AddrPortFrom(netip.AddrFrom16([16]byte{0x20, 0x01, 0x0d, 0xb8, 14: 1, 15: byte(i)}), 1000)
		},
	} {
		d := newDoor()
		for i := range maxPendingPerHost + 5 {
			d.admits(addr(i))
		}
		if d.Len() != maxPendingPerHost {
			t.Errorf("%s: %d connections", name, d.Len())
		}
		d.Sweep(d.now.Add(hostMemory + ms))
		if d.Len()+len(d.pending)+len(d.hosts) != 0 {
			t.Errorf("%s: %d connections and %d hosts are left", name, d.Len(), len(d.hosts))
		}
	}
}

func TestAFewHostsCannotTakeEveryPendingPlaceAndManyCannotExceedThem(t *testing.T) {
	t.Parallel()
	d := newDoor()
	host := func(i int) netip.AddrPort {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 1, byte(i >> 8), byte(i)}), 1000)
	}
	for i := range 10 * maxPendingPerHost {
		d.now = d.now.Add(3 * ms)
		d.admits(host(i % 10))
	}
	if !d.admits(clientAddr) {
		t.Error("ten hosts have shut everyone out")
	}
	for i := range maxPending {
		d.admits(host(10 + i))
	}
	if d.Len() != maxPending {
		t.Errorf("%d connections", d.Len())
	}
}

func TestOneAddressGetsAConnectionForEachIDAndAnotherOnceOneIsForgotten(t *testing.T) {
	t.Parallel()
	d := newDoor()
	for i := range ids + 1 {
		if got := d.admits(clientAddr); got != (i < ids) {
			t.Errorf("connection %d: admitted is %v", i+1, got)
		}
	}
	d.now = d.now.Add(joinTimeout + ms)
	d.Sweep(d.now)
	if !d.admits(clientAddr) {
		t.Error("no id was free after the others had been forgotten")
	}
}

func TestHandshakesOfOneHostAreRateLimited(t *testing.T) {
	t.Parallel()
	d := newDoor()
	for port := range uint16(hostHandshakeBurst + 5) {
		d.admits(netip.AddrPortFrom(clientAddr.Addr(), 1+port))
		for _, e := range d.pending {
			d.Admit(&e.conn)
		}
	}
	if d.Len() != hostHandshakeBurst {
		t.Errorf("%d handshakes at once", d.Len())
	}
}

func TestPendingConnectionHoldsLittleData(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDoor()
		c := d.prove(clientAddr)
		client, _ := c.Receive(d.now, d.knock(clientAddr, c.sent))
		var server *Conn
		// Segments ahead of a missing first one would wait in KCP, each in a buffer of its own.
		for sn := range uint32(20) {
			client.emit(0, flagKCP, nil, pushSegment(19-sn, []byte{1, 7}))
			server = d.Receive(d.now, clientAddr, c.sent)
		}
		if len(server.messages) != pendingWindow {
			t.Errorf("%d segments were held", len(server.messages))
		}
	})
}

// pushSegment returns a data segment of the main stream, as it is on the wire.
func pushSegment(sn uint32, data []byte) []byte {
	s := binary.BigEndian.AppendUint16([]byte{0, 0, 0}, uint16(sn))
	return append(binary.AppendUvarint(s, uint64(len(data))), data...)
}
