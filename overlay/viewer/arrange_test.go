package viewer

import (
	"testing"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

func TestThreePanesLeaveNoPartOfTheWindowEmpty(t *testing.T) {
	area := paint.Rect{W: 940, H: 600}
	for _, span := range []physics.Vec{{X: 6, Y: 20}, {X: 14, Y: 8}, {X: 40, Y: 6}} {
		covered := 0.0
		for _, cell := range arrange(area, 3, span) {
			covered += cell.W * cell.H
		}
		if share := covered / (area.W * area.H); share < 0.98 || share > 1.001 {
			t.Errorf("for a span of %v the panes cover %.2f of the area, want all but the gaps", span, share)
		}
	}
}
