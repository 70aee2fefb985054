package art

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer"
)

func init() {
	addWeapon("grenade", Weapon{
		Gauge:      grenadeGauge,
		Icon:       grenadeIcon,
		Projectile: drawGrenade,
		Effects: map[string]Effect{
			"thrown": {Hear: hearThrow},
			"blast": {
				Draw: drawBlast, Mark: markBlast, Shake: shakeBlast, Hear: hearBlast,
				Describe: says("'s grenade went off"),
			},
		},
		FieldNotes: map[string]string{
			"fuse":       "Ticks until the grenade goes off.",
			"throw_wait": "Ticks until the next grenade.",
		},
		Words: viewer.ProjectileWords{
			Launched: "grenade thrown", Hit: "blast hit", Missed: "blast missed",
			Shooter: "Thrower", Victim: "Caught", Launch: "Throw", Impact: "Blast", Distance: "From the blast",
			Reach: game.BlastRadius,
			Note:  "The server never looks back for a grenade: it catches whoever is really there.",
		},
	})
}

var (
	throwSound = newSound("throw", 0.3, Note{Hiss, 0, 0.18, 700, 2200, 1, 0.04}, Note{Sine, 0, 0.1, 300, 520, 0.6, 0})
	blastSound = newSound("blast", 0.8,
		Note{Hiss, 0, 0.8, 900, 60, 1.2, 0}, Note{Sine, 0, 0.55, 110, 28, 1.4, 0}, Note{Hiss, 0, 0.06, 4000, 1500, 0.6, 0})
)

func grenadeGauge(bar *Bar, _ *game.Player, wait float64) {
	bar.Cooldown("GRENADE", wait, paint.Orange)
}

func grenadeIcon(c *paint.Canvas, middle paint.Point, ink paint.Colour) {
	c.Disc(middle.Add(0, 1), 5, ink)
	c.Line(middle.Add(0, 1), middle.Add(5, -6), 1.8, ink)
}

// drawGrenade draws a grenade with its reach, which shows more as its fuse burns down.
func drawGrenade(p *Pen, g *game.Projectile) {
	at := p.At(g.At)
	tail := p.At(g.At.Sub(g.Velocity.Scale(0.07)))
	colour := p.Colour(g.Seat)
	lamp := paint.Red.Mix(paint.Bright, math.Sin(9/(g.Fuse+0.2)))
	solid := 1 - g.Fade
	p.Ring(at, p.Metres(game.BlastRadius), 1.5, colour.Fade(solid*(0.5-0.6*g.Fuse)))
	p.Beam(at, tail, p.Metres(0.5), colour.Fade(0.7*solid))
	p.Disc(at, p.Metres(0.28), colour.Fade(solid))
	p.Disc(at, p.Metres(0.21), paint.Night.Fade(solid))
	p.Disc(at, p.Metres(0.13), lamp.Fade(solid))
}

func hearThrow(ear *Ear, e *netcode.Event) { ear.playAt(throwSound, game.PlaceOf(e)) }

func drawBlast(p *Pen, e Event, age float64) {
	place := game.PlaceOf(e.Event)
	flash := paint.Bright.Mix(paint.Amber, age/0.1).Fade(1.6 - age/0.12)
	p.Glow(p.At(place), p.Metres(1.3*game.BlastRadius), paint.Orange.Fade(1.2-age/0.3))
	p.Disc(p.At(place), p.Metres(1.6*easeOut(min(age/0.1, 1))), flash)
	p.Ripple(place, 0.6, game.BlastRadius, age/0.35, paint.Amber)
	p.sparks(e, place, 30, game.BlastRadius, age/0.7, paint.Amber)
}

func markBlast(p *Pen, e Event, opacity float64) {
	const soot, reach = paint.Colour(0x000000ff), 1.8
	place := game.PlaceOf(e.Event)
	p.Glow(p.At(place), p.Metres(reach), soot.Fade(0.9*opacity))
	p.splatter(e, place, 10, reach, soot.Fade(0.45*opacity))
}

func shakeBlast(scene *game.Scene, e *netcode.Event) float64 {
	return 0.25 * (1 - game.PlaceOf(e).Dist(scene.Eye)/(4*game.BlastRadius))
}

func hearBlast(ear *Ear, e *netcode.Event) { ear.playAt(blastSound, game.PlaceOf(e)) }
