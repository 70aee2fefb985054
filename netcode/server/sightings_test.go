package server_test

import (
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

// lieBehind seats a liar at 20, 20 behind a link. It returns how many ticks after its newest snapshot its inputs are in time.
func lieBehind(a *arena, rtt time.Duration) (liar *forge.Liar, lead schema.Tick) {
	liar = forge.Lie(a.World, "Liar", link.Config{RTT: rtt})
	a.Await("the liar to join", 5*time.Second, func() bool { return liar.Seat != 0 })
	a.Rules.Place(liar.Seat, vec(20, 20))
	lead = schema.Tick(rtt/tick) + 3
	everyTick(a, liar, time.Second, func(now schema.Tick) { liar.Inputs(forge.Input{Tick: now + lead}) })
	return liar, lead
}

// passing is a shot at a player who stands to the east of a liar, or runs past there to the south.
type passing struct {
	rtt      time.Duration
	gap      float64 // between the two
	still    bool
	timeline core.Timeline
	noRewind bool        // the server has lag compensation off
	claim    physics.Vec // from the target's true place to where the liar says that it drew them
	missed   bool        // the liar aims at the true place and says that it missed, and not 3 m wide and says that it hit
}

// judgedAt returns where the server had the target, with the liar's account or without any.
func (c passing) judgedAt(t *testing.T, lying bool) (at netcode.Point) {
	var verdicts []netcode.Verdict
	s := arenatest.Judging(&verdicts)
	s.Map = arenatest.Map(60, 40)
	if c.noRewind {
		s.Server.MaxRewind = -1
	}
	arenatest.Play(t, s, func(t *testing.T, a *arena) {
		bob := a.EnterAt("Bob", vec(50, 20))
		liar, lead := lieBehind(a, c.rtt)
		spot := vec(20+c.gap, 20)
		start := spot
		if !c.still {
			start.Y -= 6
			bob.Press(game.Input{Move: vec(0, 1)})
		}
		a.Rules.Place(bob.Seat(), start)
		a.Await("the target to be in place", 3*time.Second, func() bool {
			return a.Body(bob).At.Y+topSpeed*c.rtt.Seconds()/2 > spot.Y-0.6
		})
		if c.still {
			a.Run(time.Second)
		}
		aim := spot.Add(vec(0, 3))
		if c.missed {
			aim = spot
		}
		shot := forge.Input{
			Tick: liar.Tick + lead, Saw: liar.Tick + lead - 10, Timeline: c.timeline,
			Input: game.Input{Fire: true, Target: aim}.Pack(),
		}
		if lying {
			shot.Target = game.PlayerKind.ID(bob.Seat())
			shot.From = netcode.Point{X: 20, Y: 20}
			shot.At = netcode.Point(spot.Add(c.claim))
			shot.Missed = c.missed
		}
		liar.Inputs(shot)
		a.Await("a verdict", time.Second, func() bool { return len(verdicts) > 0 })
		pose := verdicts[0].Trace.Pose(game.PlayerKind.ID(bob.Seat()))
		if pose == nil {
			t.Fatalf("the verdict does not have the target: %+v", verdicts[0])
		}
		at = pose.At
	})
	return at
}

func TestFalseSightingMovesARaysTargetNoFurtherThanTheLeeway(t *testing.T) {
	const leeway, slow = 0.2625, 400 * ms
	back, ahead, aside := vec(0, -3), vec(0, 3), vec(3, 0)
	for name, c := range map[string]struct {
		passing
		moved float64
	}{
		"close by, back along its path":   {passing{gap: 1.2, claim: back}, leeway},
		"close by, to make a miss":        {passing{gap: 1.2, claim: back, missed: true}, leeway},
		"close by, to where it never was": {passing{gap: 1.2, claim: back.Add(aside)}, leeway},
		"close by, and standing still":    {passing{gap: 1.2, claim: back, still: true}, 0},
		"with all drawn predicted":        {passing{gap: 1.2, claim: back, timeline: core.Predicted}, 0},
		"with lag compensation off":       {passing{gap: 1.2, claim: back, noRewind: true}, 0},
		"far off, on a fast link":         {passing{gap: 10, claim: ahead}, 0},
		"far off, on a slow link":         {passing{gap: 10, claim: ahead, rtt: slow}, leeway},
		"far off, and standing still":     {passing{gap: 10, claim: ahead, rtt: slow, still: true}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const slight = 0.001
			granted, truth := c.judgedAt(t, true), c.judgedAt(t, false)
			arenatest.Within(t, "metres that the account moved the target", granted.Dist(truth), c.moved-slight, c.moved+slight)
			arenatest.Within(t, "metres that it moved them off their course", granted.X-truth.X, -slight, slight)
		})
	}
}
