package internet_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/test/internet/rig"
)

// This file has hosts without a relay.

var protocols = map[string]rig.Setup{
	"UPnP 2":  {UPnP: true},
	"UPnP 1":  {UPnP: true, OldUPnP: true},
	"NAT-PMP": {NATPMP: true},
}

func forEachProtocol(t *testing.T, test func(t *testing.T, in *rig.Internet, home *rig.Home, protocol string)) {
	t.Parallel()
	for name, setup := range protocols {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := rig.New(t)
			test(t, in, in.Home(setup), strings.Fields(name)[0])
		})
	}
}

func elsewhere(in *rig.Internet, nat rig.NAT) *rig.Machine {
	return in.Home(rig.Setup{NAT: nat}).Computer()
}

func TestPortIsForwardedRenewedAndRemoved(t *testing.T) {
	forEachProtocol(t, func(t *testing.T, in *rig.Internet, home *rig.Home, protocol string) {
		h := startHost(t, home.Computer(), "-map-port")
		invite := h.invite()
		expect.Equal(t, "the invite's addresses", fmt.Sprint(invite.Direct), fmt.Sprintf("[%v:7420]", home.PublicAddr()))
		h.Await("Forwarded, but not yet tried")
		h.Await("by " + protocol)
		h.Await("there is no password")
		h.Await("-connect " + invite.String())
		expect.Equal(t, "whether it claims a guest", strings.Contains(h.Output(), "Reached"), false)
		join(t, elsewhere(in, rig.Symmetric), invite, "Ada").Kill()
		h.Await("Reached by a guest")

		var first time.Time
		rig.Eventually(t, "the lease", func() bool {
			first = home.LeaseEnd()
			return !first.IsZero()
		})
		rig.Eventually(t, "a longer lease", func() bool { return home.LeaseEnd().After(first.Add(time.Second)) })
		expect.Equal(t, "the forwarded ports", len(home.Forwards()), 1)
		expect.Equal(t, "the server's status", h.Stop(), 0)
		expect.Equal(t, "what is forwarded at the end", fmt.Sprint(home.Forwards()), "[]")
	})
}

func TestSecondHostInAHomeGetsAnotherPort(t *testing.T) {
	forEachProtocol(t, func(t *testing.T, in *rig.Internet, home *rig.Home, _ string) {
		first := startHost(t, home.Computer(), "-map-port").invite()
		second := startHost(t, home.Computer(), "-map-port")
		expect.Differs(t, "the second address", second.invite().Direct[0], first.Direct[0])
		away := elsewhere(in, rig.Plain)
		join(t, away, second.invite(), "Ada")
		second.Stop()
		join(t, away, first, "Bo")
	})
}

func TestSeatAndInviteSurviveARestartOfTheForwardingRouter(t *testing.T) {
	forEachProtocol(t, func(t *testing.T, in *rig.Internet, home *rig.Home, _ string) {
		invite := startHost(t, home.Computer(), "-map-port").invite()
		g := join(t, elsewhere(in, rig.Plain), invite, "Ada")
		home.Restart(g.losesContact)
		back := time.Now()
		rig.Eventually(t, "the mapping", func() bool { return len(home.Forwards()) == 1 })
		t.Logf("the port was forwarded again after %.1f s", time.Since(back).Seconds())
		expect.Below(t, "the time to restore the mapping", time.Since(back), 15*time.Second)
		g.playsOn(core.Direct)
		join(t, elsewhere(in, rig.Plain), invite, "Bo")
	})
}

func TestInviteIsRewrittenWhenTheRouterGetsANewAddress(t *testing.T) {
	forEachProtocol(t, func(t *testing.T, in *rig.Internet, home *rig.Home, _ string) {
		h := startHost(t, home.Computer(), "-map-port")
		h.invite()
		home.Renumber()
		rig.Eventually(t, "the new address", func() bool { return h.invite().Direct[0].Addr() == home.PublicAddr() })
		join(t, elsewhere(in, rig.Plain), h.invite(), "Ada")
	})
}

func TestRouterWithUPnPTurnedOffIsNamedAndUsedOnceItIsOn(t *testing.T) {
	t.Parallel()
	in := rig.New(t)
	home := in.Home(rig.Setup{})
	h := startHost(t, home.Computer(), "-map-port")
	h.Await("Not reachable")
	h.Await("Turn on UPnP")
	h.Await(fmt.Sprint("forward UDP port 7420 to ", h.machine.Addr))
	expect.Equal(t, "whether there is an invite", h.hasInvite(), false)
	home.TurnOn()
	join(t, elsewhere(in, rig.Plain), h.invite(), "Ada")
}

func TestPortThatIsForwardedByHandIsInTheInvite(t *testing.T) {
	t.Parallel()
	in := rig.New(t)
	home := in.Home(rig.Setup{})
	computer := home.Computer()
	home.Nft("add rule inet filter prerouting iifname wan udp dport 7420 dnat ip to %v", computer.Addr)
	home.Nft("add rule inet filter forward udp dport 7420 accept")
	h := startHost(t, computer, "-forwarded", home.PublicAddr().String())
	h.Await("Forwarded, but not yet tried")
	join(t, elsewhere(in, rig.Symmetric), h.invite(), "Ada")
	h.Await("Reached by a guest")
}

// miniupnpd does not tell an outer address that is not public, so it cannot be known which of the two is in front of it.
func TestSecondRouterAndCarriersNATAreNamed(t *testing.T) {
	t.Parallel()
	for nat, words := range map[rig.NAT]string{rig.Double: "a second router", rig.Carrier: "a carrier's NAT"} {
		for name, setup := range protocols {
			t.Run(string(nat)+" "+name, func(t *testing.T) {
				t.Parallel()
				setup.NAT = nat
				home := rig.New(t).Home(setup)
				h := startHost(t, home.Computer(), "-map-port")
				h.Await("Not reachable")
				h.Await(words)
				expect.Equal(t, "whether there is an invite", h.hasInvite(), false)
				expect.Equal(t, "what is forwarded", fmt.Sprint(home.Forwards()), "[]")
			})
		}
	}
}

func TestPublicIPv6AddressServesWhereIPv4Cannot(t *testing.T) {
	t.Parallel()
	in := rig.New(t)
	h := startHost(t, in.Home(rig.Setup{IPv6: true, Open6: true}).Computer(), "-map-port")
	expect.Equal(t, "the invite's addresses", fmt.Sprint(h.invite().Direct), fmt.Sprintf("[[%v]:7420]", h.machine.Addr6))
	h.Await("Only by IPv6, and not yet tried")
	join(t, in.Home(rig.Setup{IPv6: true}).Computer(), h.invite(), "Ada")
	h.Await("Reached by a guest")
}

func TestGuestWithoutIPv6UsesTheForwardedPortOfAHostWithBoth(t *testing.T) {
	t.Parallel()
	in := rig.New(t)
	h := startHost(t, in.Home(rig.Setup{IPv6: true, UPnP: true}).Computer(), "-map-port")
	expect.Equal(t, "the invite's addresses", len(h.invite().Direct), 2)
	join(t, elsewhere(in, rig.Plain), h.invite(), "Ada")
	join(t, in.Home(rig.Setup{IPv6: true}).Computer(), h.invite(), "Bo") // whose IPv6 the host's router blocks
}

// countAsking has a computer count what it sends to the ports of UPnP's search and NAT-PMP.
func countAsking(m *rig.Machine) (none func() bool) {
	m.Nft("table inet watch {\nchain out {\ntype filter hook output priority 0\nudp dport { 1900, 5351 } counter\n}\n}")
	return func() bool { return strings.Contains(m.Nft("list table inet watch"), "counter packets 0 ") }
}

func TestRouterIsNotAskedUnlessTheHostSaysSo(t *testing.T) {
	t.Parallel()
	in := rig.New(t)
	home := in.Home(rig.Setup{UPnP: true, NATPMP: true})
	computer := home.Computer()
	none := countAsking(computer)
	h := startHost(t, computer)
	expect.Equal(t, "the invite's address", h.invite().Direct[0], netip.AddrPortFrom(computer.Addr, 7420))
	join(t, home.Computer(), h.invite(), "Ada").playsOn(core.Direct)
	h.Stop()
	expect.Equal(t, "whether nothing was sent", none(), true)
	startHost(t, computer, "-map-port").invite()
	expect.Equal(t, "whether nothing was sent with -map-port", none(), false)
}

func TestHostWithAPublicAddressAsksNoRouter(t *testing.T) {
	t.Parallel()
	in := rig.New(t)
	computer := in.Public()
	none := countAsking(computer)
	h := startHost(t, computer, "-map-port")
	h.Await("Public, but not yet tried")
	join(t, elsewhere(in, rig.Carrier), h.invite(), "Ada")
	expect.Equal(t, "whether nothing was sent", none(), true)
}
