package hosts_test

import (
	"net/netip"
	"testing"

	"github.com/hindsight/hindsight/netcode/hosts"
)

func TestOnlyAPublicIPv6AddressStandsForItsNetwork(t *testing.T) {
	for addr, want := range map[string]string{
		"203.0.113.9":          "203.0.113.9/32",
		"::ffff:203.0.113.9":   "203.0.113.9/32",
		"2001:db8:1:2:3::4":    "2001:db8:1:2::/64",
		"fe80::1234%eth0":      "fe80::1234/128",
		"fd7a:115c:a1e0::7":    "fd7a:115c:a1e0::7/128",
		"::1":                  "::1/128",
		"64:ff9b::203.0.113.9": "64:ff9b::cb00:7109/128",
	} {
		if got := hosts.Of(netip.MustParseAddr(addr)).String(); got != want {
			t.Errorf("the host of %s is %s, want %s", addr, got, want)
		}
	}
}

func TestNeighboursInTheComputersOwnNetworkAreToldApart(t *testing.T) {
	computer := hosts.Computer{netip.MustParsePrefix("2001:db8:1:2::10/64"), netip.MustParsePrefix("203.0.113.1/24")}
	type view struct {
		host       string
		local, own bool
	}
	for text, want := range map[string]view{
		"2001:db8:1:2::10":   {"2001:db8:1:2::10/128", true, true},
		"2001:db8:1:2::11":   {"2001:db8:1:2::11/128", true, false},
		"2001:db8:1:3::11":   {"2001:db8:1:3::/64", false, false},
		"203.0.113.2":        {"203.0.113.2/32", false, false},
		"::ffff:192.168.1.2": {"192.168.1.2/32", true, false},
		"100.64.0.2":         {"100.64.0.2/32", true, false},
		"::ffff:127.0.0.1":   {"127.0.0.1/32", true, true},
	} {
		addr := netip.MustParseAddr(text)
		got := view{computer.HostOf(addr).String(), computer.IsLocal(addr), computer.Has(addr)}
		if got != want {
			t.Errorf("%s is %+v, want %+v", text, got, want)
		}
	}
}

var spellings = map[string][]string{
	"192.0.2.7/32": {
		"192.0.2.7",
		"192.0.2.7:7420",
		"192.0.2.7/32",
		"::ffff:192.0.2.7",
		"[::ffff:192.0.2.7]:7420",
		"::FFFF:c000:207/128",
	},
	"192.0.2.0/24":    {"192.0.2.0/24", "192.0.2.7/24", "::ffff:192.0.2.0/120"},
	"2001:db8::7/128": {"2001:DB8::7", "[2001:db8::7]", "[2001:db8::7]:7420", "2001:0db8:0:0:0:0:0:0007"},
	"fe80::7/128":     {"fe80::7%eth0", "[fe80::7%12]:7420"},
	"fe80::/64":       {"fe80::7%eth0/64", "[fe80::]/64"},
	"invalid Prefix":  {"", "192.0.2", "192.0.2.*", "192.0.2.7/33", "192.0.2.7/", "example.org"},
}

func TestEverySpellingOfARangeGivesTheSamePrefix(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			got, err := hosts.ParseRange(text)
			if got.String() != want || got.IsValid() != (err == nil) {
				t.Errorf("%q gives %v and the error %v, want %s", text, got, err, want)
			}
		}
	}
}

func FuzzParseRange(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := hosts.ParseRange(text)
		if err != nil {
			return
		}
		second, err := hosts.ParseRange(first.String())
		if second != first {
			t.Errorf("%q is written as %v, which reads as %v (%v)", text, first, second, err)
		}
	})
}
