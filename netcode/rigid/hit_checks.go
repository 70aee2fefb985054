package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

// longestHit is the most metres that any measure of a hit's shape may be.
const longestHit = 1e6

// checkShape reports the first thing that is wrong with the shape of a hit.
func checkShape(shape HitShape) error {
	if !reflect.Indirect(reflect.ValueOf(shape)).IsValid() {
		return errors.New("its shape is nil")
	}
	return shape.check()
}

func (a Arc) check() error {
	return cmp.Or(checkVec("Arc.Way", a.Way), checkAngle("Arc.Angle", a.Angle))
}

func (c Circle) check() error {
	return cmp.Or(checkVec("Circle.Offset", c.Offset), checkSize("Circle.Radius", c.Radius))
}

func (b Box) check() error {
	return cmp.Or(checkVec("Box.Way", b.Way), checkSize("Box.Width", b.Width))
}

func (f Spread) check() error {
	if f.Rays < 1 || f.Rays > core.MaxRays {
		return fmt.Errorf("its Spread.Rays must be from 1 to %d, not %d", core.MaxRays, f.Rays)
	}
	return cmp.Or(checkVec("Spread.Way", f.Way), checkAngle("Spread.Angle", f.Angle))
}

func checkVec(member string, v physics.Vec) error {
	if v.Len() <= longestHit {
		return nil
	}
	return fmt.Errorf("its %s must be at most %g m long, not %v", member, longestHit, v)
}

func checkSize(member string, metres float64) error {
	if metres >= 0 && metres <= longestHit {
		return nil
	}
	return fmt.Errorf("its %s must be from 0 to %g m, not %g", member, longestHit, metres)
}

func checkAngle(member string, radians float64) error {
	if radians >= 0 && radians <= 2*math.Pi+onEdge {
		return nil
	}
	return fmt.Errorf("its %s must be in radians, from 0 to 2π, not %g", member, radians)
}
