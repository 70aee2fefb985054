// Package relaytest has a relay on loopback, and hosts and guests that say to it whatever a test wants.
package relaytest

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/turn/v5"

	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/netcode/relay"
)

// Password is that of a relay from [Listen], unless its config has another.
const Password = "open sesame"

// Patience is the limit of a wait. It only ends a test that has failed.
const Patience = 20 * time.Second

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually waits for something that happens in real time.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > Patience {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// Listen starts a relay at an address, or at any port of loopback if that is empty, until the test ends.
func Listen(t testing.TB, address string, config relay.Config) *relay.Relay {
	t.Helper()
	config.Password = cmp.Or(config.Password, Password)
	r, err := relay.Listen(cmp.Or(address, "127.0.0.1:0"), config)
	Must(t, err)
	t.Cleanup(func() { Must(t, r.Close()) })
	return r
}

// Peer is a line to a relay.
type Peer struct {
	*signalling.Line
	t        testing.TB
	relay    netip.AddrPort
	messages chan signalling.Message
}

// Connect opens one to a route, until the test ends. The header may be nil.
func Connect(t testing.TB, to netip.AddrPort, route string, header http.Header) *Peer {
	t.Helper()
	options := &websocket.DialOptions{HTTPHeader: header}
	conn, _, err := websocket.Dial(t.Context(), "ws://"+to.String()+"/"+route, options) //nolint:bodyclose // it does
	Must(t, err)
	const queue = 1024
	line := signalling.NewLine(t.Context(), conn, queue, Patience)
	p := &Peer{Line: line, t: t, relay: to, messages: make(chan signalling.Message, queue)}
	go func() {
		defer close(p.messages)
		for {
			m, err := p.Receive()
			if err != nil {
				return
			}
			p.messages <- m
		}
	}()
	return p
}

// Next returns the next message, or the zero value once the line has ended.
func (p *Peer) Next() signalling.Message {
	p.t.Helper()
	select {
	case m := <-p.messages:
		return m
	case <-time.After(Patience):
		p.t.Fatal("the relay has said nothing")
		return signalling.Message{}
	}
}

// Await returns the next message of a type, and passes over others.
func (p *Peer) Await(kind signalling.Type) signalling.Message {
	p.t.Helper()
	for {
		m := p.Next()
		if m.Type == kind {
			return m
		}
		if m.Type == "" || m.Type == signalling.Refused {
			p.t.Fatalf("got %+v, want a message of the type %s", m, kind)
		}
	}
}

// Signal sends a value in a call. A guest has only the call 0.
func (p *Peer) Signal(call uint64, value any) {
	p.t.Helper()
	data, err := json.Marshal(value)
	Must(p.t, err)
	p.Send(signalling.Message{Type: signalling.Signal, Call: call, Data: data})
}

// Claim is what a host says of itself.
type Claim struct {
	Password string
	Key      ed25519.PublicKey
	Signer   ed25519.PrivateKey
	Header   http.Header // of its request, as a proxy would add it; may be nil
}

// NewClaim returns the true one of a new host.
func NewClaim() Claim {
	key, signer, _ := ed25519.GenerateKey(nil) // never fails
	return Claim{Password: Password, Key: key, Signer: signer}
}

// ID returns the host's.
func (c Claim) ID() string { return signalling.HostID(c.Key) }

// Register tries to, and returns the line with the relay's last answer.
func Register(t testing.TB, to netip.AddrPort, claim Claim) (*Peer, signalling.Message) {
	t.Helper()
	p := Connect(t, to, signalling.HostRoute, claim.Header)
	binding := signalling.Binding(p.Await(signalling.Hello).Nonce, claim.Key)
	prover, opening := passwords.NewProver(claim.Password, binding)
	signature := ed25519.Sign(claim.Signer, binding)
	p.Send(signalling.Message{Type: signalling.Register, Key: claim.Key, Signature: signature, Proof: []byte(opening)})
	answer := p.Next()
	if answer.Type != signalling.Challenge {
		return p, answer
	}
	proof, _ := prover.Step(string(answer.Proof)) // the relay refuses an empty one
	p.Send(signalling.Message{Type: signalling.Response, Proof: []byte(proof)})
	return p, p.Next()
}

// Call asks for a host, and returns the line with the relay's answer. The header may be nil.
func Call(t testing.TB, to netip.AddrPort, id string, header http.Header) (*Peer, signalling.Message) {
	t.Helper()
	p := Connect(t, to, signalling.GuestRoute+"?host="+hex.EncodeToString([]byte(id)), header)
	return p, p.Next()
}

// Socket returns a UDP socket on loopback, until the test ends.
func Socket(t testing.TB) *net.UDPConn {
	t.Helper()
	udp, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	Must(t, err)
	t.Cleanup(func() { _ = udp.Close() })
	return udp
}

// Bystander is a socket that never answers, and counts what it is sent.
type Bystander struct {
	Addr    netip.AddrPort
	Packets atomic.Int64
}

// NewBystander returns one on loopback, until the test ends.
func NewBystander(t testing.TB) *Bystander {
	t.Helper()
	udp := Socket(t)
	b := &Bystander{Addr: packets.AddrPort(udp.LocalAddr())}
	go func() {
		buf := make([]byte, 2048)
		for {
			_, err := udp.Read(buf)
			if err != nil {
				return
			}
			b.Packets.Add(1)
		}
	}()
	return b
}

// Carrier is a way to the TURN server.
type Carrier string

// The carriers.
const (
	UDP       Carrier = "UDP"
	TCP       Carrier = "TCP"
	WebSocket Carrier = "WebSocket"
)

// Dial opens a carrier to the peer's relay, until the test ends.
func (p *Peer) Dial(over Carrier) net.PacketConn {
	p.t.Helper()
	switch over {
	case UDP:
		return Socket(p.t)
	case TCP:
		conn, err := net.Dial("tcp", p.relay.String())
		Must(p.t, err)
		p.t.Cleanup(func() { _ = conn.Close() })
		return turn.NewSTUNConn(conn)
	}
	ws, _, err := websocket.Dial(p.t.Context(), "ws://"+p.relay.String()+"/"+signalling.TURNRoute, nil) //nolint:bodyclose // it does
	Must(p.t, err)
	p.t.Cleanup(func() { _ = ws.CloseNow() })
	return turn.NewSTUNConn(websocket.NetConn(p.t.Context(), ws, websocket.MessageBinary))
}

// TURN returns a client of the peer's relay that has a ticket, until the test ends.
func (p *Peer) TURN(conn net.PacketConn, ticket signalling.Ticket) *turn.Client {
	p.t.Helper()
	client, err := turn.NewClient(&turn.ClientConfig{
		Conn: conn, TURNServerAddr: p.relay.String(), Username: ticket.User, Password: ticket.Password, LoggerFactory: packets.Silent,
	})
	Must(p.t, err)
	Must(p.t, client.Listen())
	p.t.Cleanup(client.Close)
	return client
}

// Allocate returns an allocation that takes packets from the other end of its call, until the test ends.
func (p *Peer) Allocate(conn net.PacketConn, ticket signalling.Ticket) net.PacketConn {
	p.t.Helper()
	client := p.TURN(conn, ticket)
	allocation, err := client.Allocate()
	Must(p.t, err)
	p.t.Cleanup(func() { _ = allocation.Close() })
	Must(p.t, client.CreatePermission(allocation.LocalAddr()))
	return allocation
}
