package rig_test

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/test/internet/rig"
)

func listen(t *testing.T, m *rig.Machine) (conn *net.UDPConn) {
	t.Helper()
	m.Do(func() (err error) {
		conn, err = net.ListenUDP("udp4", &net.UDPAddr{IP: m.Addr.AsSlice(), Port: 4000})
		return err
	})
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// send returns where a packet seems to come from, or zero if it does not arrive.
func send(from, to *net.UDPConn, at netip.AddrPort, wait time.Duration) netip.AddrPort {
	_, _ = from.WriteToUDPAddrPort([]byte("x"), at)
	_ = to.SetReadDeadline(time.Now().Add(wait))
	_, source, _ := to.ReadFromUDPAddrPort(make([]byte, 1))
	return source
}

// The other tests would pass for the wrong reason if a NAT were kinder than its name.
func TestEachNATBehavesAsItsNameSays(t *testing.T) {
	testlength.SkipUnlessLong(t)
	const brief = 300 * time.Millisecond
	for nat, keepsPort := range map[rig.NAT]bool{
		rig.Plain: true, rig.Double: true, rig.Symmetric: false, rig.Carrier: false, rig.NoUDP: false,
	} {
		t.Run(string(nat), func(t *testing.T) {
			t.Parallel()
			in := rig.New(t)
			home := in.Home(rig.Setup{NAT: nat})
			inside := listen(t, home.Computer())
			var seen [3]netip.AddrPort
			for i := range seen {
				public := in.Public()
				outside := listen(t, public)
				if nat == rig.NoUDP {
					if got := send(inside, outside, netip.AddrPortFrom(public.Addr, 4000), brief); got.IsValid() {
						t.Errorf("a packet came from %v, want none", got)
					}
					return
				}
				if i > 0 && send(outside, inside, seen[0], brief).IsValid() {
					t.Error("a stranger's packet came in, want it dropped")
				}
				seen[i] = send(inside, outside, netip.AddrPortFrom(public.Addr, 4000), rig.Patience)
				if seen[i].Addr() != home.PublicAddr() || !send(outside, inside, seen[i], rig.Patience).IsValid() {
					t.Fatalf("a packet came from %v, want it from %v and its reply let in", seen[i], home.PublicAddr())
				}
				if i == len(seen)-1 {
					home.Outer.Restart(nil)
					if send(outside, inside, seen[i], brief).IsValid() {
						t.Error("a reply came in after a restart, want it forgotten")
					}
				}
			}
			if got := seen[0] == seen[1] && seen[1] == seen[2]; got != keepsPort {
				t.Errorf("three peers saw %v; want the same port: %v", seen, keepsPort)
			}
		})
	}
}
