// Package portmap asks a home router to forward a UDP port, by NAT-PMP or UPnP, for as long as a server runs. It talks only to
// the default gateway, and shows none of the text that a router sends.
package portmap

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/jackpal/gateway"

	"github.com/hindsight/hindsight/netcode/hosts"
)

const (
	// lease is how long a mapping outlives a server that has crashed.
	lease      = 2 * time.Minute
	renewEvery = lease / 4
	// checkEvery is how soon a router's restart is noticed, well within a seat's grace.
	checkEvery = 3 * time.Second
	// A router that has refused for as long as eagerFor is asked only every retryEvery.
	eagerFor   = 3 * time.Minute
	retryEvery = 30 * time.Second

	attemptLimit = 15 * time.Second
	removalLimit = 2 * time.Second
)

// Outcome is how asking for a mapping has gone. Of two failures, the later one here says more.
type Outcome uint8

// The outcomes.
const (
	Asking     Outcome = iota
	NoRouter           // no default route leads from the server's address
	Silent             // the router answers neither protocol
	Refused            // it answers, but forwards no port
	NoAddress          // it has no public address, and does not say which it has
	SecondNAT          // its outer address is a private one
	CarrierNAT         // its outer address is one that providers share among customers
	Forwarded
)

// State is what is known of a mapping.
type State struct {
	Outcome  Outcome
	Router   netip.Addr     // on the local network
	Local    netip.AddrPort // to which packets are to be forwarded
	Outer    netip.AddrPort // the router's other address, if it tells; the port is zero unless it is forwarded
	Protocol string         // that the router has answered
	Code     int            // of a refusal, in that protocol; zero if the answer made no sense
}

// Keeper keeps a port forwarded. It is safe for concurrent use.
type Keeper struct {
	stop func()
	done chan struct{}

	mu    sync.Mutex
	state State
}

// Keep starts asking for a mapping to a server that listens at an address. The router lists it under a name.
func Keep(listening netip.AddrPort, name string) *Keeper {
	return keep(&mapper{
		route:   func() (route, error) { return findRoute(listening) },
		finders: []finder{findPMP, func(ctx context.Context, r route) (router, error) { return findUPnP(ctx, r, name) }},
	})
}

func keep(m *mapper) *Keeper {
	ctx, stop := context.WithCancel(context.Background())
	k := &Keeper{stop: stop, done: make(chan struct{})}
	go k.run(ctx, m)
	return k
}

func (k *Keeper) run(ctx context.Context, m *mapper) {
	defer close(k.done)
	defer m.release()
	lastWorked := time.Now()
	for ctx.Err() == nil {
		attempt, cancel := context.WithTimeout(ctx, attemptLimit)
		state := m.step(attempt)
		cancel()
		k.mu.Lock()
		k.state = state
		k.mu.Unlock()
		if state.Outcome == Forwarded {
			lastWorked = time.Now()
		}
		pause := checkEvery
		if time.Since(lastWorked) > eagerFor {
			pause = retryEvery
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

// State returns the latest.
func (k *Keeper) State() State {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.state
}

// Close removes the mapping. It gives up on a router that does not answer within a few seconds.
func (k *Keeper) Close() {
	k.stop()
	<-k.done
}

// route is the way from a server to its router.
type route struct {
	router netip.Addr
	local  netip.AddrPort
}

// findRoute sends nothing.
func findRoute(listening netip.AddrPort) (route, error) {
	if listening.Addr().IsLoopback() {
		return route{}, errors.New("no router leads to loopback")
	}
	ip, err := gateway.DiscoverGateway()
	if err != nil {
		return route{}, err
	}
	source := net.UDPAddr{IP: listening.Addr().AsSlice()}
	if listening.Addr().IsUnspecified() {
		source.IP = nil
	}
	conn, err := net.DialUDP("udp4", &source, &net.UDPAddr{IP: ip, Port: ssdpPort}) // which only looks up the route
	if err != nil {
		return route{}, err
	}
	defer conn.Close()
	local := conn.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
	if hosts.IsPublic(local) {
		return route{}, fmt.Errorf("%v is not behind a router", local)
	}
	router := conn.RemoteAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
	return route{router, netip.AddrPortFrom(local, listening.Port())}, nil
}

// router is a gateway, as one protocol speaks to it.
type router interface {
	protocol() string
	// outer returns its address on the outer side, or zero if it has none to tell.
	outer(ctx context.Context) (netip.Addr, error)
	// forward makes or renews a mapping from an outer port. It returns the port that was granted, or errTaken.
	forward(ctx context.Context, port uint16) (uint16, error)
	// forwards reports whether the router is known to have that mapping still.
	forwards(ctx context.Context, port uint16) bool
	remove(ctx context.Context, port uint16)
}

// finder returns the router of a route, if it may speak a protocol.
type finder func(context.Context, route) (router, error)

var errTaken = errors.New("the port is taken")

// refusal is an error's number in a router's protocol.
type refusal int

func (r refusal) Error() string { return fmt.Sprint("the router answers with error ", int(r)) }
