// Package match binds the arena to netcode: a hosted match with its programme, bots, killcams and orders, and a joined one.
// Package host adds what any game's server has.
package match

import (
	"slices"
	"sync"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/killcam"
	"github.com/hindsight/hindsight/netcode/schema"
)

// arena returns the game, for those that only read it.
var arena = sync.OnceValue(game.New)

// Game returns the arena as a game for one server, which is to be started with the options' own [host.Options].
func Game(o Options) (host.Game, error) {
	s, err := newServer(o)
	if err != nil {
		return host.Game{}, err
	}
	first := s.given.schedule.First.Map
	return host.Game{
		Title:       "Hindsight",
		Game:        game.New(),
		Setup:       first.Setup(),
		Map:         first.Level.Name,
		NewRules:    s.openRoom,
		NewBot:      NewBot,
		OwnBots:     true,
		Bots:        usualBots,
		MaxPlayers:  game.MaxPlayers,
		Spectators:  UsualSpectators,
		Sharing:     Sharing,
		ResultEvent: new(game.EventResult),
		Outcome:     outcome,
		Orders:      s.orderTable(),
		OrderMemory: s,
		Folder:      "hindsight",
		Window:      "github.com/hindsight/hindsight/cmd/client",
	}, nil
}

// UsualGame is [Game] for the [Defaults].
func UsualGame() host.Game {
	usual, _ := Game(Defaults()) // they are sound
	return usual
}

// Host returns config, completed so that it serves the arena: it is [host.Config] for [Game].
func Host(config netcode.ServerConfig, o Options) (netcode.ServerConfig, error) {
	o.Server = config
	arena, err := Game(o)
	if err != nil {
		return config, err
	}
	return host.Config(arena, o.Options)
}

// hosted is the arena's rules in one room, with a programme, bots in the empty places, and killcams.
type hosted struct {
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

	killcams *killcam.Sender
	disputes int // of the round that is being played

	warned        bool   // that the server is draining
	newestMoment  uint64 // the id of the last whose clip has been asked for
	momentsShared bool   // on this podium
}

func (s *server) openRoom(room *netcode.Room) netcode.Rules {
	h := &hosted{room: room, server: s, ordered: s.current().schedule.First}
	h.killcams = killcam.NewSender(room, arena())
	first := game.Options{Seed: s.options.Seed, Fog: s.options.Fog, WarmUp: s.options.WarmUp}
	first.Mode, first.Round = h.Next(-1)
	first.Limits = h.settings.limits
	h.Rules = game.NewRules(room, first)
	h.Follow(h)
	return h
}

// use makes some settings the room's.
func (h *hosted) use(s settings) {
	h.settings = s
	if h.Rules != nil { // the first round's are in its options
		h.SetLimits(s.limits)
	}
	for _, b := range h.bots {
		b.Skill = s.skill
	}
}

// Join implements netcode.Rules.
func (h *hosted) Join(seat schema.Seat) {
	// Only a person can take the count past the bots' limit, and a bot makes way first so that its colour is free.
	h.seats++
	if h.hasSpareBot() {
		h.removeBot()
	}
	h.Rules.Join(seat)
	h.shareMomentsWith(seat)
}

// Resume implements netcode.Rules.
func (h *hosted) Resume(seat schema.Seat) {
	h.Rules.Resume(seat)
	h.shareMomentsWith(seat)
}

// Leave implements netcode.Rules.
func (h *hosted) Leave(seat schema.Seat) {
	h.seats--
	h.bots = slices.DeleteFunc(h.bots, func(b *seatedBot) bool { return b.seat == seat })
	h.killcams.Forget(seat)
	h.Rules.Leave(seat)
}

// Tick implements netcode.Rules.
func (h *hosted) Tick(fired []*netcode.Verdict) {
	h.Rules.Tick(fired)
	h.delaySpectators()
	if h.room.Draining() {
		h.drain()
	}
	h.steerBots()
	h.fillWithBots()
}

// drain ends the room after this round, whose result or podium stays on show until just before the next would begin.
func (h *hosted) drain() {
	if !h.warned {
		h.warned = true
		h.Say("This server will stop after this round.")
	}
	h.Unpause() // or the round would never end
	round, evening := h.Round(), h.Evening()
	podiumFollows := evening.Finished() && !evening.Podium
	if round.Over && round.Seconds <= 1 && !podiumFollows || round.Phase == game.WarmUp {
		h.room.End()
	}
}

// RulesOf returns the arena's own rules, given those that its server has for a room.
func RulesOf(rules netcode.Rules) *game.Rules { return host.RulesOf(rules).(*hosted).Rules }
