package hosts_test

import (
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/hosts"
)

func TestRangeIsReadInEachSpellingThatJoinsAServer(t *testing.T) {
	for text, want := range map[string]string{
		"192.000.002.008":       "192.0.2.8/32",
		"\t“192.0.2.8”\r\n":     "192.0.2.8/32",
		"udp://192.0.2.8:7420/": "192.0.2.8/32",
		"１９２．０．２．８":             "192.0.2.8/32",
		"192.0.2.8.":            "192.0.2.8/32",
		`"192.000.002.008/24"`:  "192.0.2.0/24",
		"１９２．０．２．８／２４":          "192.0.2.0/24",
	} {
		got, err := hosts.ParseRange(text)
		if got.String() != want {
			t.Errorf("%q gives %v and the error %v, want %s", text, got, err, want)
		}
	}
}

func TestBadRangeIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"192.0.2.300":     "four numbers from 0 to 255",
		"192.0.2.7:99999": "its port",
		"192.0.2.0 /24":   "no space beside its slash",
		"192.0.2.0/ 24":   "no space beside its slash",
		"192.0.2.*":       "a network such as 192.0.2.0/24",
		"example.org":     "not an IP address",
		":7420":           "not an IP address",
	} {
		got, err := hosts.ParseRange(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v and the error %v, want an error with %q", text, got, err, want)
		}
	}
}
