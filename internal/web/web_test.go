package web_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/internal/web/webtest"
	"github.com/hindsight/hindsight/netcode"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

type answer struct {
	status int
	header http.Header
	body   string
}

// ask sends a request, such as "GET site.json", with headers in pairs.
func ask(t *testing.T, s *webtest.Server, line, body string, headers ...string) answer {
	t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(t.Context(), method, s.URL+path, strings.NewReader(body))
	must(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func play(t *testing.T, s *webtest.Server, socket netcode.Socket) *netcode.Client {
	t.Helper()
	client, err := netcode.DialSocket(socket, []netip.AddrPort{s.Addr()}, netcode.ClientConfig{Game: game.New(), Name: "guest"})
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	eventually(t, "the join to end", func() bool { return client.Status().Phase == netcode.Live || client.Status().Err != nil })
	return client
}

func TestRoutesServeThePageAndNothingElse(t *testing.T) {
	t.Parallel()
	s, id := webtest.Serve(t, nil), rand.Text()
	eventually(t, "the page", func() bool { return strings.Contains(ask(t, s, "GET site.json", "").body, "hindsight.wasm?v=1234") })
	for _, c := range []struct {
		line, body string
		headers    []string
		status     int
		says       string
	}{
		{"GET ", "", nil, 200, "<title>Hindsight"},
		{"GET carriers.js", "", nil, 200, "RTCPeerConnection"},
		{"GET hindsight.wasm", "", nil, 200, webtest.Game},
		{"GET hindsight.wasm", "", []string{"Accept-Encoding", "identity"}, 200, webtest.Game},
		{"GET hindsight.wasm", "", []string{"Accept-Encoding", "gzip"}, 200, "\x1f\x8b"},
		{"GET hindsight.wasm", "", []string{"Accept-Encoding", "gzip, deflate, br, zstd"}, 200, webtest.Brotli},
		{"GET hindsight.wasm", "", []string{"Accept-Encoding", "br;q=0, gzip;q=0.5"}, 200, "\x1f\x8b"},
		{"GET hindsight.brotli", "", nil, 200, webtest.Brotli},
		{"GET hindsight.wasm", "", []string{"If-None-Match", `"1234"`}, 304, ""},
		{"GET rounds", "", nil, 200, "[]"},
		{"GET rounds/..%2Fserver.key", "", nil, 404, "no such finished round"},
		{"GET rounds/*", "", nil, 404, "no such finished round"},
		{"GET %2e%2e/go.mod", "", nil, 404, ""},
		{"GET metrics", "", nil, 404, ""},
		{"PUT ", "", nil, 405, ""},
		{"POST rtc", "v=0", nil, 400, "id must be"},
		{"POST rtc?id=" + id, "v=0\nm=video 9", nil, 400, "one data channel"},
		{"POST rtc?id=" + id, "x\nm=application 9", nil, 400, "cannot be read"},
		{"POST rtc?id=" + id, strings.Repeat("x", 9000), nil, 413, "too large"},
		{"POST rtc?id=" + id, "", []string{"Origin", "http://elsewhere.example"}, 403, "cross-origin"},
	} {
		got := ask(t, s, c.line, c.body, c.headers...)
		if got.status != c.status || !strings.Contains(got.body, c.says) || !strings.HasPrefix(got.header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s %v: %d %.100q, want %d with %q and the policy", c.line, c.headers, got.status, got.body, c.status, c.says)
		}
	}
	for version, want := range map[string]bool{"1234": true, "old": false} {
		if got := ask(t, s, "HEAD hindsight.wasm?v="+version, "").header.Get("Cache-Control"); strings.Contains(got, "immutable") != want {
			t.Errorf("version %s is cached by %q", version, got)
		}
	}
	if _, err := s.Dial(t.Context(), "", http.Header{"Origin": {"http://elsewhere.example"}}); err == nil {
		t.Error("another site's page has opened a WebSocket")
	}
}

func TestGuestsAreToldOfTheBuildButNotOfTheHostsFolders(t *testing.T) {
	t.Parallel()
	finish := make(chan error, 1)
	s := webtest.Serve(t, func(s *webtest.Setup) {
		s.Web.Load = func(context.Context) (*bundle.Client, error) { return nil, <-finish }
	})
	if got, game := ask(t, s, "GET site.json", ""), ask(t, s, "GET hindsight.wasm", ""); !strings.Contains(got.body, `"building":true`) || game.status != 503 {
		t.Errorf("meanwhile the site is %s, and the game %d", got.body, game.status)
	}
	finish <- fmt.Errorf("%w: /home/ada", bundle.ErrNoGo)
	var got string
	eventually(t, "the failure", func() bool { got = ask(t, s, "GET site.json", "").body; return !strings.Contains(got, "building") })
	if !strings.Contains(got, "install Go") || strings.Contains(got, "/home") {
		t.Errorf("the site is %s", got)
	}
}

func TestLimitsGoByTheAddressThatAProxyGives(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t, func(s *webtest.Setup) {
		behindProxy(s)
		s.Server.MaxPerHost = 1
	})
	join := func(chain string) error {
		socket, err := s.Dial(t.Context(), "", http.Header{forwardedFor: {chain}})
		must(t, err)
		return play(t, s, socket).Status().Err
	}
	must(t, join("192.0.2.1"))
	if err := join("192.0.2.9, 192.0.2.1"); !errors.Is(err, netcode.ErrHostFull) {
		t.Errorf("a second seat for one host gives %v, want %v", err, netcode.ErrHostFull)
	}
	must(t, join("192.0.2.2"))
	eventually(t, "a flood to be refused", func() bool { return ask(t, s, "HEAD hindsight.wasm", "", forwardedFor, "192.0.2.3").status == 429 })
	if got := ask(t, s, "HEAD hindsight.wasm", "", forwardedFor, "192.0.2.4").status; got != 200 {
		t.Errorf("another host is answered with %d, want 200", got)
	}
}

func TestOversizeMessageEndsItsSocket(t *testing.T) {
	t.Parallel()
	socket, err := webtest.Serve(t, nil).Dial(t.Context(), "", nil)
	must(t, err)
	defer socket.Close()
	must(t, socket.Write(t.Context(), websocket.MessageBinary, make([]byte, 2000)))
	if _, _, err := socket.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("it ends with %v", err)
	}
}

// handover is a page's link, which starts on a WebSocket and may go on over WebRTC.
type handover struct {
	webtest.Socket
	channel atomic.Pointer[webrtc.DataChannel]
	in      chan []byte
	closed  chan struct{}
}

func (h *handover) put(packet []byte) {
	select {
	case h.in <- packet:
	default:
	}
}

func (h *handover) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case packet := <-h.in:
		return copy(b, packet), netip.AddrPort{}, nil
	case <-h.closed:
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

func (h *handover) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if channel := h.channel.Load(); channel != nil {
		return len(b), channel.Send(bytes.Clone(b))
	}
	return h.Socket.WriteToUDPAddrPort(b, to)
}

func (h *handover) Close() error {
	close(h.closed)
	return nil
}

// newOffer starts WebRTC as the page does, on loopback alone.
func newOffer(t *testing.T) (*webrtc.PeerConnection, *webrtc.DataChannel, string) {
	t.Helper()
	var engine webrtc.SettingEngine
	engine.SetIncludeLoopbackCandidate(true)
	engine.SetIPFilter(net.IP.IsLoopback)
	engine.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	peer, err := webrtc.NewAPI(webrtc.WithSettingEngine(engine)).NewPeerConnection(webrtc.Configuration{})
	must(t, err)
	t.Cleanup(func() { _ = peer.Close() })
	unreliable := &webrtc.DataChannelInit{Ordered: new(false), MaxRetransmits: new(uint16(0)), Negotiated: new(true), ID: new(uint16(0))}
	channel, err := peer.CreateDataChannel("", unreliable)
	must(t, err)
	offer, err := peer.CreateOffer(nil)
	must(t, err)
	must(t, peer.SetLocalDescription(offer))
	return peer, channel, offer.SDP
}

func TestWebRTCOnTheGamesPortTakesOverFromAWebSocketUnnoticed(t *testing.T) {
	t.Parallel()
	s, id := webtest.Serve(t, nil), rand.Text()
	socket, err := s.Dial(t.Context(), id, nil)
	must(t, err)
	h := &handover{Socket: socket, in: make(chan []byte, 256), closed: make(chan struct{})}
	go func() {
		for _, packet, err := socket.Read(t.Context()); err == nil; _, packet, err = socket.Read(t.Context()) {
			h.put(packet)
		}
	}()
	guest := play(t, s, h)

	peer, channel, offer := newOffer(t)
	var carried atomic.Int64
	channel.OnOpen(func() { h.channel.Store(channel) })
	channel.OnMessage(func(m webrtc.DataChannelMessage) {
		carried.Add(1)
		h.put(m.Data)
	})
	got := ask(t, s, "POST rtc?id="+id, offer)
	if want := fmt.Sprintf(" 127.0.0.1 %d typ host", s.Addr().Port()); !strings.Contains(got.body, want) {
		t.Fatalf("the answer lacks %q: %s", want, got.body)
	}
	must(t, peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: got.body}))
	eventually(t, "snapshots over WebRTC", func() bool { return carried.Load() > 30 })
	must(t, socket.CloseNow())

	desktop, err := netcode.Dial(t.Context(), s.Addr().String(), netcode.ClientConfig{Game: game.New(), Name: "desktop"}, nil)
	must(t, err)
	defer desktop.Close()
	eventually(t, "the two to meet", func() bool { return len(guest.Render(time.Now()).Players) == 2 })
	if resumes := guest.Stats().Resumes; resumes != 0 {
		t.Errorf("the guest has had to resume %d times", resumes)
	}
}
