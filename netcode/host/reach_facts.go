//go:build !js

package host

import (
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/host/internal/portmap"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/invite"
)

// facts are all that a server has learnt about the ways to it.
type facts struct {
	listening         netip.AddrPort
	mapPort, hasRelay bool
	byHand            netip.AddrPort // that the host says is forwarded

	router     portmap.State
	relay      RelayStatus
	own        ownAddresses
	forwarded  netip.AddrPort // the last that the router has granted
	registered bool           // with the relay, at any time so far
	// Whether a guest has come straight from the internet, since that family's address last changed.
	reached4, reached6 bool
}

// ownAddresses are the public ones at which a server listens. Either may be zero.
type ownAddresses struct{ v4, v6 netip.AddrPort }

// publicAddresses sends nothing.
func publicAddresses(listening netip.AddrPort) (own ownAddresses) {
	candidates := []netip.Addr{listening.Addr().Unmap()}
	if listening.Addr().IsUnspecified() {
		// These addresses are set aside for documentation, so the default routes cover them.
		candidates = []netip.Addr{sourceToward("203.0.113.1")}
		if listening.Addr().Is6() {
			candidates = append(candidates, sourceToward("2001:db8::1"))
		}
	}
	for _, addr := range candidates {
		switch {
		case !hosts.IsPublic(addr):
		case addr.Is4():
			own.v4 = netip.AddrPortFrom(addr, listening.Port())
		default:
			own.v6 = netip.AddrPortFrom(addr, listening.Port())
		}
	}
	return own
}

// sourceToward returns the address from which this computer would write to another, or zero. Connecting a UDP socket only
// looks up the route.
func sourceToward(ip string) netip.Addr {
	conn, err := net.DialUDP("udp", nil, &net.UDPAddr{IP: net.ParseIP(ip), Port: 9})
	if err != nil {
		return netip.Addr{}
	}
	defer conn.Close()
	return hosts.Plain(conn.LocalAddr().(*net.UDPAddr).AddrPort().Addr())
}

func (f *facts) onInternet() bool { return f.mapPort || f.hasRelay || f.byHand.IsValid() }

// isWorthWriting reports whether an invite is one for a script to pass on. One that has nothing but an untried IPv6 address, because the
// relay that was named has not registered the host, is not.
func (f *facts) isWorthWriting() bool {
	return !f.hasRelay || f.registered || f.reached6 || f.own.v4.IsValid() || f.forwarded.IsValid() || f.byHand.IsValid()
}

func (f *facts) learn(router portmap.State, relay RelayStatus, own ownAddresses) {
	if router != f.router || own.v4 != f.own.v4 {
		f.reached4 = false
	}
	if own.v6 != f.own.v6 {
		f.reached6 = false
	}
	f.router = router
	f.relay = relay
	f.own = own
	f.registered = f.registered || relay.Registered
	if router.Outcome == portmap.Forwarded {
		f.forwarded = router.Outer
	}
}

// noteGuest takes no account of a neighbour, who may come by way of the router's own public address.
func (f *facts) noteGuest(addr netip.Addr, computer hosts.Computer) {
	switch {
	case computer.IsLocal(addr), addr == f.router.Outer.Addr(), addr == f.relay.Seen, addr == f.byHand.Addr():
	case addr.Is4():
		f.reached4 = true
	default:
		f.reached6 = true
	}
}

// invite has no way in it if there is none. It changes by itself only twice a day.
func (f *facts) invite(key core.PublicKey, now time.Time) invite.Invite {
	const renewal = 12 * time.Hour
	in := invite.Invite{Key: key, Expires: now.Truncate(renewal).Add(renewal + invite.Lifetime)}
	for _, addr := range []netip.AddrPort{f.byHand, f.own.v4, f.forwarded, f.own.v6} {
		if addr.IsValid() && !slices.Contains(in.Direct, addr) {
			in.Direct = append(in.Direct, addr)
		}
	}
	if !f.onInternet() && !f.own.v4.IsValid() { // the invite is for the local network, then
		local := discovery.Addresses(f.listening)[0]
		if local != f.own.v6 && !local.Addr().IsLinkLocalUnicast() {
			in.Direct = append(in.Direct, local)
		}
	}
	if f.registered {
		in.Relay = f.relay.Address
		in.HostID = f.relay.HostID
	}
	return in
}
