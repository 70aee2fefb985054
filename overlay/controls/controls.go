package controls

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// Controls is the keyboard, the mouse, the gamepad and the thumbs on this frame, and what their keys are bound to.
type Controls struct {
	Keys   Keys
	Pad    Pad  // all the gamepads, as one
	ByPad  bool // the gamepad was touched more lately than the mouse or the keyboard
	Thumbs Thumbs
	// Input is the keyboard and the mouse. Whatever else reads them must share it, so that a press is used only once.
	Input *widget.Input

	pads []*Pad // each by itself
}

// SetDevices takes a new frame's state.
func (c *Controls) SetDevices(in widget.Input, pads []PadState, now time.Time) {
	c.Pad.Update(MergePads(pads), now)
	c.updatePads(pads, now, in.Mouse != c.Input.Mouse || in.Pressed)
	othersRest := in.Mouse == c.Input.Mouse && len(in.Keys) == 0 && !in.Pressed && len(in.Touches) == 0
	c.ByPad = c.Pad.InUse() || c.ByPad && othersRest
	if in.Pressed && len(in.Buttons) == 0 {
		in.Buttons = []ebiten.MouseButton{ebiten.MouseButtonLeft}
	}
	*c.Input = in
}

func (c *Controls) updatePads(states []PadState, now time.Time, mouseUsed bool) {
	var pads []*Pad
	for _, s := range states {
		pad := &Pad{pluggedIn: true}
		known := slices.IndexFunc(c.pads, func(p *Pad) bool { return p.now.ID == s.ID })
		if known >= 0 {
			pad = c.pads[known]
		}
		pad.Update(s, now)
		pad.lately = pad.InUse() || pad.lately && !mouseUsed
		pads = append(pads, pad)
	}
	c.pads = pads
}

// SwallowPads is [Pad.Swallow] for every gamepad.
func (c *Controls) SwallowPads() {
	c.Pad.Swallow()
	for _, pad := range c.pads {
		pad.Swallow()
	}
}

// Pressed reports whether one of an action's keys, or its touch control, went down during this frame, and uses that up.
func (c *Controls) Pressed(a *Action) bool { return c.take(c.Keys.of(a)) || c.Thumbs.Pressed(a) }

func (c *Controls) take(buttons []Button) bool {
	if c.Keys.shortcut(c.Input.Alt, c.Input.Meta) {
		return false
	}
	return slices.ContainsFunc(buttons, func(b Button) bool { return b.take(c.Input) })
}

// Clicked is Pressed, except that the mouse does not count while it is on a panel.
func (c *Controls) Clicked(a *Action, covered bool) bool {
	player := Player{Controls: c, Covered: covered}
	return c.take(player.buttons(a)) || c.Thumbs.Pressed(a)
}

// Held reports whether one of an action's keys is down.
func (c *Controls) Held(a *Action) bool { return c.held(c.Keys.of(a)) }

func (c *Controls) held(buttons []Button) bool {
	if !slices.ContainsFunc(buttons, Button.held) {
		return false
	}
	return !c.Keys.shortcut(ebiten.IsKeyPressed(ebiten.KeyAlt), ebiten.IsKeyPressed(ebiten.KeyMeta))
}

// Direction returns the way on the screen that the movement keys point, or zero.
func (c *Controls) Direction() physics.Vec { return direction(c.Held) }

// Escaped is Pressed for Esc, which no action can have.
func (c *Controls) Escaped() bool { return c.Input.Take(ebiten.KeyEscape) }

// SteerMenus has the gamepad stand for the keys that work a menu, on this frame.
func (c *Controls) SteerMenus() { c.Input.Keys = append(c.Input.Keys, c.Pad.MenuKeys()...) }
