package controls

import (
	"slices"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// In canvas units.
const (
	stickReach    = 48 // from a stick's middle to its rim
	stickDeadZone = 12
)

// Thumbs is the sticks and buttons of a touch screen. They work for as long as [Thumbs.Show] is called on each frame.
type Thumbs struct {
	// Eye is where the player is drawn, from which [Thumbs.Pointer] measures an aim.
	Eye paint.Point

	layout  thumbLayout
	shown   bool // since Take was last called
	inUse   bool // during this frame
	grips   []grip
	pressed []*Action // during this frame, and not yet used up
	tapped  []*Action // for the next frame
	facing  physics.Vec
}

// grip is a finger on a control.
type grip struct {
	widget.Touch
	control TouchControl
	action  *Action     // nil on the left stick
	middle  paint.Point // of its stick
	leaned  bool        // at some time
}

// lean returns the way that a stick points, at most 1 long. It is zero in the middle.
func (g *grip) lean() physics.Vec {
	way := physics.Vec(g.At).Sub(physics.Vec(g.middle))
	if way.Len() <= stickDeadZone {
		return physics.Vec{}
	}
	return way.Unit().Scale(min((way.Len()-stickDeadZone)/(stickReach-stickDeadZone), 1))
}

func (g *grip) aims() bool { return g.control == OnAimStick || g.control == OnAimedButton }

// Take starts a frame. It takes the fingers that are on the controls out of an input, and leaves the rest to the widgets.
// covered reports whether a point is on one of those.
func (t *Thumbs) Take(in *widget.Input, covered func(paint.Point) bool) {
	t.pressed = t.tapped
	t.tapped = nil
	before, moved := t.grips, t.Move()
	t.grips = nil
	t.inUse = t.shown
	t.shown = false
	if !t.inUse {
		return
	}
	var rest []widget.Touch
	for _, touch := range in.Touches {
		i := slices.IndexFunc(before, func(g grip) bool { return g.ID == touch.ID && !g.Lifted })
		g, held := grip{}, i >= 0
		if held {
			g = before[i]
		} else if !covered(touch.From) {
			g, held = t.grasp(touch)
		}
		if held {
			t.follow(g, touch)
		} else {
			rest = append(rest, touch)
		}
	}
	in.Touches = rest
	for _, a := range []*Action{Up, Left, Down, Right} {
		if pointsTo(t.Move(), a) && !pointsTo(moved, a) {
			t.pressed = append(t.pressed, a)
		}
	}
	if way, _ := t.Aim(); way != (physics.Vec{}) {
		t.facing = way.Unit()
	} else if t.Move() != (physics.Vec{}) {
		t.facing = t.Move()
	}
}

// pointsTo reports whether the left stick counts as one of [Up], [Left], [Down] and [Right]. It has eight ways, as keys do.
func pointsTo(way physics.Vec, a *Action) bool {
	const least = 0.38 // the sine of a sixteenth of a turn
	return way.Dot(direction(func(other *Action) bool { return other == a })) > least
}

// grasp finds the control for a finger that has none. A thumb that was down before the controls were shown, as while its
// player was dead, gets its stick but presses no button.
func (t *Thumbs) grasp(touch widget.Touch) (g grip, found bool) {
	l := &t.layout
	g = grip{middle: touch.From}
	button := l.buttonAt(touch.From)
	switch {
	case button != nil && touch.Landed:
		g.control = button.control
		g.action = button.Action
		if !g.aims() {
			t.pressed = append(t.pressed, g.action)
		}
		return g, true
	case button != nil || !l.area.Holds(touch.From):
		return g, false
	case touch.From.X < l.area.Centre().X:
		g.control = onMoveStick
		found = l.moves
	case l.aimStick.Action != nil:
		g.control = OnAimStick
		g.action = l.aimStick.Action
		found = true
	}
	taken := slices.ContainsFunc(t.grips, func(other grip) bool { return other.control == g.control && !other.Lifted })
	return g, found && !taken
}

func (t *Thumbs) follow(g grip, touch widget.Touch) {
	g.Touch = touch
	angle, distance := g.At.Toward(g.middle)
	if g.control == onMoveStick && distance > stickReach { // the stick trails the thumb, so that turning back is quick
		g.middle = g.At.Polar(angle, stickReach)
	}
	leaning := g.lean() != physics.Vec{}
	g.leaned = g.leaned || leaning
	cancelled := g.leaned && !leaning // the thumb has gone back to the middle
	if g.Lifted && g.aims() && !cancelled {
		t.pressed = append(t.pressed, g.action)
	}
	t.grips = append(t.grips, g)
}

// Tap has an action count as pressed during the next frame, for a button that is drawn elsewhere.
func (t *Thumbs) Tap(a *Action) { t.tapped = append(t.tapped, a) }

// Pressed reports whether an action's control was pressed during this frame, and uses that up.
func (t *Thumbs) Pressed(a *Action) bool {
	n := len(t.pressed)
	t.pressed = slices.DeleteFunc(t.pressed, func(other *Action) bool { return other == a })
	return len(t.pressed) < n
}

// Held reports whether a finger is on an action's button, or leans its stick.
func (t *Thumbs) Held(a *Action) bool {
	if pointsTo(t.Move(), a) {
		return true
	}
	return slices.ContainsFunc(t.grips, func(g grip) bool { return g.action == a && (!g.aims() || g.lean() != physics.Vec{}) })
}

// Move returns the way on the screen that the left stick points, 1 long, or zero.
func (t *Thumbs) Move() physics.Vec {
	for _, g := range t.grips {
		if g.control == onMoveStick && !g.Lifted {
			return g.lean().Unit()
		}
	}
	return physics.Vec{}
}

// Aim returns the way on the screen that a thumb aims, and the action that it aims. The way is up to 1 long, as far as the
// stick leans, and zero if none does. It lasts through the frame in which the thumb lifts.
func (t *Thumbs) Aim() (way physics.Vec, action *Action) {
	for _, g := range t.grips {
		if g.aims() && g.lean() != (physics.Vec{}) && (action == nil || g.Lifted) {
			way, action = g.lean(), g.action
		}
	}
	return way, action
}

// Facing returns the way on the screen that the thumbs have last aimed or moved, 1 long.
func (t *Thumbs) Facing() physics.Vec {
	if t.facing == (physics.Vec{}) {
		return physics.Vec{X: 1}
	}
	return t.facing
}

// Pointer returns the point of the canvas that the thumbs aim at. It lies the further from Eye, the more the stick leans.
func (t *Thumbs) Pointer() paint.Point {
	const nearest, furthest = 40, 200
	lean := 0.5 // for a tap
	if way, action := t.Aim(); action != nil {
		lean = way.Len()
	}
	return t.Eye.Polar(t.Facing().Angle(), nearest+lean*(furthest-nearest))
}
