package traverse

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/invite"
)

var spellings = map[string]string{
	" Relay.Example.org ":             "relay.example.org:7400 http://relay.example.org:7400/",
	"203.0.113.7:99":                  "203.0.113.7:99 http://203.0.113.7:99/",
	"2001:db8::1":                     "[2001:db8::1]:7400 http://[2001:db8::1]:7400/",
	"HTTPS://Bücher.example/":         "https://xn--bcher-kva.example https://xn--bcher-kva.example/",
	"https://[2001:db8::1]:8443/a b/": "https://[2001:db8::1]:8443/a%20b https://[2001:db8::1]:8443/a%20b/",
	":7400":                           "needs the name",
	"0.0.0.0":                         "needs the name",
	"relay.example.org:0":             "port 0",
	"a relay":                         "if it is not 7400",
	"ftp://relay.example.org":         "https://",
	"https://me:word@example.org":     "user's name",
	"https://example.org:99999":       "port",
}

func TestRelaysAddressIsReadInAnySpellingOrRefusedWithAdvice(t *testing.T) {
	t.Parallel()
	for text, want := range spellings {
		r, err := ParseRelay(text)
		if err == nil {
			expect.Equal(t, text, r.String()+" "+r.URL(), want)
		} else if !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q, want %q", text, err, want)
		}
	}
}

func FuzzRelaysAddressSurvivesAnInvite(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := ParseRelay(text)
		if err != nil {
			return
		}
		err = invite.Invite{Key: core.PublicKey{1}, Relay: r.String(), Expires: time.Unix(1, 0)}.Validate()
		expect.Equal(t, "the error of an invite with "+r.String(), err, nil)
		again, err := ParseRelay(r.String())
		if err != nil || again != r {
			t.Errorf("%q is read as %q, and that as %q with %v", text, r, again, err)
		}
	})
}

func FuzzNote(f *testing.F) {
	f.Add([]byte(`{"search":1,"user":"abcd","password":"p","candidates":["[::ffff:10.0.0.1]:1","[fe80::1%x]:2","10.0.0.1:0",""]}`))
	f.Add([]byte(`{"relayed":"192.0.0.8:50000","tcp":true}`))
	f.Add([]byte(`{"relayed":"10.0.0.1:1"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		n, ok := parseNote(data)
		if !ok {
			return
		}
		if n.Relayed.IsValid() && n.Relayed.Addr() != signalling.RelayedIP {
			t.Errorf("the allocation is at %v", n.Relayed)
		}
		for _, addr := range n.Candidates {
			if !addr.IsValid() || addr.Port() == 0 || addr.Addr().Zone() != "" || addr.Addr().Is4In6() {
				t.Errorf("a candidate is %q", addr)
			}
		}
	})
}

func TestRelayOnTheInternetCannotNameThisComputerOrItsNetwork(t *testing.T) {
	t.Parallel()
	named := []string{"198.51.100.1", "2001:db8::1", "10.0.0.1", "127.0.0.1", "169.254.1.1", "fe80::1", "224.0.0.1", "0.0.0.0", "192.0.0.8"}
	for relay, allowed := range map[string]int{"203.0.113.1": 2, "10.0.0.2": 3, "127.0.0.1": 4} {
		c := contact{addr: netip.MustParseAddr(relay)}
		for i, addr := range named {
			expect.Equal(t, "whether "+relay+" may name "+addr, c.mayName(netip.MustParseAddr(addr)), i < allowed)
		}
	}
}
