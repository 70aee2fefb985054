package render

import (
	"math"
	"strconv"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// This file is what the HUD has on a small screen.

const compactGaugesWidth = 250

// drawCompactGauges draws health, ammunition and coins. The cooldowns are on the thumbs' buttons.
func drawCompactGauges(v *view, bar *art.Bar) {
	me := v.Scene.Me()
	if me == nil {
		me = &game.Player{}
	}
	figure := paint.Strong(15, paint.Bright)
	v.Fill(bar.Free.Inset(0, 2), 6, paint.Night.Fade(0.8))
	bar.Free = bar.Free.Inset(8, 0)

	drawHealthMeter(bar, bar.Free.CutLeft(64).Inset(0, 11), me)
	v.TextIn(strconv.Itoa(me.Health), bar.Free.CutLeft(44).Inset(6, 0), figure)

	drawCompactAmmo(bar, me, figure)

	coins, known := ownCoins(v)
	if known {
		drawCoin(v.Canvas, bar.Free.CutLeft(16).Centre(), 7)
		bar.Free.CutLeft(5)
		v.TextIn(strconv.Itoa(coins), bar.Free, figure)
	}
}

// drawCompactAmmo draws what is left of a weapon that has been picked up, and of the rail unless that weapon replaces it.
func drawCompactAmmo(bar *art.Bar, me *game.Player, figure paint.Style) {
	count := func(w *game.Weapon, left int, colour paint.Colour) {
		style := figure
		if left == 0 {
			style.Colour = paint.Red
		}
		art.OfWeapon(w).Icon(bar.Canvas, bar.Free.CutLeft(22).Centre(), colour)
		bar.TextIn(strconv.Itoa(left), bar.Free.CutLeft(25).Inset(3, 0), style)
	}
	switch {
	case me.Held == nil:
		bar.Caption("AMMO")
		if me.Ammo == 0 {
			figure.Colour = paint.Red
		}
		bar.TextIn(strconv.Itoa(me.Ammo), bar.Free.CutLeft(32), figure)
		return
	case me.InHand(game.Rail) == game.Rail:
		count(game.Rail, me.Ammo, paint.Cyan)
	}
	count(me.Held, me.Uses, art.OfWeapon(me.Held).Colour)
}

// drawEdgeMarks points from the edge of an area to the players and the ball that a close camera leaves out, but a larger
// screen would show.
func drawEdgeMarks(v *view, area paint.Rect) {
	if v.Scene.Seat == 0 || v.Recorded {
		return
	}
	for _, p := range v.Scene.Players {
		if !p.Shadowed && p.Seat != v.Scene.Seat {
			drawEdgeMark(v, area, p.At, 7, v.Colour(p.Seat))
		}
	}
	subject, found := art.Subject(v.Scene)
	if found {
		drawEdgeMark(v, area, subject, 11, paint.Bright)
	}
}

func drawEdgeMark(v *view, area paint.Rect, place physics.Vec, size float64, colour paint.Colour) {
	const furthest = 26 // metres
	at := v.At(place)
	if v.Camera.Area.Holds(at) || place.Dist(v.Scene.Eye) > furthest {
		return
	}
	middle := area.Inset(size+3, size+3).Nearest(at)
	angle, _ := v.At(v.Scene.Eye).Toward(at)
	const spread = 0.78 * math.Pi
	corners := []paint.Point{middle.Polar(angle, size), middle.Polar(angle+spread, size), middle.Polar(angle-spread, size)}
	v.Polygon(corners, colour)
	v.Outline(corners, 1.5, paint.Night)
}
