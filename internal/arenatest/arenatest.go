// Package arenatest stages arena matches in virtual time, for the tests of several packages.
package arenatest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/bot"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
)

// Setup describes a match. The zero value is the default map without bots or fog, in rounds of an hour.
type Setup struct {
	Seed     uint64
	Map      []byte
	Mode     game.Mode
	Rotation []rotation.Stage
	WarmUp   bool
	Fog      bool
	Bots     int
	Skill    bot.Skill
	Round    time.Duration
	Record   string // the folder for the server's recordings
	BanFile  string
	Server   netcode.ServerConfig
}

// stages returns the rotation, or else the one stage of Mode on Map.
func (s *Setup) stages(t *testing.T) []rotation.Stage {
	t.Helper()
	if len(s.Rotation) > 0 {
		return s.Rotation
	}
	m, err := rotation.OpenMap(assets.DefaultMap)
	if s.Map != nil {
		m, err = rotation.ParseMap(s.Map)
	}
	if err != nil {
		t.Fatal(err)
	}
	return []rotation.Stage{{Mode: s.Mode, Map: m}}
}

// Arena is a match under audit.
type Arena struct {
	*nettest.World
	Tally sim.Tally

	// Flags is the server's side of the setup. A change holds for the next server.
	Flags *netcode.ServerConfig

	// Of the room that opened last.
	Room  *netcode.Room
	Rules *game.Rules

	t       *testing.T
	seed    uint64
	audit   sim.Audit
	excused int // violations that the story has taken
	clients []*netcode.Client
	host    func(changes ...func(*match.Options)) netcode.ServerConfig
	start   time.Time
}

// Play runs a story in virtual time, and fails the test if the audit found anything wrong.
func Play(t *testing.T, setup Setup, story func(t *testing.T, a *Arena)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		a := &Arena{t: t, seed: setup.Seed, start: time.Now()}
		o := match.Defaults()
		o.Seed = setup.Seed
		o.Fog = setup.Fog
		o.Bots = setup.Bots
		o.Round = cmp.Or(setup.Round, time.Hour)
		o.Rotation = setup.stages(t)
		o.WarmUp = setup.WarmUp
		o.BanFile = setup.BanFile
		o.Skill = setup.Skill
		o.Record = setup.Record
		setup.Server.Key = cmp.Or(setup.Server.Key, netcode.NewKey())
		a.Flags = &setup.Server
		a.host = func(changes ...func(*match.Options)) netcode.ServerConfig {
			for _, change := range changes {
				change(&o)
			}
			config, err := match.Host(setup.Server, o)
			if err != nil {
				t.Fatal(err)
			}
			newRules := config.NewRules
			config.NewRules = func(room *netcode.Room) netcode.Rules {
				rules := newRules(room)
				a.Room = room
				a.Rules = match.RulesOf(rules)
				return rules
			}
			a.audit.WatchServer(&config)
			if own, audit := setup.Server.Hooks.Moved, config.Hooks.Moved; own != nil {
				config.Hooks.Moved = func(room *netcode.Room, before *schema.State, input func(schema.Seat) (schema.Input, bool)) {
					audit(room, before, input)
					own(room, before, input)
				}
			}
			return config
		}
		a.World = nettest.New(t, setup.Seed, a.host())
		story(t, a)
		for _, v := range a.audit.Violations()[a.excused:] {
			t.Errorf("seed %d: %s", setup.Seed, v)
		}
	})
}

// Revive starts a new server, with the setup's options and any changes, in the place of one that has crashed or been suspended.
func (a *Arena) Revive(changes ...func(*match.Options)) { a.Restart(a.host(changes...)) }

// Player is a real client, with all that it has been shown.
type Player struct {
	*nettest.Player
	Scene       game.Scene // of the last frame
	Events      []netcode.Event
	Corrections []core.Correction // those that have stopped growing
	// PropCorrections are the same for the football.
	PropCorrections []core.Correction
	Shots           []netcode.Shot // those that have a verdict
	// Watch, if set, follows each frame, once Scene shows it.
	Watch func()

	arena *Arena
}

// Start starts a client behind a link, written as for the -link flag, and does not wait for it.
func (a *Arena) Start(config netcode.ClientConfig, over string) *Player {
	a.t.Helper()
	p := &Player{arena: a}
	config.Game = cmp.Or(config.Game, a.Config().Game)
	a.audit.WatchClient(&config)
	a.Tally.Watch(&config)
	tally := config.Hooks
	config.Hooks.Corrected = func(of schema.Role, c core.Correction) {
		tally.Corrected(of, c)
		if of == schema.Avatar {
			p.Corrections = append(p.Corrections, c)
		} else {
			p.PropCorrections = append(p.PropCorrections, c)
		}
	}
	config.Hooks.Judged = func(s netcode.Shot) {
		tally.Judged(s)
		p.Shots = append(p.Shots, s)
	}
	p.Player = a.Join(config, Link(a.t, over))
	p.OnFrame = func(v *netcode.View) {
		match.Read(&p.Scene, v)
		p.Events = append(p.Events, v.Events...)
		if p.Watch != nil {
			p.Watch()
		}
	}
	a.clients = append(a.clients, p.Client)
	return p
}

// Enter starts a client, and waits until it has been playing for long enough for its clocks to settle.
func (a *Arena) Enter(name, over string) *Player {
	a.t.Helper()
	p := a.Start(netcode.ClientConfig{Name: name, Tokens: nettest.Tokens{}}, over)
	a.Await(name+" to join", 15*time.Second, p.Live)
	a.Run(2 * time.Second)
	return p
}

// Pilots starts clients that bots play.
func (a *Arena) Pilots(n int, config netcode.ClientConfig, over string) (players []*Player) {
	a.t.Helper()
	for i := range n {
		config.Name = fmt.Sprint("pilot ", i)
		config.Tokens = nettest.Tokens{}
		p := a.Start(config, over)
		p.Pilot = match.Pilot(a.seed<<8 + uint64(i))
		players = append(players, p)
	}
	return players
}

// Order gives the server an order, written as on a command line, and fails the test if that is refused.
func (a *Arena) Order(line string) string {
	a.t.Helper()
	answer, err := a.Server.Obey(strings.Fields(line)...)
	if err != nil {
		a.t.Fatal(line, ": ", err)
	}
	return answer
}

// Stages returns the rotation of some modes on the built-in maps.
func Stages(t testing.TB, modes ...game.Mode) []rotation.Stage {
	t.Helper()
	stages, err := rotation.Of(modes)
	if err != nil {
		t.Fatal(err)
	}
	return stages
}

// Report sums up every client that has been started.
func (a *Arena) Report() *sim.Report { return a.Tally.Report(a.clients, time.Since(a.start)) }

// TakeViolations returns what the audit has found so far, which then does not fail the test.
func (a *Arena) TakeViolations() []string {
	found := a.audit.Violations()[a.excused:]
	a.excused += len(found)
	return found
}

// Truth returns the server's present state, with nothing hidden.
func (a *Arena) Truth() *game.Scene {
	var scene game.Scene
	state := a.Room.State()
	scene.Read(a.Room.Model().(*game.World), 0, netcode.AppendItems(nil, a.Config().Game.Schema, state, state, 0))
	return &scene
}

// Seat returns the player's seat.
func (p *Player) Seat() schema.Seat { return p.Client.Status().Seat }

// Press sets what the player does from the next frame on. A dash or a shot happens once.
func (p *Player) Press(in game.Input) { p.Input = in.Pack() }

// Link reads a link as the -link flag does.
func Link(t testing.TB, text string) link.Config {
	t.Helper()
	config, err := link.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

// Object is a thing on a map: a rectangle around X, Y, or a point if it has no size. A switch works the first gate.
type Object struct {
	Class      string
	Name       string // of a weapon
	Team       string // of a spawn
	X, Y, W, H float64
	Open       bool
}

// Map returns a map of a size in metres, with a spawn near its top left corner besides the objects. It has no weapons
// to pick up but those among the objects.
func Map(width, height float64, objects ...Object) []byte {
	var list []json.RawMessage
	firstGate := slices.IndexFunc(objects, func(o Object) bool { return o.Class == "gate" })
	for i, o := range append(objects, Object{Class: "spawn", X: 2, Y: 2}) {
		name := cmp.Or(o.Name, o.Class)
		if name == "gate" && i != firstGate {
			name = fmt.Sprint(name, i) // a switch must name one gate only
		}
		const object = `{"id":%d,"name":%q,"type":%q,"x":%g,"y":%g,"width":%g,"height":%g,` +
			`"properties":[{"name":"open","value":%t},{"name":"gate","value":"gate"}%s]}`
		team := ""
		if o.Team != "" {
			team = fmt.Sprintf(`,{"name":"team","value":%q}`, o.Team)
		}
		left, top := o.X-o.W/2, o.Y-o.H/2
		list = append(list, fmt.Appendf(nil, object, i+1, name, o.Class, left, top, o.W, o.H, o.Open, team))
	}
	encoded, _ := json.Marshal(list) // each part is sound JSON
	armed := slices.ContainsFunc(objects, func(o Object) bool { return o.Class == "weapon" })
	const file = `{"width":%g,"height":%g,"tilewidth":1,"tileheight":1,"layers":[{"objects":%s}],` +
		`"properties":[{"name":"weapons","value":%t}]}`
	return fmt.Appendf(nil, file, width, height, encoded, armed)
}
