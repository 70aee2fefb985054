//go:build !js

package host

import (
	"fmt"
	"net/netip"
	"strings"

	"github.com/hindsight/hindsight/netcode/host/internal/portmap"
	"github.com/hindsight/hindsight/netcode/hosts"
)

// This file puts the facts into words for the host. docs/internet.md explains each of them.

const (
	untriedText = "No guest has come that way yet, so a firewall may still be in the way."
	unaidedText = "No guest has come that way without the relay's help, so a firewall may still be in the way."
	reachedText = "A guest has come straight from the internet."
	reached     = "Reached by a guest"

	secondRouterAdvice = "Plug this computer into the outer router, or put that one in bridge mode"
	carrierAdvice      = "Ask the provider for a public IPv4 address"
)

func (f *facts) reach() (r Reach) {
	if !f.onInternet() {
		return r
	}
	r.Summary = "Not reachable"
	add := func(way Way, summary string) {
		r.Ways = append(r.Ways, way)
		if way.Standing > r.Standing {
			r.Standing = way.Standing
			r.Summary = summary
		}
	}
	if f.hasRelay {
		add(f.relayWay())
	}
	if f.byHand.IsValid() {
		text := fmt.Sprintf("You have said that %v is forwarded to this computer.", f.byHand)
		wasReached := f.reached4 && f.byHand.Addr().Is4() || f.reached6 && f.byHand.Addr().Is6()
		add(f.directWay("By hand", text, wasReached, "Forwarded, but not yet tried"))
	}
	if f.own.v4.IsValid() {
		text := fmt.Sprintf("This computer has the public address %v, so no router needs to forward a port.", f.own.v4)
		add(f.directWay("IPv4", text, f.reached4, "Public, but not yet tried"))
	} else if f.mapPort {
		add(f.routerWay())
	}
	if f.own.v6.IsValid() {
		text := fmt.Sprintf("Guests who have IPv6 can try %v, which many routers block.", f.own.v6)
		if f.reached6 {
			text = fmt.Sprintf("Guests who have IPv6 can use %v.", f.own.v6)
		}
		add(f.directWay("IPv6", text, f.reached6, "Only by IPv6, and not yet tried"))
	}
	return r
}

func (f *facts) relayWay() (way Way, summary string) {
	switch {
	case f.relay.Registered:
		text := fmt.Sprintf("The relay at %s introduces guests, and carries their packets if it must.", f.relay.Address)
		return Way{"Relay", Reachable, text}, "Reachable through the relay"
	case f.relay.Err == nil:
		return Way{"Relay", Asking, fmt.Sprintf("Waiting for the relay at %s.", f.relay.Address)}, "Asking the relay"
	}
	why := f.relay.Err.Error()
	return Way{"Relay", Unreachable, strings.ToUpper(why[:1]) + why[1:] + ". The game keeps trying."}, ""
}

// directWay describes an address that only a guest can prove.
func (f *facts) directWay(name, text string, wasReached bool, untried string) (way Way, summary string) {
	switch {
	case wasReached:
		return Way{name, Reachable, text + " " + reachedText}, reached
	case f.registered:
		return Way{name, Untried, text + " " + unaidedText}, untried
	}
	return Way{name, Untried, text + " " + untriedText}, untried
}

func (f *facts) routerWay() (way Way, summary string) {
	r := f.router
	switch {
	case r.Outcome == portmap.Asking:
		return Way{"Router", Asking, "Asking the router to forward the port."}, "Asking the router"
	case r.Outcome == portmap.Forwarded:
		text := fmt.Sprintf("The router forwards %v to this computer, by %s.", r.Outer, r.Protocol)
		seen := f.relay.Seen
		if !f.reached4 && seen.Is4() && hosts.IsPublic(seen) && seen != r.Outer.Addr() && f.relay.Registered {
			text += fmt.Sprintf(" But the relay sees this computer at %v, so a VPN or another NAT may be in between.", seen)
		}
		return f.directWay("Router", text, f.reached4, "Forwarded, but not yet tried")
	case f.reached4:
		return Way{"Router", Reachable, "The router granted no request, but the port is open all the same. " + reachedText}, reached
	}
	return Way{"Router", Unreachable, f.routerTrouble()}, ""
}

// routerTrouble says why no port is forwarded, and what to do.
func (f *facts) routerTrouble() string {
	r := f.router
	orRelay := ", or use a relay."
	switch {
	case f.relay.Registered:
		orRelay = ". The relay works without that."
	case f.hasRelay:
		orRelay = ". The relay would work without that."
	}
	byHand := fmt.Sprintf("forward UDP port %d to %v by hand and give guests your public address", r.Local.Port(), r.Local.Addr())
	switch r.Outcome {
	case portmap.Silent:
		const format = "The router at %v answers neither UPnP nor NAT-PMP, so they are probably turned off. " +
			"Turn on UPnP in its settings, or %s%s"
		return fmt.Sprintf(format, r.Router, byHand, orRelay)
	case portmap.Refused:
		const format = "The router at %v refuses to forward the port (%s error %d). " +
			"Let this computer use UPnP in its settings, or %s%s"
		return fmt.Sprintf(format, r.Router, r.Protocol, r.Code, byHand, orRelay)
	case portmap.SecondNAT:
		const format = "The router's outer address, %v, is private, so it is behind a second router, yours or the provider's. %s%s"
		return fmt.Sprintf(format, r.Outer.Addr(), secondRouterAdvice, orRelay)
	case portmap.CarrierNAT:
		const format = "The router's outer address, %v, is behind a carrier's NAT, which no setting of yours can open. %s%s"
		return fmt.Sprintf(format, r.Outer.Addr(), carrierAdvice, orRelay)
	case portmap.NoAddress:
		return "The router has no public address: it is offline, behind a second router, or behind a carrier's NAT. " +
			"If you have two routers, plug this computer into the outer one. Otherwise ask the provider for a public IPv4 address" + orRelay
	}
	return noRouter(f.listening.Addr())
}

func noRouter(listening netip.Addr) string {
	if listening.IsUnspecified() {
		return "This computer has no IPv4 route to the internet. Check its connection, and turn off any VPN."
	}
	return fmt.Sprintf("The server listens only at %v, which no router can forward to. Have it listen on every interface.", listening)
}
