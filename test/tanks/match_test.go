package tanks_test

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
	"github.com/hindsight/hindsight/physics"
)

const ms = time.Millisecond

// match is a strict, audited and recorded game in virtual time.
type match struct {
	*nettest.World
	t          *testing.T
	rules      *rules
	audit      sim.Audit
	tally      sim.Tally
	recordings string
}

func play(t *testing.T, f field, change func(*netcode.ServerConfig), story func(t *testing.T, m *match)) {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		m, game := &match{t: t, recordings: dir}, newGame()
		archive := &replay.Archive{Dir: dir}
		config := netcode.ServerConfig{Game: game, Setup: f.setup(), Strict: true, MaxSpectators: 2, NewRules: func(room *netcode.Room) netcode.Rules {
			m.rules = newRules(room, archive.Follow(room, replay.Meta{Game: game}))
			return m.rules
		}}
		if change != nil {
			change(&config)
		}
		m.audit.WatchServer(&config)
		m.World = nettest.New(t, 1, config)
		story(t, m)
		for _, v := range m.audit.Violations() {
			t.Error(v)
		}
	})
}

// player is a client, with every event that it has been shown.
type player struct {
	*nettest.Player
	events []netcode.Event
	watch  func(*netcode.View)
}

func (m *match) start(config netcode.ClientConfig, over string) *player {
	m.t.Helper()
	parsed, err := link.Parse(over)
	if err != nil {
		m.t.Fatal(err)
	}
	config.Game = m.Config().Game
	m.audit.WatchClient(&config)
	m.tally.Watch(&config)
	p := &player{Player: m.Join(config, parsed)}
	p.OnFrame = func(v *netcode.View) {
		p.events = append(p.events, v.Events...)
		if p.watch != nil {
			p.watch(v)
		}
	}
	return p
}

// enter seats a player at a point, and waits until their clocks have settled.
func (m *match) enter(over string, x, y float64) *player {
	m.t.Helper()
	p := m.start(netcode.ClientConfig{}, over)
	m.Await("a player to join", 10*time.Second, p.Live)
	m.visit(func(r *rules) { r.place(p.seat(), physics.Vec{X: x, Y: y}) })
	m.Run(2 * time.Second)
	return p
}

func (m *match) visit(f func(*rules)) { m.Server.Visit(func(r netcode.Rules) { f(r.(*rules)) }) }

func (m *match) state() *schema.State { return m.rules.room.State() }

// stop ends the match, and opens its recordings in the order in which they began.
func (m *match) stop() (all []*replay.Recording) {
	m.Server.Close(time.Now())
	files, _ := filepath.Glob(filepath.Join(m.recordings, "*"+replay.Extension)) // the pattern is sound
	for _, file := range files {
		r, err := replay.Open(file)
		if err != nil {
			m.t.Fatal(err)
		}
		m.t.Cleanup(func() { r.Close() })
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b *replay.Recording) int { return cmp.Compare(a.TickAt(0), b.TickAt(0)) })
	return all
}

func (p *player) seat() schema.Seat { return p.View.Status.Seat }

func (p *player) press(in input) { p.Input = def.Pack(in) }

func (p *player) sees(other *player) physics.Vec {
	return physics.Vec(p.View.Item(tanks.ID(other.seat())).At())
}

func lines(events []netcode.Event) (texts []string) {
	for _, line := range said.All(events) {
		texts = append(texts, line.Text)
	}
	return texts
}

func count[K, V any](all iter.Seq2[K, V]) (n int) {
	for range all {
		n++
	}
	return n
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func within(t *testing.T, what string, got, lo, hi float64) {
	t.Helper()
	t.Logf("%s: %.4g", what, got)
	if !(got >= lo && got <= hi) {
		t.Errorf("%s: got %.4g, want %.4g to %.4g", what, got, lo, hi)
	}
}

func TestBotsPlayOnABadLinkWithNothingUnexplained(t *testing.T) {
	play(t, field{Half: 12}, nil, func(t *testing.T, m *match) {
		var clients []*netcode.Client
		for seed := range uint64(6) {
			p, dice, in := m.start(netcode.ClientConfig{}, "mobile"), rand.New(rand.NewPCG(seed, 0)), input{}
			clients, p.Pilot = append(clients, p.Client), func(*netcode.Client, *netcode.View) schema.Input {
				if dice.IntN(30) == 0 {
					in = input{Drive: dice.IntN(3) - 1, Turn: dice.IntN(3) - 1, Aim: 6 * (dice.Float64() - 0.5)}
				}
				in.Fire, in.Lay = dice.IntN(40) == 0, dice.IntN(200) == 0
				return def.Pack(in)
			}
		}
		m.start(netcode.ClientConfig{Spectate: true}, "mobile")
		m.Run(10 * time.Second)
		m.visit(func(r *rules) { equal(t, "changing the map", r.changeMap(field{Half: 15}), nil) })
		m.Run(10 * time.Second)
		r := m.tally.Report(clients, 20*time.Second)
		if len(r.Violations) > 0 || r.PlayersLive != 6 || r.Shots.Why["launched"] < 50 || r.Shots.Why["hit"] < 10 {
			t.Errorf("%v%q", r, r.Violations)
		}
	})
}
