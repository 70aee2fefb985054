package monitor_test

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host/internal/monitor"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
)

// watch runs a story about a monitored arena, in virtual time.
func watch(t *testing.T, server netcode.ServerConfig, story func(*testing.T, *nettest.World, http.Handler)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		options := match.Defaults()
		options.Bots = 3
		config, err := match.Host(server, options)
		if err != nil {
			t.Fatal(err)
		}
		m := monitor.New(&config, "v1.2.3")
		w := nettest.New(t, 1, config)
		story(t, w, m.Handler(func() netcode.ServerStatus { return w.Server.Status(time.Now()) }))
	})
}

func request(h http.Handler, method, path string) (int, string) {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(method, "http://127.0.0.1:9420"+path, nil))
	return w.Code, w.Body.String()
}

func TestMetricsMeasureABadLinkAndNameNoPlayer(t *testing.T) {
	watch(t, netcode.ServerConfig{MaxRewind: 50 * time.Millisecond}, func(t *testing.T, w *nettest.World, h http.Handler) {
		p := w.Join(netcode.ClientConfig{Name: "Zebedee", Room: "Zanzibar", Settings: netcode.Settings{NoLead: true}}, link.Config{RTT: 100 * time.Millisecond, Loss: 0.1})
		w.Run(2 * time.Second)
		p.ChangeAddress()
		w.Run(4 * time.Second)
		p.Input = game.Input{Fire: true}.Pack()
		w.Run(time.Second)
		p.Freeze(300 * time.Millisecond)
		w.Run(3 * time.Second)

		_, page := request(h, "GET", "/metrics")
		values := map[string]float64{}
		for line := range strings.Lines(page) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
			values[name], _ = strconv.ParseFloat(value, 64)
		}
		for name, want := range map[string][2]float64{
			`tick_seconds_count`:                      {500, 600},
			`rooms`:                                   {1, 1},
			`players{state="present"}`:                {1, 1},
			`players{state="away"}`:                   {0, 0},
			`players{state="bot"}`:                    {2, 2},
			`rtt_seconds{stat="mean"}`:                {0.095, 0.12},
			`rtt_seconds{stat="max"}`:                 {0.095, 0.12},
			`loss_ratio{direction="in",stat="max"}`:   {0.03, 0.2},
			`loss_ratio{direction="out",stat="mean"}`: {0.03, 0.2},
			`inputs_total`:                            {450, 600},
			`inputs_missed_total`:                     {10, 100},
			`shots_total`:                             {1, 30},
			`shots_clamped_total{clamp="history"}`:    {1, 1},
			`shots_clamped_total{clamp="future"}`:     {0, 0},
			`resumes_total`:                           {1, 1},
			`room_failures_total`:                     {0, 0},
			`udp_bytes_total{direction="in"}`:         {0.85 * float64(p.BytesUp), 0.95 * float64(p.BytesUp)},
			`udp_bytes_total{direction="out"}`:        {float64(p.BytesDown), 1.3 * float64(p.BytesDown)}, // some went to the old address
		} {
			if got, ok := values["hindsight_"+name]; !ok || got < want[0] || got > want[1] {
				t.Errorf("%s is %v (present: %t), want %v to %v", name, got, ok, want[0], want[1])
			}
		}
		if strings.Contains(page, "Zebedee") || strings.Contains(page, "Zanzibar") {
			t.Errorf("a player's text is in the metrics:\n%s", page)
		}
	})
}

func TestStatusListsRoomsAndPlayersButNoSecrets(t *testing.T) {
	watch(t, netcode.ServerConfig{Name: "Cellar", Password: "barley", MaxRooms: 2}, func(t *testing.T, w *nettest.World, h http.Handler) {
		if _, page := request(h, "GET", "/status"); !strings.Contains(page, `"rooms": []`) {
			t.Errorf("an empty server says %s", page)
		}
		w.Join(netcode.ClientConfig{Name: `"Ada"`, Room: "Den", Password: "barley"}, link.Config{RTT: 40 * time.Millisecond})
		w.Run(time.Second)
		var status struct {
			Name, Map, Version string
			Password           bool
			People             int
			Rooms              []struct {
				Name    string
				Players []struct {
					Name string
					RTT  float64 `json:"rtt_ms"`
				}
			}
		}
		_, page := request(h, "GET", "/status")
		if err := json.Unmarshal([]byte(page), &status); err != nil || len(status.Rooms) != 1 || len(status.Rooms[0].Players) != 3 {
			t.Fatalf("%v in %s", err, page)
		}
		if ada := status.Rooms[0].Players[0]; status.Name != "Cellar" || status.Map == "" || status.Version != "v1.2.3" || !status.Password ||
			status.People != 1 || status.Rooms[0].Name != "Den" || ada.Name != `"Ada"` || ada.RTT < 39 || ada.RTT > 45 ||
			strings.Contains(page, "barley") || strings.Contains(page, "127.") {
			t.Errorf("the page is %s", page)
		}
	})
}

func TestHealthFailsOnlyWhileARoomIsStuck(t *testing.T) {
	stall := netcode.ServerConfig{Hitches: []link.Outage{{Start: time.Second, Length: 7 * time.Second}}}
	watch(t, stall, func(t *testing.T, w *nettest.World, h http.Handler) {
		w.Join(netcode.ClientConfig{Thin: true}, link.Config{})
		for second, want := range []int{200, 200, 200, 200, 200, 200, 503, 503, 200} {
			w.Run(500 * time.Millisecond)
			if code, page := request(h, "GET", "/healthz"); code != want {
				t.Errorf("at %d.5 s: %d %s", second, code, page)
			}
			w.Run(500 * time.Millisecond)
		}
	})
}

func TestAPageUnderAStrangersNameCannotReadTheRoutes(t *testing.T) {
	computer, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	handler := monitor.New(&netcode.ServerConfig{}, "").Handler(func() netcode.ServerStatus { return netcode.ServerStatus{} }, "Game1.example.org")
	const all = "/status /metrics /healthz"
	for _, c := range []struct{ peer, host, want string }{
		{"127.0.0.1", "rebound.example:9420", ""},
		{"[::1]", "localhost.rebound.example", ""},
		{"127.0.0.1", "127.0.0.1.rebound.example", ""},
		{"10.0.0.11", "rebound.example", ""}, // a browser on the server's own machine
		{"10.0.0.9", "scraped.example:9420", "/metrics /healthz"},
		{"10.0.0.9", "10.0.0.11:9420", all},
		{"10.0.0.9", "game1.example.org.:9420", all},
		{"10.0.0.9", "hindsight:9420", all},
		{"127.0.0.1", "[::1]:9420", all},
		{"127.0.0.1", "LOCALHOST:9420", all},
		{"127.0.0.1", "host.docker.internal:9420", all},
		{"127.0.0.1", computer, all},
		{"127.0.0.1", "", all}, // HTTP/1.0
	} {
		var served []string
		for route := range strings.FieldsSeq(all) {
			ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(10, 0, 0, 11), Port: 9420})
			r := httptest.NewRequestWithContext(ctx, "GET", route, nil)
			r.Host = c.host
			r.RemoteAddr = c.peer + ":50000"
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, r)
			if w.Code == http.StatusOK {
				served = append(served, route)
			}
		}
		if got := strings.Join(served, " "); got != c.want {
			t.Errorf("%s asks for %q and is served %q, want %q", c.peer, c.host, got, c.want)
		}
	}
}

func TestRoomsWhoseCheckpointsFailAreCountedAndIdlePlayersAreMarked(t *testing.T) {
	status := netcode.ServerStatus{Rooms: []netcode.RoomStatus{
		{CheckpointFailing: true}, {Players: []netcode.PlayerStatus{{Idle: true}, {}}}, {CheckpointFailing: true},
	}}
	h := monitor.New(&netcode.ServerConfig{}, "").Handler(func() netcode.ServerStatus { return status })
	for route, want := range map[string]string{"/metrics": "\nhindsight_checkpoints_failing 2\n", "/status": `"idle": true`} {
		if _, page := request(h, "GET", route); strings.Count(page, want) != 1 {
			t.Errorf("%s is\n%s\nwant %q in it once", route, page, want)
		}
	}
}

func TestRoutesAreReadOnly(t *testing.T) {
	watch(t, netcode.ServerConfig{}, func(t *testing.T, _ *nettest.World, h http.Handler) {
		for line, want := range map[string]int{
			"GET /": 200, "HEAD /healthz": 200, "POST /status": 405, "PUT /metrics": 405, "DELETE /healthz": 405, "GET /debug/pprof/": 404,
		} {
			method, path, _ := strings.Cut(line, " ")
			if code, _ := request(h, method, path); code != want {
				t.Errorf("%s: %d, want %d", line, code, want)
			}
		}
	})
}
