package game

import (
	"math"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

const ms = time.Millisecond

func TestAFighterRunsOverTheTilesAtFullSpeedAndStopsShort(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		b.put(p, -3.6, 0)
		b.hold(p, Input{GoX: -1}, 500*ms)
		b.Run(500 * ms)
		b.between("the run of half a second", -3.6-b.fighter(p).At().X, 3.8, 4.2)
		b.between("the height of the feet", b.fighter(p).Feet().Y, -0.02, 0.02)
	})
}

func TestAJumpIsAsHighAsItsKeyIsHeldAndThereIsOneMoreInTheAir(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		height := func(presses int, held bool) (top float64) {
			b.put(p, -3.6, 0)
			b.Each = func() { top = max(top, b.fighter(p).Feet().Y) }
			for range presses {
				b.hold(p, Input{Jump: true, HoldJump: held}, 450*ms)
			}
			b.Run(time.Second)
			b.Each = nil
			return top
		}
		b.between("a short hop", height(1, false), 0.5, 1.2)
		b.between("a jump", height(1, true), 3.1, 3.5)
		b.between("a double jump", height(2, true), 5.6, 6.1)
		b.between("a jump with three presses", height(3, true), 5.6, 6.1)
	})
}

func TestAJumpJustAfterAnEdgeKeepsTheAirJump(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		b.put(p, 10, 0)
		p.Input = Def.Pack(Input{GoX: 1})
		b.Await("the edge", time.Second, func() bool { return p.View.Item(Fighters.ID(seatOf(p))).At().X > 11.6 })
		b.hold(p, Input{Jump: true, HoldJump: true}, 300*ms)
		if f := b.fighter(p); f.Velocity().Y < 5 || !f.HasAirJump.On() {
			b.t.Errorf("rising at %.1f m/s with an air jump: %v; want a jump that keeps it", f.Velocity().Y, f.HasAirJump.On())
		}
	})
}

func TestAFighterJumpsUpThroughAPlatformAndDropsBack(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		b.put(p, -6, 0)
		b.hold(p, Input{Jump: true, HoldJump: true}, 1200*ms)
		b.between("the height after the jump", b.fighter(p).Feet().Y, 2.78, 2.82)
		b.hold(p, Input{Drop: true}, time.Second)
		b.between("the height after the drop", b.fighter(p).Feet().Y, -0.02, 0.02)
	})
}

func TestTheSeesawTipsUnderAFighterAndComesLevelAgain(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		tilt := func() float64 { return math.Remainder(Seesaws.Get(b.state, Seesaws.IDAt(0)).Angle(), 2*math.Pi) }
		b.put(b.players[0], -2, 0)
		b.Run(time.Second)
		b.between("the tilt under a fighter", tilt(), 0.2, 0.31)
		b.put(b.players[0], -6, 0)
		b.Run(4 * time.Second)
		b.between("the tilt afterwards", tilt(), -0.03, 0.03)
	})
}

func TestAFighterSwingsOnARopeUntilTheyLetGo(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		grip := Grips.ID(seatOf(p))
		b.put(p, 0, 0)
		p.Input = Def.Pack(Input{Jump: true, HoldJump: true, Grab: true})
		b.Await("the grip on the screen", time.Second, func() bool { return p.View.Item(grip) != nil })
		if b.state.Find(grip) != nil {
			b.t.Error("the server has the grip already, want it predicted")
		}
		b.Run(time.Second)
		b.hold(p, Input{GoX: 1, Grab: true}, 1400*ms)
		b.between("the swing to the right", b.fighter(p).At().X, 2.5, 6)
		b.between("the distance from the hook", b.fighter(p).At().Dist(Hooks[1]), 6.7, RopeLength+armLength+0.02)
		b.hold(p, Input{LetGo: true}, 2*time.Second)
		if b.state.Find(grip) != nil || !b.fighter(p).Standing() {
			b.t.Errorf("the fighter is at %v with the grip %v, want them standing free", b.fighter(p).At(), b.state.Find(grip))
		}
	})
}

func TestARiderIsDrawnOnTheLiftOnEveryScreen(t *testing.T) {
	play(t, setting{players: 3}, func(b *bout) {
		rider := b.players[0]
		b.put(b.players[1], 10, 0) // the lift passes in and out of this player's reach
		b.put(b.players[2], -6, 0)
		b.put(rider, LiftX, liftAt(b.state.Tick).Y+PlankThickness)
		b.Run(time.Second)
		worst, highest := 0.0, 0.0
		for _, p := range b.players {
			p.OnFrame = func(view *netcode.View) {
				feet := view.Item(Fighters.ID(seatOf(rider))).At().Y - FighterHeight/2
				deck := view.Item(Lifts.IDAt(0)).At().Y + PlankThickness/2
				worst = max(worst, math.Abs(feet-deck))
				highest = max(highest, feet)
			}
		}
		b.Run(9 * time.Second)
		b.t.Logf("the rider is drawn at most %.1f cm from the deck", 100*worst)
		b.between("the widest gap", worst, 0, 0.05)
		b.between("the top of the ride", highest, LiftTop-0.05, LiftTop+0.05)
	})
}

func TestAFighterKeepsHoldOfARopeThroughAnOutage(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		holds := func() bool { return b.state.Find(Grips.ID(seatOf(p))) != nil }
		b.put(p, 0, 0)
		p.Input = Def.Pack(Input{Jump: true, HoldJump: true, Grab: true})
		b.Await("the grip", time.Second, holds)
		for _, unplugged := range []bool{true, false} {
			p.Link.SetUnplugged(unplugged)
			if b.Until(3*time.Second, func() bool { return !holds() }) {
				b.t.Fatalf("the fighter let go with the link unplugged: %v; want them to hold on", unplugged)
			}
		}
	})
}

// pacer returns a pilot who runs to and fro on a ledge, stops at its very edges, and now and then jumps.
func pacer(seed uint64, on Ledge) func(*netcode.Client, *netcode.View) schema.Input {
	dice := rand.New(rand.NewPCG(seed, 1))
	var goX int32
	return func(_ *netcode.Client, view *netcode.View) schema.Input {
		const braking = 0.3 // metres
		x := view.Item(Fighters.ID(view.Status.Seat)).At().X
		if dice.IntN(20) == 0 {
			goX = dice.Int32N(3) - 1
		}
		if goX < 0 && x < on.Left+braking || goX > 0 && x > on.Right-braking {
			goX = 0
		}
		return Def.Pack(Input{GoX: goX, Jump: dice.IntN(90) == 0})
	}
}

// A picture is not moved out of one-way platforms, so this bounds what the blend and the easing leave there.
func TestAFighterWhoStandsOnAPlatformIsDrawnOnIt(t *testing.T) {
	const bothTimelines = 18 // ticks of standing, which reach back past the interpolated timeline
	platform := Platforms[0]
	var drawn, sunk int
	deepest := 0.0
	seeds := 1
	if os.Getenv("HINDSIGHT_LONG") != "" {
		seeds = 10
	}
	for seed := range uint64(seeds) {
		play(t, setting{seed: seed, players: 3, link: "mobile"}, func(b *bout) {
			lastOff := map[schema.Seat]schema.Tick{}
			for _, p := range b.players {
				b.put(p, -6.5, platform.Top)
			}
			for i, p := range b.players {
				p.Pilot = pacer(3*seed+uint64(i), platform)
				p.OnFrame = func(view *netcode.View) {
					for it := range Fighters.Drawn(view.Items) {
						truth := Fighters.For(b.state, it.Owner)
						if math.Abs(truth.Feet().Y-platform.Top) > 0.02 {
							lastOff[it.Owner] = b.state.Tick
						}
						over := it.At().X > platform.Left && it.At().X < platform.Right
						if !over || b.state.Tick-lastOff[it.Owner] < bothTimelines {
							continue
						}
						depth := platform.Top - (it.At().Y - FighterHeight/2)
						drawn++
						deepest = max(deepest, depth)
						if depth > 0.05 {
							sunk++
						}
					}
				}
			}
			b.Run(20 * time.Second)
		})
	}
	t.Logf("of %d fighters drawn standing, %d were over 5 cm into the platform, and the deepest %.1f cm", drawn, sunk, 100*deepest)
	if drawn < 1000 || sunk > drawn/50 {
		t.Errorf("%d of %d fighters were drawn over 5 cm deep, want at most 2%% of at least 1,000", sunk, drawn)
	}
}

func TestAFighterKeepsHoldOfARopeThroughARestart(t *testing.T) {
	play(t, setting{players: 1, checkpoints: t.TempDir()}, func(b *bout) {
		p := b.players[0]
		b.put(p, 0, 0)
		p.Input = Def.Pack(Input{Jump: true, HoldJump: true, Grab: true})
		b.Run(6 * time.Second)
		b.Crash()
		b.Run(time.Second)
		b.Restart(b.Config())
		b.Await("the player to resume", 20*time.Second, func() bool { return p.View.Stats.Resumes > 0 && p.Live() })
		b.Run(2 * time.Second)
		if b.state.Find(Grips.ID(seatOf(p))) == nil {
			b.t.Errorf("the fighter is at %v with no grip, want them on the rope", b.fighter(p).At())
		}
	})
}
