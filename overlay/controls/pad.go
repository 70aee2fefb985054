package controls

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/physics"
)

// PadButton is a button of a gamepad.
type PadButton = ebiten.StandardGamepadButton

// Buttons, by the names that they have on an Xbox pad.
const (
	PadA     = ebiten.StandardGamepadButtonRightBottom
	PadB     = ebiten.StandardGamepadButtonRightRight
	PadX     = ebiten.StandardGamepadButtonRightLeft
	PadY     = ebiten.StandardGamepadButtonRightTop
	PadLB    = ebiten.StandardGamepadButtonFrontTopLeft
	PadRB    = ebiten.StandardGamepadButtonFrontTopRight
	PadLT    = ebiten.StandardGamepadButtonFrontBottomLeft
	PadRT    = ebiten.StandardGamepadButtonFrontBottomRight
	PadBack  = ebiten.StandardGamepadButtonCenterLeft
	PadStart = ebiten.StandardGamepadButtonCenterRight
	PadLS    = ebiten.StandardGamepadButtonLeftStick
	PadRS    = ebiten.StandardGamepadButtonRightStick
)

var padNames = [...]string{
	PadA: "A", PadB: "B", PadX: "X", PadY: "Y",
	PadLB: "LB", PadRB: "RB", PadLT: "LT", PadRT: "RT",
	PadBack: "Back", PadStart: "Start",
	PadLS: "LS", PadRS: "RS",
}

// How far a stick must lean to count.
const (
	moveDeadZone = 0.3
	aimDeadZone  = 0.4
	menuLean     = 0.6
)

// PadState is the sticks and buttons of a gamepad at one moment.
type PadState struct {
	ID          ebiten.GamepadID // tells it from the others that are plugged in
	Left, Right physics.Vec
	Down        [ebiten.StandardGamepadButtonMax + 1]bool
	Unmapped    string // the name of a pad whose layout is only guessed
}

// ReadPads returns the state of each gamepad that is plugged in. Only the window that has the focus gets any.
func ReadPads() (pads []PadState) {
	ids := ebiten.AppendGamepadIDs(nil)
	if len(ids) == 0 || !ebiten.IsFocused() { // asking about the focus waits for the window system
		return nil
	}
	for _, id := range ids {
		if ebiten.IsStandardGamepadLayoutAvailable(id) {
			pads = append(pads, readStandard(id))
		} else {
			pads = append(pads, readUnmapped(id))
		}
	}
	return pads
}

func readStandard(id ebiten.GamepadID) PadState {
	stick := func(x, y ebiten.StandardGamepadAxis) physics.Vec {
		return physics.Vec{X: ebiten.StandardGamepadAxisValue(id, x), Y: ebiten.StandardGamepadAxisValue(id, y)}
	}
	s := PadState{
		ID:    id,
		Left:  stick(ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical),
		Right: stick(ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical),
	}
	for b := range s.Down {
		s.Down[b] = ebiten.IsStandardGamepadButtonPressed(id, PadButton(b))
	}
	return s
}

// readUnmapped guesses at a pad that nobody has described. Most have their left stick and first buttons in the same places.
func readUnmapped(id ebiten.GamepadID) PadState {
	s := PadState{
		ID:       id,
		Left:     physics.Vec{X: ebiten.GamepadAxisValue(id, 0), Y: ebiten.GamepadAxisValue(id, 1)},
		Unmapped: cmp.Or(ebiten.GamepadName(id), "A gamepad"),
	}
	for i, b := range [...]PadButton{PadA, PadB, PadX, PadY, PadLB, PadRB, PadLT, PadRT, PadBack, PadStart} {
		s.Down[b] = ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(i))
	}
	return s
}

// MergePads returns several gamepads as one.
func MergePads(pads []PadState) (all PadState) {
	for _, s := range pads {
		all.Left = all.Left.Add(s.Left)
		all.Right = all.Right.Add(s.Right)
		all.Unmapped = cmp.Or(s.Unmapped, all.Unmapped)
		for b, down := range s.Down {
			all.Down[b] = all.Down[b] || down
		}
	}
	return all
}

// Pad follows a gamepad from frame to frame.
type Pad struct {
	now, before PadState
	arrows      []ebiten.Key // that the pad gives a menu on this frame
	held        ebiten.Key
	repeatAt    time.Time // zero while it points nowhere
	pluggedIn   bool      // it is one gamepad, and is there
	lately      bool      // it was touched more lately than the mouse; kept only for a single pad
}

// Update takes this frame's state.
func (p *Pad) Update(s PadState, now time.Time) {
	const firstRepeat, nextRepeat = 400 * time.Millisecond, 110 * time.Millisecond
	p.before = p.now
	p.now = s
	p.arrows = nil
	key, points := s.arrow()
	switch {
	case !points:
		p.repeatAt = time.Time{}
	case p.repeatAt.IsZero() || key != p.held:
		p.arrows = []ebiten.Key{key}
		p.held = key
		p.repeatAt = now.Add(firstRepeat)
	case now.After(p.repeatAt):
		p.arrows = []ebiten.Key{key}
		p.repeatAt = now.Add(nextRepeat)
	}
}

// cross returns the way that the direction pad points.
func (s *PadState) cross() physics.Vec {
	buttons := map[*Action]PadButton{
		Up: ebiten.StandardGamepadButtonLeftTop, Left: ebiten.StandardGamepadButtonLeftLeft,
		Down: ebiten.StandardGamepadButtonLeftBottom, Right: ebiten.StandardGamepadButtonLeftRight,
	}
	return direction(func(a *Action) bool { return s.Down[buttons[a]] })
}

func (s *PadState) arrow() (ebiten.Key, bool) {
	way := s.cross().Add(s.Left)
	quarter := int(math.Round(way.Angle()/(math.Pi/2))) & 3
	clockwise := [...]ebiten.Key{ebiten.KeyArrowRight, ebiten.KeyArrowDown, ebiten.KeyArrowLeft, ebiten.KeyArrowUp}
	return clockwise[quarter], way.Len() >= menuLean
}

// Held reports whether one of the buttons is down.
func (p *Pad) Held(buttons ...PadButton) bool {
	return slices.ContainsFunc(buttons, func(b PadButton) bool { return p.now.Down[b] })
}

// Pressed reports whether one of the buttons went down on this frame.
func (p *Pad) Pressed(buttons ...PadButton) bool {
	return slices.ContainsFunc(buttons, func(b PadButton) bool { return p.now.Down[b] && !p.before.Down[b] })
}

// Swallow has the buttons that went down on this frame count as held already.
func (p *Pad) Swallow() { p.before = p.now }

// Move returns the way that the left stick or the direction pad points, or zero.
func (p *Pad) Move() physics.Vec {
	if p.now.Left.Len() < moveDeadZone {
		return p.now.cross()
	}
	return p.now.Left.Unit()
}

// Aim returns the way that the right stick points, and whether it does.
func (p *Pad) Aim() (angle float64, aiming bool) {
	return p.now.Right.Angle(), p.now.Right.Len() >= aimDeadZone
}

// PluggedIn reports whether this is one gamepad that is there, as a [Seating] gives a player.
func (p *Pad) PluggedIn() bool { return p.pluggedIn }

// Guessed reports whether the pad's layout is only guessed, so that its right stick may be anything.
func (p *Pad) Guessed() bool { return p.now.Unmapped != "" }

// InUse reports whether a hand is on the pad.
func (p *Pad) InUse() bool {
	_, aiming := p.Aim()
	return aiming || p.Move() != physics.Vec{} || slices.Contains(p.now.Down[:], true)
}

// MenuKeys returns the keys that the pad stands for in a menu: the arrows, A for Enter, and B or Start for Esc.
func (p *Pad) MenuKeys() []ebiten.Key {
	keys := slices.Clone(p.arrows)
	if p.Pressed(PadA) {
		keys = append(keys, ebiten.KeyEnter)
	}
	if p.Pressed(PadB, PadStart) {
		keys = append(keys, ebiten.KeyEscape)
	}
	return keys
}
