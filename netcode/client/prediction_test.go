package client_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

func TestInputShowsOnTheNextFrame(t *testing.T) {
	for _, rtt := range []string{"0ms", "150ms", "700ms"} {
		t.Run(rtt, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p := a.Enter("player", "rtt="+rtt)
				for _, rate := range []float64{30, 60, 240} {
					p.FrameRate = rate
					p.Press(game.Input{})
					a.Run(time.Second)
					a.Place(p, vec(20, 20))
					p.Press(game.Input{Move: east, Aim: math.Pi / 2, Fire: true, Target: vec(20, 30)})
					a.AwaitFrame(p)
					me := p.Scene.Me()
					if me.Thrust != east || me.At.X <= 20 || me.Ammo != game.MaxAmmo-1 || len(p.EventsOf(game.EventFired)) != 1 {
						t.Errorf("at %g frames a second, the next one shows %+v and the events %v", rate, *me, p.Events)
					}
				}
			})
		})
	}
}

func TestPushingCratesAloneNeedsNoCorrection(t *testing.T) {
	objects := []object{{Class: "ball", X: 9, Y: 9}}
	for i := range 12 {
		objects = append(objects, object{Class: "crate", X: 4 + 1.5*float64(i%4), Y: 3 + 1.5*float64(i/4)})
	}
	arenatest.PlayParallel(t, arenatest.Setup{Seed: 1, Map: arenatest.Map(12, 12, objects...)}, func(t *testing.T, a *arena) {
		p, start := a.Enter("player", "rtt=200ms"), a.Truth()
		for i := range 36 {
			way := p.Scene.Props[i%len(objects)].Pose.At.Sub(p.Scene.Me().At)
			p.Press(game.Input{Move: way, Dash: i%3 == 0})
			a.Run(600 * ms)
		}
		moved := 0.0
		for i, prop := range a.Truth().Props {
			moved += prop.Pose.At.Dist(start.Props[i].Pose.At)
		}
		arenatest.Within(t, "metres that props moved", moved, 15, math.Inf(1))
		if len(p.View.Corrections) > 0 {
			t.Errorf("corrections: %+v", p.View.Corrections)
		}
	})
}

func TestPlayerIsDrawnTouchingTheDiscThatTheyBump(t *testing.T) {
	for name, c := range map[string]struct {
		timeline core.Timeline
		lo, hi   float64
	}{"by distance": {core.ByDistance, -2 * topSpeed / game.TickRate, 0.03}, "not if all is interpolated": {core.Interpolated, 0.5, 3}} {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p, other := a.EnterBehind("rtt=150ms", vec(10, 20)), a.EnterBehind("rtt=150ms", vec(30, 20))
				p.Client.Configure(netcode.Settings{Timeline: c.timeline})
				p.Press(game.Input{Move: east})
				other.Press(game.Input{Move: west})
				a.Run(time.Second)
				gap := math.Inf(1)
				a.Await("the bump", 2*time.Second, func() bool {
					gap = min(gap, p.Drawn(other).Dist(p.Scene.Me().At)-2*level.PlayerRadius)
					return p.Scene.Me().Velocity.X < 0
				})
				arenatest.Within(t, "metres between the discs as drawn", gap, c.lo, c.hi)
			})
		})
	}
}

func TestDistantCrateIsDrawnTouchingWhoeverPushesIt(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(object{Class: "crate", X: 30, Y: 20}), func(t *testing.T, a *arena) {
		viewer, pusher := a.EnterBehind("rtt=150ms", vec(30, 30)), a.EnterBehind("rtt=150ms", vec(25, 20))
		pusher.Press(game.Input{Move: east})
		a.Await("the crate to move", 3*time.Second, func() bool { return viewer.Scene.Props[0].Pose.At.X > 30.01 })
		shape, worst := physics.Box(level.CrateSide, level.CrateSide), 0.0
		for range game.TickRate {
			gap := shape.Distance(viewer.Scene.Props[0].Pose, viewer.Drawn(pusher)) - level.PlayerRadius
			worst = max(worst, math.Abs(gap))
			a.AwaitFrame(viewer)
		}
		arenatest.Within(t, "largest gap or overlap in metres", worst, 0, 0.15)
		arenatest.Within(t, "metres pushed", viewer.Scene.Props[0].Pose.At.X-30, 2, 10)
	})
}

func TestPassingPlayerIsNeverDrawnMovingBackward(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		viewer, runner := a.EnterBehind("rtt=150ms", vec(30, 21.1)), a.EnterBehind("rtt=150ms", vec(10, 20))
		runner.Press(game.Input{Move: east})
		a.Run(1500 * ms)
		path := viewer.Follow(runner)
		a.Run(3 * time.Second)
		least, most := path.Steps(east)
		arenatest.Within(t, "least step in metres", least, 0, 1)
		arenatest.Within(t, "greatest step in metres", most, 0, 2*topSpeed/game.TickRate)
	})
}

func TestSteadyMotionIsDrawnInEvenSteps(t *testing.T) {
	for _, rate := range []float64{30, 60, 144, 240} {
		t.Run(fmt.Sprint(rate, " frames a second"), func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				const over = "rtt=100ms,jitter=10ms,loss=2%"
				runner, viewer := a.EnterBehind(over, vec(5, 5)), a.EnterBehind(over, vec(50, 35))
				runner.FrameRate, viewer.FrameRate = rate, rate
				runner.Press(game.Input{Move: east})
				a.Run(3 * time.Second)
				own, other := runner.Follow(runner), viewer.Follow(runner)
				a.Run(3 * time.Second)
				for whose, path := range map[string]*arenatest.Trail{"own": own, "other's": other} {
					least, most := path.Steps(east)
					arenatest.Within(t, whose+" least step, as a share of the true one", least*rate/topSpeed, 0.9, 1.01)
					arenatest.Within(t, whose+" greatest step", most*rate/topSpeed, 0.99, 1.1)
				}
			})
		})
	}
}
