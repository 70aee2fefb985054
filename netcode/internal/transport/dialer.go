package transport

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/flynn/noise"
)

const (
	retryInterval = 200 * time.Millisecond
	// maxAddrs is how many a dialer greets. Half are kept for Add.
	maxAddrs = 16
)

// VersionError says that the server speaks another version of the protocol.
type VersionError struct{ Theirs int }

func (e *VersionError) Error() string {
	return fmt.Sprintf("the server speaks protocol version %d and this client version %d", e.Theirs, Version)
}

// Dialer is the client's side of one handshake. It greets every address and goes on with the first to answer.
type Dialer struct {
	addrs      []netip.AddrPort
	send       Send
	maxMessage int
	nonce      [8]byte // the last byte gives way to an index into addrs

	init      []byte // nil until a cookie comes
	ephemeral Key
	chosen    netip.AddrPort
	sentInit  time.Time
	retry     time.Time
}

// NewDialer starts a handshake. The connection will accept reliable messages of up to maxMessage bytes.
func NewDialer(addrs []netip.AddrPort, maxMessage int, send Send) *Dialer {
	d := &Dialer{addrs: slices.Clip(addrs[:min(len(addrs), maxAddrs/2)]), send: send, maxMessage: maxMessage, ephemeral: NewKey()}
	_, _ = rand.Read(d.nonce[:]) // never fails
	return d
}

// Answered reports whether a server has answered at all.
func (d *Dialer) Answered() bool { return d.init != nil }

// Chosen returns the address that has answered, also if that was with another version.
func (d *Dialer) Chosen() netip.AddrPort { return d.chosen }

// Add greets those of some addresses that are new, unless a server has answered. It reports whether there were any.
func (d *Dialer) Add(now time.Time, addrs []netip.AddrPort) bool {
	known := len(d.addrs)
	for _, addr := range addrs {
		if d.init == nil && len(d.addrs) < maxAddrs && !slices.Contains(d.addrs, addr) {
			d.addrs = append(d.addrs, addr)
		}
	}
	if len(d.addrs) == known {
		return false
	}
	d.retry = now
	d.Advance(now)
	return true
}

// Advance sends or repeats the handshake's current packet when that is due.
func (d *Dialer) Advance(now time.Time) {
	if now.Before(d.retry) {
		return
	}
	d.retry = now.Add(retryInterval)
	if d.init != nil {
		d.send(d.chosen, d.init)
		return
	}
	for i, addr := range d.addrs {
		hello := append(append([]byte{typeHello}, d.nonce[:7]...), byte(i))
		hello = binary.BigEndian.AppendUint16(append(hello, magic...), Version)
		d.send(addr, padded(hello, helloSize))
	}
}

// Receive takes a packet, and returns the connection once the handshake is complete. The nonce tells answers apart,
// not the source address: a server with several addresses may answer from another.
func (d *Dialer) Receive(now time.Time, packet []byte) (*Conn, error) {
	if len(packet) < nonceEnd || !bytes.Equal(packet[1:8], d.nonce[:7]) || int(packet[8]) >= len(d.addrs) {
		return nil, nil
	}
	body := packet[nonceEnd:]
	switch {
	case packet[0] == typeVersion && len(body) == 2 && d.init == nil:
		d.chosen = d.addrs[packet[8]]
		return nil, &VersionError{int(binary.BigEndian.Uint16(body))}
	case packet[0] == typeCookie && len(body) == cookieSize && d.init == nil:
		return nil, d.sendInit(now, packet)
	case packet[0] == typeAccept && len(packet) == acceptSize && d.init != nil:
		// Some failures leave a Noise state spoilt, so each answer gets its own: a forged one must not stop the real one.
		state, _, err := d.begin(nil)
		if err != nil {
			return nil, err
		}
		id, out, in, err := state.ReadMessage(nil, body)
		if err == nil {
			c := new(Conn)
			c.init(now, id[0]%ids, d.chosen, out, in, d.maxMessage, d.send)
			c.serverKey = Key(state.PeerStatic())
			c.binding = state.ChannelBinding()
			c.meter.rtt = now.Sub(d.sentInit)
			return c, nil
		}
	}
	return nil, nil
}

// begin appends the first Noise message, which is the same every time, and returns the state that awaits the answer.
func (d *Dialer) begin(packet []byte) (*noise.HandshakeState, []byte, error) {
	state, err := newHandshake(true, noise.DHKey{}, d.ephemeral)
	if err == nil {
		packet, _, _, err = state.WriteMessage(packet, nil)
	}
	return state, packet, err
}

func (d *Dialer) sendInit(now time.Time, cookie []byte) error {
	_, init, err := d.begin(append([]byte{typeInit}, cookie[1:]...))
	if err != nil {
		return err
	}
	d.init = padded(init, initSize)
	d.chosen = d.addrs[cookie[8]]
	d.sentInit = now
	d.retry = now
	d.Advance(now)
	return nil
}
