package compat_test

import (
	"net/netip"
	"testing"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
)

// The owner wrote the first three lines of the file, and the server the rest.
func TestBansOfAnEarlierReleaseHoldAsTheyDid(t *testing.T) {
	options := match.Defaults()
	options.BanFile = "testdata/bans/8f70cbf.txt"
	config, err := match.Host(netcode.ServerConfig{}, options)
	if err != nil {
		t.Fatal(err)
	}
	const want = `203.0.113.0/24 the school
2001:db8:0:9::1/128
198.51.100.7/32 Bo Peep
2001:db8:0:1::/64 Zoë
198.51.100.8/32 #1 fan
fe80::/64 Guest`
	if got, err := config.Obey([]string{"bans"}, nil); got != want {
		t.Errorf("the bans are %q (%v), want %q", got, err, want)
	}
	for addr, want := range map[string]bool{
		"203.0.113.200":   true,
		"2001:db8:0:9::1": true,
		"2001:db8:0:9::2": false,
		"198.51.100.7":    true,
		"198.51.100.9":    false,
		"2001:db8:0:1::8": true,
		"fe80::7%eth0":    true,
	} {
		who := netcode.Applicant{Addr: netip.AddrPortFrom(netip.MustParseAddr(addr), 5000)}
		if got := config.Bar(who) != ""; got != want {
			t.Errorf("%s is banned: %v, want %v", addr, got, want)
		}
	}
}
