package widget

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hindsight/hindsight/overlay/paint"
)

// touch lets a finger stand in for the mouse, until the mouse moves again.
type touch struct {
	finger ebiten.TouchID
	down   bool
	active bool        // the pointer is where the finger last was
	at     paint.Point // of the finger
	mouse  paint.Point // where the mouse was when the finger went down
}

func (t *touch) update(in *Input, scale float64) {
	fingers := inpututil.AppendJustPressedTouchIDs(nil)
	if len(fingers) > 0 && !t.down {
		*t = touch{finger: fingers[0], down: true, active: true, at: t.at, mouse: in.Mouse}
		in.Pressed = true
	}
	if inpututil.IsTouchJustReleased(t.finger) {
		t.down = false
	}
	if t.down {
		x, y := ebiten.TouchPositionF(t.finger)
		t.at = paint.Pt(x/scale, y/scale)
		in.Down = true
	} else if in.Mouse != t.mouse {
		t.active = false
	}
	if t.active {
		in.Mouse = t.at
	}
}
