package client_test

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/proof"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Packets for these addresses stay in memory.
var (
	nearby  = netip.MustParseAddrPort("127.0.0.1:7420")
	faraway = netip.MustParseAddrPort("192.0.2.1:7420")
	front   = netip.MustParseAddrPort("192.0.2.2:7420")
	player  = netip.MustParseAddrPort("192.0.2.9:50000")
)

const ticket = "a ticket"

type stillness struct{}

func (stillness) Move(*netcode.Step) {}

var stillGame = &netcode.Game{
	Name:     "still",
	NewModel: func([]byte) (netcode.Model, error) { return stillness{}, nil },
	Schema: &schema.Schema{
		Kinds:    []schema.Kind{{Name: "dot", Role: schema.Avatar, Fields: []schema.Field{{Name: "x", Max: 1}, {Name: "y", Max: 1}}}},
		Controls: []schema.Control{{Name: "go", Max: 1}},
	},
}

// doorkeeper notes each credential that a server is shown.
type doorkeeper struct {
	mu    sync.Mutex
	shown []string
}

func (d *doorkeeper) config(key netcode.Key, password string) netcode.ServerConfig {
	return netcode.ServerConfig{
		Game: stillGame, Key: key, Password: password,
		NewRules: func(*netcode.Room) netcode.Rules { return netcode.BaseRules{} },
		Admit: func(_ context.Context, who netcode.Applicant) (string, error) {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.shown = append(d.shown, who.Credential)
			return "", nil
		},
	}
}

// expect checks how a join has ended, and that the credential was shown only if it has succeeded.
func (d *doorkeeper) expect(t *testing.T, status netcode.Status, want error) {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if !errors.Is(status.Err, want) || slices.Contains(d.shown, ticket) != (want == nil) {
		t.Errorf("the join gives %v, and the server was shown %q, want %v", status.Err, d.shown, want)
	}
	if errors.Is(want, netcode.ErrUntrusted) && status.Err != nil && !strings.Contains(status.Err.Error(), "ClientConfig.ServerKey") {
		t.Errorf("the error is %q, want it to say what to set", status.Err)
	}
}

// machine is whatever answers at an address.
type machine interface {
	Receive(now time.Time, from netip.AddrPort, packet []byte)
	Advance(now time.Time) time.Time
}

// network joins one client to servers, in virtual time.
type network struct {
	t        *testing.T
	machines map[netip.AddrPort]machine
	up, down []link.Packet
}

func newNetwork(t *testing.T) *network {
	return &network{t: t, machines: map[netip.AddrPort]machine{}}
}

func (n *network) answer(_ netip.AddrPort, packet []byte) {
	n.down = append(n.down, link.Packet{Data: slices.Clone(packet)})
}

func (n *network) serve(addr netip.AddrPort, config netcode.ServerConfig) {
	server, err := netcode.NewServer(config, time.Now(), n.answer)
	if err != nil {
		n.t.Fatal(err)
	}
	n.machines[addr] = server
}

func (n *network) serveFront(addr netip.AddrPort, key netcode.Key, member netip.AddrPort) {
	route := func(netcode.Applicant) (netip.AddrPort, error) { return member, nil }
	n.serve(addr, netcode.ServerConfig{Game: stillGame, Key: key, Route: route})
}

// join runs a client until it is live or closed.
func (n *network) join(addr netip.AddrPort, config netcode.ClientConfig) netcode.Status {
	config.Game = stillGame
	client, err := netcode.NewClient(config, []netip.AddrPort{addr}, time.Now(), func(to netip.AddrPort, packet []byte) {
		n.up = append(n.up, link.Packet{Addr: to, Data: slices.Clone(packet)})
	})
	if err != nil {
		n.t.Fatal(err)
	}
	return settle(client, func(now time.Time) {
		client.Advance(now)
		for _, p := range n.up {
			n.machines[p.Addr].Receive(now, player, p.Data)
		}
		n.up = nil
		for _, m := range n.machines {
			m.Advance(now)
		}
		for _, p := range n.down {
			client.Receive(now, p.Data)
		}
		n.down = nil
	})
}

func settle(client *netcode.Client, step func(now time.Time)) netcode.Status {
	for {
		status := client.Status()
		if status.Phase == netcode.Live || status.Phase == netcode.Closed {
			return status
		}
		time.Sleep(5 * time.Millisecond)
		step(time.Now())
	}
}

func TestCredentialGoesOnlyToAProvedServerOrOverLoopback(t *testing.T) {
	key, other := netcode.NewKey(), netcode.NewKey()
	for name, c := range map[string]struct {
		at       netip.AddrPort
		password string // the server's
		client   netcode.ClientConfig
		want     error
	}{
		"a stranger":                {at: faraway, want: netcode.ErrUntrusted},
		"loopback":                  {at: nearby},
		"the given key":             {at: faraway, client: netcode.ClientConfig{ServerKey: key.Public()}},
		"another key":               {at: faraway, client: netcode.ClientConfig{ServerKey: other.Public()}, want: netcode.ErrWrongKey},
		"another key, on loopback":  {at: nearby, client: netcode.ClientConfig{ServerKey: other.Public()}, want: netcode.ErrWrongKey},
		"the password":              {at: faraway, password: "sesame", client: netcode.ClientConfig{Password: "sesame"}},
		"a password that it lacks":  {at: faraway, client: netcode.ClientConfig{Password: "sesame"}, want: netcode.ErrUnproven},
		"a password of only blanks": {at: faraway, client: netcode.ClientConfig{Password: " "}, want: netcode.ErrUntrusted},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				n, d := newNetwork(t), &doorkeeper{}
				n.serve(c.at, d.config(key, c.password))
				c.client.Credential = ticket
				d.expect(t, n.join(c.at, c.client), c.want)
			})
		})
	}
}

func TestFrontCannotSendACredentialOnToAStranger(t *testing.T) {
	key, other := netcode.NewKey(), netcode.NewKey()
	for name, c := range map[string]struct {
		front    netip.AddrPort
		member   netcode.Key
		password string
		given    netcode.PublicKey
		want     error
	}{
		"a front on loopback":       {front: nearby, member: key, want: netcode.ErrUntrusted},
		"a member with another key": {front: front, member: other, given: key.Public(), want: netcode.ErrWrongKey},
		"a member with the key":     {front: front, member: key, given: key.Public()},
		"a member with a password":  {front: front, member: other, password: "sesame"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				n, d := newNetwork(t), &doorkeeper{}
				n.serveFront(c.front, key, faraway)
				n.serve(faraway, d.config(c.member, c.password))
				d.expect(t, n.join(c.front, netcode.ClientConfig{Credential: ticket, Password: c.password, ServerKey: c.given}), c.want)
			})
		})
	}
}

func TestOnlyUDPCountsAsLoopback(t *testing.T) {
	d := &doorkeeper{}
	server, err := netcode.Listen("127.0.0.1:0", d.config(netcode.NewKey(), ""))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	config := netcode.ClientConfig{Game: stillGame, Credential: ticket}
	expect := func(client *netcode.Client, err, want error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		d.expect(t, settle(client, func(time.Time) {}), want)
	}
	udp, err := netcode.Bind("127.0.0.1:0", nil)
	if err != nil {
		t.Fatal(err)
	}
	relay := struct{ netcode.Socket }{udp}
	client, err := netcode.DialSocket(relay, []netip.AddrPort{server.Addr()}, config)
	expect(client, err, netcode.ErrUntrusted)
	client, err = netcode.Dial(t.Context(), server.Addr().String(), config, link.New(link.Config{}, 1, time.Now()))
	expect(client, err, nil)
}

// impostor challenges each client without knowing the password. Each proof that it gets would let it try one guess.
type impostor struct {
	listener *transport.Listener
	then     func(now time.Time, conn *transport.Conn) // what it does in place of a confirmation
	heard    map[*transport.Conn]int                   // messages
	proofs   int
}

func (i *impostor) Advance(now time.Time) time.Time { return now }

func (i *impostor) Receive(now time.Time, from netip.AddrPort, packet []byte) {
	conn := i.listener.Receive(now, from, packet)
	if conn == nil {
		return
	}
	if _, ok := conn.Read(); ok {
		i.heard[conn]++
		if i.heard[conn] > 1 {
			i.proofs++
			i.then(now, conn)
			return
		}
		_, challenge := proof.NewProver(proof.Player, "a guess", nil) // any number of the group will do
		conn.Write(now, protocol.Forge(protocol.TypeProof, new(protocol.Proof{Text: challenge}).Code))
	}
	if i.heard[conn] < 2 {
		conn.Flush(now, nil)
	}
}

func TestImpostorGetsOneGuessHoweverItInvitesAnotherAttempt(t *testing.T) {
	for name, then := range map[string]func(time.Time, *transport.Conn){
		"silence":   func(time.Time, *transport.Conn) {},
		"a timeout": func(now time.Time, conn *transport.Conn) { conn.Close(now, byte(netcode.ErrTimeout)) },
		"replaced":  func(now time.Time, conn *transport.Conn) { conn.Close(now, byte(core.ErrReplaced)) },
		"full":      func(now time.Time, conn *transport.Conn) { conn.Close(now, byte(netcode.ErrFull)) },
		"a redirect": func(now time.Time, conn *transport.Conn) {
			conn.CloseSaying(now, protocol.ReasonRedirect, faraway.String())
		},
	} {
		for _, first := range []netip.AddrPort{faraway, front} {
			synctest.Test(t, func(t *testing.T) {
				n := newNetwork(t)
				i := &impostor{listener: transport.NewListener(transport.NewKey(), protocol.MaxUp, n.answer), then: then, heard: map[*transport.Conn]int{}}
				n.machines[faraway] = i
				n.serveFront(front, netcode.NewKey(), faraway)
				status := n.join(first, netcode.ClientConfig{Password: "sesame"})
				if i.proofs != 1 || status.Err == nil {
					t.Errorf("with %s, by way of %v: the impostor got %d proofs and the client %v, want one and an error", name, first, i.proofs, status.Err)
				}
			})
		}
	}
}

func TestPublicKeyIsReadAsItPrints(t *testing.T) {
	want := netcode.NewKey().Public()
	got, err := netcode.ParsePublicKey(" " + strings.ToUpper(want.String()) + "\r\n")
	if got != want || err != nil {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
	for _, text := range []string{"", "[key]", want.String()[2:], want.String() + "00", strings.Repeat("0", 64)} {
		if got, err := netcode.ParsePublicKey(text); err == nil {
			t.Errorf("%q gives %v, want an error", text, got)
		}
	}
}
