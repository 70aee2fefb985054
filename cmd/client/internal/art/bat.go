package art

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer"
)

func init() {
	addPickup(game.Bat, Weapon{
		Colour:     paint.Pink,
		Emblem:     batEmblem,
		Projectile: drawGrenade,
		Effects: map[string]Effect{
			"swung":  {Draw: drawSwing, Hear: hearStroke(swingSound)},
			"batted": {Draw: drawBatted, Hear: hearBatted, Describe: says(" batted a grenade back")},
		},
		Note: "A swing hits all that the batter saw in its arc. Another player's grenade there flies back.",
		Words: viewer.ProjectileWords{
			Launched: "batted back", Hit: "blast hit", Missed: "blast missed",
			Shooter: "Batter", Victim: "Caught", Launch: "Swing", Impact: "Blast", Distance: "From the blast",
			Reach: game.BlastRadius,
			Note:  "A grenade that is batted back is the batter's. It catches whoever is really there, its thrower too.",
		},
	})
}

var (
	swingSound  = newSound("swing", 0.4, Note{Hiss, 0, 0.2, 450, 1900, 1, 0.07}, Note{Sine, 0, 0.18, 240, 110, 0.4, 0.05})
	battedSound = newSound("batted", 0.6, Note{Hiss, 0, 0.03, 5000, 2500, 1, 0}, chime(0, 0.3, 1175), Note{Sine, 0, 0.1, 620, 380, 1, 0})
)

func batEmblem(s Sketch) {
	s.Disc(-9, 5.5, 1.9)
	s.Line(-9, 5.5, -1, 1, 1.9)
	s.Line(-1, 1, 3, -1.3, 3.3)
	s.Line(3, -1.3, 8, -4.2, 4.8)
}

// drawSwing shows the whole arc at once, since that is what hits, and the bat on its way through it.
func drawSwing(p *Pen, e Event, age float64) {
	const sweeps, lasts = 0.12, 0.3 // seconds
	left := 1 - age/lasts
	if left <= 0 {
		return
	}
	at := p.At(strikerAt(p, e))
	start := game.StrokeOf(e.Event).Way().Angle() - game.BatAngle/2
	swept := game.BatAngle * easeOut(min(age/sweeps, 1))
	colour := p.Colour(e.Seat)
	const steps = 16
	fan := []paint.Point{at}
	for i := range steps + 1 {
		fan = append(fan, at.Polar(start+game.BatAngle*float64(i)/steps, p.Metres(game.BatReach)))
	}
	p.Polygon(fan, colour.Fade(0.25*left))
	p.Arc(at, p.Metres(game.BatReach), p.Metres(0.1), start, swept, colour.Mix(paint.Bright, 0.6).Fade(1.3*left))
	p.Arc(at, p.Metres(0.8*game.BatReach), p.Metres(0.05), start+swept/3, 2*swept/3, colour.Fade(left))

	along := func(metres float64) paint.Point { return at.Polar(start+swept, p.Metres(metres)) }
	ink := paint.Pink.Mix(paint.Bright, 0.3).Fade(2 * left)
	p.Line(along(0.6), along(1.4), p.Metres(0.11), ink)
	p.Line(along(1.3), along(1.7), p.Metres(0.19), ink)
	p.Line(along(1.7), along(game.BatReach-0.15), p.Metres(0.28), ink)
}

func drawBatted(p *Pen, e Event, age float64) {
	place := game.PlaceOf(e.Event)
	p.Glow(p.At(place), p.Metres(1.4), paint.Bright.Fade(1-age/0.15))
	p.Ripple(place, 0.3, 1.5, age/0.3, paint.Pink)
	p.sparks(e, place, 12, 1.8, age/0.4, paint.Bright)
}

func hearBatted(ear *Ear, e *netcode.Event) { ear.playAt(battedSound, game.PlaceOf(e)) }
