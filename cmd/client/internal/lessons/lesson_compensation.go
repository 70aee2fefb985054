package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

// verdict returns the server's verdict on the first shot, or nil.
func (r record) verdict() *netcode.Verdict {
	if shots := r.Truth.Last().Shots; len(shots) > 0 {
		return shots[0].Verdict
	}
	return nil
}

// outcome says what came of a shot at a player.
func outcome(t *netcode.Trace) string {
	if t.HitAvatar() {
		return "hits"
	}
	if t.Nearest == 0 {
		return "misses"
	}
	return "misses by " + core.Length(t.Miss)
}

func compensationSteps(r *director) []lab.Step {
	const fireAt = 6.1 // how far up Ada sees Bo, just short of the cover
	const aim = -0.24
	behind := func() string { return core.Length(r.OnScreen(ada, bo).Dist(r.OnServer(bo))) }
	rewound := func() int64 { return duration(r.verdict().Rewind()).Round(time.Millisecond).Milliseconds() }
	health := func(run record) int { return read(run.Screens[bo]).Me().Health }
	return []lab.Step{{
		Speed: medium,
		Until: func() bool { return r.OnScreen(ada, bo).Y <= fireAt },
		Begin: func() {
			r.place([2]physics.Vec{usualPlaces[ada], {X: 11.5, Y: 10.3}})
			r.steer(ada, game.Input{Aim: aim})
			r.steer(bo, game.Input{Move: up, Aim: up.Angle()})
		},
	}, {
		Speed: slow,
		Begin: func() { r.steer(ada, game.Input{Aim: aim, Fire: true, Target: r.OnScreen(ada, bo)}) },
		Caption: func() string {
			return fmt.Sprintf("Ada fires at Bo, who on her screen is still in the open. But she sees him in the past: "+
				"the server has him %s further on, and on his own screen he is %s further, behind the wall.",
				behind(), core.Length(r.OnScreen(ada, bo).Dist(r.OnScreen(bo, bo))))
		},
		Contrast: func() string {
			return fmt.Sprintf("Ada fires straight at Bo as she sees him, on the right. The two servers agree so far: "+
				"each has him %s further on, and the shot has yet to reach them.", behind())
		},
	}, {
		Speed: slow,
		Begin: func() { r.steer(bo, game.Input{Aim: up.Angle()}) },
		Until: func() bool { return r.verdict() != nil && r.off.verdict() != nil },
		Caption: func() string {
			t := &r.verdict().Trace
			target := t.Pose(t.Nearest)
			if target == nil || !t.HitAvatar() {
				return "The server looked back to what Ada saw, and the shot missed."
			}
			return fmt.Sprintf("Ada's shot reaches the server, with word of what her screen showed. The server looks %d ms back, "+
				"finds Bo at the pink disc, %s from where he is by then, and counts a hit.",
				rewound(), core.Length(target.At.Dist(target.Now)))
		},
		Contrast: func() string {
			return fmt.Sprintf("The same shot arrives at both. Without lag compensation it is judged against where Bo is now, "+
				"and %s. With it, the server looks %d ms back to where Ada saw him, and the shot %s.",
				outcome(&r.off.verdict().Trace), rewound(), outcome(&r.verdict().Trace))
		},
	}, {
		Speed: slow,
		Until: func() bool { return len(r.Screens[bo].Last().Shots) > 0 && health(r.record) < game.MaxHealth },
		Caption: func() string {
			return fmt.Sprintf("Bo hears of it when he is well behind the wall, and is down to %d health. That is the price of "+
				"letting Ada hit what she sees. To keep it small, the server never looks back more than %d ms.",
				health(r.record), r.Screens[bo].Last().Status.MaxRewind.Milliseconds())
		},
		Contrast: func() string {
			return fmt.Sprintf("Bo has %d health without lag compensation, and %d with it. Somebody must lose by the delay: "+
				"either Ada misses what she aimed at, or Bo is hit after he has reached cover.", health(r.off), health(r.record))
		},
	}}
}
