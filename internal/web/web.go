// Package web serves the game as a page, carries the packets of those who play in it, and shares finished rounds.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/internal/web/gateway"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/server"
)

// maxConnections counts WebSockets too.
const maxConnections = 2048

// Config says where and how to serve the page.
type Config struct {
	Host string
	Port uint16
	// URL, unless empty, is the page's address as guests know it. See [CleanURL].
	URL string
	// Proxies are believed about whose request they pass on. A request that any other has forwarded is refused.
	Proxies httpd.Proxies
	// Title is the game's, for the page to show.
	Title string
	// Load returns the game, built for a browser.
	Load func(context.Context) (*bundle.Client, error)
	// Copy makes what leaves the server of a round's file: a copy that names a page, unless the file is over the limit.
	Copy func(path, page string, limit int64) ([]byte, error)
	// Outcome, unless it is nil, says what was played in a round and how it ended. Either may be empty.
	Outcome func(*replay.Recording) (mode, result string)
	// Lookup, unless it is nil, takes the place of the system's resolver.
	Lookup func(ctx context.Context, network, name string) ([]netip.Addr, error)
	// Withheld, unless empty, tells guests and the log why no archive is published.
	Withheld string
}

// CleanURL checks the address of a page, and ends it in a slash.
func CleanURL(text string) (string, error) {
	const maxLength = 200
	u, err := url.Parse(strings.TrimSpace(text))
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return "", errors.New("want an address that starts with http:// or https://, such as https://play.example.org/")
	case u.User != nil || strings.ContainsAny(text, "?#"):
		return "", errors.New("want the page's own address, without a user's name and without anything from ? or # on")
	case len(u.String()) > maxLength:
		return "", fmt.Errorf("want an address of at most %d bytes", maxLength)
	}
	u.Path = strings.TrimSuffix(u.Path, "/index.html")
	return strings.TrimSuffix(u.String(), "/") + "/", nil
}

// Server is the web server of one game server. Open it, give its Publish to host.Config, and then start the game server
// with its Serve.
type Server struct {
	config   Config
	socket   net.Listener
	links    []string
	archive  *replay.Archive // nil unless rounds are shared
	hosts    hostLimits
	names    httpd.Names
	computer hosts.Computer

	publicName string // the host in the config's URL
	lookups    nameCache

	// Any stranger can cause these.
	proxyWarnings, nameWarnings rate.Sometimes

	// Set by Serve.
	server  weblink.Server
	gateway *gateway.Gateway
	guard   *guard                        // nil without a password
	bar     func(server.Applicant) string // the server's, or nil
	log     *slog.Logger
	stop    func()

	built atomic.Pointer[built] // nil while the client is being built
	list  roundList
}

// Open takes the TCP port. See [httpd.ErrPortInUse].
func Open(c Config) (*Server, error) {
	public, err := url.Parse(c.URL)
	if err != nil {
		return nil, err
	}
	socket, err := httpd.Listen(c.Host, c.Port, "-web")
	if err != nil {
		return nil, err
	}
	s := &Server{config: c, socket: socket, names: httpd.NewNames(c.Host, public.Hostname()), stop: func() {}}
	s.publicName = strings.ToLower(public.Hostname())
	s.computer = hosts.ThisComputer()
	s.proxyWarnings.Interval = time.Minute
	s.nameWarnings.Interval = time.Minute
	s.list.copies.share = c.Copy
	s.links = []string{c.URL}
	if c.URL == "" {
		s.links = nil
		for _, addr := range discovery.Addresses(socket.Addr().(*net.TCPAddr).AddrPort()) {
			s.links = append(s.links, (&url.URL{Scheme: "http", Host: addr.String(), Path: "/"}).String())
		}
	}
	return s, nil
}

// Links returns the addresses of the page, the likeliest to reach guests first.
func (s *Server) Links() []string { return s.links }

// Publish is for host.Options.
func (s *Server) Publish(archive *replay.Archive) (page string) {
	s.archive = archive
	return s.links[0]
}

// Serve is server.Serve, for a server that pages can join too. The socket is from server.Bind.
func (s *Server) Serve(udp link.Socket, config server.Config) (listener *server.Listener, err error) {
	config.Key = cmp.Or(config.Key, server.NewKey()) // the page and the rooms need the same one
	s.list.server = config
	s.guard, err = newGuard(config.Password)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the password cannot guard the rounds: %w", err), udp.Close())
	}
	s.gateway = gateway.New(udp)
	listener, err = server.Serve(s.gateway, config)
	if err != nil {
		return nil, err
	}
	s.bar = config.Bar
	s.log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s.server = weblink.Server{Name: config.Name, Password: config.Password != "", Rounds: s.archive != nil}
	if s.config.Withheld != "" {
		s.log.Info("the page serves no recordings", "why", s.config.Withheld)
	}
	stopBuilding := s.startBuilding("link", s.links[0])
	stopHTTP := httpd.Serve(limitedListener{s.socket, s}, s.routes(), maxConnections, s.log)
	s.stop = sync.OnceFunc(func() {
		stopHTTP()
		stopBuilding()
	})
	return listener, nil
}

// TakeCall answers a page that a relay has introduced: see [gateway.Gateway.TakeCall]. Serve must have been called.
func (s *Server) TakeCall(ctx context.Context, call signalling.Introduction) {
	s.gateway.TakeCall(ctx, call)
}

// Close stops answering requests. Those who are playing go on until the server is closed.
func (s *Server) Close() {
	s.stop()
	_ = s.socket.Close() // it may be closed already
}
