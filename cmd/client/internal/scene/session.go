package scene

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"path/filepath"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/paint"
)

// soloPlayers is how many play in a private match: the player, and bots.
const soloPlayers = 6

// venue is where to play: at an address, on a server that this process hosts for the LAN, or else in a private match.
type venue struct {
	address  string
	password string
	room     string
	hosted   *match.Options
	title    string // of a hosted game
}

func (v venue) solo() bool { return v.address == "" && v.hosted == nil }

// session is a connection to a server, which may run in this process.
type session struct {
	venue
	server *netcode.Listener
	client *netcode.Dialed
	link   *link.Link
	clock  netcode.Clock
	tokens *netcode.TokenDir
}

// dial may take a while, to look a name up. trouble hears of a recording that fails.
func dial(ctx context.Context, o Options, v venue, trouble func(error)) (s *session, err error) {
	s = &session{venue: v, link: link.New(o.Link, rand.Uint64(), time.Now())}
	config, address := o.Client, v.address
	config.Game, config.Clock, config.Name, config.Password = game.New(), &s.clock, cmp.Or(o.Settings.Name, defaultName), v.password
	config.Room = v.room
	config.Settings.Delay = time.Duration(o.Settings.Delay) * time.Millisecond
	if address != "" {
		s.tokens = &netcode.TokenDir{Path: filepath.Join(o.Data, "tokens")}
		config.Tokens = s.tokens
	} else {
		if s.server, err = s.listen(o, trouble); err != nil {
			return nil, err
		}
		address = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), s.server.Addr().Port()).String()
	}
	if s.client, err = netcode.Dial(ctx, address, config, s.link); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *session) listen(o Options, trouble func(error)) (server *netcode.Listener, err error) {
	config := netcode.ServerConfig{Name: s.title, Password: s.password, Clock: &s.clock, Log: o.Client.Log.With("side", "server")}
	options := match.Defaults()
	options.Bots = soloPlayers
	if s.hosted != nil {
		options = *s.hosted
		// With a key that lasts, friends are told of a restart rather than of a stranger.
		if config.Key, err = netcode.LoadKey(filepath.Join(o.Data, "server.key")); err != nil {
			trouble(err)
		}
	}
	options.Seed, options.Record = rand.Uint64(), match.ReplayDir(o.Data)
	options.RecordSeries = "local" // a dedicated server may keep its own in the same folder
	options.RecordFailed = func(err error) { trouble(fmt.Errorf("this round is not being recorded: %w", err)) }
	if config, err = match.Host(config, options); err != nil {
		return nil, err
	}
	if s.solo() {
		return netcode.Listen("127.0.0.1:0", config)
	}
	for port := netcode.DefaultPort; port <= discovery.LastPort && server == nil; port++ {
		server, err = netcode.Listen(fmt.Sprintf("%s:%d", o.hostAt, port), config)
	}
	return server, err
}

// close quits the match. Nothing that fails here could be mended, or would matter to the player.
func (s *session) close() {
	s.clock.SetPaused(false)
	if s.client != nil {
		status := s.client.Status()
		_ = s.client.Close()
		if s.tokens != nil && seatIsGone(status) {
			_ = s.tokens.Forget()
		}
	}
	if s.tokens != nil {
		_ = s.tokens.Close()
	}
	if s.server != nil {
		_ = s.server.Close()
	}
}

// seatIsGone reports whether quitting in this state leaves no seat for a relaunch to take. A goodbye over a dead link
// does not arrive, and a join that was refused says nothing of the seat that a crash left behind.
func seatIsGone(status netcode.Status) bool {
	ended := []error{netcode.ErrSeatExpired, netcode.ErrRestarted, netcode.ErrServerChanged, netcode.ErrShutdown}
	return !status.Stale || slices.ContainsFunc(ended, func(reason error) bool { return errors.Is(status.Err, reason) })
}

// joining is the screen between asking for a match and its first picture.
type joining struct {
	page
	venue   venue
	cancel  context.CancelFunc
	dialed  chan dialed // nil once it has been read
	session *session
}

type dialed struct {
	session *session
	err     error
}

func newJoining(a *app, v venue) *joining {
	ctx, cancel := context.WithCancel(a.ctx)
	result := make(chan dialed, 1)
	go func(o Options) {
		s, err := dial(ctx, o, v, func(err error) { a.tell("", err) })
		result <- dialed{s, err}
	}(a.Options)
	return &joining{venue: v, cancel: cancel, dialed: result}
}

func (j *joining) close() {
	j.cancel()
	if j.dialed != nil {
		j.session = (<-j.dialed).session
	}
	if j.session != nil {
		j.session.close()
	}
}

func (j *joining) update(a *app) screen {
	title, failure, cancelled := "Connecting to "+j.venue.address, "Could not join", false
	if j.venue.address == "" {
		title, failure = "Starting the match", "Could not start the match"
	}
	var status netcode.Status
	if j.session != nil {
		status = j.session.client.Status()
	}
	if status.Phase == netcode.Syncing {
		title = "Syncing"
	}
	j.card(a, title, "", 520, 1, func() { cancelled = j.Button("Cancel") })
	a.ui.Arc(a.ui.Bounds().Centre().Add(0, -104), 14, 3, float64(a.now.UnixMilli()%1257)/200, 4, paint.Cyan)
	select {
	case d := <-j.dialed:
		j.dialed, j.session, status.Err = nil, d.session, d.err
	default:
	}
	switch {
	case status.Err != nil:
		return failedAt(a, j.venue, failure, status.Err)
	case cancelled || a.escaped():
		return &menu{}
	case status.Phase == netcode.Live:
		defer func() { j.session = nil }()
		return newPlay(a, j.session)
	}
	return j
}
