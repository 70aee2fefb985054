package screen

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
)

// Venue is where to play: at an address, on a server that this process hosts for the LAN, or else in a private match.
type Venue struct {
	Address  string // or an invite
	Password string
	Room     string
	Spectate bool
	Name     string // takes the place of the player's own, so that they keep the one that this server has given them
	Partner  bool   // a second player at this screen takes a seat too, if the game allows that
	// Match is what to play, unless there is an address. It is private unless Hosted is set.
	Match  any
	Hosted bool
	Title  string // of a hosted game
	Bots   int    // they fill the room up to so many players, so 1 is no bots; zero is the game's usual
	Web    bool   // a hosted match is served as a page too
	// A hosted match takes the first free port at which others look for games, and so does its page. These two choose
	// other addresses.
	Listen string
	PageAt host.Page
	// Either of these opens a hosted match to the internet, and gives its server an invite. See [host.Options].
	MapPort bool
	Relay   *host.Relay
}

// Solo reports whether the match is private.
func (v Venue) Solo() bool { return v.Address == "" && !v.Hosted }

// Config is how to connect, whatever the venue.
type Config struct {
	Game   Game
	Client client.Config // Dial sets its game, clock, password, room and tokens
	Link   link.Config
	Data   string    // the folder for tokens, the server's key and replays
	HostAt string    // where a LAN game listens; empty is every interface
	Page   *tab.Page // nil on the desktop; in a browser, any address means its server
}

// Session is a connection to a server, which may run in this process.
type Session struct {
	Venue  Venue
	Server *host.Server // nil unless it runs in this process
	Client *client.Client
	Link   *link.Link
	Clock  core.Clock // of the client and of Server, so that both can be paused
	// MayReturn keeps the token of a seat that is quit, which lingers for a moment. Coming back by then takes it again.
	MayReturn bool

	Socket tab.Socket // nil unless a page has joined its server

	tokens tokenStore
	leave  func() // stops following the tab; nil on the desktop
}

type tokenStore interface {
	client.TokenStore
	Forget() error
	Close() error
}

// Paged reports whether this process hosts the match, and serves it as a page.
func (s *Session) Paged() bool { return s.Server != nil && len(s.Server.Links()) > 0 }

// Dial connects to a venue. It may take a while, to look a name up. Failures that the match survives are given to
// trouble, on any goroutine.
func Dial(ctx context.Context, c Config, v Venue, trouble func(error)) (s *Session, err error) {
	s = &Session{Venue: v, Link: link.New(c.Link, rand.Uint64(), time.Now())}
	config := c.Client
	config.Game = c.Game.Server.Game
	config.Clock = &s.Clock
	config.Password = v.Password
	config.Name = cmp.Or(v.Name, config.Name)
	config.Room = v.Room
	config.Spectate = v.Spectate
	switch {
	case v.Address != "" && c.Page != nil:
		err = s.dialFromPage(ctx, c.Page, config)
	case v.Address != "":
		s.tokens = &client.TokenDir{Path: filepath.Join(c.Data, "tokens")}
		config.Tokens = s.tokens
		s.Client, err = client.Dial(ctx, v.Address, config, s.Link)
	default:
		s.Server, err = s.serve(c, trouble)
		if err == nil {
			s.Client, err = client.Dial(ctx, ownAddress(s.Server.Addr()), config, s.Link)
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

// Close quits the match. Nothing that fails here could be mended, or would matter to the player.
func (s *Session) Close() {
	if s.leave != nil {
		s.leave()
	}
	s.Clock.SetPaused(false)
	if s.Client != nil {
		status := s.Client.Status()
		// The simulated link must not swallow the goodbye. If that link alone was down, the goodbye will arrive.
		if s.Link.Unplugged() && status.Phase == core.Live {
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
	if s.Server != nil {
		_ = s.Server.Close()
	}
}

// seatIsGone reports whether quitting in this state leaves no seat for a relaunch to take. A goodbye over a dead link
// does not arrive, and a join that was refused says nothing of the seat that a crash left behind.
func seatIsGone(status core.Status) bool {
	if errors.Is(status.Err, core.ErrReplaced) { // the same token holds it elsewhere, as in another tab of a phone
		return false
	}
	ended := []error{core.ErrSeatExpired, core.ErrRestarted, core.ErrServerChanged, core.ErrShutdown}
	return !status.Stale || slices.ContainsFunc(ended, func(reason error) bool { return errors.Is(status.Err, reason) })
}
