package client_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/brawltest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

var (
	distant   = link.Config{RTT: 150 * time.Millisecond}
	mobile, _ = link.Parse("mobile")
)

func strict(config *server.Config) { config.Strict = true }

func letPilotsPlay(b *brawltest.Bout, seed uint64) {
	for i, p := range b.Players {
		p.Pilot = brawltest.NewPilot(100*seed + uint64(i))
	}
}

func wantAllExplained(t *testing.T, b *brawltest.Bout) {
	t.Helper()
	r := b.Report()
	t.Logf("corrections %+v, desyncs %d", r.Corrections.ByCause, r.Desyncs)
	if r.Corrections.ByCause.Unexplained > 0 || r.Desyncs > 0 {
		t.Errorf("%d unexplained corrections and %d desyncs, want none", r.Corrections.ByCause.Unexplained, r.Desyncs)
	}
}

func TestBrawlWithJointsHasNoUnexplainedCorrectionOrDesync(t *testing.T) {
	for seed := range uint64(testlength.Choose(1, 20)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			brawltest.Play(t, brawltest.Setting{Seed: seed, Players: 4, Link: mobile, Tweak: strict}, func(t *testing.T, b *brawltest.Bout) {
				letPilotsPlay(b, seed)
				toWorld, toBody := 0, 0
				for range testlength.Choose(200, 600) {
					b.Run(100 * time.Millisecond)
					for _, rope := range brawltest.Ropes.All(b.State()) {
						if _, to := rope.Bodies(); to == 0 {
							toWorld++
						} else {
							toBody++
						}
					}
				}
				wantAllExplained(t, b)
				if toWorld == 0 || toBody == 0 || b.Report().Corrections.ByCause.Contact == 0 {
					t.Errorf("ropes held walls %d times and bodies %d times, want both, and some contact", toWorld, toBody)
				}
			})
		})
	}
}

// A blow may push a see-saw against its stop, and a player may turn round against a wall. Neither shows in where they end up.
func TestFightHasNoUnexplainedCorrection(t *testing.T) {
	for seed := range uint64(testlength.Choose(1, 20)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			brawltest.Play(t, brawltest.Setting{Seed: seed, Players: 4, Link: mobile}, func(t *testing.T, b *brawltest.Bout) {
				for i, p := range b.Players {
					p.Pilot = brawltest.NewFighter(4*seed+uint64(i), []int32{brawltest.Sword, brawltest.Sabre}[seed%2])
				}
				b.Run(30 * time.Second)
				wantAllExplained(t, b)
			})
		})
	}
}

func TestPushThatASeesawPassesOnAndLosesIsAContact(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 1, Link: distant}, func(t *testing.T, b *brawltest.Bout) {
		b.Arrange(func() { b.Rules.Put(1, physics.Vec{X: -9, Y: 2}) })
		b.Run(2 * time.Second)
		// The player paces on the low end, and takes their speed from the plank's as it is before the hinge stops that.
		for i := range 24 {
			b.Players[0].Input = brawltest.Def.Pack(brawltest.Input{GoX: int32(i%2 - 1)})
			b.Run(50*time.Millisecond + time.Duration(i)*time.Millisecond)
			b.Arrange(func() { brawltest.Seesaws.Get(b.State(), brawltest.Seesaws.IDAt(0)).SetVelocity(physics.Vec{X: 3}) })
			b.Players[0].Input = brawltest.Def.Pack(brawltest.Input{GoX: int32(1 - i%2)})
			b.Run(60 * time.Millisecond)
		}
		b.Run(time.Second)
		wantAllExplained(t, b)
		if b.Report().Corrections.ByCause.Contact == 0 {
			t.Error("no push moved the player")
		}
	})
}

func TestPlayerAloneAmongJointsIsNeverCorrected(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 1, Link: distant}, func(t *testing.T, b *brawltest.Bout) {
		p := b.Players[0]
		b.Arrange(func() { b.Rules.Put(1, physics.Vec{X: -12, Y: 1}) })
		b.Run(2 * time.Second)
		before, swung := p.View.Stats.Corrections, 0
		p.OnFrame = func(v *core.View) {
			if v.Item(brawltest.Ropes.ID(1)) != nil {
				swung++
			}
		}
		for i := range 16 {
			p.Input = brawltest.Def.Pack(brawltest.Input{GoX: int32(1 - i/2%2*2), Jump: true, Rope: i%3 == 0})
			b.Run(500 * time.Millisecond)
		}
		if n := p.View.Stats.Corrections - before; n > 0 || swung < 100 {
			t.Errorf("%d corrections, and a rope on %d frames; want none, and over 100: %+v", n, swung, p.View.Corrections)
		}
	})
}

// feetOffLift returns how far a fighter is drawn from standing at a place on the lift.
func feetOffLift(v *core.View, seat schema.Seat, along float64) float64 {
	rider, lift := v.Item(brawltest.Fighters.ID(seat)), v.Item(brawltest.Lifts.IDAt(0))
	want := core.Point{X: lift.At().X + along, Y: lift.At().Y - (brawltest.FighterHeight+brawltest.LiftHeight)/2}
	return rider.At().Dist(want)
}

func TestRiderIsDrawnOnTheLift(t *testing.T) {
	t.Parallel()
	watchers := []physics.Vec{{X: -13, Y: 1}, {X: -0.5, Y: -1.7}, {X: 1.8, Y: -1.7}, {X: 2.4, Y: 3.3}, {X: 12, Y: 3.3}}
	brawltest.Play(t, brawltest.Setting{Players: 1 + len(watchers), Link: distant}, func(t *testing.T, b *brawltest.Bout) {
		b.Arrange(func() {
			b.Rules.Put(1, brawltest.LiftAt(b.State().Tick).Add(physics.Vec{X: 1.2, Y: -1.2}))
			for i, at := range watchers {
				b.Rules.Put(schema.Seat(i+2), at)
			}
		})
		b.Run(time.Second)
		worst := make([]float64, len(b.Players))
		blended := 0
		for i, p := range b.Players {
			p.OnFrame = func(v *core.View) {
				rider, lift := brawltest.Fighters.For(b.State(), 1), brawltest.Lifts.Get(b.State(), brawltest.Lifts.IDAt(0))
				worst[i] = max(worst[i], feetOffLift(v, 1, rider.At().X-lift.At().X))
				if weight := v.Item(brawltest.Fighters.ID(1)).Weight; weight > 0.1 && weight < 0.9 {
					blended++
				}
			}
		}
		b.Run(6 * time.Second)
		t.Logf("the rider is off the lift by at most %.3f m on each screen, their own first", worst)
		for i, off := range worst {
			if off > 0.05 {
				t.Errorf("on the screen of seat %d the rider is %.2f m off the lift, want at most 0.05", i+1, off)
			}
		}
		if blended < 100 {
			t.Errorf("the rider was between the timelines on only %d frames", blended)
		}
	})
}

// depthInWalls returns how far a fighter at a place is inside the solid walls, which are all upright boxes.
func depthInWalls(walls []physics.Wall, at physics.Vec) (depth float64) {
	for _, wall := range walls {
		half, apart := wall.Shape.Corners()[2], at.Sub(wall.Pose.At)
		x := half.X + brawltest.FighterWidth/2 - math.Abs(apart.X)
		y := half.Y + brawltest.FighterHeight/2 - math.Abs(apart.Y)
		if !wall.OneWay {
			depth = max(depth, min(x, y))
		}
	}
	return depth
}

func TestOthersAreDrawnAboveTheFloor(t *testing.T) {
	for seed := range uint64(testlength.Choose(1, 20)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			brawltest.Play(t, brawltest.Setting{Seed: seed, Players: 4, Link: mobile}, func(t *testing.T, b *brawltest.Bout) {
				letPilotsPlay(b, seed)
				walls, worst, drawn := brawltest.Walls(), 0.0, 0
				for _, p := range b.Players {
					p.OnFrame = func(v *core.View) {
						for _, f := range brawltest.Fighters.Drawn(v.Items) {
							worst = max(worst, depthInWalls(walls, f.At()))
							drawn++
						}
					}
				}
				b.Run(testlength.Choose(20*time.Second, time.Minute))
				t.Logf("of %d fighters drawn, the deepest was %.3f m inside a wall", drawn, worst)
				if worst > 0.01 || drawn < 10_000 {
					t.Errorf("of %d fighters drawn, one was %.3f m inside a wall, want at most 0.01", drawn, worst)
				}
			})
		})
	}
}

func TestRopeIsDrawnOnTheTimelineOfItsPlayer(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 3, Link: distant}, func(t *testing.T, b *brawltest.Bout) {
		b.Arrange(func() {
			b.Rules.Put(1, physics.Vec{X: -1.5, Y: -1.7})
			b.Rules.Put(2, physics.Vec{X: 12, Y: 3.3})
			b.Rules.Put(3, physics.Vec{X: -2, Y: 3.3})
		})
		b.Run(time.Second)
		const standing = -1.7
		roped := make([]int, len(b.Players))
		for i, p := range b.Players {
			p.OnFrame = func(v *core.View) {
				swinger, rope := v.Item(brawltest.Fighters.ID(1)), v.Item(brawltest.Ropes.ID(1))
				if rope == nil {
					if swinger.Weight < 0.01 && swinger.At().Y < standing-0.3 { // it rises that far between two snapshots
						t.Fatalf("seat %d sees the swinger rise to %.2f without a rope", i+1, swinger.At())
					}
					return
				}
				roped[i]++
				hand, _, ok := rope.Ends(brawltest.NewGame().Schema, v.Items)
				if !ok || hand != swinger.At() || math.Round(rope.Weight) != math.Round(swinger.Weight) {
					t.Fatalf("seat %d has the rope at %v with weight %g, and its player at %v with %g",
						i+1, hand, rope.Weight, swinger.At(), swinger.Weight)
				}
			}
		}
		b.Players[0].Input = brawltest.Def.Pack(brawltest.Input{Rope: true})
		b.Run(2 * time.Second)
		// The thrower sees it at once, and a player far away only when the picture of the past gets there.
		if roped[1] == 0 || roped[0] < roped[1]+10 {
			t.Errorf("the rope was drawn on %v frames, want the far player to see it ten frames later than its own", roped)
		}
	})
}

func TestBodyThatARopeCatchesIsEasedOntoTheThrowersTimeline(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 2, Link: distant}, func(t *testing.T, b *brawltest.Bout) {
		b.Arrange(func() {
			b.Rules.Put(1, physics.Vec{X: 12, Y: 3.3})
			b.Rules.Put(2, physics.Vec{X: -7, Y: 3.3})
		})
		b.Run(time.Second)
		b.Players[1].Input = brawltest.Def.Pack(brawltest.Input{GoX: 1})
		b.Run(400 * time.Millisecond)
		first := *b.Players[0].View.Item(brawltest.Fighters.ID(2))
		last, longest := first, 0.0
		b.Players[0].OnFrame = func(v *core.View) {
			now := *v.Item(first.ID)
			longest = max(longest, now.At().Dist(last.At()))
			last = now
		}
		b.Arrange(func() {
			hook := brawltest.Fighters.For(b.State(), 2).At()
			_, err := brawltest.Hinges.Join(b.Rules.Room, 0, typed.Rope{Body: brawltest.Fighters.ID(1), To: first.ID, Hook: hook, Length: 30})
			if err != nil {
				t.Fatal(err)
			}
		})
		b.Run(600 * time.Millisecond)
		if first.Weight != 0 || last.Weight != 1 || longest > 0.6 {
			t.Errorf("its weight went from %g to %g with a leap of %.2f m, want 0 to 1 and at most 0.6", first.Weight, last.Weight, longest)
		}
	})
}

func TestJointToAHiddenBodyIsAContactAndGivesNothingAway(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 2, Link: mobile, Tweak: strict}, func(t *testing.T, b *brawltest.Bout) {
		lift := brawltest.Lifts.IDAt(0)
		b.Rules.Hides = func(_ schema.Seat, e *schema.Entity) bool { return e.ID == lift }
		b.Arrange(func() { b.Rules.Put(1, brawltest.LiftAt(b.State().Tick).Add(physics.Vec{Y: 2})) })
		var rod schema.ID
		b.Arrange(func() {
			var err error
			def := typed.Rod{Body: brawltest.Fighters.ID(1), To: lift, Hook: brawltest.LiftAt(b.State().Tick)}
			rod, err = brawltest.Hinges.Join(b.Rules.Room, 1, def)
			if err != nil {
				t.Fatal(err)
			}
		})
		b.Run(5 * time.Second)
		wantAllExplained(t, b)
		if b.Report().Corrections.ByCause.Contact == 0 {
			t.Error("no correction was put down to the hidden body")
		}
		owner, other := b.Players[0].View.Item(rod), b.Players[1].View.Item(rod)
		if b.State().Find(rod) == nil || owner == nil || other != nil {
			t.Errorf("the joint's owner sees %v, and the other player %v; want only the owner to see it", owner, other)
		}
	})
}

func TestJointsNearAPlayerAreKeptCurrentInAViewTooLargeForAPacket(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 1, Link: distant}, func(t *testing.T, b *brawltest.Bout) {
		// Far away, crates swing on more hinges than are current unasked. The one by the player has the highest id of all.
		hang := func(at physics.Vec, def func(schema.ID) typed.JointDef) {
			crate, _ := brawltest.Crates.Spawn(b.Rules.Room, 0, brawltest.Thing{Body: typed.BodyAt(at, 0)})
			if _, err := brawltest.Hinges.Join(b.Rules.Room, 0, def(crate)); err != nil {
				t.Fatal(err)
			}
		}
		b.Arrange(func() {
			for i := range 55 {
				at := physics.Vec{X: 40 + 3.5*float64(i), Y: -20}
				hang(at, func(id schema.ID) typed.JointDef { return typed.Hinge{Body: id, At: at.Add(physics.Vec{X: 0.7})} })
			}
			hang(physics.Vec{X: -6.8, Y: 0}, func(id schema.ID) typed.JointDef { return typed.Weld{Body: id} })
		})
		b.Run(2 * time.Second)
		head := b.Players[0].Client.Capture().Truth
		near, far := brawltest.Hinges.IDAt(6+55), brawltest.Hinges.IDAt(6+54)
		if head.Find(near) == nil || b.Players[0].View.Stats.Deferred == 0 || b.Players[0].View.Item(far) == nil {
			t.Errorf("the near joint is %v, and %d entities are deferred; want it current in a partial view",
				head.Find(near), b.Players[0].View.Stats.Deferred)
		}
	})
}
