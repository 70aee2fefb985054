package lessons

import (
	"fmt"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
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
	return fmt.Sprintf("misses by %.1f m", t.Miss)
}

func compensationSteps(r *director) []lab.Step {
	const fireAt = 6.1 // how far up Ada sees Bo, just short of the cover
	const aim = -0.24
	behind := func() float64 { return r.OnScreen(ada, bo).Dist(r.OnServer(bo)) }
	rewound := func() int64 { return duration(r.verdict().Rewind()).Milliseconds() }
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
				"the server has him %.1f m further on, and on his own screen he is %.1f m further, behind the wall.",
				behind(), r.OnScreen(ada, bo).Dist(r.OnScreen(bo, bo)))
		},
		Contrast: func() string {
			return fmt.Sprintf("Ada fires straight at Bo as she sees him, on the right. The two servers agree so far: "+
				"each has him %.1f m further on, and the shot has yet to reach them.", behind())
		},
	}, {
		Speed: slow,
		Begin: func() { r.steer(bo, game.Input{Aim: up.Angle()}) },
		Until: func() bool { return r.verdict() != nil && r.off.verdict() != nil },
		Caption: func() string {
			t := &r.verdict().Trace
			target := t.Pose(t.Nearest)
			if target == nil || !t.HitAvatar() {
				return "The server rewound the world to what Ada saw, and the shot missed."
			}
			return fmt.Sprintf("The input arrives, naming what Ada had on her screen. The server rewinds Bo by %d ms to the pink "+
				"disc, %.1f m from where he is now, casts the ray there, and finds a hit.",
				rewound(), target.At.Dist(target.Now))
		},
		Contrast: func() string {
			return fmt.Sprintf("The same shot arrives at both. Without lag compensation it is judged against where Bo is now, "+
				"and %s. With it, Bo is rewound by %d ms to where Ada saw him, and the shot %s.",
				outcome(&r.off.verdict().Trace), rewound(), outcome(&r.verdict().Trace))
		},
	}, {
		Speed: slow,
		Until: func() bool { return len(r.Screens[bo].Last().Shots) > 0 && health(r.record) < game.MaxHealth },
		Caption: func() string {
			return fmt.Sprintf("Bo learns of it %.1f m past the spot, well behind the wall, and is down to %d health. "+
				"That is the price of letting Ada hit what she sees; the server's limit of %d ms on rewinding bounds it.",
				r.OnScreen(bo, bo).Dist(physics.Vec(r.verdict().Trace.To)), health(r.record),
				r.Screens[bo].Last().Status.MaxRewind.Milliseconds())
		},
		Contrast: func() string {
			return fmt.Sprintf("Bo has %d health without lag compensation, and %d with it. Somebody must lose by the delay: "+
				"either Ada misses what she aimed at, or Bo is hit after he has reached cover.", health(r.off), health(r.record))
		},
	}}
}
