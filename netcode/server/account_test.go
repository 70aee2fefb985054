package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

func TestMadeUpAccountOfPlayersWhoStandStillIsNotBelieved(t *testing.T) {
	var verdicts []netcode.Verdict
	play(t, arenatest.Judging(&verdicts), func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		a.Rules.Place(bob.Seat(), vec(13, 11))
		a.Run(time.Second)
		target := bob.Scene.Me().ID
		for _, lie := range [][2]netcode.Point{{{X: 10, Y: 10}, {X: 13, Y: 10}}, {{X: 13, Y: 9}, {X: 13, Y: 11}}} {
			everyTick(a, liar, time.Second, func(now schema.Tick) { liar.Inputs(forge.Input{Tick: now + 3}) })
			liar.Inputs(forge.Input{Tick: liar.Tick + 4, Input: fireAtBob, Saw: liar.Tick, Target: target, From: lie[0], At: lie[1]})
			everyTick(a, liar, time.Second, func(now schema.Tick) { liar.Inputs(forge.Input{Tick: now + 3}) })
		}
		equal(t, "verdicts", len(verdicts), 2)
		for _, v := range verdicts {
			equal(t, "the reason", v.Why(), core.WhyUnknown)
			equal(t, "a hit is believed", v.SeenHit, false)
			equal(t, "what was hit", v.Trace.Hit, 0)
		}
		equal(t, "the target's health", bob.Scene.Me().Health, game.MaxHealth)
	})
}

// verdictOnAccount has a player at 10, 10 fire to the east, with word that they hit Bob where they drew him. Bob has just
// stepped 20 cm south, to his place. Cy stands still at hers.
func verdictOnAccount(t *testing.T, shot forge.Input, bobAt, cyAt physics.Vec) (v netcode.Verdict) {
	var verdicts []netcode.Verdict
	play(t, arenatest.Judging(&verdicts), func(_ *testing.T, a *arena) {
		liar, bob := lie(t, a)
		step := vec(0, 0.2)
		a.Rules.Place(bob.Seat(), bobAt.Sub(step))
		a.EnterAt("Cy", cyAt)
		everyTick(a, liar, time.Second, func(now schema.Tick) { liar.Inputs(forge.Input{Tick: now + 3}) })
		a.Rules.Shove(bob.Seat(), step, vec(0, 0))
		everyTick(a, liar, 200*ms, func(now schema.Tick) { liar.Inputs(forge.Input{Tick: now + 3}) })
		shot.Tick = liar.Tick + 4
		shot.Saw = liar.Tick
		shot.Input = fireAtBob
		shot.Target = game.PlayerKind.ID(bob.Seat())
		shot.From = netcode.Point{X: 10, Y: 10}
		shot.Informed = true
		liar.Inputs(shot)
		a.Await("a verdict", time.Second, func() bool { return len(verdicts) > 0 })
		v = verdicts[0]
	})
	return v
}

func TestVerdictNeverGainsaysAnAccountOfAHit(t *testing.T) {
	onTheRay := netcode.Point{X: 16, Y: 10.4}
	for name, c := range map[string]struct {
		shot    forge.Input
		bob, cy physics.Vec
		hit     bool
	}{
		"the server has a miss":          {forge.Input{At: onTheRay}, vec(16, 10.7), vec(5, 5), false},
		"the server has another victim":  {forge.Input{At: onTheRay}, vec(16, 12), vec(16, 10), true},
		"the account is of another form": {forge.Input{At: onTheRay, Shaped: true}, vec(16, 10.7), vec(5, 5), false},
	} {
		t.Run(name, func(t *testing.T) {
			v := verdictOnAccount(t, c.shot, c.bob, c.cy)
			sentence := v.Explain(game.New(), "", func(*netcode.Pose) string { return "a player" })
			if v.ViewKnown || v.SeenHit || v.Target != 0 || strings.Contains(sentence, "screen") {
				t.Errorf("got %q: %+v", sentence, v)
			}
			equal(t, "a player was hit", v.Trace.HitAvatar(), c.hit)
		})
	}
}

func TestAccountOfATargetAtTheEdgeOfWhatIsPredictedIsBelieved(t *testing.T) {
	v := verdictOnAccount(t, forge.Input{At: netcode.Point{X: 12.2, Y: 10.4}}, vec(12.2, 10.7), vec(5, 5))
	equal(t, "the reason", v.Why(), core.WhyDodged)
	equal(t, "how far the server took the target to be drawn predicted", v.Trace.Pose(v.Trace.Nearest).Weight, 0)
	equal(t, "a player was hit", v.Trace.HitAvatar(), false)
}

func TestMadeUpAccountAfterAKnockHitsNothing(t *testing.T) {
	var verdicts []netcode.Verdict
	play(t, arenatest.Judging(&verdicts), func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		a.Rules.Shove(liar.Seat, vec(0, -2), vec(0, 0))
		a.Run(200 * ms)
		aim := game.Input{Fire: true, Target: vec(11, 10)}.Pack()
		liar.Inputs(forge.Input{
			Tick:   liar.Tick + 3,
			Input:  aim,
			Saw:    liar.Tick,
			Target: bob.Scene.Me().ID,
			From:   netcode.Point{X: 10, Y: 10},
			At:     netcode.Point{X: 13, Y: 10},
		})
		a.Run(time.Second)
		equal(t, "the reason", verdicts[0].Why(), core.WhyKnocked)
		equal(t, "the target's health", bob.Scene.Me().Health, game.MaxHealth)
	})
}

// The verdict must be the same whether or not a hidden player is on the ray that the liar makes up.
func TestMadeUpAccountTellsNothingOfWhoIsBehindAWall(t *testing.T) {
	for _, hiddenFor := range []time.Duration{1200 * ms, 3 * time.Second} {
		var told []string
		for _, y := range []float64{10, 20} {
			var verdicts []netcode.Verdict
			s := arenatest.Judging(&verdicts)
			s.Fog, s.Map = true, arenatest.Map(60, 40, arenatest.Object{Class: "wall", X: 12, Y: 20, W: 1, H: 39})
			arenatest.Play(t, s, func(_ *testing.T, a *arena) {
				bob, liar := a.EnterAt("Bob", vec(5, 30)), forge.Lie(a.World, "Liar", link.Config{})
				a.Await("the liar to join", time.Second, func() bool { return liar.Seat != 0 })
				a.Rules.Place(liar.Seat, vec(10, 10))
				a.Run(time.Second)
				a.Rules.Shove(bob.Seat(), vec(35, 0), vec(0, 0))
				a.Run(hiddenFor / 2)
				a.Rules.Shove(bob.Seat(), vec(0, y-30), vec(0, 0))
				a.Run(hiddenFor / 2)
				a.Rules.Shove(liar.Seat, vec(0.1, 0), vec(0, 0)) // so that its word on its own place is taken
				a.Run(50 * ms)
				fire := game.Input{Fire: true, Target: vec(40, 10)}.Pack()
				liar.Inputs(forge.Input{
					Tick:   liar.Tick + 3,
					Input:  fire,
					Saw:    liar.Tick,
					Target: bob.Scene.Me().ID,
					From:   netcode.Point{X: 14, Y: 10},
				})
				a.Run(time.Second)
				told = append(told, fmt.Sprint(verdicts[0].ViewKnown, verdicts[0].SeenHit, verdicts[0].Target, verdicts[0].Upset))
			})
		}
		equal(t, "what the liar learns with Bob on the ray", told[0], told[1])
	}
}
