package controls

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// The room that the controls take at the bottom of their area, in canvas units.
const (
	// ThumbsWidth is what they cover of each corner on a screen that is held sideways.
	ThumbsWidth = 196
	// ThumbsHeight is how far they reach up a screen that is held upright.
	ThumbsHeight = 222
)

const (
	stickInset   = 66 // from the corner to where a stick rests
	buttonRadius = 29
	buttonSlack  = 6 // by which a thumb may miss a button
	smallWidth   = 88
)

// TouchButton is how an action's control looks on one frame.
type TouchButton struct {
	Action *Action
	Label  string
	Wait   float64 // the share of its cooldown that is left
	Hidden bool
}

// placedButton is one on the screen.
type placedButton struct {
	TouchButton
	control TouchControl
	box     paint.Rect
}

func (b *placedButton) holds(p paint.Point) bool {
	if b.control == OnSmallButton {
		return b.box.Inset(-2, -2).Holds(p)
	}
	_, distance := b.box.Centre().Toward(p)
	return distance < b.box.W/2+buttonSlack
}

// thumbLayout is where the controls are.
type thumbLayout struct {
	area     paint.Rect
	moves    bool
	aimStick TouchButton // without an action if the game has none
	buttons  []placedButton
	// small has the action in each place for a small button. One keeps its place while others come and go.
	small []*Action
}

func (l *thumbLayout) moveRest() paint.Point { return l.area.At(0, 1).Add(stickInset, -stickInset) }

func (l *thumbLayout) aimRest() paint.Point { return l.area.At(1, 1).Add(-stickInset, -stickInset) }

func (l *thumbLayout) buttonAt(p paint.Point) *placedButton {
	i := slices.IndexFunc(l.buttons, func(b placedButton) bool { return b.holds(p) })
	if i < 0 {
		return nil
	}
	return &l.buttons[i]
}

// arrange places the controls of a game's actions in an area.
func (l *thumbLayout) arrange(area paint.Rect, keys *Keys, amend func(*TouchButton)) {
	*l = thumbLayout{area: area, buttons: l.buttons[:0], small: l.small}
	round := 0
	if slices.ContainsFunc(keys.actions, func(a *Action) bool { return a.TouchControl() == OnAimStick }) {
		round = 1 // the stick has the first place
	}
	for _, a := range keys.actions {
		b := placedButton{TouchButton: TouchButton{Action: a, Label: a.TouchName()}, control: keys.touchControl(a)}
		if b.control == onMoveStick {
			l.moves = true
			continue
		}
		if amend != nil {
			amend(&b.TouchButton)
		}
		switch b.control {
		case OnAimStick:
			if !b.Hidden {
				l.aimStick = b.TouchButton
			}
		case OnButton, OnAimedButton:
			b.box = l.roundPlace(round)
			round++
		case OnSmallButton:
			b.box = l.smallPlace(a, b.Hidden)
		}
		if b.box.W > 0 && !b.Hidden {
			l.buttons = append(l.buttons, b)
		}
	}
}

// roundPlace returns the box of a round button. The first lies where the right thumb rests, and the others on arcs around it.
func (l *thumbLayout) roundPlace(n int) paint.Rect {
	const firstArc, nextArc, perArc, apart = 96, 68, 3, 74
	if n == 0 {
		return paint.Around(l.aimRest(), 76, 76)
	}
	arc, along := (n-1)/perArc, float64((n-1)%perArc)
	radius := float64(firstArc + nextArc*arc)
	angle := math.Pi + along*apart/radius // from the left, upward
	if arc > 0 {
		angle = 1.53*math.Pi - along*apart/radius // from the top, since the left stick is near on an upright screen
	}
	return paint.Around(l.aimRest().Polar(angle, radius), 2*buttonRadius, 2*buttonRadius)
}

// smallPlace returns the box of a small button: between the thumbs if there is room, and else above them.
func (l *thumbLayout) smallPlace(a *Action, hidden bool) paint.Rect {
	n := slices.Index(l.small, a)
	switch {
	case hidden && n >= 0:
		l.small[n] = nil
	case hidden || n >= 0:
	case slices.Contains(l.small, nil):
		n = slices.Index(l.small, nil)
		l.small[n] = a
	default:
		n = len(l.small)
		l.small = append(l.small, a)
	}
	if hidden {
		return paint.Rect{}
	}
	row := l.area.Inset(6, 6)
	if row.W > 2*ThumbsWidth+smallWidth {
		row.CutRight(ThumbsWidth)
		row.CutLeft(stickInset + stickReach)
	} else {
		row.CutBottom(ThumbsHeight - widget.FingerSize - 8)
	}
	across := max(int(row.W/smallWidth), 1)
	row.CutBottom(float64(n/across) * widget.FingerSize)
	row.CutRight(float64(n%across) * smallWidth)
	row = row.CutBottom(widget.FingerSize)
	return row.CutRight(smallWidth).Inset(2, 2)
}
