//go:build !js

package host

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host/internal/portmap"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/server"
)

// settleLimit is how long the first invite waits for a second way, once one works.
const settleLimit = 3 * time.Second

// watcher follows the ways to a server, and keeps its invite, its log and its invite's file up to date.
type watcher struct {
	options  Options
	key      core.PublicKey
	log      *slog.Logger
	server   *Server
	router   *portmap.Keeper // nil unless MapPort is set
	file     inviteFile
	arrivals chan netip.Addr // of guests who may have come straight from the internet
	started  time.Time
	facts    facts
	stop     func()
	done     chan struct{}

	mu      sync.Mutex
	reach   Reach
	invite  string
	changed chan struct{} // holds a value if the invite has changed since that was last taken
}

// prepareReach has a server's config report its guests. Call start once the server listens.
func prepareReach(o *Options, config *server.Config) (start func(*Server), err error) {
	if !o.MapPort && o.Relay == nil && !o.Forwarded.IsValid() && o.InviteFile == "" {
		return func(*Server) {}, nil
	}
	if o.Forwarded.IsValid() && !hosts.IsPublic(o.Forwarded.Addr()) {
		return nil, UsageError{Err: fmt.Errorf("%v is not a public address: give the one at which the internet sees your router", o.Forwarded.Addr())}
	}
	w := &watcher{
		options:  *o,
		key:      config.Key.Public(),
		log:      cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		arrivals: make(chan netip.Addr, 16),
		done:     make(chan struct{}),
		changed:  make(chan struct{}, 1),
	}
	w.file = inviteFile{path: o.InviteFile, log: w.log}
	bar := config.Bar
	config.Bar = func(who server.Applicant) string {
		w.noteArrival(who.Addr)
		return bar(who)
	}
	return w.start, w.file.check()
}

func (w *watcher) noteArrival(from netip.AddrPort) {
	if from.Port() < hosts.PortLimit || !hosts.IsPublic(from.Addr()) { // a lower port stands for a page or a relay
		return
	}
	select {
	case w.arrivals <- hosts.Plain(from.Addr()):
	default:
	}
}

func (w *watcher) start(s *Server) {
	s.reacher = w
	w.server = s
	w.started = time.Now()
	w.facts = facts{listening: s.Addr(), mapPort: w.options.MapPort, hasRelay: w.options.Relay != nil}
	if given := w.options.Forwarded; given.IsValid() {
		w.facts.byHand = netip.AddrPortFrom(hosts.Plain(given.Addr()), cmp.Or(given.Port(), s.Addr().Port()))
	}
	w.file.removeOld()
	if w.options.MapPort {
		w.router = portmap.Keep(s.Addr(), s.shared.game.Title)
	}
	if w.facts.onInternet() && w.options.Server.Password == "" {
		w.log.Warn("there is no password, so anyone who has the invite or finds the port can join")
	}
	ctx, stop := context.WithCancel(context.Background())
	w.stop = stop
	w.update(w.started)
	go w.run(ctx)
}

func (w *watcher) run(ctx context.Context) {
	defer close(w.done)
	for {
		pause := time.Second
		if time.Since(w.started) < settleLimit {
			pause = 50 * time.Millisecond
		}
		select {
		case <-ctx.Done():
			return
		case guest := <-w.arrivals:
			helped := w.server.relay != nil && w.server.relay.HasProbed(guest)
			if !helped { // a probe opens the way for one guest, and so proves nothing for the next
				w.facts.noteGuest(guest, hosts.ThisComputer())
			}
		case <-time.After(pause):
		}
		w.update(time.Now())
	}
}

func (w *watcher) update(now time.Time) {
	var router portmap.State
	if w.router != nil {
		router = w.router.State()
	}
	w.facts.learn(router, w.server.RelayStatus(), publicAddresses(w.facts.listening))
	reach := w.facts.reach()
	oldReach, oldInvite := w.latest()
	line := w.facts.invite(w.key, now).String()
	asking := slices.ContainsFunc(reach.Ways, func(way Way) bool { return way.Standing == Asking })
	if asking && now.Sub(w.started) < settleLimit {
		line = ""
	}
	w.mu.Lock()
	w.reach = reach
	w.invite = line
	w.mu.Unlock()
	if w.facts.isWorthWriting() {
		w.file.write(line)
	}
	w.logChanges(oldReach, reach)
	if link := w.server.InviteLink(); link != "" && line != oldInvite {
		w.log.Info("browsers can join through the relay", "link", link)
	}
	if line != oldInvite && line != "" {
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}

func (w *watcher) logChanges(old, now Reach) {
	log := func(standing Standing, args ...any) {
		switch standing {
		case Unreachable:
			w.log.Warn("internet", args...)
		case Untried, Reachable:
			w.log.Info("internet", args...)
		}
	}
	for _, way := range now.Ways {
		if !slices.Contains(old.Ways, way) {
			log(way.Standing, "way", way.Name, "detail", way.Text)
		}
	}
	if now.Summary != old.Summary {
		log(now.Standing, "status", now.Summary)
	}
}

func (w *watcher) latest() (Reach, string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.reach, w.invite
}

func (w *watcher) close() {
	w.stop()
	<-w.done
	if w.router != nil {
		w.router.Close()
	}
}

// invites returns a channel that is ready whenever the server has a new invite. It is for a single reader.
func (s *Server) invites() <-chan struct{} {
	if w, ok := s.reacher.(*watcher); ok {
		return w.changed
	}
	return nil
}
