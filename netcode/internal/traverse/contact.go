//go:build !js

package traverse

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

const (
	dialTimeout   = 5 * time.Second
	lookUpTimeout = time.Second
	lineQueue     = 1024 // messages on their way to the relay
	maxReason     = 200  // bytes of a peer's text in an error
)

// dial opens a WebSocket to one of the relay's routes, and returns the address that has answered. It follows no redirect, and
// takes no proxy from the environment, so it contacts only whom the user has named.
func (r Relay) dial(ctx context.Context, route string) (*websocket.Conn, netip.Addr, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	answered := make(chan netip.Addr, 1)
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err == nil {
			packets.KeepShort(conn)
			offer(answered, packets.AddrPort(conn.RemoteAddr()).Addr())
		}
		return conn, err
	}}
	defer transport.CloseIdleConnections()
	client := &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	conn, response, err := websocket.Dial(ctx, r.URL()+route, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // it does
	if err != nil {
		return nil, netip.Addr{}, r.explain(response, err)
	}
	return conn, <-answered, nil
}

// explain words a failure to open a WebSocket. The response is nil unless something has answered over HTTP.
func (r Relay) explain(response *http.Response, err error) error {
	_, unknownName := errors.AsType[*net.DNSError](err)
	badCertificate, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case unknownName:
		return fmt.Errorf("the relay %s cannot be found by its name", r)
	case untrusted:
		return fmt.Errorf("the relay at %s has a certificate that is not trusted (%s)", r, printable(badCertificate.Err.Error()))
	case errors.Is(err, http.ErrSchemeMismatch):
		return fmt.Errorf("the relay at %s has no TLS, so its address must not start with https://", r)
	case response == nil:
		return r.silent()
	case response.StatusCode == http.StatusTooManyRequests:
		return fmt.Errorf("the relay at %s has had too many requests from this address", r)
	case response.StatusCode >= http.StatusInternalServerError:
		return fmt.Errorf("the relay at %s does not answer its proxy (HTTP status %d)", r, response.StatusCode)
	}
	return fmt.Errorf("what answers at %s is not a relay (HTTP status %d)", r, response.StatusCode)
}

func (r Relay) silent() error { return fmt.Errorf("the relay at %s does not answer", r) }

func printable(text string) string { return words.Printable(text, maxReason) }

// offer puts a value in a queue, unless that is full.
func offer[T any](queue chan<- T, value T) {
	select {
	case queue <- value:
	default:
	}
}

// refusal is a relay's last message, as an error.
type refusal struct {
	relay Relay
	code  signalling.Code
	text  string
}

func (r *refusal) Error() string {
	switch r.code {
	case signalling.UnknownHost:
		return fmt.Sprintf("the host is not at the relay %s, so their game has ended or they are offline", r.relay)
	case signalling.WrongPassword:
		return fmt.Sprintf("the relay at %s wants a different password, so ask whoever runs it, and host again with that", r.relay)
	case signalling.Replaced:
		return fmt.Sprintf("another server with the same key is registered at %s: stop that, or give each a data folder of its own", r.relay)
	}
	return fmt.Sprintf("%s has refused: %s", r.relay, r.text)
}

// contact is an open line to a relay.
type contact struct {
	*signalling.Line
	relay Relay
	addr  netip.Addr // at which it has answered

	lookUp  sync.Once
	servers []netip.AddrPort
}

// connect opens a line, which lasts until ctx is done.
func (r Relay) connect(ctx context.Context, route string, patience time.Duration) (*contact, error) {
	conn, addr, err := r.dial(ctx, route)
	if err != nil {
		return nil, err
	}
	return &contact{Line: signalling.NewLine(ctx, conn, lineQueue, patience), relay: r, addr: addr}, nil
}

// receive waits for the next message. A refusal is an error, and every error is worded for a player.
func (c *contact) receive() (signalling.Message, error) {
	m, err := c.Receive()
	switch {
	case errors.Is(err, signalling.ErrMalformed):
		return m, c.senseless()
	case err != nil:
		return m, fmt.Errorf("the connection to the relay at %s was lost", c.relay)
	case m.Type == signalling.Refused:
		return m, &refusal{c.relay, m.Code, printable(m.Text)}
	}
	return m, nil
}

// expect is receive, for a message that must be of a type.
func (c *contact) expect(kind signalling.Type) (signalling.Message, error) {
	m, err := c.receive()
	if err == nil && m.Type != kind {
		return m, c.senseless()
	}
	return m, err
}

func (c *contact) senseless() error {
	return fmt.Errorf("the relay at %s has sent a message that made no sense", c.relay)
}

// udpServers returns where the relay answers STUN and TURN: at most one address of each family, the line's own first.
func (c *contact) udpServers(ticket signalling.Ticket) []netip.AddrPort {
	c.lookUp.Do(func() {
		name, port := ticket.Host, ticket.Port
		var addrs []netip.Addr
		if name == "" {
			name = c.relay.url.Hostname()
			port = cmp.Or(c.relay.port, port) // a router or a container may give the relay's port another number
			addrs = append(addrs, c.addr)
		}
		ctx, cancel := context.WithTimeout(c.Context(), lookUpTimeout)
		defer cancel()
		found, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", name) // without any, the relay is reached over TCP
		addrs = append(addrs, found...)
		for _, is4 := range []bool{c.addr.Is4(), !c.addr.Is4()} {
			i := slices.IndexFunc(addrs, func(a netip.Addr) bool { return a.Unmap().Is4() == is4 && c.mayName(a.Unmap()) })
			if i >= 0 {
				c.servers = append(c.servers, netip.AddrPortFrom(addrs[i].Unmap(), port))
			}
		}
	})
	return c.servers
}

// mayName reports whether an address that has come over this line may be sent anything. One on the internet may. One of
// this computer or its network may only if the relay is there too.
func (c *contact) mayName(addr netip.Addr) bool {
	switch {
	case addr.IsLoopback():
		return c.addr.IsLoopback()
	case !addr.IsGlobalUnicast() || addr == signalling.RelayedIP:
		return false
	}
	return hosts.IsPublic(addr) || !hosts.IsPublic(c.addr)
}
