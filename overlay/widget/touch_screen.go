package widget

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hindsight/hindsight/overlay/paint"
)

// touchScreen reads the fingers from frame to frame.
type touchScreen struct {
	down []Touch // in the last frame
}

// readEngine reads the fingers that Ebitengine knows of.
func (s *touchScreen) readEngine(in *Input, scale float64) {
	place := func(id ebiten.TouchID) paint.Point {
		x, y := ebiten.TouchPositionF(id)
		return paint.Pt(x/scale, y/scale)
	}
	for _, t := range s.down {
		if t.Lifted {
			continue
		}
		t.Landed = false
		t.Lifted = inpututil.IsTouchJustReleased(ebiten.TouchID(t.ID))
		if !t.Lifted {
			t.At = place(ebiten.TouchID(t.ID))
		}
		in.Touches = append(in.Touches, t)
	}
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		in.Touches = append(in.Touches, Touch{ID: int(id), From: place(id), At: place(id), Landed: true})
	}
	s.down = in.Touches
}
