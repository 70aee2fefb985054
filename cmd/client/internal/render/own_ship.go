package render

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

// This file helps the player to find their ship. Nothing else in the arena may be drawn as a white ring.

// arrivalTime is for how long a ship that has just appeared is pointed at.
const arrivalTime = 1800 * time.Millisecond

func drawOwnRing(p *art.Pen, at paint.Point) {
	r := p.Metres(level.PlayerRadius)
	p.Ring(at, r+0.5, max(0.18*r, 2.2), paint.Bright)
}

// drawOwnMark draws the player's ring again, over the names, the effects and the HUD, so that none of those can hide it.
func drawOwnMark(v *view) {
	me := v.Scene.Me()
	if me == nil {
		return
	}
	at := v.At(me.At)
	v.Layer()
	v.Clip(v.Camera.Area, func() {
		drawOwnRing(&v.Pen, at)
		if age, pointed := arrival(v); pointed {
			pointAtShip(&v.Pen, at, age)
		}
	})
}

// arrival returns how long ago the player's ship appeared, and whether to point at it: at first, and throughout a countdown.
func arrival(v *view) (age time.Duration, pointed bool) {
	if !v.playing() {
		return 0, false
	}
	age = v.Frame.At - v.history[0].At // for a player who has just joined
	spawn, found := v.last(arrivalTime, func(e *netcode.Event) bool { return e.Kind == game.EventSpawn && e.Seat == v.Own })
	if found {
		age = v.age(spawn)
	}
	return age, age < arrivalTime || v.Scene.Round.Hold > 0
}

// pointAtShip draws four arrowheads that close in on a point, and then beat there.
func pointAtShip(p *art.Pen, at paint.Point, age time.Duration) {
	const closeIn, size = 0.5, 9 // seconds; canvas units
	left := max(1-age.Seconds()/closeIn, 0)
	distance := p.Metres(1.5*level.PlayerRadius) + 2*size + 160*left*left + 3*math.Sin(9*p.Seconds())
	for i := range 4 {
		angle := (float64(i) + 0.5) * math.Pi / 2
		base := at.Polar(angle, distance)
		corners := []paint.Point{base.Polar(angle, -1.3*size), base.Polar(angle+math.Pi/2, size), base.Polar(angle-math.Pi/2, size)}
		p.Polygon(corners, paint.Bright)
		p.Outline(corners, 1.5, paint.Night)
	}
}
