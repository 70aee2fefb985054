package game

import (
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// This file is what walls and gates hide.

// Gates says which of a level's gates are shut: bit i for gate i.
type Gates uint8

// Shut reports whether gate i is shut.
func (g Gates) Shut(i int) bool { return g>>i&1 != 0 }

// open returns the groups, among a world's screens, of the gates that are not shut.
func (g Gates) open() physics.Groups { return physics.Groups(^g) }

func (w *World) shutGates(state *schema.State) (shut Gates) {
	for i := range w.Level.Gates {
		if gate := gateKind.Get(state, gateKind.IDAt(i)); gate != nil && !gate.Open.On() {
			shut |= 1 << i
		}
	}
	return shut
}

// newScreens returns a world for lines of sight alone. Its walls are those of a level and also its gates, each of which has
// a group of its own.
func newScreens(l *level.Level) *physics.World {
	config := physics.TopDown(l.Solids())
	for i, g := range l.Gates {
		config.Walls = append(config.Walls, physics.Wall{Shape: g.Shape, Pose: g.Pose, Groups: 1 << i})
	}
	screens, err := physics.New(TickRate, config)
	if err != nil {
		panic("game: the level has not been checked: " + err.Error())
	}
	return screens
}

// Reach returns how far along the way from one point to another the first wall or shut gate stands: 1 if none does.
// The shared step goes by it, and it is safe to call while the world is being stepped.
func (w *World) Reach(from, to physics.Vec, gates Gates) float64 {
	wall, _ := w.bodies.Ray(from, to)
	reach := wall.Fraction
	for i := range w.Level.Gates {
		if !gates.Shut(i) {
			continue
		}
		g := &w.Level.Gates[i]
		if h, hit := g.Shape.Ray(g.Pose, from, to); hit {
			reach = min(reach, h.Fraction)
		}
	}
	return reach
}

// InSight reports whether any part of a disc, its middle or an edge, can be seen from a point. The shared step goes by it
// for a kick, so a change to its answers changes the step.
func (w *World) InSight(eye, centre physics.Vec, radius float64, gates Gates) bool {
	return w.inSight(eye, centre, radius, gates, &physics.Cover{})
}

// inSight is quicker than InSight if it is given the same cover for the same eye and disc.
func (w *World) inSight(eye, centre physics.Vec, radius float64, gates Gates, cover *physics.Cover) bool {
	open := gates.open()
	if !w.screens.Blocked(eye, centre, open, cover) {
		return true
	}
	edge := centre.Sub(eye).Unit().Perp().Scale(radius)
	return !w.screens.Blocked(eye, centre.Add(edge), open, cover) || !w.screens.Blocked(eye, centre.Sub(edge), open, cover)
}
