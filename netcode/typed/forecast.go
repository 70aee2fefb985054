package typed

import (
	"fmt"
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// coasting is how a body slows down, per second.
type coasting struct{ damping, spinDamping float64 }

// addForecast tells the wire how a body coasts, and how it is steered.
func (k *kind) addForecast(rate int) {
	if !k.moves || k.Role < schema.Prop {
		if k.coasting != nil || k.steering != "" {
			panic(fmt.Sprintf("typed: %v: only a Prop or an Avatar with a Body or a Particle coasts or is steered", k.goType))
		}
		return
	}
	// How a forecast is rounded is part of a game's fingerprint, so neither way may change.
	slows, round := coasting{}, math.Round
	if k.coasting != nil {
		slows, round = *k.coasting, math.Ceil // a speed that damps to a whole number of units then loses none
	} else if k.solid != nil {
		slows = coasting{k.solid.Damping, k.solid.SpinDamping}
	}
	dt := 1 / float64(rate)
	axis := func(place, speed int, damping, unit float64) schema.Axis {
		keep := schema.Fixed(round(schema.FixedOne / (1 + dt*damping)))
		return schema.Axis{Place: place, Speed: speed, Keep: keep, Travel: fixed(dt * physics.VelocityUnit / unit)}
	}
	x := axis(0, 2, slows.damping, physics.PositionUnit)
	y := axis(1, 3, slows.damping, physics.PositionUnit)
	if k.steering != "" {
		k.Forecast.Steering = k.fieldNamed(k.steering)
		if k.Forecast.Steering < 0 {
			panic(fmt.Sprintf("typed: %v: it has no field %s to be steered by", k.goType, k.steering))
		}
		for _, a := range k.accelerations {
			x.Thrust = append(x.Thrust, fixed(a.X*dt/physics.VelocityUnit))
			y.Thrust = append(y.Thrust, fixed(a.Y*dt/physics.VelocityUnit))
		}
	}
	k.Forecast.Axes = []schema.Axis{x, y}
	if k.turns {
		k.Forecast.Axes = append(k.Forecast.Axes, axis(4, 5, slows.spinDamping, physics.AngleUnit))
	}
}

func fixed(v float64) schema.Fixed { return schema.Fixed(math.Round(v * schema.FixedOne)) }
