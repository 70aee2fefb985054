package transport

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"net/netip"
	"time"

	"github.com/flynn/noise"
)

const retryInterval = 200 * time.Millisecond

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

	init     []byte // nil until a cookie comes
	noise    *noise.HandshakeState
	chosen   netip.AddrPort
	sentInit time.Time
	retry    time.Time
}

// NewDialer starts a handshake. The connection will accept reliable messages of up to maxMessage bytes.
func NewDialer(addrs []netip.AddrPort, maxMessage int, send Send) *Dialer {
	d := &Dialer{addrs: addrs[:min(len(addrs), 8)], send: send, maxMessage: maxMessage}
	_, _ = rand.Read(d.nonce[:]) // never fails
	return d
}

// Answered reports whether a server has answered at all.
func (d *Dialer) Answered() bool { return d.init != nil }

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
		return nil, &VersionError{int(binary.BigEndian.Uint16(body))}
	case packet[0] == typeCookie && len(body) == cookieSize && d.init == nil:
		return nil, d.sendInit(now, packet)
	case packet[0] == typeAccept && d.init != nil:
		// A message that fails to open leaves the handshake as it was.
		if id, out, in, err := d.noise.ReadMessage(nil, body); err == nil && len(id) == 4 {
			c := newConn(now, binary.BigEndian.Uint32(id), d.chosen, out, in, d.maxMessage, d.send)
			c.serverKey = Key(d.noise.PeerStatic())
			c.meter.rtt = now.Sub(d.sentInit)
			return c, nil
		}
	}
	return nil, nil
}

func (d *Dialer) sendInit(now time.Time, cookie []byte) (err error) {
	if d.noise, err = newHandshake(true, noise.DHKey{}); err != nil {
		return err
	}
	init, _, _, err := d.noise.WriteMessage(append([]byte{typeInit}, cookie[1:]...), nil)
	if err != nil {
		return err
	}
	d.init, d.chosen, d.sentInit, d.retry = padded(init, initSize), d.addrs[cookie[8]], now, now
	d.Advance(now)
	return nil
}
