package driver_test

import (
	"log/slog"
	"net"
	"strconv"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/internal/driver"
)

var spellings = map[string][]string{
	"192.168.1.20:7420": {
		"192.168.1.20",
		"192.168.1.20.",
		"[192.168.1.20]",
		"192.168.001.020",
		"http://192.168.1.20:7420/",
		"HTTPS://192.168.1.20",
	},
	"10.0.0.8:7421": {
		" 10.0.0.8:7421\r\n", "10.0.0.8 : 7421", "\u00a010.0.0.8:7421\u3000", "\u202a10.0.0.8:7421\u200b", "10.0.0.8:7421/", "10.0.0.8:7421.",
		`"10.0.0.8:7421"`, "<10.0.0.8:7421>", "`10.0.0.8:7421`", "udp://10.0.0.8:7421/", "１０．０．０．８：７４２１", "10。0。0。8：7421", "010.000.000.008:07421",
	},
	"[::1]:7420":                {"::1", "[::1]", "[ ::1 ]", "[::1]:7420", "［：：１］", "http://[::1]/"},
	"[fe80::1%eth0]:7421":       {"[fe80::1%eth0]:7421", "fe80::1%eth0:7421", "udp://[fe80::1%25eth0]:7421"},
	"[fe80::1%25]:7420":         {"fe80::1%25", "[fe80::1%25]", "udp://[fe80::1%25]", "udp://[fe80::1%2525]"},
	"[fe80::1%Wi-Fi 2]:7420":    {"fe80::1%Wi-Fi 2", "[fe80::1%Wi-Fi 2]:7420"},
	"my_pc.example:7420":        {"my_pc.example", "ｍｙ＿ｐｃ．ｅｘａｍｐｌｅ", "https://my_pc.example/"},
	"xn--bcher-kva.example:123": {"bücher.example:123", "bu\u0308cher.example:123"},
	":7420":                     {"", " ", ":7420", "*:7420", "udp://:7420"},
}

var mistakes = map[string]string{
	"7421":                             "a port needs a colon",
	"192.168.1":                        "four numbers",
	"192.168.1.300":                    "four numbers",
	"192.168.1.20.7420":                "four numbers",
	"192,168,1,20":                     "four numbers",
	"۱۹۲.۱۶۸.۱.۲۰":                     "digits 0 to 9",
	"192.168.1.20 7420":                "a space",
	"192.168.1.20/24":                  "leave out what follows 192.168.1.20",
	"2001:db8::1:17420":                "needs brackets",
	"host:":                            "port is not a number",
	"host:70000":                       "port is not a number",
	"http://10.0.0.8:8080/":            "write 10.0.0.8, or 10.0.0.8:8080",
	"http://10.0.0.8:7420/?room=attic": "give any room separately",
	"me@host":                          "write a host name",
	"http://":                          "write a host name",
	`""`:                               "write a host name",
	"[]":                               "write a host name",
	"[::1":                             "write a host name",
}

func split(address string) (string, error) {
	host, port, err := driver.SplitAddress(address)
	return net.JoinHostPort(host, strconv.Itoa(int(port))), err
}

func TestEachSpellingOfAnAddressMeansTheSame(t *testing.T) {
	for want, addresses := range spellings {
		for _, address := range addresses {
			if got, err := split(address); err != nil || got != want {
				t.Errorf("%q is read as %q (%v), want %q", address, got, err, want)
			}
		}
	}
}

func TestWhatIsNoAddressIsRefusedWithTheCause(t *testing.T) {
	for address, want := range mistakes {
		if got, err := split(address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is read as %q (%v), want an error with %q", address, got, err, want)
		}
	}
}

func TestZoneOfAnotherComputerIsNamed(t *testing.T) {
	const want = `no network interface "theirs0"`
	_, resolveErr := driver.Resolve(t.Context(), "fe80::1%theirs0")
	_, bindErr := driver.Bind("fe80::1%theirs0", 0, slog.New(slog.DiscardHandler))
	for _, err := range []error{resolveErr, bindErr} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	own, err := net.Interfaces()
	if err != nil || len(own) == 0 {
		t.Skip("there is no interface", err)
	}
	for _, zone := range []string{own[0].Name, strconv.Itoa(own[0].Index)} {
		if got, err := driver.Resolve(t.Context(), "fe80::1%"+zone); err != nil || got[0].Addr().Zone() != zone {
			t.Errorf("got %v (%v), want the zone %q", got, err, zone)
		}
	}
}

func FuzzAddressIsReadOrRefusedOnOneLine(f *testing.F) {
	for _, addresses := range spellings {
		for _, address := range addresses {
			f.Add(address)
		}
	}
	for address := range mistakes {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, address string) {
		got, err := split(address)
		if err != nil {
			got = err.Error()
		}
		if strings.ContainsAny(got, "\r\n\x1b") {
			t.Errorf("%q gave %q, want no control character", address, got)
		}
	})
}
