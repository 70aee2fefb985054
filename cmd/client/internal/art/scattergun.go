package art

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

func init() {
	addPickup(game.Scattergun, Weapon{
		Colour: paint.Amber,
		Emblem: scattergunEmblem,
		Note:   "Each ray is a pellet, and stops at the first thing that it meets. All are judged together, on what the shooter saw.",
		Effects: map[string]Effect{
			"scattered": {Draw: drawPellets, Shake: shakeShooter, Hear: hearStroke(scatterSound)},
		},
	})
}

// scatterSound is a boom, and then the two clacks of a pump.
var scatterSound = newSound("scatter", 0.7,
	Note{Hiss, 0, 0.24, 2600, 260, 1.3, 0}, Note{Sine, 0, 0.2, 130, 38, 1.3, 0},
	Note{Hiss, 0.3, 0.04, 2400, 1600, 0.35, 0}, Note{Hiss, 0.41, 0.05, 1700, 3000, 0.4, 0})

func scattergunEmblem(s Sketch) {
	s.Line(-10, 0, -4, 0, 4.5)
	for _, y := range []float64{-6, 0, 6} {
		s.Line(-1, y/4, 4.5, 0.7*y, 1.5)
		s.Disc(8.5, y, 1.9)
	}
}

// drawPellets draws a streak for each pellet, up to what stopped it in the picture that brought the shot.
func drawPellets(p *Pen, e Event, age float64) {
	const (
		lasts  = 0.3 // seconds
		muzzle = 0.6 // metres from the shooter's middle
	)
	left := 1 - age/lasts
	if left <= 0 {
		return
	}
	stroke := game.StrokeOf(e.Event)
	from := stroke.From
	for it, body := range game.PlayerKind.Drawn(e.Came.Items) {
		if it.Owner == e.Seat {
			from = body.At()
		}
	}
	colour := p.Colour(e.Seat).Mix(paint.Amber, 0.5)
	for i := range game.ScatterPellets {
		way := stroke.Way().Rotate(game.ScatterAngle * (float64(i)/(game.ScatterPellets-1) - 0.5))
		length := pelletFlight(p, e, from, way)
		if length <= muzzle {
			continue
		}
		end := p.At(from.Add(way.Scale(length)))
		tail := p.At(from.Add(way.Scale(muzzle + (length-muzzle)*(1-left)*(1-left))))
		p.Beam(tail, end, p.Metres(0.22), colour.Fade(0.6*left))
		p.Line(tail, end, p.Metres(0.035), colour.Mix(paint.Bright, 0.6).Fade(1.2*left))
		if length < game.ScatterReach {
			p.Glow(end, p.Metres(0.4), paint.Amber.Fade(left))
		}
	}
	p.Glow(p.At(from.Add(stroke.Way().Scale(0.9))), p.Metres(1.3), paint.Bright.Mix(paint.Amber, 0.4).Fade(3*left-1.8))
}

// pelletFlight returns how many metres a pellet goes. It passes through a player who is in shadow, whom it would give away.
func pelletFlight(p *Pen, e Event, from, way physics.Vec) float64 {
	world, to := p.Scene.World, from.Add(way.Scale(game.ScatterReach))
	share := world.Reach(from, to, p.Scene.Gates)
	for i := range e.Came.Items {
		it := &e.Came.Items[i]
		shape, pose := world.Solid(it)
		owner := p.Scene.Player(it.Owner)
		if shape == nil || it.Owner == e.Seat || owner != nil && owner.Shadowed {
			continue
		}
		if h, hit := shape.Ray(pose, from, to); hit {
			share = min(share, h.Fraction)
		}
	}
	return share * game.ScatterReach
}

func shakeShooter(scene *game.Scene, e *netcode.Event) float64 {
	if e.Seat == scene.Seat {
		return 0.08
	}
	return 0
}
