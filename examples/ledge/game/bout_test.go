package game

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// bout is a real server and real clients in virtual time, with the server's checks for mistakes on.
type bout struct {
	*nettest.World
	t          *testing.T
	players    []*nettest.Player
	state      *schema.State   // the server's
	events     []netcode.Event // all that the server has had
	recordings string
	tally      sim.Tally
	audit      sim.Audit
}

// setting says how a bout is played. The default link has a round trip of 150 ms.
type setting struct {
	seed          uint64
	players, bots int
	link          string
	recorded      bool
	checkpoints   string // where the server keeps them, if anywhere
}

// play seats the players, waits until their shields are gone, and tells a story.
func play(t *testing.T, s setting, story func(b *bout)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bout{t: t}
		if s.recorded {
			b.recordings = t.TempDir()
		}
		config, err := host.Config(Definition(), host.Options{Bots: s.players + s.bots, Seed: s.seed, Record: b.recordings})
		b.must(err)
		config.Strict = true
		config.Checkpoints = s.checkpoints
		b.audit.WatchServer(&config)
		nettest.OnTick(&config, func(room *netcode.Room, events []netcode.Event, _ []*netcode.Verdict) {
			b.state = room.State()
			b.events = append(b.events, events...)
		})
		b.World = nettest.New(t, s.seed, config)
		defer func() { b.Server.Close(time.Now()) }()

		over := link.Config{RTT: 150 * time.Millisecond}
		if s.link != "" {
			over, err = link.Parse(s.link)
			b.must(err)
		}
		for range s.players {
			joining := netcode.ClientConfig{Game: newGame()}
			b.audit.WatchClient(&joining)
			b.tally.Watch(&joining)
			b.players = append(b.players, b.Join(joining, over))
		}
		b.Run(4 * time.Second)
		story(b)
	})
}

func (b *bout) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func seatOf(p *nettest.Player) schema.Seat { return p.View.Status.Seat }

// fighter returns a player's, as the server has it.
func (b *bout) fighter(p *nettest.Player) *Fighter { return Fighters.For(b.state, seatOf(p)) }

func (b *bout) round() *Round { return Rounds.Get(b.state, Rounds.IDAt(0)) }

// put sets a fighter's feet down at a place, and waits until every client has seen that.
func (b *bout) put(p *nettest.Player, x, y float64) {
	*b.fighter(p) = Fighter{Particle: typed.ParticleAt(physics.Vec{X: x, Y: y + FighterHeight/2})}
	b.Run(700 * time.Millisecond)
}

// hold gives a player an input for a time. Its pulses last for one frame.
func (b *bout) hold(p *nettest.Player, in Input, d time.Duration) {
	p.Input = Def.Pack(in)
	b.Run(d)
	p.Input = Def.Pack(Input{})
}

// between fails the test unless a figure is in a range.
func (b *bout) between(what string, got, least, most float64) {
	b.t.Helper()
	if !(got >= least && got <= most) {
		b.t.Errorf("%s is %.3f, want from %v to %v", what, got, least, most)
	}
}

// report sums up a time of play, and fails the test on an unexplained correction or a desync.
func (b *bout) report(played time.Duration) *sim.Report {
	b.t.Helper()
	var clients []*netcode.Client
	for _, p := range b.players {
		clients = append(clients, p.Client)
	}
	r := b.tally.Report(clients, played)
	violations := slices.Concat(r.Violations, b.audit.Violations())
	unexplained := r.Corrections.ByCause.Unexplained
	if unexplained > 0 || r.Desyncs > 0 || len(violations) > 0 {
		b.t.Errorf("got %d unexplained corrections, %d desyncs and %q, want none", unexplained, r.Desyncs, violations)
	}
	return r
}

func count[T any](kind *typed.Events[T], events []netcode.Event) (n int) {
	for range kind.All(events) {
		n++
	}
	return n
}
