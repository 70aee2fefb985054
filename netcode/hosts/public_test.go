package hosts_test

import (
	"net/netip"
	"testing"

	"github.com/hindsight/hindsight/netcode/hosts"
)

func TestOnlyTheInternetsAddressesArePublic(t *testing.T) {
	for text, want := range map[string]bool{
		"203.0.113.7": true, "::ffff:203.0.113.7": true, "2001:db8::1": true,
		"10.0.0.1": false, "172.16.0.1": false, "::ffff:192.168.1.20": false, "::ffff:100.64.0.1": false, "169.254.1.1": false,
		"127.0.0.1": false, "0.0.0.0": false, "::1": false, "fd00::1": false, "fe80::1%eth0": false,
	} {
		if got := hosts.IsPublic(netip.MustParseAddr(text)); got != want {
			t.Errorf("IsPublic(%s) is %t, want %t", text, got, want)
		}
	}
}

func TestALinkToAPrivateAddressIsKeptFromTheInternet(t *testing.T) {
	for _, c := range []struct{ reader, link, want string }{
		{"203.0.113.7", "http://192.168.1.20:8080/", ""},
		{"203.0.113.7", "http://[fd00::1]:8080/", ""},
		{"203.0.113.7", "http://198.51.100.1:8080/", "http://198.51.100.1:8080/"},
		{"203.0.113.7", "https://play.example.org/", "https://play.example.org/"},
		{"192.168.1.9", "http://192.168.1.20:8080/", "http://192.168.1.20:8080/"},
	} {
		if got := hosts.LinkFor(netip.MustParseAddr(c.reader), c.link); got != c.want {
			t.Errorf("%s is told %q of %s, want %q", c.reader, got, c.link, c.want)
		}
	}
}
