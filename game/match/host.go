// Package match binds the arena to netcode: a hosted match with its bots, and a joined one.
package match

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Options are a host's choices. Start from [Defaults].
type Options struct {
	game.Options
	Map []byte // as level.Parse reads it
	// Rotation, unless empty, is played in turn, in place of Mode on Map. Players vote among its next few stages.
	Rotation []Stage
	Bots     int // bots fill each room up to this many players
	Skill    bot.Skill
	// DelayByFog takes the place of the config's SpectatorDelay: a room's spectators watch live until it plays a round with
	// fog, and are held back by UsualDelay from then on.
	DelayByFog bool

	Record       string // the folder in which every round is recorded, such as [ReplayDir]; empty records none
	RecordBudget int64  // bytes of automatic recordings to keep there; the default is replay.DefaultBudget
	RecordSeries string // see replay.Archive
	RecordOwner  string // tells apart servers that share a key and a folder, such as by the address at which each listens
	// RecordFailed, if set, hears of each round that cannot be recorded. It runs on the room's goroutine, and must not block.
	RecordFailed func(error)
	ShareReplays bool // players may download the last finished round, if they played in it
	// Publish, if set, is given the archive of a server that records and shares its rounds. It returns the address of the
	// page that will serve them.
	Publish  func(*replay.Archive) (page string)
	Killcams bool   // victims are sent their last moments, from the killer's side, and everyone each goal and the last kill
	BanFile  string // in which bans are kept; without one they last until the server stops
}

// What a host allows spectators, unless they choose otherwise. In that time a hidden player can cross the map.
const (
	UsualSpectators = 16
	UsualDelay      = 8 * time.Second
)

// Defaults returns the usual match.
func Defaults() Options {
	data, _ := assets.Map(assets.DefaultMap)
	return Options{Options: game.Options{Round: 3 * time.Minute, Fog: true}, Map: data, Bots: 4, ShareReplays: true, Killcams: true}
}

// Host returns config, completed so that it serves the arena.
func Host(config netcode.ServerConfig, o Options) (netcode.ServerConfig, error) {
	rotation, err := o.stages()
	switch {
	case err != nil:
		return config, err
	case config.MaxPlayers < 0 || config.MaxPlayers > game.MaxPlayers:
		return config, fmt.Errorf("a room holds 1 to %d players, not %d", game.MaxPlayers, config.MaxPlayers)
	}
	given := settings{
		schedule: schedule{}.withRotation(rotation, rotation[0]),
		bots:     o.Bots, skill: o.Skill, round: o.Round, delay: o.givenDelay(config.SpectatorDelay),
		most: cmp.Or(config.MaxPlayers, game.MaxPlayers),
	}
	v := &venue{given: given}
	v.visitors.computer = hosts.ThisComputer()
	if err := cmp.Or(given.validate(), v.bans.open(o.BanFile, config.Log)); err != nil {
		return config, err
	}
	config.Game, config.Setup, config.Title = game.New(), rotation[0].Map.compact, rotation[0].Map.Level.Name
	config.Obey, config.Orders = v.obey, v
	if own := config.Bar; own != nil {
		config.Bar = func(who netcode.Applicant) string { return cmp.Or(own(who), v.bans.bar(who)) }
	} else {
		config.Bar = v.bans.bar
	}
	var archive *replay.Archive
	if o.Record != "" {
		archive = &replay.Archive{Dir: o.Record, Budget: o.RecordBudget, Series: o.RecordSeries}
	}
	page := ""
	if archive != nil && o.ShareReplays && o.Publish != nil {
		page = o.Publish(archive)
	}
	config.NewRules = func(room *netcode.Room) netcode.Rules {
		h := &host{room: room, game: config.Game, venue: v, seed: o.Seed}
		h.recorder = matchRecorder{room: room, options: &o, meta: h.meta, archive: archive, page: page, locked: config.Password != ""}
		h.ordered = v.current().first
		first := o.Options
		first.Mode, first.Round = h.Next(-1)
		h.Rules = game.NewRules(room, first)
		h.Follow(h)
		return h
	}
	return config, config.Validate()
}

func (o *Options) stages() ([]Stage, error) {
	stages := slices.Clone(o.Rotation)
	if len(stages) == 0 {
		m, err := parseMap(o.Map)
		if err != nil {
			return nil, err
		}
		stages = []Stage{{o.Mode, m}}
	}
	for _, s := range stages {
		if s.Map == nil || s.Map.compact == nil {
			return nil, errors.New("a stage needs a map from OpenMap")
		} else if err := s.Map.hosts(s.Mode); err != nil {
			return nil, err
		}
	}
	return stages, nil
}

var botNames = [game.MaxPlayers]string{
	"Jitter", "Packet", "Delta", "Lerp", "Nonce", "Tick", "Burst", "Relay",
	"Socket", "Echo", "Parity", "Drift", "Hop", "Cookie", "Frame", "Rewind",
}

// host is the arena's rules with a programme, bots in the empty places, and recordings.
type host struct {
	*game.Rules
	room     *netcode.Room
	game     *netcode.Game
	venue    *venue
	settings settings // the venue's as the round began, with what orders have changed since
	seed     uint64

	stage, ordered Stage   // the second is zero, unless an order has chosen the next
	place          int     // in the rotation
	offered        []Stage // on the ballot, while there is one

	seats    int
	bots     []*seatedBot
	present  []Person // as of the last roll call
	items    []netcode.Item
	recorder matchRecorder
	warned   bool // that the server is draining
	hadFog   bool // in this round or an earlier one
}

func (h *host) meta() replay.Meta {
	return replay.Meta{Game: h.game, Setup: h.stage.Map.compact, Title: h.stage.Map.Level.Name, Room: h.room.Name(), MaxRewind: h.room.MaxRewind()}
}

// use makes some settings the room's.
func (h *host) use(s settings) {
	h.settings = s
	for _, b := range h.bots {
		b.Skill = h.settings.skill
	}
}

// Ballot implements game.Programme.
func (h *host) Ballot() (titles []string) {
	if h.room.Draining() {
		h.Say("This server is stopping for now. Join again to play on.")
		return nil
	}
	h.offered = h.upcoming()
	if len(h.offered) < 2 {
		h.offered = nil // there is nothing to vote on
	}
	return ballotOf(h.offered)
}

// upcoming returns the next few stages of the rotation.
func (h *host) upcoming() (stages []Stage) {
	rotation := h.settings.rotation
	for i := range min(len(rotation), game.MaxBallot) {
		stages = append(stages, rotation[(h.place+1+i)%len(rotation)])
	}
	return stages
}

func ballotOf(stages []Stage) (titles []string) {
	for _, s := range stages {
		titles = append(titles, fmt.Sprintf("%.40s", s.Title()))
	}
	return titles
}

// Next implements game.Programme.
func (h *host) Next(choice int) (game.Mode, time.Duration) {
	h.use(h.venue.current())
	next := cmp.Or(h.ordered, h.stage)
	if choice >= 0 && choice < len(h.offered) {
		next = h.offered[choice]
	} else if choice >= 0 {
		next = h.upcoming()[0]
	}
	if choice >= 0 {
		h.place += 1 + choice
	}
	h.findPlace(next)
	h.offered = nil
	h.enter(next)
	return next.Mode, h.settings.round
}

// findPlace moves on to the first place in the rotation that has a stage. If none has, the rotation starts over after it.
func (h *host) findPlace(stage Stage) {
	rotation := h.settings.rotation
	for i := range rotation {
		if place := (h.place + i) % len(rotation); rotation[place] == stage {
			h.place = place
			return
		}
	}
	h.place = len(rotation) - 1
}

func (h *host) enter(stage Stage) {
	if !bytes.Equal(h.room.Setup(), stage.Map.compact) {
		if err := h.room.ChangeSetup(stage.Map.compact); err != nil {
			panic(err) // a Map has been checked
		}
	}
	for _, b := range h.bots {
		if stage.Map != h.stage.Map {
			b.Bot = h.newBot(stage.Map, b.seat)
		}
	}
	h.stage, h.ordered, h.recorder.killcams = stage, Stage{}, killcams{} // none may show anything of the next round
	h.room.SetTitle(stage.Map.Level.Name)
}

func (h *host) newBot(on *Map, seat schema.Seat) *bot.Bot {
	b := bot.New(on.grid(), h.seed<<8+uint64(seat))
	b.Skill = h.settings.skill
	return b
}

// wanted returns how many players the bots make up.
func (h *host) wanted() int { return min(h.Fill(h.settings.bots), h.settings.most) }

type seatedBot struct {
	*bot.Bot
	seat  schema.Seat
	scene game.Scene
}

func (h *host) Join(seat schema.Seat) {
	// Only a person can take the count past the bots' limit, and a bot makes way first so that its colour is free.
	h.seats++
	if h.seats > h.wanted() && len(h.bots) > 0 {
		h.room.RemoveBot(h.bots[len(h.bots)-1].seat)
	}
	h.Rules.Join(seat)
}

func (h *host) Leave(seat schema.Seat) {
	h.seats--
	h.noteVisitors()
	h.bots = slices.DeleteFunc(h.bots, func(b *seatedBot) bool { return b.seat == seat })
	h.recorder.forget(seat)
	h.Rules.Leave(seat)
}

func (h *host) Tick(fired []*netcode.Verdict) {
	h.Rules.Tick(fired)
	h.delaySpectators()
	h.rollCall()
	if h.room.Draining() && !h.warned {
		h.warned = true
		h.Say("This server will stop after this round.")
	}
	// A round's result stays on show until just before the next would begin.
	if round := h.Round(); h.room.Draining() && (round.Over && round.Seconds <= 1 || round.Phase == game.WarmUp) {
		h.room.End()
	}
	world := h.room.Model().(*game.World)
	for _, b := range h.bots {
		h.items = h.room.AppendView(h.items[:0], b.seat)
		b.scene.Read(world, b.seat, h.items)
		h.room.Steer(b.seat, b.Think(&b.scene).Pack())
		if request, ok := b.Ask(&b.scene); ok {
			h.Handle(b.seat, request)
		}
	}
	for h.seats > h.wanted() && len(h.bots) > 0 {
		h.room.RemoveBot(h.bots[len(h.bots)-1].seat)
	}
	for h.seats < h.wanted() && (h.seats > len(h.bots) || len(h.room.Spectators()) > 0) {
		seat := h.room.AddBot(botNames[len(h.bots)])
		h.bots = append(h.bots, &seatedBot{Bot: h.newBot(h.stage.Map, seat), seat: seat})
	}
}

func hostOf(rules netcode.Rules) *host { return rules.(*host) }

// RulesOf returns the arena's own rules, given those that a config from Host has made for a room.
func RulesOf(rules netcode.Rules) *game.Rules { return hostOf(rules).Rules }
