//go:build !js

package traverse

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/pion/stun/v4"

	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/link"
)

// This file is all the STUN that the game's socket sends and takes. A peer chooses where some of that goes, so it is bounded here,
// beneath ICE.

const (
	probeInterval = 150 * time.Millisecond
	// One prober sends so many packets to an address that has not answered, so many to one that has, and tries so many addresses.
	maxUnanswered = 12
	maxAnswered   = 48
	maxTargets    = 20
	// All the probers of a socket together send a computer that has not answered so many in a burst, and then one a second.
	strangerBurst = 48
	// maxProbed is how many computers are remembered to have been probed.
	maxProbed = 4096
)

var errNoUDP = errors.New("the relay does not answer over UDP")

type transactionID = [stun.TransactionIDSize]byte

// stunRouter finds the prober that a packet is for.
type stunRouter struct {
	strangers *packets.Rates

	mu      sync.Mutex
	byUser  map[string]*prober
	waiting map[transactionID]*prober
	probed  map[netip.Prefix]bool
}

func (r *stunRouter) init() {
	r.strangers = packets.NewRates(256, 1, strangerBurst)
	r.byUser = map[string]*prober{}
	r.waiting = map[transactionID]*prober{}
	r.probed = map[netip.Prefix]bool{}
}

func (r *stunRouter) hasProbed(addr netip.Addr) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.probed[hosts.Of(addr)] || len(r.probed) == maxProbed
}

// take reports whether a packet was for a prober. Other STUN is for whoever else shares the port.
func (r *stunRouter) take(from netip.AddrPort, packet []byte) bool {
	if !stun.IsMessage(packet) || packet[0] > 1 {
		return false
	}
	m := &stun.Message{Raw: bytes.Clone(packet)}
	if m.Decode() != nil {
		return false
	}
	p := r.proberOf(m)
	if p == nil {
		return false
	}
	p.receive(from, m)
	return true
}

func (r *stunRouter) proberOf(m *stun.Message) *prober {
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.Type.Class != stun.ClassRequest {
		return r.waiting[m.TransactionID]
	}
	users, _ := m.Get(stun.AttrUsername) // no prober has an empty name
	user, _, _ := strings.Cut(string(users), ":")
	return r.byUser[user]
}

// prober is one user's share of the socket's STUN, until its context is done.
type prober struct {
	mux  *mux
	ctx  context.Context
	user string     // by which ICE's requests name it
	peer netip.Addr // whose probes need no limit beyond the prober's own, since they asked for them; it may be zero
	in   [2]chan link.Packet

	// Under the router's lock.
	targets map[netip.AddrPort]*target
	asked   []transactionID
}

type target struct {
	sent     int
	answered bool
}

func family(addr netip.AddrPort) int {
	if addr.Addr().Is4() {
		return 0
	}
	return 1
}

func (m *mux) newProber(ctx context.Context, peer netip.Addr) *prober {
	const queueLength = 32
	p := &prober{mux: m, ctx: ctx, user: rand.Text()[:12], peer: peer, targets: map[netip.AddrPort]*target{}}
	p.in = [2]chan link.Packet{make(chan link.Packet, queueLength), make(chan link.Packet, queueLength)}
	r := &m.stun
	r.mu.Lock()
	defer r.mu.Unlock()
	r.byUser[p.user] = p
	context.AfterFunc(ctx, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.byUser, p.user)
		for _, id := range p.asked {
			delete(r.waiting, id)
		}
	})
	return p
}

// receive takes a message. Only a response counts as an answer, since the sender of a request may be forged.
func (p *prober) receive(from netip.AddrPort, m *stun.Message) {
	r := &p.mux.stun
	r.mu.Lock()
	t := p.targets[from]
	if t != nil && m.Type.Class == stun.ClassSuccessResponse {
		t.answered = true
	}
	r.mu.Unlock()
	offer(p.in[family(from)], link.Packet{Addr: from, Data: m.Raw})
}

// send sends a message of STUN, unless that would be too many.
func (p *prober) send(to netip.AddrPort, packet []byte) {
	m := &stun.Message{Raw: packet}
	if m.Decode() == nil && !p.mux.standsIn(to) && p.charge(to, m) {
		_, _ = p.mux.udp.WriteToUDPAddrPort(packet, to) // a failure is one lost packet
	}
}

func (p *prober) charge(to netip.AddrPort, m *stun.Message) bool {
	r := &p.mux.stun
	r.mu.Lock()
	defer r.mu.Unlock()
	if p.ctx.Err() != nil || p.targets[to] == nil && len(p.targets) == maxTargets {
		return false
	}
	if p.targets[to] == nil {
		p.targets[to] = &target{}
	}
	t := p.targets[to]
	// A reply may follow a dozen probes that the peer's router has dropped.
	limit := maxUnanswered
	if t.answered || m.Type.Class == stun.ClassSuccessResponse {
		limit = maxAnswered
	}
	isStranger := !t.answered && hosts.Of(to.Addr()) != hosts.Of(p.peer)
	if t.sent >= limit || isStranger && !r.strangers.Allow(to.Addr()) {
		return false
	}
	t.sent++
	if len(r.probed) < maxProbed {
		r.probed[hosts.Of(to.Addr())] = true
	}
	if m.Type.Class == stun.ClassRequest {
		r.waiting[m.TransactionID] = p
		p.asked = append(p.asked, m.TransactionID)
	}
	return true
}

// mapped asks a STUN server which address the socket's packets come from.
func (m *mux) mapped(ctx context.Context, server netip.AddrPort) (netip.AddrPort, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p := m.newProber(ctx, server.Addr())
	request := stun.MustBuild(stun.TransactionID, stun.BindingRequest)
	const tries = 4 // which wait for 1.5 s in all
	for try := range tries {
		p.send(server, request.Raw)
		select {
		case <-ctx.Done():
			return netip.AddrPort{}, ctx.Err()
		case <-time.After(time.Duration(try+1) * probeInterval):
		case response := <-p.in[family(server)]:
			return readMapped(response.Data)
		}
	}
	return netip.AddrPort{}, errNoUDP
}

func readMapped(packet []byte) (netip.AddrPort, error) {
	m := &stun.Message{Raw: packet}
	var addr stun.XORMappedAddress
	if m.Decode() != nil || addr.GetFrom(m) != nil {
		return netip.AddrPort{}, errNoUDP
	}
	return packets.AddrPort(&net.UDPAddr{IP: addr.IP, Port: addr.Port}), nil
}

// proberConn is a prober's packets of one IP family, as a net.PacketConn for ICE.
type proberConn struct {
	packets.NoDeadlines
	prober *prober
	local  netip.AddrPort
	ctx    context.Context
	close  context.CancelFunc
}

func (p *prober) conn(local netip.AddrPort) *proberConn {
	c := &proberConn{prober: p, local: local}
	c.ctx, c.close = context.WithCancel(p.ctx)
	return c
}

func (c *proberConn) ReadFrom(b []byte) (int, net.Addr, error) {
	select {
	case next := <-c.prober.in[family(c.local)]:
		return copy(b, next.Data), net.UDPAddrFromAddrPort(next.Addr), nil
	case <-c.ctx.Done():
		return 0, nil, net.ErrClosed
	}
}

func (c *proberConn) WriteTo(b []byte, to net.Addr) (int, error) {
	c.prober.send(packets.AddrPort(to), b)
	return len(b), nil
}

func (c *proberConn) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(c.local) }

func (c *proberConn) Close() error {
	c.close()
	return nil
}
