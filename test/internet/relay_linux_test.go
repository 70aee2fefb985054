package internet_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/test/internet/rig"
)

// match is a host and a guest in two homes, who have met through a relay.
type match struct {
	in                  *rig.Internet
	relay               *relay
	hostHome, guestHome *rig.Home
	host                *host
	guest               *guest
}

func meet(t *testing.T, hostSetup, guestSetup rig.Setup, flags ...string) *match {
	t.Helper()
	t.Parallel()
	m := &match{in: rig.New(t)}
	m.relay = startRelay(t, m.in)
	m.hostHome = m.in.Home(hostSetup)
	m.guestHome = m.in.Home(guestSetup)
	m.host = startHost(t, m.hostHome.Computer(), m.relay.flags(flags...)...)
	m.guest = join(t, m.guestHome.Computer(), m.host.invite(), "Ada")
	return m
}

var (
	plain     = rig.Setup{NAT: rig.Plain}
	symmetric = rig.Setup{NAT: rig.Symmetric}
	noUDP     = rig.Setup{NAT: rig.NoUDP}
)

// bestPath returns the best that two kinds of NAT allow.
func bestPath(a, b rig.NAT) core.Path {
	switch {
	case a == rig.NoUDP || b == rig.NoUDP:
		return core.RelayedTCP
	case a == rig.Symmetric || b == rig.Symmetric:
		return core.Relayed
	}
	return core.Direct
}

func TestEveryPairingJoinsInTimeAndTakesItsBestPath(t *testing.T) {
	t.Parallel()
	kinds := []rig.NAT{rig.Plain, rig.Symmetric, rig.NoUDP, rig.Double}
	for _, hostNAT := range kinds {
		for _, guestNAT := range kinds {
			t.Run(fmt.Sprintf("%s host, %s guest", hostNAT, guestNAT), func(t *testing.T) {
				m := meet(t, rig.Setup{NAT: hostNAT}, rig.Setup{NAT: guestNAT})
				m.host.Await("Reachable through the relay")
				m.guest.playsOn(bestPath(hostNAT, guestNAT))
			})
		}
	}
}

func TestRelayServesAHostBehindACarriersNAT(t *testing.T) {
	m := meet(t, rig.Setup{NAT: rig.Carrier, UPnP: true}, plain, "-map-port")
	m.host.Await("a carrier's NAT")
	m.host.Await("Reachable through the relay")
	m.guest.playsOn(core.Relayed)
}

func TestForwardedPortSparesTheRelayEvenForASymmetricGuest(t *testing.T) {
	m := meet(t, rig.Setup{UPnP: true}, symmetric, "-map-port")
	m.guest.playsOn(core.Direct)
	m.relay.Kill()
	join(t, elsewhere(m.in, rig.Symmetric), m.host.invite(), "Bo")
}

func TestRelayOpensTwoIPv6FirewallsWhichProvesNothingForTheNextGuest(t *testing.T) {
	home := rig.Setup{NAT: rig.Symmetric, IPv6: true}
	m := meet(t, home, home)
	m.guest.playsOn(core.Direct)
	m.relay.Kill()
	m.host.Await("Only by IPv6, and not yet tried")
	expect.Equal(t, "whether the host claims an open port", strings.Contains(m.host.Output(), "straight from the internet"), false)
}

func TestDirectMatchDoesNotNoticeTheRelaysDeath(t *testing.T) {
	m := meet(t, plain, plain)
	before := m.guest.playsOn(core.Direct)
	m.relay.Kill()
	m.host.Await("Not reachable")
	for range 4 { // longer than the silence that ends a connection
		m.guest.playsOn(core.Direct)
	}
	for _, r := range m.guest.reports() {
		if r.After > before.After && (r.Phase != core.Live || r.Resumes != before.Resumes) {
			t.Fatalf("the guest went from %+v to %+v", before, r)
		}
	}
}

func TestSeatSurvivesAChangeOfPath(t *testing.T) {
	m := meet(t, plain, plain)
	m.guest.playsOn(core.Direct)
	m.in.Sever(m.hostHome.PublicAddr(), m.guestHome.PublicAddr())
	m.guest.playsOn(core.Relayed)
}

func TestSeatSurvivesARestartedRouter(t *testing.T) {
	t.Parallel()
	for name, setup := range map[string]rig.Setup{"direct": plain, "relayed": symmetric, "over TCP": noUDP} {
		for _, whose := range []string{"host's", "guest's"} {
			t.Run(name+", the "+whose, func(t *testing.T) {
				m := meet(t, setup, setup)
				path := bestPath(setup.NAT, setup.NAT)
				m.guest.playsOn(path)
				home := m.hostHome
				if whose == "guest's" {
					home = m.guestHome
				}
				home.Renumber()
				m.guest.playsOn(path)
				last := m.guest.playsOn(path)
				t.Logf("the guest went %.1f s without play, and resumed %d times", m.guest.outage().Seconds(), last.Resumes)
				join(t, elsewhere(m.in, rig.Plain), m.host.invite(), "Bo")
			})
		}
	}
}

func TestSeatAndInviteSurviveARestartedRelay(t *testing.T) {
	t.Parallel()
	for name, setup := range map[string]rig.Setup{"over UDP": symmetric, "over TCP": noUDP} {
		t.Run(name, func(t *testing.T) {
			m := meet(t, setup, setup)
			invite, path := m.host.invite(), bestPath(setup.NAT, setup.NAT)
			m.guest.playsOn(path)
			m.relay.Kill()
			m.guest.losesContact()
			m.relay.start()
			m.guest.playsOn(path)
			t.Logf("the guest went %.1f s without play", m.guest.outage().Seconds())
			join(t, elsewhere(m.in, rig.Plain), invite, "Bo")
		})
	}
}

func TestExpiredInviteAdmitsNobodyNewButLeadsBackToASeat(t *testing.T) {
	m := meet(t, symmetric, symmetric)
	invite := m.host.invite()
	computer := m.guestHome.Computer()
	invite.Expires = time.Now().Add(5 * time.Second)
	seated := join(t, computer, invite, "Bo")
	time.Sleep(time.Until(invite.Expires))
	refuse(t, computer, invite, "Cy", "the invite has expired")

	m.guestHome.Restart(seated.losesContact)
	seated.playsOn(core.Relayed)
	seated.Kill()
	relaunched := try(t, computer, invite, "Bo", seated.tokens)
	expect.Equal(t, "the seat after a relaunch", relaunched.first.Seat, seated.first.Seat)
	relaunched.playsOn(core.Relayed)
}

func TestBanGoesByARelayedGuestsRealAddress(t *testing.T) {
	m := meet(t, symmetric, symmetric)
	m.guest.playsOn(core.Relayed)
	m.host.order("ban Ada")
	if bans := m.host.order("bans"); !strings.Contains(bans, m.guestHome.PublicAddr().String()) {
		t.Errorf("the bans are %q, want %v", bans, m.guestHome.PublicAddr())
	}
	refuse(t, m.guestHome.Computer(), m.host.invite(), "Bo", "banned")
	join(t, elsewhere(m.in, rig.Symmetric), m.host.invite(), "Cy").playsOn(core.Relayed)
}

func TestSeatLimitGoesByARelayedGuestsRealAddress(t *testing.T) {
	m := meet(t, symmetric, noUDP, "-max-per-host", "1")
	refuse(t, m.guestHome.Computer(), m.host.invite(), "Bo", "your address")
	join(t, elsewhere(m.in, rig.Symmetric), m.host.invite(), "Cy").playsOn(core.Relayed)
}

func TestSimAndAdminTakeAnInvite(t *testing.T) {
	m := meet(t, symmetric, symmetric)
	line := m.host.invite().String()
	computer := m.guestHome.Computer()
	admin := computer.Start(serverProgram, "admin", "-connect", line, "-password-file", passwordFile, "status")
	admin.Await("Ada")
	expect.Equal(t, "the status of admin", admin.Wait(), 0)
	sim := computer.Start(serverProgram, "sim", "-connect", line, "-players", "2", "-duration", "3s")
	expect.Equal(t, "the status of sim", sim.Wait(), 0)
}
