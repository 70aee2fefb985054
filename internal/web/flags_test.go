package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/web"
)

func TestProxiesMeanTheSameInEachSpelling(t *testing.T) {
	for list, want := range map[string]string{
		"127.0.0.1":                  "[127.0.0.1/32]",
		" 127.0.0.1:443,\r\n":        "[127.0.0.1/32]",
		"::ffff:127.0.0.1":           "[127.0.0.1/32]",
		"LocalHost":                  "[127.0.0.1/32 ::1/128]",
		"127.0.0.1 [::1]":            "[127.0.0.1/32 ::1/128]",
		"10.1.2.3/8, FE80::1%eth0":   "[10.0.0.0/8 fe80::1/128]",
		"10.0.0.0/8\n192.168.0.0/16": "[10.0.0.0/8 192.168.0.0/16]",
	} {
		if got, err := httpd.ParseProxies(list); fmt.Sprint(got) != want {
			t.Errorf("%q gives %v (%v), want %s", list, got, err, want)
		}
	}
	for list, says := range map[string]string{"": "want IP addresses", "::1,caddy": `not "caddy"`, "10.0.0.0/33": `not "10.0.0.0/33"`} {
		if got, err := httpd.ParseProxies(list); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q gives %v (%v), want an error with %q", list, got, err, says)
		}
	}
}

func TestThePagesAddressMeansTheSameInEachSpelling(t *testing.T) {
	const want = "https://play.example.org/"
	for _, text := range []string{want, "https://play.example.org", " HTTPS://play.example.org/\r\n", want + "index.html"} {
		if got, err := web.CleanURL(text); got != want {
			t.Errorf("%q gives %q (%v), want %q", text, got, err, want)
		}
	}
	for text, says := range map[string]string{
		"play.example.org:8080": "starts with http://", "http://:8080": "starts with http://", want + "?watch": "from ? or # on",
		want + strings.Repeat("x", 200): "at most 200 bytes",
	} {
		if got, err := web.CleanURL(text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q gives %q (%v), want an error with %q", text, got, err, says)
		}
	}
}

func FuzzParseProxies(f *testing.F) {
	f.Add("localhost, [::1]:80 10.0.0.0/8")
	f.Fuzz(func(t *testing.T, list string) {
		proxies, _ := httpd.ParseProxies(list)
		for _, proxy := range proxies {
			if again, err := httpd.ParseProxies(proxy.String()); err != nil || again[0] != proxy {
				t.Errorf("%v is read back as %v (%v)", proxy, again, err)
			}
		}
	})
}
