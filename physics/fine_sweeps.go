package physics

import (
	"math"
	"slices"

	"github.com/ByteArena/box2d"
)

const (
	mostSweeps = 48
	// settled is the change of speed, in metres or radians a second, below which another sweep is not worth its cost. It is
	// divided among an island's bodies, since in a tall stack a small change is the sign of a much larger error.
	settled = 1e-4
)

// sweeper solves an island's velocities.
//
// One of Box2D's sweeps visits each constraint once, so the weight of a stack takes hundreds of them to reach the floor.
// Between sweeps, the sweeper therefore goes on in the direction in which the impulses have been changing: it treats a
// sweep's change as a gradient, and follows the conjugate gradients of Fletcher and Reeves. Velocities are linear in the
// impulses, and so are moved along with them.
type sweeper struct {
	values    []*float64 // the island's impulses, and then its velocities
	impulses  int        // how many of those there are
	before    []float64  // the values, as the last sweep found them
	direction []float64
}

func (w *sweeper) solve(s *island, data box2d.B2SolverData) {
	w.gather(s, data.Velocities)
	lastChange := 0.0
	for sweep := 1; ; sweep++ {
		for i, value := range w.values {
			w.before[i] = *value
		}
		for _, l := range s.links {
			l.solver.SolveVelocityConstraints(data)
		}
		s.solver.SolveVelocityConstraints()
		if sweep == mostSweeps || w.hasSettled(settled/float64(len(s.bodies))) {
			return
		}
		change := w.change()
		momentum := 0.0 // a sweep that changes more than the last did starts afresh
		if change < lastChange {
			momentum = change / lastChange
		}
		lastChange = change
		w.extrapolate(momentum)
		release(&s.solver)
	}
}

func (w *sweeper) gather(s *island, velocities []box2d.B2Velocity) {
	values := w.values[:0]
	for _, l := range s.links {
		values = append(values, l.impulses...)
	}
	for i := range s.contacts {
		vc := &s.solver.M_velocityConstraints[i]
		for k := range vc.PointCount {
			values = append(values, &vc.Points[k].NormalImpulse, &vc.Points[k].TangentImpulse)
		}
	}
	w.impulses = len(values)
	for _, i := range s.bodies {
		v := &velocities[i]
		values = append(values, &v.V.X, &v.V.Y, &v.W)
	}
	w.values = values
	w.before = slices.Grow(w.before[:0], len(values))[:len(values)]
	w.direction = slices.Grow(w.direction[:0], len(values))[:len(values)]
	clear(w.direction)
}

// hasSettled reports whether the last sweep left every velocity as it was, or made one no number.
func (w *sweeper) hasSettled(tolerance float64) bool {
	for i := w.impulses; i < len(w.values); i++ {
		if math.Abs(*w.values[i]-w.before[i]) > tolerance {
			return false
		}
	}
	return true
}

// change returns the sum of the squares of what the last sweep did to the impulses.
func (w *sweeper) change() (sum float64) {
	for i, impulse := range w.values[:w.impulses] {
		step := *impulse - w.before[i]
		sum += step * step
	}
	return sum
}

func (w *sweeper) extrapolate(momentum float64) {
	before, direction := w.before[:len(w.values)], w.direction[:len(w.values)]
	for i, value := range w.values {
		onward := momentum * direction[i]
		direction[i] = onward + *value - before[i]
		*value += onward
	}
}

// release takes back each impulse with which a contact has come to pull. Box2D panics on one, and on a NaN.
func release(solver *box2d.B2ContactSolver) {
	for i := range solver.M_count {
		vc := &solver.M_velocityConstraints[i]
		for k := range vc.PointCount {
			point := &vc.Points[k]
			if point.NormalImpulse >= 0 {
				continue
			}
			push := Vec(vc.Normal).Scale(-point.NormalImpulse)
			point.NormalImpulse = 0
			a, b := &solver.M_velocities[vc.IndexA], &solver.M_velocities[vc.IndexB]
			a.V = Vec(a.V).Sub(push.Scale(vc.InvMassA)).b2()
			a.W -= vc.InvIA * Vec(point.RA).Cross(push)
			b.V = Vec(b.V).Add(push.Scale(vc.InvMassB)).b2()
			b.W += vc.InvIB * Vec(point.RB).Cross(push)
		}
	}
}
