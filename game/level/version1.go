package level

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/physics"
)

// The files named version1 are the first release's reader. What it makes of a map must never change.

// ParseVersion1 reads a map as the first release did, for the recordings that it made: JSON alone, with nothing mended.
func ParseVersion1(data []byte) (*Level, error) {
	m, err := decode(data)
	if err != nil {
		return nil, err
	}
	l := &Level{Name: title(m.Properties.text("name")), Size: physics.Vec{X: m.Width, Y: m.Height}}
	if err := checkSize(l.Size); err != nil {
		return nil, err
	}
	objects, err := m.objects()
	if err != nil {
		return nil, err
	}
	var gates []object
	// Whatever stands on the floor is checked against the walls, and a switch needs its gate.
	for _, solids := range []bool{true, false} {
		for _, o := range objects {
			if solids != (o.class == "wall" || o.class == "gate") {
				continue
			}
			if o.class == "gate" {
				gates = append(gates, o)
			}
			if err := l.add(o, gates); err != nil {
				return nil, fmt.Errorf("%v: %w", o, err)
			}
		}
	}
	if len(l.Spawns) == 0 {
		return nil, fmt.Errorf("the map has no spawn: add a point whose class is %q", "spawn")
	}
	return l, nil
}

func (l *Level) add(o object, gates []object) error {
	at, gateName := o.centre(), func(i int) string { return gates[i].String() }
	switch o.class {
	case "wall":
		return l.addWall(o)
	case "gate":
		return l.addGate(o)
	case "spawn":
		return l.addSpawn(at, -1, gateName)
	case "crate":
		return l.placeProp(Prop{Pose: physics.Pose{At: at, Angle: o.angle()}}, gateName)
	case "ball":
		return l.placeProp(Prop{Pose: physics.Pose{At: at}, Ball: true}, gateName)
	case "health", "ammo":
		return l.addPickup(Pickup{at, o.class == "health"})
	default:
		gate, err := o.gateAmong(gates)
		if err != nil {
			return err
		}
		return l.addSwitch(Switch{at, gate})
	}
}

func (l *Level) addWall(o object) error {
	outline, err := o.outline()
	if err != nil {
		return err
	}
	for _, p := range outline {
		if !l.holds(p, MaxSide) {
			return fmt.Errorf("it reaches more than %g m outside the map", MaxSide)
		}
	}
	wall, err := newWallVersion1(outline)
	if err != nil {
		return err
	}
	pieces := len(wall.Pieces)
	for _, w := range l.Walls {
		pieces += len(w.Pieces)
	}
	if pieces > MaxPieces {
		return fmt.Errorf("the walls of a map may split into at most %d convex pieces", MaxPieces)
	}
	l.Walls = append(l.Walls, wall)
	return nil
}

func (l *Level) addGate(o object) error {
	size := o.size()
	switch {
	case len(l.Gates) == MaxGates:
		return fmt.Errorf("a map holds at most %d gates", MaxGates)
	case o.Polygon != nil || o.Polyline != nil || o.Ellipse || o.Point:
		return errors.New("a gate must be a rectangle")
	case o.tile.X != o.tile.Y && math.Mod(o.Rotation, 180) != 0:
		return errors.New("a gate can be turned only on a map whose tiles are square")
	case !l.holds(o.centre(), 0) || max(size.X, size.Y) > MaxSide:
		return errors.New("it is outside the map")
	case min(size.X, size.Y) < physics.MinThickness-slack:
		return thinError(min(size.X, size.Y))
	}
	pose := physics.Pose{At: o.centre(), Angle: o.angle()}
	l.Gates = append(l.Gates, Gate{pose, size, physics.Box(size.X, size.Y), o.Properties.text("open") == "true"})
	return nil
}

func newWallVersion1(outline []physics.Vec) (Wall, error) {
	const maxOutline = 64
	if len(outline) > maxOutline {
		return Wall{}, fmt.Errorf("it has more than %d corners", maxOutline)
	}
	outline, err := soundOutline(outline)
	if err != nil {
		return Wall{}, err
	}
	places := thinPlaces(outline)
	if len(places) > 0 {
		thin := slices.MinFunc(places, func(a, b thinPlace) int { return cmp.Compare(a.through, b.through) })
		return Wall{}, fmt.Errorf("near tile %.0f, %.0f %w", math.Floor(thin.at.X), math.Floor(thin.at.Y), thinError(thin.through))
	}
	return split(outline)
}
