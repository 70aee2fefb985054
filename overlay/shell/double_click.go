package shell

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Two presses are a double click if they are this close, in time and in place.
const (
	doubleClickTime = 500 * time.Millisecond
	doubleClickSlop = 24
)

// clickGuard keeps the second half of a double click from the screen that the first half has opened.
type clickGuard struct {
	at    paint.Point
	until time.Time
}

// arm notes a press that has changed the screen.
func (g *clickGuard) arm(now time.Time, at paint.Point) {
	*g = clickGuard{at, now.Add(doubleClickTime)}
}

// filter takes such a press out of a frame's input.
func (g *clickGuard) filter(now time.Time, in *widget.Input) {
	movedAway := in.Mouse != widget.NoInput().Mouse && math.Hypot(in.Mouse.X-g.at.X, in.Mouse.Y-g.at.Y) > doubleClickSlop
	if movedAway {
		g.until = time.Time{}
	}
	if now.Before(g.until) {
		in.Pressed = false
	}
}
