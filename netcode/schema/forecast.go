package schema

import (
	"errors"
	"slices"
)

// Forecast tells the wire how entities of a kind go on when nothing disturbs them, so that a snapshot need only say
// how they differ from that. It is a hint: a wrong one costs bytes and never accuracy, and the zero value expects no
// change. It is all integers, so both ends reach the same guess on any machine. Recordings do not use it.
type Forecast struct {
	Timers []int // fields that fall by one each tick, down to zero
	Axes   []Axis
	// Steering is the public field whose value picks each Axis.Thrust. It counts only if an axis has any.
	Steering int
}

// Axis is a public field that moves, such as x or an angle, and the public field that is its speed. Each tick does
//
//	speed = (speed + Thrust[steering]) * Keep
//	place += speed * Travel
//
// and then rounds the place to the nearest unit and the speed toward zero.
type Axis struct {
	Place, Speed int
	Keep         Fixed   // from 0 to 1
	Travel       Fixed   // from 0 to 64
	Thrust       []Fixed // in units of speed; a steering value beyond the list adds nothing
}

// Fixed is a number in units of 1/FixedOne.
type Fixed int64

// FixedOne is 1 as a Fixed.
const FixedOne = 1 << 20

// Steered reports whether Steering counts.
func (f *Forecast) Steered() bool {
	return slices.ContainsFunc(f.Axes, func(a Axis) bool { return len(a.Thrust) > 0 })
}

func (f *Forecast) validate(fields []Field) error {
	var public []int
	for _, a := range f.Axes {
		public = append(public, a.Place, a.Speed)
	}
	if f.Steered() {
		public = append(public, f.Steering)
	}
	named := slices.Concat(public, f.Timers)
	for n, i := range named {
		if i < 0 || i >= len(fields) || slices.Contains(named[:n], i) {
			return errors.New("its forecast names a field twice, or one that it does not have")
		}
		if n < len(public) && fields[i].OwnerOnly {
			return errors.New("the axes and steering of its forecast must be public")
		}
	}
	for _, a := range f.Axes {
		if !a.withinLimits(&fields[a.Speed]) {
			return errors.New("an axis of its forecast needs a Keep from 0 to 1, a Travel from 0 to 64, and speeds and thrusts within 2^20")
		}
	}
	return nil
}

// withinLimits reports whether every product that a forecast makes of the axis stays inside an int64.
func (a *Axis) withinLimits(speed *Field) bool {
	const maxTravel, maxSpeed = 64 * FixedOne, 1 << 20
	for _, thrust := range a.Thrust {
		if thrust < -maxSpeed*FixedOne || thrust > maxSpeed*FixedOne {
			return false
		}
	}
	return a.Keep >= 0 && a.Keep <= FixedOne &&
		a.Travel >= 0 && a.Travel <= maxTravel &&
		speed.Min >= -maxSpeed && speed.Max <= maxSpeed
}
