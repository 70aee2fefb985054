package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// outcome is all that a duel comes to.
type outcome struct {
	places                [2]physics.Vec
	health                int
	hits, tracers         int
	corrections           int
	inputsMissed, starved int64
	rewindMillis          float64
}

// duelAfter plays the same few seconds on a server that has been up for a time. Packet counters wrap in any match.
func duelAfter(t *testing.T, uptime time.Duration) (o outcome, first, last schema.Tick) {
	arenatest.Play(t, arenatest.Field(), func(_ *testing.T, a *arena) {
		time.Sleep(uptime)
		shooter, target := a.EnterBehind("rtt=150ms,jitter=10ms", vec(20, 10)), a.EnterBehind("rtt=150ms,jitter=10ms", vec(10, 20))
		first = a.Room.State().Tick
		target.Press(game.Input{Move: east})
		for range 2 {
			a.Run(time.Second)
			shot := a.Fire(shooter, shooter.Drawn(target))
			o.rewindMillis += arenatest.Millis(shot.Verdict.Rewind())
			if shot.Verdict.Trace.Hit != 0 {
				o.hits++
			}
		}
		target.Press(game.Input{})
		a.Run(3 * time.Second)
		last, o.health, o.tracers = a.Room.State().Tick, a.Body(target).Health, len(shooter.EventsOf(game.EventFired))
		for i, p := range []*player{shooter, target} {
			o.places[i], o.corrections = shooter.Drawn(p), o.corrections+len(p.Corrections)
			o.inputsMissed, o.starved = o.inputsMissed+p.View.Stats.InputsMissed, o.starved+p.View.Stats.FramesStarved
		}
	})
	return o, first, last
}

func TestPlayAcrossATickWrapAfterSixtyDaysIsAsAtZero(t *testing.T) {
	t.Parallel()
	const wrap = 1 << 16
	wrapsAt := (60*24*60*60*game.TickRate/wrap + 1) * wrap
	want, _, _ := duelAfter(t, 0)
	// Whole seconds keep ticks and milliseconds in step.
	got, first, last := duelAfter(t, time.Duration(wrapsAt/game.TickRate-7)*time.Second)
	t.Logf("ticks %d to %d: %+v", first, last, got)
	if first/wrap == last/wrap {
		t.Fatal("no tick wrapped")
	}
	arenatest.Within(t, "difference in rewinds, in ms", got.rewindMillis-want.rewindMillis, -0.5, 0.5)
	arenatest.Within(t, "difference in the target's place, in metres", got.places[1].Dist(want.places[1]), 0, 0.01)
	arenatest.Within(t, "difference in the shooter's place, in metres", got.places[0].Dist(want.places[0]), 0, 0.01)
	got.rewindMillis, got.places = want.rewindMillis, want.places
	if got != want || got.hits != 2 {
		t.Errorf("want two hits, and %+v", want)
	}
}

func TestLivesAreToldApartAcrossTheWrapOfTheirCounter(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		viewer, p := a.EnterBehind("rtt=100ms", vec(20, 30)), a.EnterBehind("rtt=100ms", vec(20, 20))
		for a.Body(p).Life != 254 {
			a.Rules.Place(p.Seat(), vec(20, 20))
		}
		a.Place(p, vec(20, 20))
		own, seen := p.Follow(p), viewer.Follow(p)
		a.Rules.Place(p.Seat(), vec(22, 20))
		a.Run(time.Second)
		if slices.ContainsFunc(slices.Concat(*own, *seen), func(at physics.Vec) bool { return at.X != 20 && at.X != 22 }) {
			t.Error("the player was drawn between life 255 and life 0")
		}
		if len(p.Corrections) > 0 {
			t.Errorf("got %+v, want a new life to be no correction", p.Corrections)
		}
		a.Fire(viewer, viewer.Drawn(p))
		if body := a.Body(p); body.Life != 0 || body.Health == game.MaxHealth {
			t.Errorf("want a wound in life 0, got %+v", body)
		}
	})
}
