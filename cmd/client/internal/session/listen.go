// Package session starts the server of a solo or a hosted match.
package session

import (
	"math/rand/v2"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Listen starts the server of a solo or a hosted match.
func Listen(s *screen.Session, c screen.Config, trouble func(error)) (server *host.Server, err error) {
	chosen := s.Venue.Match.(prefs.Match)
	options := match.Defaults()
	options.Server = netcode.ServerConfig{
		Name:     s.Venue.Title,
		Password: s.Venue.Password,
		Clock:    &s.Clock,
		Log:      c.Client.Log.With("side", "server"),
	}
	options.Venue = host.Solo
	options.Seed = rand.Uint64()
	options.Trouble = trouble
	options.Bots = chosen.Bots
	options.Round = chosen.Round()
	options.WarmUp = s.Venue.Hosted
	options.Skill, _ = bot.ParseSkill(chosen.Skill) // the settings have been checked
	options.Rotation, err = rotation.Parse(chosen.Modes, chosen.Map)
	if err != nil {
		return nil, err
	}
	if c.Page == nil {
		options.Data = c.Data
	}
	if s.Venue.Hosted {
		options.Venue = host.LAN
		options.Listen = c.HostAt
		options.Server.MaxSpectators = match.UsualSpectators
		options.Server.SpectatorDelay = SpectatorDelay(chosen)
	}
	if s.Venue.Hosted && chosen.Web {
		options.Page = &host.Page{}
	}
	arena, err := match.Game(options)
	if err != nil {
		return nil, err
	}
	return host.Start(arena, options.Options)
}

// SpectatorDelay returns how far the spectators of a hosted match are held back.
func SpectatorDelay(m prefs.Match) time.Duration {
	if m.Live {
		return 0
	}
	return host.UsualDelay
}
