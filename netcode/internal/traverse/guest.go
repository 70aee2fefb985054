//go:build !js

package traverse

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/link"
)

// callPatience is how long a call may go without a result before another is made. It then gets as long again beside that.
const callPatience = 3500 * time.Millisecond

// Guest is a client's socket that finds paths to the host of an invite. Its client says how it fares with Search, Try,
// Settle and Quit, at any rate. The guest is at the relay only during a search, and while that carries its packets. It is safe for
// concurrent use, and none of these methods waits.
type Guest struct {
	*mux
	relay  Relay
	invite invite.Invite
	wake   chan struct{}

	lock      sync.Mutex
	searching bool
	settled   netip.AddrPort // where the client last had its seat
	direct    netip.AddrPort // the latest that ICE has found
	untried   bool           // Better has not returned that
	calls     []*guestCall   // that are open, the oldest first
	made      uint16         // counts them all
	err       error
}

// NewGuest takes over a UDP socket, and starts to search.
func NewGuest(udp link.Socket, in invite.Invite) (*Guest, error) {
	relay, err := ParseRelay(in.Relay)
	if err != nil {
		return nil, err
	}
	g := &Guest{mux: newMux(udp, isRelayedHost), relay: relay, invite: in, wake: make(chan struct{}, 1), searching: true}
	g.err = relay.silent()
	g.workers.Go(g.keepCalling)
	return g, nil
}

func isRelayedHost(addr netip.AddrPort) bool { return addr.Addr() == signalling.RelayedIP }

// Search says that the client hears nothing from the host.
func (g *Guest) Search() {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.searching = true
	offer(g.wake, struct{}{})
}

// Try says that the client has been answered, and is joining.
func (g *Guest) Try() {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.searching = false
}

// Settle says that the client has its seat over a connection to an address. Every call that is not needed for that ends.
func (g *Guest) Settle(addr netip.AddrPort) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.searching = false
	g.settled = addr
	for _, c := range g.calls {
		if c.standIn != addr {
			c.end()
		}
	}
}

// Quit says that the client has stopped for good. Every call ends once its goodbye has had time to pass.
func (g *Guest) Quit() {
	g.Try()
	time.AfterFunc(farewell, func() { g.Settle(netip.AddrPort{}) })
}

// Addrs returns where the host may answer now, beside the invite's own addresses.
func (g *Guest) Addrs() (addrs []netip.AddrPort) {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.direct.IsValid() {
		addrs = append(addrs, g.direct)
	}
	for _, c := range g.calls {
		if c.path != core.Direct {
			addrs = append(addrs, c.standIn)
		}
	}
	return addrs
}

// Forget says that somebody else answers at an address, which may be the one that ICE has found.
func (g *Guest) Forget(addr netip.AddrPort) {
	g.lock.Lock()
	defer g.lock.Unlock()
	if addr == g.direct {
		g.direct = netip.AddrPort{}
		g.untried = false
	}
}

// Better returns, once, a direct path that has been found while the client's seat is relayed.
func (g *Guest) Better() (addr netip.AddrPort, ok bool) {
	g.lock.Lock()
	defer g.lock.Unlock()
	if !g.untried || !isRelayedHost(g.settled) {
		return addr, false
	}
	g.untried = false
	return g.direct, true
}

// Path returns the way that packets take to an address.
func (g *Guest) Path(addr netip.AddrPort) core.Path {
	if !isRelayedHost(addr) {
		return core.Direct
	}
	g.lock.Lock()
	defer g.lock.Unlock()
	for _, c := range g.calls {
		if c.standIn == addr {
			return c.path
		}
	}
	return core.Relayed
}

// Hopeful reports whether the relay has put a call through, which may yet find a path.
func (g *Guest) Hopeful() bool { return errors.Is(g.Err(), errNoPath) }

// Err returns why the host has not been reached, in words for a player.
func (g *Guest) Err() error {
	g.lock.Lock()
	defer g.lock.Unlock()
	return g.err
}

func (g *Guest) setErr(err error) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.err = err
}

func (g *Guest) keepCalling() {
	pause := firstPause
	for g.awaitSearch() {
		c := g.newCall()
		g.workers.Go(func() {
			defer g.forget(c)
			defer c.end()
			c.run()
		})
		if sleep(c.ctx, callPatience) {
			pause = firstPause
			continue
		}
		sleep(g.ctx, jittered(pause))
		pause = min(2*pause, shortPause)
	}
}

// awaitSearch returns once the client needs a path. It reports false if the guest is closed.
func (g *Guest) awaitSearch() bool {
	for g.ctx.Err() == nil {
		g.lock.Lock()
		searching := g.searching
		g.lock.Unlock()
		if searching {
			return true
		}
		select {
		case <-g.wake:
		case <-g.ctx.Done():
		}
	}
	return false
}

// newCall returns one that is yet to run. Of the others it keeps the newest, which may only be slow, and the one that had the
// seat, which may come back.
func (g *Guest) newCall() *guestCall {
	g.lock.Lock()
	defer g.lock.Unlock()
	for i, old := range g.calls {
		if i < len(g.calls)-1 && old.standIn != g.settled {
			old.end()
		}
	}
	g.made++
	c := &guestCall{guest: g, standIn: netip.AddrPortFrom(signalling.RelayedIP, g.made), wasRelayed: isRelayedHost(g.settled)}
	c.mux = g.mux
	c.ctx, c.end = context.WithCancel(g.ctx)
	g.calls = append(g.calls, c)
	return c
}

func (g *Guest) forget(c *guestCall) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.calls = slices.DeleteFunc(g.calls, func(other *guestCall) bool { return other == c })
}

// foundDirect takes the result of a search.
func (g *Guest) foundDirect(addr netip.AddrPort) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.direct = addr
	g.untried = true
}
