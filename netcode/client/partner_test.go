package client_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/internal/brawltest"
	"github.com/hindsight/hindsight/internal/pairtest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// brawling returns a pilot for shove who keeps near the middle, and fires and throws at the nearest puck.
func brawling(seed uint64) func(*client.Client, *core.View) schema.Input {
	dice := rand.New(rand.NewPCG(seed, 0))
	var in shove.Input
	return func(_ *client.Client, view *core.View) schema.Input {
		me := view.Item(shove.Pucks.ID(view.Status.Seat))
		if me == nil {
			return schema.Input{}
		}
		if dice.IntN(20) == 0 {
			in.GoX = int32(math.Copysign(1, 3*dice.NormFloat64()-me.At().X))
			in.GoY = int32(math.Copysign(1, 3*dice.NormFloat64()-me.At().Y))
			in.Cloak = dice.IntN(5) == 0
		}
		nearest := math.Inf(1)
		for it := range shove.Pucks.Drawn(view.Items) {
			if distance := it.At().Dist(me.At()); it.ID != me.ID && distance < nearest {
				nearest = distance
				in.Aim = physics.Vec(it.At()).Sub(physics.Vec(me.At())).Angle()
			}
		}
		in.Fire = dice.IntN(60) == 0
		in.Throw = !in.Fire && dice.IntN(120) == 0
		return shove.Def.Pack(in)
	}
}

func TestPartnersPushEachOtherWithNoCorrection(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		m.Put(m.Ann, -2, 4)
		m.Put(m.Bob, 2, 4)
		m.Run(2 * time.Second)
		m.Corrections = nil
		nearest := math.Inf(1)
		m.Couch.OnFrame = func(*core.View) { nearest = min(nearest, m.Drawn(m.Ann).At().Dist(m.Drawn(m.Bob).At())) }
		for round := range int32(12) { // by turns one gives way, which nobody could have foreseen
			m.Couch.Input = shove.Def.Pack(shove.Input{GoX: min(round%4, 1)})
			m.Couch.PartnerInput = shove.Def.Pack(shove.Input{GoX: -min((round+2)%4, 1)})
			m.Run(250 * time.Millisecond)
		}
		stats := m.Couch.View.Stats
		if nearest > 2*shove.Radius+0.05 || len(m.Corrections) > 0 || stats.StepsChecked < 10 || stats.Desyncs > 0 {
			t.Errorf("they came within %.2f m, with corrections %+v and %d desyncs in %d checks; want a touch and neither",
				nearest, m.Corrections, stats.Desyncs, stats.StepsChecked)
		}
	})
}

func TestWhatIsNearEitherPlayerIsDrawnPredicted(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		cy := m.Stranger("Cy").View.Status.Seat
		m.Put(m.Ann, -6, 3)
		m.Put(m.Bob, 6, 3)
		for x, want := range map[float64]float64{-4.95: 1, 0: 0, 4.95: 1} {
			m.Put(cy, x, 3)
			m.Run(time.Second)
			ann, bob, got := m.Drawn(m.Ann).Weight, m.Drawn(m.Bob).Weight, m.Drawn(cy).Weight
			if ann != 1 || bob != 1 || got != want {
				t.Errorf("the two have weights %v and %v, and a stranger at %v has %v; want 1, 1 and %v", ann, bob, x, got, want)
			}
		}
	})
}

func TestACorrectionIsThatOfThePlayerWhoWasMoved(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		m.Corrections = nil
		m.Arrange(func() { m.Puck(m.Bob).SetVelocity(physics.Vec{X: 2}) })
		m.Run(2 * time.Second)
		if len(m.Corrections) != 1 || !m.Corrections[0].Partner || m.Corrections[0].Cause != core.CauseServer {
			t.Errorf("got %+v, want one correction of the partner by the server", m.Corrections)
		}
		if own := m.Couch.View.AsPartner().Corrections; len(own) != 1 || own[0].Partner {
			t.Errorf("the partner's view has %+v, want that correction as their own", own)
		}
	})
}

func TestBothShootOnOneTickAndEachGetsAVerdict(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		m.Put(m.Ann, -5, -4)
		m.Put(m.Bob, 5, -4)
		m.Run(time.Second)
		m.Couch.PartnerInput = shove.Def.Pack(shove.Input{GoY: 1}) // at speed, his past is a metre from where he is drawn
		m.Run(600 * time.Millisecond)
		way := physics.Vec(m.Drawn(m.Bob).At()).Sub(physics.Vec(m.Drawn(m.Ann).At()))
		m.Couch.Input = shove.Def.Pack(shove.Input{Fire: true, Aim: way.Angle()})
		m.Couch.PartnerInput = shove.Def.Pack(shove.Input{GoY: 1, Fire: true, Aim: way.Scale(-1).Angle()})
		m.Run(500 * time.Millisecond)

		shots := m.Couch.View.Shots
		if len(shots) != 2 || len(m.Verdicts) != 2 || shots[0].Tick != shots[1].Tick {
			t.Fatalf("got the shots %+v from %d verdicts, want two of one tick", shots, len(m.Verdicts))
		}
		for i, shooter := range []schema.Seat{m.Ann, m.Bob} {
			s := shots[i]
			seen, judged := s.Target()
			if s.Partner != (i == 1) || s.Verdict.Shooter != shooter || !s.Verdict.Trace.HitAvatar() || seen.At.Dist(judged.At) > 0.02 {
				t.Errorf("seat %d saw its target at %+v and got %+v, want a hit there", shooter, seen, s.Verdict)
			}
		}
	})
}

func TestAPairsBrawlIsExplainedAndAnsweredOnAPoorLink(t *testing.T) {
	for seed := range testlength.Choose[uint64](3, 20) {
		overKCP := func(c *client.Config) { c.Settings.Reliable = seed%3 == 2 }
		pairtest.Play(t, pairtest.Setting{Seed: seed, Link: "mobile", Client: overKCP}, func(t *testing.T, m *pairtest.Match) {
			m.Couch.Pilot = brawling(3 * seed)
			m.Couch.PartnerPilot = brawling(3*seed + 1)
			m.Stranger("Cy").Pilot = brawling(3*seed + 2)
			for range 3 {
				m.Run(5 * time.Second)
				_ = m.Couch.Client.Partner().Close()
				m.Run(300 * time.Millisecond)
				m.MustAddBob()
			}
			m.Run(5 * time.Second)
			corrected := map[bool]int{}
			for _, c := range m.Corrections {
				corrected[c.Partner]++
				if c.Cause == core.CauseUnexplained {
					t.Errorf("seed %d: %+v has no cause", seed, c)
				}
			}
			stats := m.Couch.View.Stats
			if len(corrected) != 2 || stats.Unanswered > 0 || stats.Desyncs > 0 || !m.Couch.Live() {
				t.Errorf("seed %d: corrections %v and %+v; want some of each, every pull answered and no desync", seed, corrected, stats)
			}
		})
	}
}

func TestThePictureGoesOnWhileAPartnerComesAndGoes(t *testing.T) {
	slow := func(c *client.Config) {
		c.Settings = core.Settings{Delay: 100 * time.Millisecond, Timeline: core.Interpolated}
	}
	pairtest.Play(t, pairtest.Setting{Alone: true, Client: slow}, func(t *testing.T, m *pairtest.Match) {
		cy := m.Stranger("Cy")
		m.Put(m.Ann, -7, -3)
		m.Put(cy.View.Status.Seat, -7, -4.5)
		m.Run(time.Second)
		m.Corrections = nil
		m.Couch.Input = shove.Def.Pack(shove.Input{GoX: 1})
		cy.Input = m.Couch.Input
		m.Run(500 * time.Millisecond)
		last := map[schema.Seat]float64{}
		m.Couch.OnFrame = func(v *core.View) {
			for _, seat := range []schema.Seat{m.Ann, cy.View.Status.Seat} { // one is predicted, and one interpolated
				x := m.Drawn(seat).At().X
				before, known := last[seat]
				if v.Status.Stale || known && (x <= before || x > before+0.15) {
					t.Fatalf("seat %d went from %.3f to %.3f in a frame that is %+v, want a steady run", seat, before, x, v.Status)
				}
				last[seat] = x
			}
		}
		m.MustAddBob()
		m.Run(500 * time.Millisecond)
		_ = m.Couch.Client.Partner().Close()
		m.Run(700 * time.Millisecond)
		if len(m.Corrections) > 0 {
			t.Errorf("got the corrections %+v, want none", m.Corrections)
		}
	})
}

func TestWhatCouldTouchEitherPlayerIsCurrentInALargeView(t *testing.T) {
	var current schema.State
	setting := brawltest.Setting{Players: 1, Link: link.Config{RTT: 60 * time.Millisecond}, Tweak: func(c *server.Config) {
		c.Game.AllowPartner = true
		c.Game.Speed = 2
		c.Hooks.Sent = func(_ *server.Room, _ schema.Seat, view *schema.State) { current.CopyFrom(view) }
	}}
	brawltest.Play(t, setting, func(t *testing.T, b *brawltest.Bout) {
		couch := b.Players[0]
		if err := couch.Client.AddPartner("", ""); err != nil {
			t.Fatal(err)
		}
		b.Run(500 * time.Millisecond)
		var beside schema.ID
		b.Arrange(func() {
			crate := func(x, y float64) schema.ID {
				id, _ := brawltest.Crates.Spawn(b.Rules.Room, 0, brawltest.Thing{Body: typed.BodyAt(physics.Vec{X: x, Y: y}, 0)})
				return id
			}
			for i := range 120 { // on the roof, above the first player
				crate(-14+1.2*float64(i%12), -9.5-float64(i/12))
			}
			beside = crate(12.9, 3.5)
			b.Rules.Put(1, physics.Vec{X: -7, Y: 3.3})
			b.Rules.Put(2, physics.Vec{X: 11.8, Y: 3.3})
		})
		b.Run(2 * time.Second)
		for range 20 {
			b.Run(20 * time.Millisecond)
			if couch.View.Stats.Deferred == 0 || current.Find(beside) == nil {
				t.Fatalf("%d entities are deferred, and the crate beside the partner is %v; want some, and it current",
					couch.View.Stats.Deferred, current.Find(beside))
			}
		}
	})
}

func TestAClipOfAPairShowsBoth(t *testing.T) {
	pairtest.Play(t, pairtest.Setting{}, func(t *testing.T, m *pairtest.Match) {
		var frames []*core.Frame
		m.Couch.OnFrame = func(*core.View) { frames = append(frames, m.Couch.Client.Capture()) }
		m.Run(100 * time.Millisecond)
		m.Couch.PartnerInput = shove.Def.Pack(shove.Input{Fire: true})
		m.Arrange(func() { m.Puck(m.Bob).SetVelocity(physics.Vec{X: 2}) })
		if _, err := shove.Say.Send(m.Couch.Client.Partner(), shove.Words{Text: "hello"}); err != nil {
			t.Fatal(err)
		}
		m.Run(time.Second)

		var file bytes.Buffer
		if err := replay.SaveFrames(&file, replay.Meta{Game: m.Config().Game}, frames); err != nil {
			t.Fatal(err)
		}
		clip, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
		if err != nil {
			t.Fatal(err)
		}
		f := clip.Frames(time.Hour, 0, 0)[0]
		ann, bob := f.Item(shove.Pucks.ID(m.Ann)), f.Item(shove.Pucks.ID(m.Bob))
		if f.Status.Partner != m.Bob || ann == nil || bob == nil || bob.Weight != 1 || len(f.PartnerTickets) != 1 {
			t.Fatalf("the last frame has %+v, the pucks %v and %v, and tickets %v", f.Status, ann, bob, f.PartnerTickets)
		}
		for _, kind := range []replay.MarkKind{replay.MarkShot, replay.MarkCorrection} {
			marks := slices.DeleteFunc(slices.Clone(clip.Marks()), func(k replay.Mark) bool { return k.Kind != kind })
			if len(marks) != 1 || marks[0].Seat != m.Bob {
				t.Errorf("the marks of kind %v are %+v, want one of the partner's", kind, marks)
			}
		}
	})
}
