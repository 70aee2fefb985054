package gateway

import (
	"bytes"
	"context"
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/hosts"
)

const (
	// A guest has two carriers while one takes over from the other.
	maxCarriersPerHost = 64
	maxCarriers        = 1024
	// crowdedPerHost holds once half of those are taken, since holding one takes no password.
	crowdedPerHost = 2

	packetRate  = 500 // a second, from one guest: four times what a client sends at the most
	queueLength = 64  // packets on their way to one guest
	idleTimeout = 10 * time.Second
)

// ErrFull says that a host, or the gateway, has as many connections as it may.
var ErrFull = errors.New("too many pages are connected")

// Guest is one page.
type Guest struct {
	Addr netip.Addr // the real one
	// ID is the page's own random name. With it, a new carrier takes over from an old one without the server noticing.
	ID string

	introduced bool // Addr is known on a relay's word
}

// IsID reports whether a text will do as a page's ID.
func IsID(text string) bool { return len(text) >= 16 && len(text) <= 64 }

// portAt returns one of the ports that a guest of this kind may be given, by any number.
func (g Guest) portAt(n int) uint16 {
	first, end := hosts.FirstPagePort, hosts.FirstIntroducedPagePort
	if g.introduced {
		first, end = hosts.FirstIntroducedPagePort, hosts.FirstRelayedPort
	}
	return uint16(first + n%(end-first))
}

type guest struct {
	Guest
	addr     netip.AddrPort
	carriers int
	packets  *rate.Limiter
	out      atomic.Pointer[chan []byte] // the queue of the carrier that was last heard from
}

func (g *guest) send(packet []byte) {
	out := g.out.Load()
	if out != nil {
		select {
		case *out <- bytes.Clone(packet):
		default:
		}
	}
}

// guests gives each guest an address for as long as they have a carrier: their real IP address, with a port that no system gives
// to a client.
type guests struct {
	mu       sync.RWMutex
	byName   map[Guest]*guest
	byAddr   map[netip.AddrPort]*guest
	perHost  map[netip.Prefix]int
	total    int
	given    int // how many ports have been
	closed   bool
	carriers sync.WaitGroup
}

func (t *guests) at(addr netip.AddrPort) *guest {
	if addr.Port() >= hosts.FirstRelayedPort {
		return nil
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.byAddr[addr]
}

// enter counts a new carrier, until leave is called.
func (t *guests) enter(who Guest) (*guest, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	held := t.perHost[hosts.Of(who.Addr)]
	hasItsShare := held >= maxCarriersPerHost || t.total >= maxCarriers/2 && held >= crowdedPerHost
	if t.closed || t.total >= maxCarriers || hasItsShare {
		return nil, ErrFull
	}
	if t.byName == nil {
		t.byName, t.byAddr, t.perHost = map[Guest]*guest{}, map[netip.AddrPort]*guest{}, map[netip.Prefix]int{}
	}
	g := t.byName[who]
	for g == nil {
		addr := netip.AddrPortFrom(who.Addr, who.portAt(t.given))
		t.given++
		if t.byAddr[addr] == nil {
			g = &guest{Guest: who, addr: addr, packets: rate.NewLimiter(packetRate, packetRate)}
			t.byName[who], t.byAddr[addr] = g, g
		}
	}
	g.carriers++
	t.total++
	t.perHost[hosts.Of(who.Addr)]++
	t.carriers.Add(1)
	return g, nil
}

func (t *guests) leave(g *guest) {
	t.mu.Lock()
	defer t.mu.Unlock()
	g.carriers--
	if g.carriers == 0 {
		delete(t.byName, g.Guest)
		delete(t.byAddr, g.addr)
	}
	host := hosts.Of(g.Addr)
	t.perHost[host]--
	if t.perHost[host] == 0 {
		delete(t.perHost, host)
	}
	t.total--
	t.carriers.Done()
}

// close lets nobody else in, and returns how many carriers there are.
func (t *guests) close() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	return t.total
}

// carrier moves whole packets to and from a page.
type carrier struct {
	read  func() ([]byte, error)
	write func([]byte) error
	close func() // makes both fail
}

// carry moves a guest's packets until the carrier fails or falls silent, or the gateway is closed.
func (g *Gateway) carry(guest *guest, c carrier) {
	ctx, end := context.WithCancel(g.ctx)
	idle, out := time.AfterFunc(idleTimeout, end), make(chan []byte, queueLength)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer idle.Stop()
	defer end()
	helpers.Go(func() {
		<-ctx.Done()
		c.close()
	})
	helpers.Go(func() {
		defer end()
		for {
			select {
			case packet := <-out:
				if c.write(packet) != nil {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	})
	for {
		data, err := c.read()
		if err != nil || guest.packets.Wait(ctx) != nil {
			return
		}
		idle.Reset(idleTimeout)
		guest.out.Store(&out)
		select {
		case g.fromGuests <- packet{data: data, from: guest.addr}:
		default:
		}
	}
}
