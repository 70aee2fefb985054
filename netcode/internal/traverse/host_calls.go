//go:build !js

package traverse

import (
	"cmp"
	"context"
	"encoding/json"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/stun/v4"
	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/hosts"
)

// This file is a host's end of each call. A relay has limits, but a host does not rely on them.

const (
	maxCalls = 512 // at once, and in a burst
	callRate = 50  // a second
	// maxAllocations is how many of one guest's are given an address. A browser has several.
	maxAllocations = 8
	// maxBannedCalls is how many a banned address may have at once. A browser places two.
	maxBannedCalls = 2
	// usualIdleTime is for how long a call may carry nothing to its guest. It is ended within as long again.
	usualIdleTime = 10 * time.Second
)

// hostCall is a [signalling.Introduction].
type hostCall struct {
	call
	host    *Host
	guest   netip.Addr
	end     context.CancelFunc
	signals chan json.RawMessage

	disclosure signalling.Disclosure
	leg        atomic.Pointer[leg] // nil until the host has its allocation

	punching sync.Mutex
	punches  *prober // nil before the first
	punched  []netip.AddrPort
}

// answerCalls serves a line on which the host is registered, and returns why that has ended.
func (h *Host) answerCalls(c *contact) error {
	defer c.Close()
	calls := map[uint64]*hostCall{}
	rings := rate.NewLimiter(callRate, maxCalls)
	for {
		m, err := c.receive()
		if err != nil {
			return err
		}
		known := calls[m.Call]
		switch {
		case m.Type == signalling.Ring && known == nil:
			disclosure := h.disclosure(c, m.Addr)
			unwanted := m.Page && h.config.Pages == nil ||
				disclosure == signalling.NoAddresses && countFrom(calls, m.Addr) >= maxBannedCalls
			if unwanted || !m.Addr.IsValid() || len(calls) >= maxCalls || !rings.Allow() {
				c.Send(signalling.Message{Type: signalling.HangUp, Call: m.Call})
				continue
			}
			calls[m.Call] = h.pickUp(c, m, disclosure)
		case m.Type == signalling.Signal && known != nil:
			offer(known.signals, m.Data)
		case m.Type == signalling.HangUp && known != nil:
			known.end()
			delete(calls, m.Call)
		}
	}
}

func countFrom(calls map[uint64]*hostCall, guest netip.Addr) (count int) {
	for _, c := range calls {
		if hosts.Of(c.guest) == hosts.Of(guest) {
			count++
		}
	}
	return count
}

// disclosure returns what a guest may learn. A neighbour needs the private addresses, since many a router passes nothing from its own
// network to its own public address.
func (h *Host) disclosure(c *contact, guest netip.Addr) signalling.Disclosure {
	switch {
	case h.config.Banned != nil && h.config.Banned(guest):
		return signalling.NoAddresses
	case isNeighbour(guest, h.Status().Seen, c.addr):
		return signalling.AllAddresses
	}
	return signalling.PublicAddresses
}

// isNeighbour reports whether a guest may be on the host's network, from the addresses at which a relay sees the two. If a relay on
// the internet sees a private address, that is of a proxy in front of it, and stands for anyone.
func isNeighbour(guest, host, relay netip.Addr) bool {
	if !hosts.IsPublic(guest) {
		return !hosts.IsPublic(relay)
	}
	return hosts.Of(guest) == hosts.Of(host)
}

// pickUp starts to serve a guest.
func (h *Host) pickUp(c *contact, ring signalling.Message, disclosure signalling.Disclosure) *hostCall {
	h.update(func(s *HostStatus) { s.Guests++ })
	ctx, end := context.WithCancel(c.Context())
	answered := &hostCall{
		call:    call{mux: h.mux, contact: c, ctx: ctx, number: ring.Call, ticket: ring.Ticket},
		host:    h,
		guest:   ring.Addr,
		end:     end,
		signals: make(chan json.RawMessage, signalling.SignalBurst),

		disclosure: disclosure,
	}
	go answered.hangUpWhenIdle()
	if ring.Page {
		go h.config.Pages(ctx, answered)
	} else {
		go answered.offerRelay()
		go answered.followSearches()
	}
	return answered
}

// hangUpWhenIdle frees the place of a guest who only keeps the line open. A server never stops writing to one who has a seat.
func (c *hostCall) hangUpWhenIdle() {
	for sleep(c.ctx, cmp.Or(c.host.config.IdleTime, usualIdleTime)) {
		l := c.leg.Load()
		if l == nil || !l.used.Swap(false) {
			c.contact.Send(signalling.Message{Type: signalling.HangUp, Call: c.number})
			c.end()
		}
	}
}

// offerRelay tells the guest where to write, should there be no direct path.
func (c *hostCall) offerRelay() {
	l, err := c.carry()
	if err == nil {
		c.Send(note{Relayed: l.addr(), TCP: l.tcp})
	}
}

// carry makes the host's allocation, and passes what comes to it on to the server.
func (c *hostCall) carry() (*leg, error) {
	l, err := c.openLeg()
	if err != nil {
		return nil, err
	}
	c.leg.Store(l)
	standIns := map[netip.AddrPort]netip.AddrPort{}
	go l.read(func(from netip.AddrPort, packet []byte) {
		addr, known := standIns[from]
		if !known && len(standIns) < maxAllocations {
			addr, known = c.host.standIn(c.ctx, c.guest, relayedPeer{l, from})
		}
		if known {
			standIns[from] = addr
			c.mux.deliver(addr, packet)
		}
	})
	return l, nil
}

// followSearches takes part in each search that the guest starts, as long as those are few.
func (c *hostCall) followSearches() {
	if c.disclosure == signalling.NoAddresses {
		return
	}
	nearby := c.disclosure == signalling.AllAddresses
	starts := rate.NewLimiter(rate.Every(searchTime), 2)
	var current *search
	for {
		var data json.RawMessage
		if c.Receive(c.ctx, &data) != nil {
			return
		}
		n, ok := parseNote(data)
		if !ok {
			continue
		}
		isNew := n.User != "" && (current == nil || n.Search > current.number)
		if isNew && starts.Allow() {
			if current != nil {
				current.end()
			}
			config := searchConfig{number: n.Search, peer: c.guest, tellPrivate: nearby, mayProbe: c.contact.mayName}
			current, _ = c.startSearch(config) // without one, the relay carries the packets
		}
		if current != nil {
			current.take(n)
		}
	}
}

func (c *hostCall) Addr() netip.Addr { return c.guest }

func (c *hostCall) Disclosure() signalling.Disclosure { return c.disclosure }

func (c *hostCall) Receive(ctx context.Context, data any) error {
	select {
	case next := <-c.signals:
		return json.Unmarshal(next, data)
	case <-ctx.Done():
		return ctx.Err()
	case <-c.ctx.Done():
		return c.ctx.Err()
	}
}

func (c *hostCall) Mapped(ctx context.Context) (netip.AddrPort, error) {
	servers := c.contact.udpServers(c.ticket)
	if len(servers) == 0 {
		return netip.AddrPort{}, errNoUDP
	}
	// It is IPv4 that has NATs.
	i := slices.IndexFunc(servers, func(server netip.AddrPort) bool { return server.Addr().Is4() })
	return c.mux.mapped(ctx, servers[max(i, 0)])
}

func (c *hostCall) Relayed(ctx context.Context) (netip.AddrPort, error) {
	type result struct {
		leg *leg
		err error
	}
	done := make(chan result, 1)
	go func() {
		l, err := c.carry()
		done <- result{l, err}
	}()
	select {
	case <-ctx.Done():
		return netip.AddrPort{}, ctx.Err()
	case r := <-done:
		if r.err != nil {
			return netip.AddrPort{}, r.err
		}
		return r.leg.addr(), nil
	}
}

func (c *hostCall) Punch(addrs []netip.AddrPort) {
	if c.disclosure == signalling.NoAddresses {
		return
	}
	c.punching.Lock()
	defer c.punching.Unlock()
	if c.punches == nil {
		c.punches = c.mux.newProber(c.ctx, c.guest)
	}
	for _, claimed := range addrs {
		addr := netip.AddrPortFrom(hosts.Plain(claimed.Addr()), claimed.Port())
		if len(c.punched) < maxCandidates && c.contact.mayName(addr.Addr()) && !slices.Contains(c.punched, addr) {
			c.punched = append(c.punched, addr)
			go c.punch(addr)
		}
	}
}

// punch sends indications, which ask for no answer. The first that leaves opens the host's router.
func (c *hostCall) punch(addr netip.AddrPort) {
	const count, interval = 3, 200 * time.Millisecond
	for range count {
		c.punches.send(addr, stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodBinding, stun.ClassIndication), stun.Fingerprint).Raw)
		if !sleep(c.ctx, interval) {
			return
		}
	}
}
