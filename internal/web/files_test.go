package web_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hindsight/hindsight/internal/web"
	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/internal/web/webtest"
)

func TestPageIsBuiltOnceTheNetworkIsBack(t *testing.T) {
	t.Parallel()
	var online atomic.Bool
	s := webtest.Serve(t, func(s *webtest.Setup) {
		s.Web.Load = func(ctx context.Context) (*bundle.Client, error) {
			if !online.Load() {
				return nil, bundle.ErrOffline
			}
			return webtest.Load(ctx)
		}
	})
	says := func(text string) func() bool {
		return func() bool { return strings.Contains(ask(t, s, "GET site.json", "").body, text) }
	}
	eventually(t, "the advice", says("connect its computer to the internet"))
	online.Store(true)
	eventually(t, "the page", says("hindsight.wasm"))
}

func TestSiteServesThePageWithoutAServer(t *testing.T) {
	t.Parallel()
	site, err := web.NewSite(t.Context(), web.Config{Title: "Game", Load: webtest.Load}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	listening := httptest.NewServer(site)
	defer listening.Close()
	s := &webtest.Server{URL: listening.URL + "/"}
	if got := ask(t, s, "GET hindsight.wasm", "").body; got != webtest.Game {
		t.Errorf("the first request for the game gets %q, want the game", got)
	}
	if got := ask(t, s, "GET site.json", "").body; strings.Contains(got, "server") {
		t.Errorf("the site is %s, want no server", got)
	}
	for line, want := range map[string]int{"GET ": 200, "GET rounds": 404, "POST rtc": 404, "GET socket": 404} {
		if got := ask(t, s, line, ""); got.status != want || got.header.Get("Content-Security-Policy") == "" {
			t.Errorf("%s gets %d and %v, want %d and the policy", line, got.status, got.header, want)
		}
	}
	eventually(t, "a flood to be refused", func() bool { return ask(t, s, "HEAD hindsight.brotli", "").status == 429 })
}

func TestGuestWhoComesByANameIsToldItsPublicAddresses(t *testing.T) {
	t.Parallel()
	var lookups atomic.Int64
	s := webtest.Serve(t, func(s *webtest.Setup) {
		behindProxy(s)
		s.Web.Lookup = func(context.Context, string, string) ([]netip.Addr, error) {
			lookups.Add(1)
			return []netip.Addr{netip.MustParseAddr("10.0.0.5"), netip.MustParseAddr("::ffff:192.0.2.7")}, nil
		}
	})
	_, _, offer := newOffer(t)
	addressesAt := func(host string) string {
		return ask(t, s, "POST rtc?id="+rand.Text(), offer, "Host", host, forwardedFor, "192.0.2.1").header.Get("Game-Addresses")
	}
	for _, c := range [][2]string{{"play.example:8080", "192.0.2.7"}, {"play.example", "192.0.2.7"}, {"192.0.2.7:8080", ""}} {
		if got := addressesAt(c[0]); got != c[1] {
			t.Errorf("a guest of %s is told %q, want %q", c[0], got, c[1])
		}
	}
	if got := lookups.Load(); got != 1 {
		t.Errorf("one name has been looked up %d times", got)
	}
	for i := range 20 {
		addressesAt(fmt.Sprintf("name%d.example", i))
	}
	if got := lookups.Load(); got != 16 {
		t.Errorf("strangers have caused %d lookups, want the limit of 16", got)
	}
}
