package art

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

func init() {
	addWeapon("rail", Weapon{
		Gauge: railGauge,
		Icon:  railIcon,
		Effects: map[string]Effect{
			"fired": {Draw: drawOwnBeam, Hear: hearOwnBeam},
			"beam":  {Draw: drawBeam, Mark: markBeam, MarkIf: beamWounded, Shake: shakeVictim, Hear: hearBeam},
		},
		FieldNotes: map[string]string{
			"ammo":   "Shots left.",
			"reload": "Ticks until the rail can fire.",
		},
	})
}

var (
	ownShotSound = newSound("own shot", 0.55,
		Note{Hiss, 0, 0.09, 6000, 1500, 1, 0}, Note{Reed, 0, 0.28, 1900, 140, 0.5, 0}, Note{Sine, 0, 0.22, 150, 45, 1, 0})
	otherShotSound = newSound("other shot", 0.45, Note{Hiss, 0, 0.14, 3500, 700, 1, 0}, Note{Reed, 0, 0.26, 1200, 110, 0.6, 0})
)

func railGauge(bar *Bar, me *game.Player, _ float64) {
	if !bar.Mode.Harms() { // there is no end to the ammunition
		bar.Cooldown("KICK", me.Reload, paint.Cyan)
		return
	}
	bar.Caption("RAIL")
	bar.pips(me.Ammo, game.MaxAmmo, 10*game.MaxAmmo, 4, me.Reload, paint.Cyan)
}

func railIcon(c *paint.Canvas, middle paint.Point, ink paint.Colour) {
	c.Arrow(middle.Add(-9, 0), middle.Add(9, 0), 1.5, ink)
}

// drawOwnBeam draws the player's own tracer at once, along what they saw. The server's account adds only the hit.
func drawOwnBeam(p *Pen, e Event, age float64) {
	for i := range e.Came.Shots {
		shot := &e.Came.Shots[i]
		if shot.Own && shot.Tick == e.Tick {
			drawTracer(p, e, physics.Vec(shot.Seen.From), physics.Vec(shot.Seen.To), age)
		}
	}
}

func hearOwnBeam(ear *Ear, _ *netcode.Event) { ear.play(ownShotSound) }

func drawBeam(p *Pen, e Event, age float64) {
	beam := game.BeamOf(e.Event)
	if e.Seat != p.Frame.Status.Seat {
		drawTracer(p, e, beam.From, beam.To, age)
	}
	if beam.Victim != 0 {
		drawHit(p, e, beam, age)
	}
}

func drawTracer(p *Pen, e Event, from, to physics.Vec, age float64) {
	const (
		lasts  = 0.32 // seconds
		muzzle = 0.6  // metres from the shooter's middle
	)
	colour := p.Colour(e.Seat)
	left := 1 - age/lasts
	if left > 0 && from.Dist(to) > muzzle {
		way := to.Sub(from).Unit()
		start, end := p.At(from.Add(way.Scale(muzzle))), p.At(to)
		p.Beam(start, end, p.Metres(0.3+0.45*left), colour.Fade(left))
		p.Line(start, end, p.Metres(0.02+0.07*left), colour.Mix(paint.Bright, 0.75).Fade(1.5*left))
		p.Glow(start, p.Metres(0.9), paint.Bright.Fade(3*left-2))
		p.Glow(end, p.Metres(0.8), colour.Fade(left))
	}
	p.sparks(e, to, 8, 1.1, age/0.4, colour.Mix(paint.Bright, 0.4))
}

func beamWounded(e *netcode.Event) bool { return game.BeamOf(e).Damage > 0 }

func markBeam(p *Pen, e Event, opacity float64) {
	beam := game.BeamOf(e.Event)
	p.splatter(e, beam.To, 3, 0.6, stainColour(p, beam.Victim).Fade(0.45*opacity))
}

func hearBeam(ear *Ear, e *netcode.Event) {
	beam := game.BeamOf(e)
	if e.Seat != ear.me {
		ear.playAt(otherShotSound, beam.From)
	}
	hearHit(ear, e, beam)
}
