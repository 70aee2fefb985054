package render

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
)

// drawKillFeed draws as many of the latest kills as fit in an area, from the right.
func drawKillFeed(v *view, area paint.Rect) {
	const (
		lasts    = 6 * time.Second
		most     = 5
		gap, pad = 34, 8
	)
	kills := v.ofThisRound(v.latest(most, lasts, ofKind(game.EventKill)))
	for _, kill := range slices.Backward(kills) {
		killer, victim := kill.Seat, game.VictimOf(kill.Event)
		killerName, victimName := art.NameIn(kill.Came, killer), art.NameIn(kill.Came, victim)
		style := paint.Strong(13, 0)
		width := style.Width(killerName) + gap + style.Width(victimName) + 2*pad
		if width > area.W {
			return
		}
		row := area.CutRight(width).Inset(0, 4)
		area.CutRight(6)
		opacity := fadeOut((lasts - v.age(kill)).Seconds())
		v.Fill(row, 5, paint.Raised.Fade(opacity))
		if killer == v.Scene.Seat || victim == v.Scene.Seat {
			v.Canvas.Frame(row, 5, 1, paint.Bright.Fade(0.7*opacity))
		}
		at := row.At(0, 0.5).Add(pad, 0)
		at.X += v.Text(killerName, at, paint.Strong(13, v.Colour(killer).Fade(opacity)))
		art.OfWeapon(game.WeaponOf(kill.Event)).Icon(v.Canvas, at.Add(gap/2, 0), paint.Bright.Fade(opacity))
		v.Text(victimName, at.Add(gap, 0), paint.Strong(13, v.Colour(victim).Fade(opacity)))
	}
}
