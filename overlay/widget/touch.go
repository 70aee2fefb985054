package widget

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hindsight/hindsight/overlay/paint"
)

// touch lets a finger stand in for the mouse, until that moves again.
type touch struct {
	finger    ebiten.TouchID
	down, on  bool
	at, mouse paint.Point
}

func (t *touch) update(in *Input, scale float64) {
	if fingers := inpututil.AppendJustPressedTouchIDs(nil); len(fingers) > 0 && !t.down {
		t.finger, t.down, t.on, t.mouse, in.Pressed = fingers[0], true, true, in.Mouse, true
	}
	if t.down = t.down && !inpututil.IsTouchJustReleased(t.finger); t.down {
		x, y := ebiten.TouchPositionF(t.finger)
		t.at, in.Down = paint.Pt(x/scale, y/scale), true
	}
	if t.on = t.on && (t.down || in.Mouse == t.mouse); t.on {
		in.Mouse = t.at
	}
}
