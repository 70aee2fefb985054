package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/server"
)

// Server is a game's server that is running in this process. It is safe for concurrent use.
type Server struct {
	// Listener has its address and its status, and takes orders such as kick and ban. Its Visit gives rules for [RulesOf].
	*server.Listener
	shared  *shared
	page    webServer // nil without one
	relay   relayLink // nil without one
	reacher reacher   // nil unless the server makes invites
}

// relayLink is a server's registration at a relay, which a page is built without.
type relayLink interface {
	Status() RelayStatus
	// HasProbed reports whether the server has sent probes toward a guest's address.
	HasProbed(guest netip.Addr) bool
}

// webServer is package web's, which a page is built without.
type webServer interface {
	Publish(*replay.Archive) (page string)
	Serve(udp link.Socket, config server.Config) (*server.Listener, error)
	TakeCall(context.Context, signalling.Introduction)
	Links() []string
	Ready() (bool, error)
	Close()
}

// serveFunc is [server.Serve], or something that wraps the socket first.
type serveFunc = func(link.Socket, server.Config) (*server.Listener, error)

const checkpointAdvice = "make the rules a netcode.Checkpointer, or set Stateless in the host.Game " +
	"if they remember nothing outside the room's state"

// Start starts a game's server. In a browser it can start only one without a Page, which only that tab reaches.
func Start(game Game, o Options) (*Server, error) {
	game, err := game.WithDefaults()
	if err != nil {
		return nil, err
	}
	s := &Server{}
	serve := server.Serve
	if o.Page != nil {
		s.page, err = openPage(&game, &o)
		if err != nil {
			return nil, err
		}
		o.Publish = s.page.Publish
		serve = s.page.Serve
	}
	var config server.Config
	config, s.shared, err = configure(game, o)
	if err == nil && o.Relay != nil {
		serve, err = s.withRelay(*o.Relay, serve)
	}
	var startReach func(*Server)
	if err == nil {
		config.Key = cmp.Or(config.Key, server.NewKey()) // the page, the relay and the rooms need the same one
		startReach, err = prepareReach(&o, &config)
	}
	if err == nil {
		s.Listener, err = o.listen(func(address string) (*server.Listener, error) {
			socket, err := server.Bind(address, config.Log)
			if err != nil {
				return nil, err
			}
			return serve(socket, config)
		})
	}
	if errors.Is(err, server.ErrNoCheckpointer) { // its text would name this package's type, and not the game's
		err = fmt.Errorf("%w: %s", server.ErrNoCheckpointer, checkpointAdvice)
	}
	if err != nil {
		s.closePage()
		return nil, err
	}
	startReach(s)
	return s, nil
}

// listen tries the addresses of the venue in turn.
func (o *Options) listen(try func(address string) (*server.Listener, error)) (*server.Listener, error) {
	switch {
	case o.Venue == Solo:
		return try("127.0.0.1:0")
	case o.Venue == LAN && !namesPort(o.Listen):
		host, _, err := server.SplitAddress(o.address())
		if err != nil {
			return nil, err
		}
		for port := server.DefaultPort; ; port++ {
			listener, err := try(net.JoinHostPort(host, strconv.Itoa(port)))
			if port == discovery.LastPort || !errors.Is(err, server.ErrPortInUse) {
				return listener, err
			}
		}
	default:
		return try(o.address())
	}
}

// namesPort reports whether an address, in any spelling that a server takes, has a port.
func namesPort(address string) bool {
	if _, port, err := server.SplitAddress(address); err == nil && port != server.DefaultPort {
		return true
	}
	_, port, err := net.SplitHostPort(address)
	return err == nil && port != ""
}

var defaultAddress = ":" + strconv.Itoa(server.DefaultPort)

func (o *Options) address() string { return cmp.Or(o.Listen, defaultAddress) }

// Links returns the addresses of the page, the likeliest to reach guests first. Without a page there are none.
func (s *Server) Links() []string {
	if s.page == nil {
		return nil
	}
	return s.page.Links()
}

// PageReady reports whether guests can load the page yet, or else why they never will. The first build takes a minute or two.
func (s *Server) PageReady() (bool, error) {
	if s.page == nil {
		return false, errors.New("the server has no page")
	}
	return s.page.Ready()
}

// Register returns whom the host can act on. It is empty unless a room is open.
func (s *Server) Register() Register { return Console{s.shared, s.Visit}.rosters().Register() }

// Close stops the page, tells the players that the server is stopping, and waits until it has.
func (s *Server) Close() error {
	defer s.closeReacher() // the goodbyes may need the forwarded port
	s.closePage()
	return s.Listener.Close()
}

// Suspend is Close, but keeps the matches for the next server: see [server.Server.Suspend].
func (s *Server) Suspend() error {
	s.closeReacher() // before the next server can take the port, and ask for the same mapping
	s.closePage()
	return s.Listener.Suspend()
}

func (s *Server) closePage() {
	if s.page != nil {
		s.page.Close()
	}
}
