// Package relay introduces guests to hosts on the internet, and carries their packets where no direct path exists. One relay
// serves the hosts of any games. It is the verb relay of a game's server.
//
// A host registers over a WebSocket. Each guest who asks for that host starts a call, in which the relay passes on what the two
// need to find a direct path, and gives each a ticket for its TURN server. The allocations of a call are queues in memory that
// lead only to each other. The relay has no socket but the two that it listens at, so it cannot be made to reach anyone else.
package relay

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"

	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/passwords"
)

// DefaultPort is the TCP and UDP port of an address that names none.
const DefaultPort = signalling.DefaultPort

// Relay is one that is running. It is safe for concurrent use.
type Relay struct {
	config  Config
	addr    netip.AddrPort
	checker passwords.Checker
	ctx     context.Context // done once it has stopped, with the failure as its cause
	stop    context.CancelCauseFunc
	close   func() error

	board    switchboard
	streams  *streams
	counters counters

	requests, calls, signals *packets.Rates
	logLines                 *rate.Limiter // of those that a stranger can cause
}

// Listen starts a relay at an address, on TCP and UDP alike: a host name or IP address, with a port unless that is the
// default. An empty host means every interface, and port 0 any port.
func Listen(address string, config Config) (*Relay, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	checker, err := passwords.NewChecker(config.Password)
	if err != nil {
		return nil, err
	}
	udp, tcp, err := bind(address, &config)
	if err != nil {
		return nil, err
	}
	r := &Relay{
		config:   config,
		addr:     tcp.Addr().(*net.TCPAddr).AddrPort(),
		checker:  checker,
		streams:  newStreams(tcp.Addr()),
		requests: packets.NewRates(addressLimits, requestRate, max(requestBurst, 2*config.MaxPerHost)),
		calls:    packets.NewRates(addressLimits, callRate, 2*config.MaxPerAddress),
		signals:  packets.NewRates(addressLimits, addressSignalRate, addressSignalBurst),
		logLines: rate.NewLimiter(5, 50),
	}
	r.ctx, r.stop = context.WithCancelCause(context.Background())
	r.board.init(&r.config)
	server, err := r.startTURN(udp)
	if err != nil {
		r.stop(err)
		return nil, errors.Join(err, udp.Close(), tcp.Close())
	}
	r.serve(tcp, server)
	return r, nil
}

// bind opens the same port for UDP and TCP.
func bind(address string, config *Config) (link.Socket, net.Listener, error) {
	host, port, err := driver.SplitAddressOr(address, DefaultPort)
	if err != nil {
		return nil, nil, err
	}
	const tries = 16 // of ports that the system chooses, each of which is free for TCP and may be taken for UDP
	for try := 1; ; try++ {
		tcp, err := httpd.Listen(host, port, "-listen")
		if err != nil {
			return nil, nil, err
		}
		udp, err := driver.Bind(host, tcp.Addr().(*net.TCPAddr).AddrPort().Port(), config.Log)
		if err == nil {
			return udp, tcp, nil
		}
		_ = tcp.Close() // nobody has been accepted
		if port != 0 || try == tries {
			return nil, nil, err
		}
	}
}

// serve starts to answer over TCP, and arranges for Close.
func (r *Relay) serve(tcp net.Listener, server *turn.Server) {
	port := newTCPPort(tcp, &r.config, r.streams)
	stopHTTP := httpd.Serve(port.http, r.routes(), port.limit, r.config.Log)
	var accepting sync.WaitGroup
	accepting.Go(func() { port.accept(r.ctx) })
	r.close = sync.OnceValue(func() error {
		r.stop(net.ErrClosed)
		err := tcp.Close()
		accepting.Wait()
		stopHTTP()
		port.closeAll()
		err = errors.Join(err, server.Close())
		failure := context.Cause(r.ctx)
		if failure != net.ErrClosed { //nolint:errorlint // a failure may wrap it
			return fmt.Errorf("the relay's UDP socket stopped working: %w", failure)
		}
		return err
	})
}

// Addr returns the address that the relay listens at.
func (r *Relay) Addr() netip.AddrPort { return r.addr }

// Done is closed once the relay has stopped: after Close, or because its socket has failed. Close then says why.
func (r *Relay) Done() <-chan struct{} { return r.ctx.Done() }

// Close stops the relay. Direct matches go on. Hosts and relayed guests keep trying, and carry on with the next relay at
// this address.
func (r *Relay) Close() error { return r.close() }

// note logs something that a stranger can cause, unless there is too much of that to be worth reading. No peer's text is ever logged.
func (r *Relay) note(message string, args ...any) {
	if r.logLines.Allow() {
		r.config.Log.Info(message, args...)
	}
}
