package render

import (
	"testing"
)

func TestNoPartOfAHullIsOutsideTheCircleThatCanBeHit(t *testing.T) {
	for part, corner := range map[string]float64{"nose": hullNose, "wing": hullWing, "notch": hullNotch} {
		reach := corner + hullEdge/2
		if reach > 1 {
			t.Errorf("the %s reaches %.2f of the radius, want at most 1", part, reach)
		}
	}
}
