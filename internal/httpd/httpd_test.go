package httpd_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/httpd"
)

const (
	limit   = 64
	request = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve returns a function that connects to a new server, and sends it some text.
func serve(t *testing.T) (dial func(text string) net.Conn) {
	socket, err := httpd.Listen("127.0.0.1", 0, "-http")
	must(t, err)
	ok := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	t.Cleanup(httpd.Serve(socket, ok, limit, slog.New(slog.DiscardHandler)))
	return func(text string) net.Conn {
		conn, err := net.Dial("tcp", socket.Addr().String())
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		must(t, conn.SetDeadline(time.Now().Add(4*time.Second))) // before any timeout of the server's could make room
		_, err = io.WriteString(conn, text)
		must(t, err)
		return conn
	}
}

func wantAnswer(t *testing.T, conn net.Conn) {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("got %v (%v), want 200", response, err)
	}
}

func TestConnectionsThatAreHeldOpenKeepNobodyWaiting(t *testing.T) {
	for name, text := range map[string]string{
		"silent":         "",
		"kept alive":     request,
		"half a request": request[:20],
		"without a body": strings.Replace(request, "\r\n\r\n", "\r\nContent-Length: 9\r\n\r\n", 1),
	} {
		t.Run(name, func(t *testing.T) {
			dial := serve(t)
			for range limit {
				dial(text)
			}
			wantAnswer(t, dial(request))
		})
	}
}

func TestTheQuietestConnectionMakesWayAndABusyOneStays(t *testing.T) {
	dial := serve(t)
	busy, quietest := dial(""), dial("")
	for range 2 * limit {
		wantAnswer(t, dial(request))
		_, err := io.WriteString(busy, request)
		must(t, err)
		wantAnswer(t, busy)
	}
	if _, err := quietest.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("reading the quietest gives %v, want it closed", err)
	}
}

func TestAGivenNameMatchesAsABrowserSpellsIt(t *testing.T) {
	names := httpd.NewNames("Bücher.Example.", "")
	for host, want := range map[string]bool{
		"xn--bcher-kva.example": true, "XN--BCHER-KVA.example.:8080": true, "www.xn--bcher-kva.example": false, "local.example": false,
	} {
		r := httptest.NewRequest("GET", "/", nil)
		r.Host = host
		if got := names.Match(r); got != want {
			t.Errorf("%s matches: %t, want %t", host, got, want)
		}
	}
}

func TestAnAddressMeansTheSameInEachSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"127.0.0.1:9420":                "127.0.0.1 9420",
		"127.0.0.1:9420/\r\n":           "127.0.0.1 9420",
		"HTTP://127.0.0.1:9420/metrics": "127.0.0.1 9420",
		"http://[::1]:9420":             "::1 9420",
		"http://[::1]/":                 "::1 80",
		":8080":                         " 8080",
	} {
		host, port, err := httpd.SplitAddress(text)
		if got := fmt.Sprintf("%s %d", host, port); got != want {
			t.Errorf("%q gives %q (%v), want %q", text, got, err, want)
		}
	}
	for text, says := range map[string]string{"https://localhost": "no TLS", "10.0.0.0/8": "not an address", "fd00::1/64": "not an address", "ftp://localhost": "not an address"} {
		if _, _, err := httpd.SplitAddress(text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q gives %v, want an error with %q", text, err, says)
		}
	}
}
