// Package pairtest plays matches in which one connection has two players, for tests. The game is examples/shove, in a
// strict room under the audit.
package pairtest

import (
	"cmp"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/sim"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Setting says how a match is played.
type Setting struct {
	Seed   uint64
	Link   string               // as -link takes it; the default is a clean round trip of 150 ms
	Server func(*server.Config) // optional
	Client func(*client.Config) // optional
	Alone  bool                 // the story starts before a partner has been added
}

// Match has one machine, Couch, whose first player is Ann and whose partner is Bob.
type Match struct {
	*nettest.World
	Couch    *nettest.Player
	Ann, Bob schema.Seat
	Room     *server.Room

	Calls       []string          // into the rules, such as "join 2"
	Corrections []core.Correction // of the couch's avatars
	Events      []core.Event      // that the couch was sent
	Verdicts    []core.Verdict    // likewise
	Snapshot    schema.State      // likewise, the last

	t     *testing.T
	link  link.Config
	audit sim.Audit
}

// Play seats the players, lets their clocks settle, and tells a story. The test fails if the audit or the step check does.
func Play(t *testing.T, s Setting, story func(*testing.T, *Match)) {
	over, err := link.Parse(cmp.Or(s.Link, "rtt=150ms"))
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		m := &Match{t: t, link: over}
		m.World = nettest.New(t, s.Seed, m.serverConfig(&s))
		m.Couch = m.Join(m.couchConfig(&s), over)
		m.Await("a join", 20*time.Second, m.Couch.Live)
		m.Ann = m.Couch.View.Status.Seat
		if !s.Alone {
			m.MustAddBob()
		}
		m.Run(time.Second)
		story(t, m)
		for _, violation := range m.audit.Violations() {
			t.Errorf("seed %d: %s", s.Seed, violation)
		}
	})
}

func (m *Match) serverConfig(s *Setting) server.Config {
	game := shove.Definition()
	game.Game.AllowPartner = true
	config := server.Config{Game: game.Game, Strict: true}
	config.NewRules = func(room *server.Room) server.Rules {
		m.Room = room
		return rules{game.NewRules(room), m}
	}
	if s.Server != nil {
		s.Server(&config)
	}
	m.audit.WatchServer(&config)
	return config
}

func (m *Match) couchConfig(s *Setting) client.Config {
	config := client.Config{Name: "Ann", Tokens: nettest.Tokens{}}
	m.audit.WatchClient(&config)
	audit := config.Hooks
	config.Hooks.Corrected = func(_ schema.Role, c core.Correction) { m.Corrections = append(m.Corrections, c) }
	config.Hooks.Snapshot = func(room string, seat schema.Seat, view *schema.State) {
		audit.Snapshot(room, seat, view)
		m.Snapshot.CopyFrom(view)
	}
	config.Hooks.Event = func(room string, seat schema.Seat, e *core.Event) {
		audit.Event(room, seat, e)
		m.Events = append(m.Events, *e)
	}
	config.Hooks.Verdict = func(room string, seat schema.Seat, v *core.Verdict) {
		audit.Verdict(room, seat, v)
		m.Verdicts = append(m.Verdicts, *v)
	}
	if s.Client != nil {
		s.Client(&config)
	}
	return config
}

// AddBob asks for a partner, and waits for the answer.
func (m *Match) AddBob(credential string) error {
	m.t.Helper()
	c := m.Couch.Client
	err := c.AddPartner("Bob", credential)
	if err != nil {
		return err
	}
	m.Await("an answer about a partner", 20*time.Second, func() bool { return !c.Status().PartnerJoining })
	m.Bob = c.Status().Partner
	return c.Status().PartnerErr
}

// MustAddBob is AddBob for when he must get a seat, and be in the picture.
func (m *Match) MustAddBob() {
	m.t.Helper()
	err := m.AddBob("")
	if err != nil {
		m.t.Fatalf("no partner was added: %v", err)
	}
	m.AwaitBoth()
}

// AwaitBoth waits until the couch is live, with both players in its picture.
func (m *Match) AwaitBoth() {
	m.t.Helper()
	m.Await("both players", 20*time.Second, func() bool {
		status := m.Couch.View.Status
		return m.Couch.Live() && status.Seat == m.Ann && status.Partner == m.Bob && m.Drawn(m.Bob) != nil
	})
}

// Stranger seats someone on a machine of their own.
func (m *Match) Stranger(name string) *nettest.Player {
	m.t.Helper()
	config := client.Config{Name: name}
	m.audit.WatchClient(&config)
	p := m.Join(config, m.link)
	m.Await(name+"'s join", 20*time.Second, p.Live)
	return p
}

// Drawn returns a seat's puck in the couch's last picture, or nil.
func (m *Match) Drawn(seat schema.Seat) *core.Item { return m.Couch.View.Item(shove.Pucks.ID(seat)) }

// Puck returns a seat's on the server, or nil.
func (m *Match) Puck(seat schema.Seat) *shove.Puck { return shove.Pucks.For(m.Room.State(), seat) }

// Arrange lets the rules act between two ticks.
func (m *Match) Arrange(act func()) { m.Server.Visit(func(server.Rules) { act() }) }

// Put spawns a seat's puck afresh at a place.
func (m *Match) Put(seat schema.Seat, x, y float64) {
	m.Arrange(func() { shove.Pucks.Spawn(m.Room, seat, shove.Puck{Body: typed.BodyAt(physics.Vec{X: x, Y: y}, 0)}) })
}

// Names returns the server's roster.
func (m *Match) Names() (names []string) {
	for _, p := range m.Room.Players() {
		names = append(names, p.Name)
	}
	return names
}

// rules note the calls that are about seats, and can be saved.
type rules struct {
	server.Rules
	m *Match
}

func (r rules) note(what string, seat schema.Seat) {
	r.m.Calls = append(r.m.Calls, fmt.Sprint(what, " ", seat))
}

func (r rules) Join(seat schema.Seat) {
	r.note("join", seat)
	r.Rules.Join(seat)
}

func (r rules) Away(seat schema.Seat) {
	r.note("away", seat)
	r.Rules.Away(seat)
}

func (r rules) Resume(seat schema.Seat) {
	r.note("resume", seat)
	r.Rules.Resume(seat)
}

func (r rules) Leave(seat schema.Seat) {
	r.note("leave", seat)
	r.Rules.Leave(seat)
}

func (r rules) Handle(seat schema.Seat, request core.Request) string {
	r.note("request", seat)
	return r.Rules.Handle(seat, request)
}

func (rules) Checkpoint() ([]byte, error)       { return nil, nil }
func (rules) Restore([]byte, schema.Tick) error { return nil }
