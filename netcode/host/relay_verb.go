//go:build !js

package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/internal/web"
	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/netcode/host/internal/monitor"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/relay"
)

const relayUsage = `Usage: server relay -listen ADDR -password-file FILE

Introduces guests to hosts on the internet, and carries their packets where no direct path exists. One port number serves for
TCP and UDP, and both must be open. Hosts give server -relay this computer's address, and need the password; guests need only
an invite. A guest counts toward the limits while a path is being found, and afterwards only if the relay carries their packets.
`

func (p *Program) relay(ctx context.Context, args []string, stdout io.Writer, stderr *spool.Writer) error {
	f := p.newFlags(relayUsage)
	var config relay.Config
	listen := f.NonEmpty("listen", ":"+strconv.Itoa(relay.DefaultPort),
		"the TCP and UDP `address` to listen at; without a host, every interface")
	password := f.PasswordFile("password-file", "a `file` whose one line is the password that hosts must prove")
	addRelayLimitFlags(f, &config)
	addRelayProxyFlags(f, &config)
	page := f.Bool("page", bundle.Carried(), "serve the game as a page too, so that guests can join from a link in a browser; "+
		"on in a release, while any other program must first build the page")
	var watch tcpFlag
	f.Func("http", "serve /metrics and /healthz at this TCP `address`, such as 127.0.0.1:9400", watch.parser("127.0.0.1"))
	var asJSON bool
	addLogFlag(f, &asJSON)
	_, err := f.Read(args, stdout)
	if err != nil {
		return err
	}
	if !f.Given("password-file") {
		return UsageError{Err: errors.New("-password-file is missing: without a password, anyone could host through the relay")}
	}
	config.Password, err = password()
	if err != nil {
		return err
	}
	_, _, err = driver.SplitAddressOr(*listen, relay.DefaultPort)
	if err == nil {
		err = config.Validate()
	}
	if err != nil {
		return UsageError{Err: err}
	}
	config.Log = stderr.Logger(asJSON)
	if *page {
		err = addRelayPage(ctx, &config, &p.Game)
	} else if !f.Given("page") {
		config.Log.Info("serving no page, so guests need the desktop game; -page builds one")
	}
	switch {
	case ctx.Err() != nil:
		return nil //nolint:nilerr // it was told to stop during the build
	case err != nil:
		return fmt.Errorf("-page: %w", err)
	}
	return runRelay(ctx, *listen, config, watch)
}

// addRelayPage has a relay serve a game's page, and tell its hosts so.
func addRelayPage(ctx context.Context, config *relay.Config, game *Game) error {
	slow := time.AfterFunc(3*time.Second, func() { config.Log.Info("building the page, once; the relay listens when that is done") })
	defer slow.Stop()
	site := pageConfig(game)
	site.Proxies = config.Proxies
	page, err := web.NewSite(ctx, site, config.Log)
	if err != nil {
		return err
	}
	config.Page = page
	config.PageGame = game.Game.Name
	return nil
}

// runRelay returns once ctx is done, or the relay has failed.
func runRelay(ctx context.Context, address string, config relay.Config, watch tcpFlag) error {
	r, err := relay.Listen(address, config)
	if err != nil {
		return err
	}
	if watch.on {
		socket, err := httpd.Listen(watch.host, watch.port, "-http")
		if err != nil {
			return errors.Join(err, r.Close())
		}
		stop := httpd.Serve(socket, monitor.RelayHandler(r.Stats, watch.host), maxMonitorConnections, config.Log)
		defer stop()
		config.Log.Info("serving HTTP", "addr", socket.Addr().String())
	}
	config.Log.Info("listening", "addr", r.Addr(), "version", cli.Version())
	select {
	case <-ctx.Done():
	case <-r.Done():
	}
	config.Log.Info("stopping")
	return r.Close()
}

func addRelayLimitFlags(f *cli.Flags, config *relay.Config) {
	// In a config zero means the default, which is not what someone who types it wants.
	limit := func(name string, value *int, unit int, usage string, usual any) {
		f.Func(name, fmt.Sprintf("%s (default %v)", usage, usual), func(text string) error {
			const most = 2_000_000
			n, err := strconv.Atoi(text)
			if err != nil || n < 1 || n > most {
				return fmt.Errorf("want a whole number from 1 to %d", most)
			}
			*value = n * unit
			return nil
		})
	}
	limit("max-hosts", &config.MaxHosts, 1, "register at most `N` hosts at once", relay.DefaultMaxHosts)
	limit("max-guests", &config.MaxGuests, 1, "take at most `N` guests at once", relay.DefaultMaxGuests)
	limit("max-guests-per-host", &config.MaxPerHost, 1, "take at most `N` guests for one host", relay.DefaultMaxPerHost)
	limit("max-guests-per-address", &config.MaxPerAddress, 1, "take at most `N` guests from one address", relay.DefaultMaxPerAddress)
	limit("max-allocations", &config.MaxAllocations, 1, "keep at most `N` TURN allocations", "four for each of -max-guests")
	limit("max-rate", &config.MaxRate, 1000, "carry at most so many `kbit/s` for a guest, in each direction", relay.DefaultMaxRate/1000)
}

func addRelayProxyFlags(f *cli.Flags, config *relay.Config) {
	f.Func("proxy", proxyUsage, func(list string) error {
		proxies, err := httpd.ParseProxies(list)
		config.Proxies = append(config.Proxies, proxies...)
		return err
	})
	const turnUsage = "the `address` at which hosts and guests reach the relay's own port, if a proxy has another name or a router another port"
	f.Func("turn-address", turnUsage, func(text string) (err error) {
		config.TURNHost, config.TURNPort, err = driver.SplitAddressOr(text, 0)
		return err
	})
}

// relayFlags name the relay that a server is to register with.
type relayFlags struct {
	flags    *cli.Flags
	address  *string
	password func() (string, error)
}

func addRelayFlags(f *cli.Flags) *relayFlags {
	const usage = "register with the relay at this `address` or https URL, so that guests on the internet can join by invite"
	return &relayFlags{
		flags:    f,
		address:  f.NonEmpty("relay", "", usage),
		password: f.PasswordFile("relay-password-file", "a `file` whose one line is the password that the relay asks of hosts"),
	}
}

// chosen returns the relay that the flags ask for, or nil.
func (r *relayFlags) chosen() (*Relay, error) {
	switch {
	case r.flags.Given("relay") != r.flags.Given("relay-password-file"):
		return nil, UsageError{Err: errors.New("-relay and -relay-password-file need each other")}
	case !r.flags.Given("relay"):
		return nil, nil
	}
	password, err := r.password()
	return &Relay{Address: *r.address, Password: password}, err
}
