package render

import (
	"math"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/netcode"
)

const (
	// maxEffects is several times what 16 players can cause in art.DrawTime. A recording may claim any number.
	maxEffects = 256
	maxMarks   = 24 // the latest are drawn
)

// drawEffects draws each recent event as it looks at its age.
func drawEffects(v *view) {
	count := 0
	for event, came := range v.history.Events(art.DrawTime) {
		count++
		if count > maxEffects {
			return
		}
		e := art.Event{Event: event, Came: came}
		draw := art.OfEvent(event).Draw
		if draw != nil && !e.Late() {
			draw(&v.Pen, e, v.age(e).Seconds())
		}
	}
}

// drawMarks draws what events have left on the floor in this round.
func drawMarks(v *view) {
	const fadeTime = 3 // seconds
	for _, e := range v.ofThisRound(v.latest(maxMarks, art.MarkTime, leavesMark)) {
		opacity := min((art.MarkTime-v.age(e)).Seconds()/fadeTime, 1)
		art.OfEvent(e.Event).Mark(&v.Pen, e, opacity)
	}
}

func leavesMark(e *netcode.Event) bool {
	effect := art.OfEvent(e)
	return effect.Mark != nil && (effect.MarkIf == nil || effect.MarkIf(e))
}

// shake returns how far recent events move the camera, in metres.
func shake(v *view) (x, y float64) {
	var metres float64
	for event, came := range v.history.Events(art.ShakeTime) {
		e := art.Event{Event: event, Came: came}
		force := art.OfEvent(event).Shake
		if force != nil && !e.Late() {
			left := 1 - float64(v.age(e))/float64(art.ShakeTime)
			metres = max(metres, force(v.Scene, event)*left*left)
		}
	}
	return metres * math.Sin(83*v.Seconds()), metres * math.Cos(101*v.Seconds())
}
