package art

import (
	"math"
	"strconv"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// A hit that the server has confirmed looks and sounds the same whichever weapon made it.

var (
	hitSound  = newSound("hit", 0.4, chime(0, 0.06, 1568), chime(0.035, 0.13, 2093))
	hurtSound = newSound("hurt", 0.65,
		Note{Sine, 0, 0.25, 190, 50, 1, 0}, Note{Hiss, 0, 0.16, 900, 200, 0.8, 0}, Note{Reed, 0, 0.14, 260, 120, 0.4, 0})
)

// drawHit marks a hit on its victim, where they are drawn now.
func drawHit(p *Pen, e Event, beam game.Beam, age float64) {
	scene := p.Scene
	at := p.At(beam.To)
	victim := scene.Player(beam.Victim)
	if victim != nil && victim.At.Dist(beam.To) < 8 {
		at = p.At(victim.At)
		p.Disc(at, p.Metres(0.5), paint.Bright.Fade(0.9-age/0.15))
	}
	if beam.Victim == scene.Seat && beam.Damage > 0 {
		reddenEdges(p, age)
	}
	if e.Seat == scene.Seat && beam.Victim != e.Seat && scene.Round.Mode.Harms() {
		drawHitMarker(p, at, hitLabel(scene, beam), age)
	}
}

func reddenEdges(p *Pen, age float64) {
	area := p.Camera.Area
	corners := [...]paint.Point{area.At(0, 0), area.At(1, 0), area.At(1, 1), area.At(0, 1)}
	for i, corner := range corners {
		p.Beam(corner, corners[(i+1)%len(corners)], area.H/7, paint.Red.Fade(0.55*(1-age/0.45)))
	}
}

func drawHitMarker(p *Pen, at paint.Point, label string, age float64) {
	ink := paint.Bright.Fade(2 * (1 - age/0.45))
	for i := range 4 {
		angle := math.Pi/4 + float64(i)*math.Pi/2
		p.Line(at.Polar(angle, p.Metres(0.7)), at.Polar(angle, p.Metres(1.05)), 2.5, ink)
	}
	p.Text(label, at.Add(p.Metres(1.1), -24*age), paint.Strong(15, paint.Amber.Fade(2.5-age/0.35)))
}

// hitLabel gives the damage that the scene's player did, or says why there was none.
func hitLabel(scene *game.Scene, beam game.Beam) string {
	if beam.Damage > 0 {
		return strconv.Itoa(beam.Damage)
	}
	team := scene.Score(scene.Seat).Team
	if team != game.NoTeam && team == scene.Score(beam.Victim).Team {
		return "team-mate"
	}
	return "guarded"
}

func hearHit(ear *Ear, e *netcode.Event, beam game.Beam) {
	switch {
	case beam.Damage <= 0:
	case e.Seat == ear.me:
		ear.play(hitSound)
	case beam.Victim == ear.me:
		ear.play(hurtSound)
	}
}

// shakeVictim is a Shake that only the event's victim feels.
func shakeVictim(scene *game.Scene, e *netcode.Event) float64 {
	if scene.Seat != 0 && game.VictimOf(e) == scene.Seat {
		return 0.14
	}
	return 0
}

// stainColour returns the colour of what a wounded player leaves on the floor.
func stainColour(p *Pen, victim schema.Seat) paint.Colour {
	return p.Colour(victim).Mix(paint.Night, 0.35)
}
