package widget

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/overlay/paint"
)

// Touch is a finger on the screen. One that the system takes away, as when the screen is locked, is never Lifted: it is only
// missing from the next frame.
type Touch struct {
	ID       int
	From, At paint.Point // where it landed, and where it is
	Landed   bool        // during this frame
	Lifted   bool        // during this frame, which is the last to list it
}

// FingerSize is the least height of a row that a finger is to hit, with the gap to the next.
const FingerSize = 42

const (
	tapSlop    = 10  // how far a finger may slide in a tap
	tapReach   = 14  // by how much a tap may miss a widget
	mouseSlop  = 3   // how far the mouse must move to take over from the fingers
	pinchStep  = 1.2 // by which two fingers must spread for a notch of the wheel
	glideDrag  = 3.5 // a second: how fast a list that was flung slows down
	leastGlide = 150 // units a second: a finger that lands on a faster list only stops it
)

// finger is the one that works the widgets.
type finger struct {
	Touch
	down   bool
	slid   bool        // it is no tap
	shift  paint.Point // since the last frame, once it has slid
	spread float64     // to a second finger, or zero
}

// glide is a list that a finger is moving, or has flung.
type glide struct {
	offset *float64
	speed  float64 // units a second
	shown  bool    // the list was declared in the last frame
}

// RowHeight returns the height for a row of widgets that is so high under a mouse.
func (u *UI) RowHeight(usual float64) float64 {
	if u.ByTouch {
		return max(usual, FingerSize)
	}
	return usual
}

// noteDevice decides whether the fingers or the keys and the mouse are in use.
func (u *UI) noteDevice(in *Input) {
	_, moved := u.mouse.Toward(in.Mouse)
	mouseUsed := u.mouseKnown && moved > mouseSlop || in.Pressed || len(in.Buttons) > 0 || in.Wheel != 0
	if !u.mouseKnown || !u.ByTouch || mouseUsed {
		u.mouse = in.Mouse
		u.mouseKnown = true
	}
	switch {
	case slices.ContainsFunc(in.Touches, func(t Touch) bool { return t.Landed }):
		u.ByTouch = true
	case mouseUsed || len(in.Keys) > 0:
		u.ByTouch = false
	}
}

// followFinger has a finger stand in for the mouse. A tap is a click when the finger lifts, since until then it may yet
// become a drag.
func (u *UI) followFinger(in *Input) {
	f := &u.finger
	before := f.At
	i := slices.IndexFunc(in.Touches, func(t Touch) bool { return f.down && t.ID == f.ID })
	takenAway := i < 0 && f.down && !f.Lifted
	if takenAway || !u.glide.shown {
		u.glide = glide{}
	}
	u.glide.shown = false
	if i < 0 {
		*f = finger{}
		i = slices.IndexFunc(in.Touches, func(t Touch) bool { return t.Landed })
	}
	in.Mouse = NoInput().Mouse
	if i < 0 {
		return
	}
	f.Touch = in.Touches[i]
	if !f.down {
		f.down = true
		f.slid = math.Abs(u.glide.speed) > leastGlide
		before = f.From
		u.glide = glide{}
		u.dragged = ""
	}
	if !f.slid {
		before = f.From
		_, distance := f.From.Toward(f.At)
		f.slid = distance > tapSlop
	}
	f.shift = paint.Pt(f.At.X-before.X, f.At.Y-before.Y)

	other := slices.IndexFunc(in.Touches, func(t Touch) bool { return t.ID != f.ID })
	if other >= 0 && u.pinch(in, in.Touches[other]) {
		return
	}
	f.spread = 0
	in.finger = *f
	in.Mouse = f.At
	in.Down = true
	if f.Lifted && !f.slid {
		in.Mouse = u.nearestTarget(f.From)
		in.Pressed = true
	}
}

// pinch turns the wheel as two fingers part, and reports whether they are a pinch. If the second is on a panel while the
// first is not, it takes over instead: the first is then a thumb that only rests on the picture.
func (u *UI) pinch(in *Input, other Touch) bool {
	f := &u.finger
	if other.Landed && u.onPanel(other.From) && !u.onPanel(f.From) {
		*f = finger{Touch: other, down: true}
		u.dragged = ""
		return false
	}
	if u.onPanel(other.From) != u.onPanel(f.From) {
		return false
	}
	_, spread := f.At.Toward(other.At)
	if f.spread > 0 && spread > 0 {
		in.Wheel = math.Log(spread/f.spread) / math.Log(pinchStep)
	}
	f.spread = spread
	f.slid = true
	in.Mouse = paint.Pt((f.At.X+other.At.X)/2, (f.At.Y+other.At.Y)/2)
	return true
}

// nearestTarget moves a tap that has just missed a widget onto it.
func (u *UI) nearestTarget(tap paint.Point) paint.Point {
	nearest, least := tap, float64(tapReach)
	for _, r := range u.lastTargets {
		r = r.Inset(1, 1)
		inside := paint.Pt(min(max(tap.X, r.X), r.X+r.W), min(max(tap.Y, r.Y), r.Y+r.H))
		_, distance := tap.Toward(inside)
		if r.W > 0 && r.H > 0 && distance < least {
			nearest, least = inside, distance
		}
	}
	return nearest
}

// fingerFrom reports whether a finger that no widget holds has landed in an area.
func (u *UI) fingerFrom(area paint.Rect) bool {
	f := &u.Input.finger
	return f.down && u.dragged == "" && area.Intersect(u.Clipped()).Holds(f.From)
}

// fingerGrabs reports whether a finger takes hold of a track. In a list it must move along the track, or it scrolls.
func (u *UI) fingerGrabs(track paint.Rect) bool {
	f := &u.Input.finger
	if u.scrolling > 0 {
		return u.fingerFrom(track) && f.slid && math.Abs(f.At.X-f.From.X) > math.Abs(f.At.Y-f.From.Y)
	}
	return u.fingerFrom(track.Inset(0, min(track.H-FingerSize, 0)/2))
}

// Swipe reports whether a finger that landed in an area is sliding, and how far it has come since the last frame.
func (u *UI) Swipe(name string, area paint.Rect) (shift paint.Point, held bool) {
	f := &u.Input.finger
	if f.slid && u.fingerFrom(area) {
		u.dragged = name
	}
	return f.shift, f.down && u.dragged == name
}

// scrollByFinger has a list follow a finger, and glide on for a moment once that is lifted. most is its largest offset.
func (u *UI) scrollByFinger(area paint.Rect, offset *float64, most float64) {
	free := u.dragged == ""
	shift, held := u.Swipe("scroll", area)
	if held && free {
		u.glide = glide{offset: offset}
	}
	g := &u.glide
	if g.offset != offset {
		return
	}
	g.shown = true
	seconds := max(u.elapsed, time.Millisecond).Seconds()
	if held {
		*offset -= shift.Y
		g.speed = (g.speed - shift.Y/seconds) / 2
	} else {
		g.speed *= math.Exp(-glideDrag * seconds)
		*offset += g.speed * seconds
	}
	if *offset <= 0 || *offset >= most {
		g.speed = 0
	}
}
