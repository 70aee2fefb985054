package screen

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/netip"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/server"
)

// serve starts the server of a private or a hosted match.
func (s *Session) serve(c Config, trouble func(error)) (*host.Server, error) {
	v, game := s.Venue, c.Game.Server
	o := host.Options{Venue: host.Solo, Bots: cmp.Or(v.Bots, game.Bots), Seed: rand.Uint64(), Trouble: trouble}
	o.Server = server.Config{Name: v.Title, Password: v.Password, Clock: &s.Clock, Log: c.Client.Log.With("side", "server")}
	if c.Page == nil {
		o.Data = c.Data
	}
	if v.Hosted {
		o.Venue = host.LAN
		o.Listen = cmp.Or(v.Listen, c.HostAt)
		o.MapPort = v.MapPort
		o.Relay = v.Relay
		o.Server.MaxSpectators = game.Spectators
		o.Server.SpectatorDelay = host.UsualDelay
	}
	if v.Hosted && v.Web {
		o.Page = &v.PageAt
	}
	if c.Game.Configure != nil {
		if err := c.Game.Configure(v, &game, &o); err != nil {
			return nil, err
		}
	}
	return host.Start(game, o)
}

// ownAddress returns where the host's own client finds a server that listens at an address.
func ownAddress(listening netip.AddrPort) string {
	if listening.Addr().IsUnspecified() {
		return fmt.Sprint("127.0.0.1:", listening.Port())
	}
	return listening.String()
}
