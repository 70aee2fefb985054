//go:build !js

package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode/host/internal/monitor"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/server"
)

func (p *Program) serve(ctx context.Context, args []string, stdout io.Writer, stderr *spool.Writer) error {
	f := p.newFlags(p.usage())
	listen := addListenFlag(f)
	watch := addHTTPFlag(f)
	web := addWebFlags(f)
	name := f.String("name", "", "the `name` under which players find the server (default: the computer's)")
	checkpoints := f.Bool("checkpoint", true, "save each room to the data folder every second, so that its match survives a crash")
	onStop := "end"
	const stopUsage = "`what` a signal to stop does to the matches: end them, keep them for the next server, " +
		"or drain them by finishing their rounds (default end)"
	f.Func("on-stop", stopUsage, func(text string) error {
		onStop = text
		if text != "end" && text != "keep" && text != "drain" {
			return errors.New("want end, keep or drain")
		}
		return nil
	})
	host := p.addHostFlags(f, p.Game.Bots)
	f.BoolVar(&host.options.MapPort, "map-port", false, "ask the router to forward the game's port, by UPnP or NAT-PMP")
	addForwardedFlag(f, &host.options.Forwarded)
	relay := addRelayFlags(f)
	inviteFile := f.NonEmpty("invite-file", "", "write an invite to this `file` once it works, and keep it valid")
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if onStop == "keep" && !*checkpoints {
		return UsageError{Err: errors.New("-on-stop keep needs checkpoints")}
	}
	o := &host.options
	o.Listen = *listen
	o.InviteFile = *inviteFile
	o.Seed = rand.Uint64()
	o.Server.Log = stderr.Logger(host.jsonLog)
	o.Server.Name = *name
	if !f.Given("name") {
		computer, _ := os.Hostname() // a server can do without a name
		o.Server.Name, _, _ = strings.Cut(computer, ".")
	}
	var err error
	o.Data, err = host.data()
	if err != nil {
		return err
	}
	if *checkpoints {
		o.Server.Checkpoints = filepath.Join(o.Data, "checkpoints")
	}
	o.Page, err = web.chosen()
	if err != nil {
		return err
	}
	o.Relay, err = relay.chosen()
	if err != nil {
		return err
	}
	game, err := host.read()
	if err != nil {
		return err
	}

	cli.TuneCollector(o.Server.MaxRooms)
	needed := f.Given("checkpoint") || onStop == "keep"
	start := func(o Options) (*Server, error) { return startWithCheckpoints(game, o, needed) }
	s, stopHTTP, err := watch.start(start, *o, stderr.Dropped)
	if err != nil {
		return err
	}
	defer stopHTTP()
	p.logStart(s, o)
	client := p.Client
	if o.Server.Password != "" {
		client += " -password-file FILE"
	}
	printed := printAddresses(stdout, client, s.Listener, s.Links()...)
	defer printed.Close()
	s.printInvites(ctx, printed, client)
	o.Server.Log.Info("stopping", "on_stop", onStop)
	return s.stop(onStop)
}

func addForwardedFlag(f *cli.Flags, forwarded *netip.AddrPort) {
	f.Func("forwarded", "the public IP `address` that you have forwarded to the game's port by hand, for the invite", func(text string) error {
		host, port, err := driver.SplitAddressOr(text, 0)
		if err != nil {
			return err
		}
		ip, err := netip.ParseAddr(host)
		if err != nil {
			return errors.New("want an IP address, with a port if that is not the game's own")
		}
		*forwarded = netip.AddrPortFrom(ip, port)
		return nil
	})
}

// printInvites prints each new one, until ctx is done or the server's socket has failed.
func (s *Server) printInvites(ctx context.Context, out io.Writer, client string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.Done(): // Close says how
			return
		case <-s.invites():
			_, _ = fmt.Fprintf(out, "Or with this invite: %s -connect %s\n", client, s.Invite())
			if link := s.InviteLink(); link != "" {
				_, _ = fmt.Fprintf(out, "Or in a browser: %s\n", link)
			}
		}
	}
}

// startWithCheckpoints is Start. If the game's rules cannot be saved, it goes on without checkpoints, unless they are needed.
func startWithCheckpoints(game Game, o Options, needed bool) (*Server, error) {
	s, err := Start(game, o)
	if needed || !errors.Is(err, server.ErrNoCheckpointer) {
		return s, err
	}
	o.Server.Log.Warn("there will be no checkpoints, so no match would survive a crash", "advice", checkpointAdvice)
	o.Server.Checkpoints = ""
	return Start(game, o)
}

func (p *Program) logStart(s *Server, o *Options) {
	args := []any{"addr", s.Addr(), "map", strings.ToLower(s.shared.game.Map)}
	if p.LogArgs != nil {
		args = append(args, p.LogArgs()...)
	}
	args = append(args, "record", cmp.Or(o.recordDir(), "off"), "version", cli.Version())
	o.Server.Log.Info("listening", args...)
	if p.Started != nil {
		p.Started(o.Server.Log)
	}
}

// stop stops the server in the way that -on-stop names.
func (s *Server) stop(how string) error {
	switch how {
	case "keep":
		return s.Suspend()
	case "drain":
		if err := drain(s.Listener); err != nil {
			s.closePage()
			s.closeReacher()
			return err
		}
	}
	return s.Close()
}

// drain returns once the running rounds have finished, or one never will. The server must then be left as a crash would.
func drain(listener *server.Listener) error {
	listener.Drain()
	for len(listener.Status().Rooms) > 0 {
		if err := monitor.Health(listener.Status()); err != nil {
			return fmt.Errorf("%w, so the matches are left to the next server", err)
		}
		time.Sleep(50 * time.Millisecond)
	}
	return nil
}
