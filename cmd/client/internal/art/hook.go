package art

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer"
	"github.com/hindsight/hindsight/physics"
)

// hookColour is a lime that no pickup or team has.
const hookColour paint.Colour = 0xc8f04aff

func init() {
	addPickup(game.Hook, Weapon{
		Colour:     hookColour,
		Emblem:     hookEmblem,
		Projectile: drawHook,
		Effects: map[string]Effect{
			"hook_thrown": {Hear: hearHookThrown},
			"hook_caught": {Draw: drawBite, Hear: hearBite, Describe: says("'s hook caught hold")},
		},
		FieldNotes: map[string]string{
			"flying":  "Ticks until the hook falls short.",
			"pulling": "Ticks until the hook lets go.",
			"caught":  "The id of the body that the hook holds, or 0 for a wall.",
		},
		Words: viewer.ProjectileWords{
			Launched: "hook thrown", Hit: "hooked", Missed: "hooked no one",
			Shooter: "Thrower", Victim: "Hooked", Launch: "Throw", Impact: "End of its flight", Distance: "Length of the line",
			Note: "The server never looks back for a hook: it catches whatever is really there. " +
				"The thrower's game predicts its flight and its pull.",
		},
	})
}

var (
	hookThrownSound = newSound("hook thrown", 0.35, Note{Reed, 0, 0.3, 500, 1500, 0.5, 0.02}, Note{Hiss, 0, 0.3, 2500, 5000, 1, 0.02})
	// biteSound is a clank, and then a winch.
	biteSound = newSound("hook caught", 0.5,
		chime(0, 0.16, 740), Note{Hiss, 0, 0.05, 4000, 1200, 1, 0}, Note{Reed, 0.05, 0.5, 95, 260, 0.7, 0.1})
)

func hookEmblem(s Sketch) {
	s.Disc(-9.5, 0, 2)
	s.Line(-9, 0, 9, 0, 2)
	for _, side := range []float64{-1, 1} {
		s.Line(9, 0, 6.5, 4.8*side, 2)
		s.Line(6.5, 4.8*side, 1, 6.3*side, 1.7)
	}
}

// drawHook draws the line from its thrower, which snakes while the hook flies and is taut while it pulls.
func drawHook(p *Pen, hook *game.Projectile) {
	const pieces = 20
	thrower := p.Scene.Player(hook.Seat)
	if thrower == nil {
		return
	}
	tip := hookTip(p.Scene, hook, thrower.At)
	way := tip.Sub(thrower.At).Unit()
	start := thrower.At.Add(way.Scale(level.PlayerRadius))
	solid := 1 - hook.Fade
	colour := p.Colour(hook.Seat).Mix(paint.Bright, 0.35).Fade(solid)
	sway := 0.16 // metres
	if hook.Fuse > 0 {
		sway = 0
		p.Beam(p.At(start), p.At(tip), p.Metres(0.4), hookColour.Fade(0.45*solid))
	}
	last := p.At(start)
	for i := 1.0; i <= pieces; i++ {
		share := i / pieces
		aside := sway * math.Sin(math.Pi*share) * math.Sin(14*share-40*p.Seconds())
		next := p.At(start.Lerp(tip, share).Add(way.Perp().Scale(aside)))
		p.Line(last, next, p.Metres(0.06), colour)
		last = next
	}
	ink := hookColour.Fade(solid)
	for _, side := range []float64{-1, 1} {
		bend := last.Polar(way.Angle()+2*side, p.Metres(0.3))
		p.Line(last, bend, p.Metres(0.1), ink)
		p.Line(bend, bend.Polar(way.Angle()+2.9*side, p.Metres(0.28)), p.Metres(0.08), ink)
	}
}

// hookTip returns where to draw a hook. One that holds a body is drawn on that, which may be on another timeline.
func hookTip(scene *game.Scene, hook *game.Projectile, from physics.Vec) physics.Vec {
	onRim := func(at physics.Vec) physics.Vec { return at.Add(from.Sub(at).Unit().Scale(0.3)) }
	for _, player := range scene.Players {
		if player.ID == hook.Caught {
			return onRim(player.At)
		}
	}
	for _, prop := range scene.Props {
		if prop.ID == hook.Caught {
			return onRim(prop.Pose.At)
		}
	}
	return hook.At
}

func hearHookThrown(ear *Ear, e *netcode.Event) { ear.playAt(hookThrownSound, game.PlaceOf(e)) }

func drawBite(p *Pen, e Event, age float64) {
	p.sparks(e, game.PlaceOf(e.Event), 9, 1.1, age/0.35, hookColour)
}

func hearBite(ear *Ear, e *netcode.Event) { ear.playAt(biteSound, game.PlaceOf(e)) }
