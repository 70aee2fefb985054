// Package match binds the arena to netcode: a hosted match with its bots and orders, and a joined one. Packages rotation,
// moderation, recorder and killcam do the work that their names say, and match tells them what they need of the arena.
package match

import (
	"cmp"
	"slices"
	"sync"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/internal/killcam"
	"github.com/hindsight/hindsight/internal/moderation"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// arena returns the game, for those that only read it.
var arena = sync.OnceValue(game.New)

// Host returns config, completed so that it serves the arena.
func Host(config netcode.ServerConfig, o Options) (netcode.ServerConfig, error) {
	s, err := newServer(config, o)
	if err != nil {
		return config, err
	}
	first := s.given.schedule.First.Map
	config.Game = game.New()
	config.Setup = first.Setup()
	config.Title = first.Level.Name
	config.NewRules = s.openRoom
	config.Obey = s.obey
	config.Orders = s
	own := config.Bar
	config.Bar = s.moderator.Bar
	if own != nil {
		config.Bar = func(who netcode.Applicant) string { return cmp.Or(own(who), s.moderator.Bar(who)) }
	}
	return config, config.Validate()
}

// host is the arena's rules in one room, with a programme, bots in the empty places, and recordings.
type host struct {
	*game.Rules
	room     *netcode.Room
	server   *server
	settings settings // the server's as the round began, with what orders have changed since

	stage   rotation.Stage
	ordered rotation.Stage   // zero, unless an order has chosen the next
	place   int              // in the rotation
	offered []rotation.Stage // on the ballot, while there is one

	seats int
	bots  []*seatedBot
	items []netcode.Item // a bot's view

	roster   *moderation.Roster
	recorder *recorder.Recorder
	killcams *killcam.Sender

	warned bool // that the server is draining
	hadFog bool // in this round or an earlier one
}

func (s *server) openRoom(room *netcode.Room) netcode.Rules {
	h := &host{room: room, server: s, ordered: s.current().schedule.First}
	h.roster = s.moderator.NewRoster(room)
	h.recorder = recorder.New(s.recording, room, h.meta)
	h.killcams = killcam.NewSender(room, h.meta)
	first := game.Options{Seed: s.options.Seed, Fog: s.options.Fog, WarmUp: s.options.WarmUp}
	first.Mode, first.Round = h.Next(-1)
	h.Rules = game.NewRules(room, first)
	h.Follow(h)
	return h
}

// use makes some settings the room's.
func (h *host) use(s settings) {
	h.settings = s
	for _, b := range h.bots {
		b.Skill = s.skill
	}
}

// Join implements netcode.Rules.
func (h *host) Join(seat schema.Seat) {
	// Only a person can take the count past the bots' limit, and a bot makes way first so that its colour is free.
	h.seats++
	if h.hasSpareBot() {
		h.removeBot()
	}
	h.Rules.Join(seat)
}

// Leave implements netcode.Rules.
func (h *host) Leave(seat schema.Seat) {
	h.seats--
	h.bots = slices.DeleteFunc(h.bots, func(b *seatedBot) bool { return b.seat == seat })
	h.roster.Note()
	h.recorder.Forget(seat)
	h.killcams.Forget(seat)
	h.Rules.Leave(seat)
}

// Tick implements netcode.Rules.
func (h *host) Tick(fired []*netcode.Verdict) {
	h.Rules.Tick(fired)
	h.delaySpectators()
	h.roster.Tick()
	if h.room.Draining() {
		h.drain()
	}
	h.steerBots()
	h.fillWithBots()
}

// drain ends the room after this round, whose result stays on show until just before the next would begin.
func (h *host) drain() {
	if !h.warned {
		h.warned = true
		h.Say("This server will stop after this round.")
	}
	round := h.Round()
	if round.Over && round.Seconds <= 1 || round.Phase == game.WarmUp {
		h.room.End()
	}
}

// RulesOf returns the arena's own rules, given those that a config from Host has made for a room.
func RulesOf(rules netcode.Rules) *game.Rules { return rules.(*host).Rules }

// ReadRegister returns whom the host of a server from [Host] can act on.
func ReadRegister(server *netcode.Listener) moderation.Register {
	return rostersOf(server.Visit).Register()
}

func rostersOf(visitRules func(func(netcode.Rules))) moderation.Rooms {
	return func(visit func(*moderation.Roster)) {
		visitRules(func(rules netcode.Rules) { visit(rules.(*host).roster) })
	}
}
