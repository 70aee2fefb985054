package web

import (
	"net/http/httptest"
	"net/netip"
	"testing"

	"github.com/hindsight/hindsight/netcode/hosts"
)

func TestAGuestWhomATunnelOrASilentProxyHidesCountsAsOnTheInternet(t *testing.T) {
	tunnelled := Config{URL: "https://play.example.org/"}
	proxied := Config{Proxies: []netip.Prefix{netip.MustParsePrefix("192.168.1.2/32")}}
	for name, c := range map[string]struct {
		config Config
		peer   string
		want   bool
	}{
		"the host's own browser":       {Config{}, "127.0.0.1", false},
		"a tunnel to loopback":         {tunnelled, "127.0.0.1", true},
		"a tunnel to the LAN address":  {tunnelled, "192.168.1.20", true},
		"a neighbour beside a tunnel":  {tunnelled, "192.168.1.9", false},
		"a proxy that names nobody":    {proxied, "192.168.1.2", true},
		"a neighbour beside the proxy": {proxied, "192.168.1.9", false},
	} {
		s := &Server{config: c.config, computer: hosts.Computer{netip.MustParsePrefix("192.168.1.20/24")}}
		r := httptest.NewRequest("POST", "/rtc", nil)
		r.Host, r.RemoteAddr = "192.168.1.20:8080", c.peer+":50000"
		if got := s.isOnInternet(r); got != c.want {
			t.Errorf("%s is on the internet: %t, want %t", name, got, c.want)
		}
	}
}
