package render

import (
	"strings"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

// drawHeldWeapon shows beside a ship what its player has picked up, so that others can keep their distance.
func drawHeldWeapon(p *art.Pen, f figure) {
	if f.Held == nil {
		return
	}
	at := p.At(f.At).Add(p.Metres(0.72), p.Metres(0.55))
	p.Glow(at, p.Metres(0.6), paint.Night.Fade(f.lit))
	p.DrawEmblem(f.Held, at, 0.62, f.lit)
}

// drawWeaponHint says at the bottom of an area what a weapon that has been picked up does, until its first use.
func drawWeaponHint(v *view, area paint.Rect) {
	const height, pad, keyRoom = 28, 12, 10
	me := v.Scene.Me()
	if me == nil || me.Held == nil || me.Uses < me.Held.Uses() || !v.playing() {
		return
	}
	name, does := strings.ToUpper(me.Held.Name), me.Held.Title
	nameStyle, style := paint.Strong(12, art.OfWeapon(me.Held).Colour), paint.Plain(13, paint.Bright)
	key := ""
	width := nameStyle.Width(name) + style.Width(does) + 3*pad
	if !v.byTouch() { // whose button has the weapon's name
		key = v.Keys.Label(input.ActionOf(me.Held))
		width += style.Width(key) + 2*keyRoom
	}
	if width > area.W {
		return
	}
	area.CutBottom(6)
	row := area.CutBottom(height).Inset((area.W-width)/2, 0)
	v.drawBacking(row, 6, 0.75)
	at := row.At(0, 0.5).Add(pad, 0)
	if key != "" {
		at.X += form.KeyCap(v.Canvas, key, at, paint.Left) + keyRoom
	}
	at.X += v.Text(name, at, nameStyle) + pad
	v.Text(does, at, style)
}
