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

// Places on the lab's pitch.
var (
	centreSpot  = physics.Vec{X: 9, Y: 7}
	pitchPlaces = [2]physics.Vec{{X: 5, Y: 7}, {X: 13, Y: 7}}
)

// lineUp puts the players and the ball in their places, at rest.
func (r *director) lineUp(places [2]physics.Vec, ball physics.Vec) {
	r.stage.Arrange(func(_ *netcode.Room, rules netcode.Rules) {
		rules.(*game.Rules).Roll(ball, physics.Vec{})
		for p, seat := range r.Seats {
			rules.(*game.Rules).Place(seat, places[p])
		}
	})
}

// ballJump says by how much the ball was last corrected on Ada's screen, or that it has not been.
func (r record) ballJump() string {
	corrections := r.Screens[ada].Last().PropCorrections
	if len(corrections) == 0 {
		return "needed no correction"
	}
	return "had to be corrected by " + core.Length(corrections[len(corrections)-1].Size())
}

// adasKick returns the server's verdict on it, or nil.
func (r record) adasKick() *netcode.Verdict {
	for _, shot := range r.Screens[ada].Last().Shots {
		if shot.Own && shot.Verdict != nil {
			return shot.Verdict
		}
	}
	return nil
}

// kickOutcome says what came of Ada's kick.
func (r record) kickOutcome() string {
	v := r.adasKick()
	if v.Why() == core.WhyPropHit {
		return "counts"
	}
	return "misses by " + core.Length(v.Trace.Miss)
}

func contestSteps(r *director) []lab.Step {
	return append(bosKickSteps(r), adasKickSteps(r)...)
}

// bosKickSteps have Ada watch a kick.
func bosKickSteps(r *director) []lab.Step {
	ball := physics.Vec{X: 11, Y: 10.2}
	windingUp := func() bool { return read(r.Screens[ada]).Player(r.Seats[bo]).Kick.Left > 0 }
	return []lab.Step{{
		Speed: slow, Compare: true,
		Begin: func() {
			r.stage.Skip(time.Second) // for the input delay to settle
			r.lineUp([2]physics.Vec{{X: 5, Y: 7}, {X: 12, Y: 13}}, ball)
			r.steer(bo, game.Input{Fire: true, Target: ball, Aim: up.Angle()})
		},
		Until: windingUp,
		Caption: func() string {
			return fmt.Sprintf("Bo has pressed kick. A kick lands %d ms after its press, and meanwhile it is in every snapshot as a "+
				"wind-up. So the news has just reached Ada, in time for her game to predict the kick.", duration(game.WindUpTicks).Milliseconds())
		},
		Contrast: func() string {
			return fmt.Sprintf("Bo has pressed kick, and it lands %d ms later. With the three techniques on, his wind-up has just "+
				"reached Ada, in time to predict the kick. With them off, her game ignores wind-ups, and knows of nothing.",
				duration(game.WindUpTicks).Milliseconds())
		},
	}, {
		Speed: slow, Compare: true,
		For: 400 * time.Millisecond,
		Caption: func() string {
			return "The ball left on Ada's screen on the same tick as on the server, and " + r.ballJump() + "."
		},
		Contrast: func() string {
			return fmt.Sprintf("With them off, the ball lay still on Ada's screen until news of the kick itself came, and %s. "+
				"With them on, it left on the same tick as on the server, and %s.", r.off.ballJump(), r.ballJump())
		},
	}}
}

// adasKickSteps have Ada kick a ball that Bo has just run into.
func adasKickSteps(r *director) []lab.Step {
	edge := centreSpot.Add(physics.Vec{Y: 0.68})
	delay := func() int64 { return r.stats(ada).InputDelay.Round(time.Millisecond).Milliseconds() }
	return []lab.Step{{
		Speed: slow, Compare: true,
		Begin: func() {
			r.lineUp([2]physics.Vec{{X: 5, Y: edge.Y}, {X: 9, Y: 8.27}}, centreSpot)
			r.steer(bo, game.Input{Move: up, Aim: up.Angle()})
		},
		For: 150 * time.Millisecond,
	}, {
		Speed: slow, Compare: true,
		Begin: func() { r.steer(ada, game.Input{Fire: true, Target: edge}) },
		Caption: func() string {
			return fmt.Sprintf("Now Bo nudges the ball, which has no wind-up, and Ada kicks at its edge. Input delay holds her keys back "+
				"by %d ms, so her screen has less to guess, yet her own wind-up shows at once.", delay())
		},
		Contrast: func() string {
			return fmt.Sprintf("Now Bo nudges the ball, which has no wind-up, and Ada kicks at its edge. With input delay her screen "+
				"guesses %d ms less far ahead, yet her own wind-up shows at once.", delay())
		},
	}, {
		Speed: slow, Compare: true,
		Begin: func() { r.steer(bo, game.Input{Aim: up.Angle()}) },
		For:   330 * time.Millisecond,
		Until: func() bool { return r.adasKick() != nil && r.off.adasKick() != nil },
		Caption: func() string {
			return fmt.Sprintf("Ada's press said where her screen had the ball. The server checks that her game can have shown it "+
				"there, and that it really was within reach. Her kick %s.", r.kickOutcome())
		},
		Contrast: func() string {
			return fmt.Sprintf("With the techniques off, Ada's kick is judged against the ball that Bo had already moved, and %s. "+
				"With them on, it is judged against the ball that she saw, and %s.", r.off.kickOutcome(), r.kickOutcome())
		},
	}}
}
