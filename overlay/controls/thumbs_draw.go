package controls

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/overlay/paint"
)

// Show draws the controls of a game's actions at the bottom of an area, and has them work during the next frame. A stick
// goes wherever a thumb lands in its half of the area. amend, unless it is nil, may change how each control looks.
func (t *Thumbs) Show(c *paint.Canvas, area paint.Rect, keys *Keys, amend func(*TouchButton)) {
	l := &t.layout
	l.arrange(area, keys, amend)
	t.shown = true
	c.Layer()
	for i := range l.buttons {
		b := &l.buttons[i]
		g := t.gripOn(b.control, b.Action)
		if g != nil && g.aims() {
			drawStick(c, g.middle, g, b.TouchButton)
		} else {
			drawButton(c, b, g != nil)
		}
	}
	if l.moves {
		drawStick(c, l.moveRest(), t.gripOn(onMoveStick, nil), TouchButton{Label: "Move"})
	}
	if l.aimStick.Action != nil {
		drawStick(c, l.aimRest(), t.gripOn(OnAimStick, l.aimStick.Action), l.aimStick)
	}
}

// gripOn returns the finger that is on a control, or nil.
func (t *Thumbs) gripOn(control TouchControl, a *Action) *grip {
	i := slices.IndexFunc(t.grips, func(g grip) bool { return g.control == control && g.action == a })
	if i < 0 {
		return nil
	}
	return &t.grips[i]
}

// drawStick draws a stick under its thumb, or at its place of rest if g is nil.
func drawStick(c *paint.Canvas, rest paint.Point, g *grip, look TouchButton) {
	const knobRadius = 25
	middle, knob := rest, rest
	if g != nil {
		angle, distance := g.middle.Toward(g.At)
		middle = g.middle
		knob = middle.Polar(angle, min(distance, stickReach))
	}
	c.Disc(middle, stickReach, paint.Night.Fade(0.3))
	c.Ring(middle, stickReach, 1.5, paint.Bright.Fade(0.35))
	drawRound(c, knob, knobRadius, look, g != nil)
}

func drawButton(c *paint.Canvas, b *placedButton, held bool) {
	if b.control != OnSmallButton {
		drawRound(c, b.box.Centre(), b.box.W/2, b.TouchButton, held)
		return
	}
	fill, ink := inks(b.TouchButton, held)
	c.Fill(b.box, b.box.H/2, fill)
	c.Frame(b.box, b.box.H/2, 1.5, paint.Amber.Fade(0.8))
	c.TextIn(b.Label, b.box.Inset(4, 0), paint.Strong(13, ink).Aligned(paint.Middle))
}

// drawRound draws a round button or a stick's knob, whose rim fills as its cooldown ends.
func drawRound(c *paint.Canvas, middle paint.Point, radius float64, look TouchButton, held bool) {
	fill, ink := inks(look, held)
	c.Disc(middle, radius, fill)
	if look.Wait > 0 {
		c.Ring(middle, radius, 1.5, paint.Edge)
		c.Arc(middle, radius-1.5, 3, -math.Pi/2, 2*math.Pi*(1-min(look.Wait, 1)), paint.Cyan)
	} else {
		c.Ring(middle, radius, 1.5, paint.Bright.Fade(0.6))
	}
	box := paint.Around(middle, 2*radius-4, 20)
	c.TextIn(look.Label, box, paint.Strong(12, ink).Aligned(paint.Middle).Within(look.Label, box.W))
}

func inks(look TouchButton, held bool) (fill, ink paint.Colour) {
	switch {
	case held:
		return paint.Cyan.Fade(0.75), paint.Night
	case look.Wait > 0:
		return paint.Panel.Fade(0.55), paint.Muted
	}
	return paint.Raised.Fade(0.7), paint.Bright
}
