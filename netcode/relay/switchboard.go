package relay

import (
	"context"
	"net/netip"
	"sync"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/hosts"
)

// refusal is why a host or a guest is turned away, as an error.
type refusal struct {
	code signalling.Code
	text string
}

func (r *refusal) Error() string { return r.text }

var (
	unknownHost  = &refusal{signalling.UnknownHost, "the host is not at the relay"}
	tooManyHosts = &refusal{signalling.Full, "the relay has as many hosts as it takes"}
	relayFull    = &refusal{signalling.Full, "the relay has as many guests as it takes"}
	hostFull     = &refusal{signalling.Full, "the relay takes no more guests for this host"}
	addressFull  = &refusal{signalling.Full, "the relay takes no more guests from your address"}
	replaced     = &refusal{signalling.Replaced, "another server with the same key is registered"}
)

// registration is a host that has proved the password and its key.
type registration struct {
	id      string
	addr    netip.Addr
	line    *signalling.Line
	signals *rate.Limiter    // bytes toward it
	calls   map[uint64]*call // under the switchboard's lock
}

// callsFrom counts the host's calls from one computer. Call it under the switchboard's lock.
func (h *registration) callsFrom(guest netip.Addr) (count int) {
	for _, c := range h.calls {
		if hosts.Of(c.guest.addr) == hosts.Of(guest) {
			count++
		}
	}
	return count
}

// switchboard knows the hosts and their calls. Nothing waits under its lock.
type switchboard struct {
	config *Config

	mu         sync.Mutex
	hosts      map[string]*registration
	ends       map[string]*end // by the user of the ticket
	perAddress map[netip.Prefix]int
	guests     int
	lastCall   uint64
}

func (b *switchboard) init(config *Config) {
	b.config = config
	b.hosts = map[string]*registration{}
	b.ends = map[string]*end{}
	b.perAddress = map[netip.Prefix]int{}
}

func (b *switchboard) count() (registered, guests int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.hosts), b.guests
}

// register enters a host, and sends it a welcome before any guest can ring. It returns the registration whose place that takes,
// which is most often the same host's, over a connection that has died unnoticed.
func (b *switchboard) register(h *registration, yield bool, welcome signalling.Message) (old *registration, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	old = b.hosts[h.id]
	switch {
	case old != nil && yield:
		return nil, replaced
	case old == nil && len(b.hosts) >= b.config.MaxHosts:
		return nil, tooManyHosts
	}
	b.hosts[h.id] = h
	h.line.Send(welcome)
	return old, nil
}

// unregister removes a host, unless another has taken its place, and ends its calls.
func (b *switchboard) unregister(h *registration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.hosts[h.id] == h {
		delete(b.hosts, h.id)
	}
	for _, c := range h.calls {
		c.cancel(unknownHost)
	}
}

// connect starts a call from a guest to the host with an id. It lasts until the guest's line ends, or it is cancelled.
func (b *switchboard) connect(id string, guest netip.Addr, line *signalling.Line) (*call, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	h := b.hosts[id]
	switch {
	case h == nil:
		return nil, unknownHost
	case b.perAddress[hosts.Of(guest)] >= b.config.MaxPerAddress, h.callsFrom(guest) >= max(b.config.MaxPerHost/sharesPerHost, 1):
		return nil, addressFull
	case len(h.calls) >= b.config.MaxPerHost:
		return nil, hostFull
	case b.guests >= b.config.MaxGuests:
		return nil, relayFull
	}
	b.lastCall++
	c := &call{number: b.lastCall, registration: h, line: line}
	c.ctx, c.cancel = context.WithCancelCause(line.Context())
	c.guest = newEnd(c, guest, b.config.MaxRate)
	c.host = newEnd(c, h.addr, b.config.MaxRate)
	c.guest.other = c.host
	c.host.other = c.guest

	h.calls[c.number] = c
	b.ends[c.guest.user] = c.guest
	b.ends[c.host.user] = c.host
	b.perAddress[hosts.Of(guest)]++
	b.guests++
	return c, nil
}

// disconnect forgets a call that has ended. Call it once.
func (b *switchboard) disconnect(c *call) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(c.registration.calls, c.number)
	delete(b.ends, c.guest.user)
	delete(b.ends, c.host.user)
	from := hosts.Of(c.guest.addr)
	b.perAddress[from]--
	if b.perAddress[from] == 0 {
		delete(b.perAddress, from)
	}
	b.guests--
}

// callOf returns one of a host's own calls, or nil.
func (b *switchboard) callOf(h *registration, number uint64) *call {
	b.mu.Lock()
	defer b.mu.Unlock()
	return h.calls[number]
}

// endOf returns the end of a call that a ticket is for, or nil.
func (b *switchboard) endOf(user string) *end {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.ends[user]
}
