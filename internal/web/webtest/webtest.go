// Package webtest serves a real match as a page on loopback, and stands in for the script that connects to it.
package webtest

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"net/netip"
	"testing"

	"github.com/coder/websocket"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/web"
	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/netcode/replay"
)

// Game stands in for the client, whose real build takes a minute.
const Game = "\x00asm, and so on"

// Brotli stands in for its smaller file.
const Brotli = "less of it"

// Load is for web.Config.
func Load(context.Context) (*bundle.Client, error) {
	var pack bytes.Buffer
	z := gzip.NewWriter(&pack)
	_, _ = io.WriteString(z, Game) // to memory
	err := z.Close()
	return &bundle.Client{Pack: pack.Bytes(), Brotli: []byte(Brotli), Runtime: []byte("// Go"), Size: len(Game), Version: "1234"}, err
}

// Setup is a server's choices.
type Setup struct {
	Web    web.Config
	Server netcode.ServerConfig
	Match  match.Options
}

// Server is one with a page.
type Server struct {
	*netcode.Listener
	URL     string
	Replays string // its folder
}

// Serve starts a server without bots that records its rounds, until the test ends. change may be nil.
func Serve(t *testing.T, change func(*Setup)) *Server {
	t.Helper()
	s := Setup{
		Web:    web.Config{Host: "127.0.0.1", Title: "Hindsight", Load: Load, Copy: match.UsualGame().SharedCopy},
		Server: netcode.ServerConfig{Name: "Cellar"},
		Match:  match.Defaults(),
	}
	s.Web.Lookup = func(context.Context, string, string) ([]netip.Addr, error) { return nil, nil }
	s.Web.Outcome = func(r *replay.Recording) (mode, result string) {
		outcome := match.UsualGame().Outcome(r)
		return outcome.Mode, outcome.Text
	}
	s.Match.Bots, s.Match.Record = 0, t.TempDir()
	if change != nil {
		change(&s)
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	page, err := web.Open(s.Web)
	must(err)
	s.Match.Publish = page.Publish
	config, err := match.Host(s.Server, s.Match)
	must(err)
	socket, err := netcode.Bind("127.0.0.1:0", nil)
	must(err)
	server, err := page.Serve(socket, config)
	must(err)
	t.Cleanup(func() {
		page.Close()
		must(server.Close())
	})
	return &Server{server, page.Links()[0], s.Match.Record}
}

// Prove returns the Authorization header with which one request for a path, such as "rounds", proves a password.
func (s *Server) Prove(t *testing.T, path, password string) string {
	t.Helper()
	prover, opening := passwords.NewProver(password, weblink.Binding(path))
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+path, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", weblink.Step{Message: opening}.String())
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	step, ok := weblink.ParseStep(response.Header.Get("WWW-Authenticate"))
	if ok {
		step.Message, ok = prover.Step(step.Message)
	}
	if !ok {
		t.Fatalf("the opening gets %s, want a challenge", response.Status)
	}
	return step.String()
}

// Socket is a netcode.Socket over a WebSocket.
type Socket struct{ *websocket.Conn }

// Dial opens one, for a page with an id, or else for a new page.
func (s *Server) Dial(ctx context.Context, id string, header http.Header) (Socket, error) {
	conn, _, err := websocket.Dial(ctx, s.URL+"socket?id="+cmp.Or(id, rand.Text()), &websocket.DialOptions{HTTPHeader: header})
	return Socket{conn}, err
}

// ReadFromUDPAddrPort implements netcode.Socket.
func (s Socket) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	_, data, err := s.Read(context.Background())
	return copy(b, data), netip.AddrPort{}, err
}

// WriteToUDPAddrPort implements netcode.Socket.
func (s Socket) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) {
	return len(b), s.Write(context.Background(), websocket.MessageBinary, b)
}

// Close implements netcode.Socket.
func (s Socket) Close() error { return s.Conn.Close(websocket.StatusNormalClosure, "") }

// Carrier names it.
func (Socket) Carrier() string { return "WebSocket" }

// Connect has nothing to do, since it is open.
func (Socket) Connect() {}

// Problem implements tab.Socket.
func (Socket) Problem() string { return "" }

// Refused implements tab.Socket.
func (Socket) Refused() bool { return false }
