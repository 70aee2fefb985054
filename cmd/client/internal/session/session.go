// Package session connects the client to a server, which it starts first for a solo or a hosted game.
package session

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/cmd/client/internal/tab"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/link"
)

// Venue is where to play: at an address, on a server that this process hosts for the LAN, or else in a private match.
type Venue struct {
	Address  string
	Password string
	Room     string
	Spectate bool
	// Match is what to play, unless there is an address. It is private unless Hosted is set.
	Match  settings.Match
	Hosted bool
	Title  string // of a hosted game
}

// Solo reports whether the match is private.
func (v Venue) Solo() bool { return v.Address == "" && !v.Hosted }

// Config is how to connect, whatever the venue.
type Config struct {
	Client netcode.ClientConfig // Dial sets its game, clock, password, room and tokens
	Link   link.Config
	Data   string    // the folder for tokens, the server's key and replays
	HostAt string    // where a LAN game listens; empty is every interface
	Page   *tab.Page // nil on the desktop; in a browser, any address means its server
}

// Session is a connection to a server, which may run in this process.
type Session struct {
	Venue  Venue
	Server *netcode.Listener // nil unless it runs in this process
	Client *netcode.Client
	Link   *link.Link
	Clock  netcode.Clock // of the client and of Server, so that both can be paused
	// MayReturn keeps the token of a seat that is quit, which lingers for a moment. Coming back by then takes it again.
	MayReturn bool

	Web    WebServer  // nil unless a hosted match is served as a page
	Socket tab.Socket // nil unless a page has joined its server

	tokens tokenStore
	leave  func() // stops following the tab; nil on the desktop
}

type tokenStore interface {
	netcode.TokenStore
	Forget() error
	Close() error
}

// WebServer serves a hosted match as a page.
type WebServer interface {
	Links() []string
	// Ready reports whether guests can load the game yet, or else why they never will.
	Ready() (bool, error)
	Close()
}

// Dial connects to a venue. It may take a while, to look a name up. Failures that the match survives are given to
// trouble, on any goroutine.
func Dial(ctx context.Context, c Config, v Venue, trouble func(error)) (s *Session, err error) {
	s = &Session{Venue: v, Link: link.New(c.Link, rand.Uint64(), time.Now())}
	config := c.Client
	config.Game = game.New()
	config.Clock = &s.Clock
	config.Password = v.Password
	config.Room = v.Room
	config.Spectate = v.Spectate
	switch {
	case v.Address != "" && c.Page != nil:
		err = s.dialFromPage(c.Page, config)
	case v.Address != "":
		s.tokens = &netcode.TokenDir{Path: filepath.Join(c.Data, "tokens")}
		config.Tokens = s.tokens
		s.Client, err = netcode.Dial(ctx, v.Address, config, s.Link)
	default:
		s.Server, err = s.listen(c, trouble)
		if err == nil {
			s.Client, err = netcode.Dial(ctx, fmt.Sprint("127.0.0.1:", s.Server.Addr().Port()), config, s.Link)
		}
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	if c.Page != nil {
		s.followPage(c.Page)
	}
	return s, nil
}

// listenFunc starts a game's server, as netcode.Listen does.
type listenFunc func(address string, config netcode.ServerConfig) (*netcode.Listener, error)

// listen starts the server of a solo or a hosted match.
func (s *Session) listen(c Config, trouble func(error)) (server *netcode.Listener, err error) {
	config := netcode.ServerConfig{
		Name:     s.Venue.Title,
		Password: s.Venue.Password,
		Clock:    &s.Clock,
		Log:      c.Client.Log.With("side", "server"),
	}
	chosen := s.Venue.Match
	options := match.Defaults()
	options.Bots = chosen.Bots
	options.Round = chosen.Round()
	options.WarmUp = s.Venue.Hosted
	options.Skill, _ = bot.ParseSkill(chosen.Skill) // the settings have been checked
	options.Rotation, err = rotation.Parse(chosen.Modes, chosen.Map)
	if err != nil {
		return nil, err
	}
	if s.Venue.Hosted {
		config.MaxSpectators = match.UsualSpectators
		config.SpectatorDelay = SpectatorDelay(chosen)
		options.BanFile = filepath.Join(c.Data, "bans.txt")
	}
	options.Seed = rand.Uint64()
	if c.Page == nil {
		options.Record = match.ReplayDir(c.Data)
		// With a key that lasts, the budget knows its own rounds, and friends are told of a restart rather than of a stranger.
		config.Key, err = netcode.LoadKey(filepath.Join(c.Data, "server.key"))
		if err != nil && s.Venue.Hosted { // in solo play, the recording reports a folder that cannot be written
			trouble(err)
		}
	}
	options.RecordSeries = "local" // a dedicated server may keep its own in the same folder
	options.RecordFailed = func(err error) { trouble(fmt.Errorf("this round is not being recorded: %w", err)) }
	listen := netcode.Listen
	if s.Venue.Hosted && chosen.Web {
		listen, err = s.openWeb(c, &options)
		if err != nil {
			return nil, err
		}
	}
	config, err = match.Host(config, options)
	if err != nil {
		return nil, err
	}
	bar := config.Bar
	config.Bar = func(who netcode.Applicant) string {
		if who.Addr.Addr().IsLoopback() { // a host who bans a second window must not lock themselves out
			return ""
		}
		return bar(who)
	}
	if s.Venue.Solo() {
		return netcode.Listen("127.0.0.1:0", config)
	}
	for port := netcode.DefaultPort; ; port++ {
		server, err = listen(fmt.Sprintf("%s:%d", c.HostAt, port), config)
		if port == discovery.LastPort || !errors.Is(err, netcode.ErrPortInUse) {
			return server, err
		}
	}
}

// SpectatorDelay returns how far the spectators of a hosted match are held back.
func SpectatorDelay(m settings.Match) time.Duration {
	if m.Live {
		return 0
	}
	return match.UsualDelay
}

// Close quits the match. Nothing that fails here could be mended, or would matter to the player.
func (s *Session) Close() {
	if s.leave != nil {
		s.leave()
	}
	s.Clock.SetPaused(false)
	if s.Client != nil {
		status := s.Client.Status()
		// The simulated link must not swallow the goodbye. If that link alone was down, the goodbye will arrive.
		if s.Link.Unplugged() && status.Phase == netcode.Live {
			status.Stale = false
		}
		s.Link.SetUnplugged(false)
		s.Link.Configure(link.Config{})
		_ = s.Client.Close()
		if s.tokens != nil && !s.MayReturn && seatIsGone(status) {
			_ = s.tokens.Forget()
		}
	}
	if s.tokens != nil {
		_ = s.tokens.Close()
	}
	if s.Web != nil {
		s.Web.Close()
	}
	if s.Server != nil {
		_ = s.Server.Close()
	}
}

// seatIsGone reports whether quitting in this state leaves no seat for a relaunch to take. A goodbye over a dead link
// does not arrive, and a join that was refused says nothing of the seat that a crash left behind.
func seatIsGone(status netcode.Status) bool {
	ended := []error{netcode.ErrSeatExpired, netcode.ErrRestarted, netcode.ErrServerChanged, netcode.ErrShutdown}
	return !status.Stale || slices.ContainsFunc(ended, func(reason error) bool { return errors.Is(status.Err, reason) })
}
