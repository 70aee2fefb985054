package render

import (
	"math"
	"testing"
)

func TestNoPartOfAHullIsOutsideTheCircleThatCanBeHit(t *testing.T) {
	for part, reach := range map[string]float64{
		"body": hullRadius,
		"nose": noseAhead + noseSide/math.Sqrt2,
		"fin":  max(finRoot, finTip) + finWidth/2,
	} {
		if reach > 1 {
			t.Errorf("the %s reaches %.2f of the radius, want at most 1", part, reach)
		}
	}
}
