// Package session starts the server of a solo or a hosted match.
package session

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/screen"
)

// listenFunc starts a game's server, as netcode.Listen does.
type listenFunc func(address string, config netcode.ServerConfig) (*netcode.Listener, error)

// Listen starts the server of a solo or a hosted match.
func Listen(s *screen.Session, c screen.Config, trouble func(error)) (server *netcode.Listener, err error) {
	config := netcode.ServerConfig{
		Name:     s.Venue.Title,
		Password: s.Venue.Password,
		Clock:    &s.Clock,
		Log:      c.Client.Log.With("side", "server"),
	}
	chosen := s.Venue.Match.(prefs.Match)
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
		listen, err = openWeb(s, c, &options)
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
func SpectatorDelay(m prefs.Match) time.Duration {
	if m.Live {
		return 0
	}
	return match.UsualDelay
}
