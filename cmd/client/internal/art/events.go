package art

import (
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
)

// These are the events that belong to no one weapon or mode.
func init() {
	addEffects(map[string]Effect{
		"scorched": {Draw: drawScorched, Hear: hearScorched},
		"kill":     {Draw: drawKill, Mark: markKill, Shake: shakeVictim, Hear: hearKill, Describe: describeKill, Scores: true},
		"spawn":    {Draw: drawSpawn, Hear: hearSpawn, Describe: says(" spawned")},
		"pickup":   {Draw: drawPickup, Hear: hearPickup, Describe: says(" took a pickup")},
		"gift":     {Hear: hearGift, Describe: says(" gave a coin")},
		"result":   {Hear: hearResult, Describe: describeResult},
	})
}

var (
	killSound = newSound("kill", 0.5,
		Note{Hiss, 0, 0.35, 1400, 120, 1.2, 0}, chime(0.06, 0.2, 784), chime(0.13, 0.2, 1047), chime(0.2, 0.45, 1568))
	deathSound = newSound("death", 0.65,
		Note{Hiss, 0, 0.7, 1500, 70, 1, 0}, Note{Reed, 0, 0.9, 330, 45, 0.6, 0}, Note{Sine, 0, 0.5, 90, 35, 1, 0})
	// burstSound is the death of someone else, at another's hand.
	burstSound  = newSound("burst", 0.45, Note{Hiss, 0, 0.45, 1300, 90, 1, 0}, Note{Sine, 0, 0.3, 120, 40, 0.8, 0})
	spawnSound  = newSound("spawn", 0.25, Note{Sine, 0, 0.55, 196, 784, 1, 0.2}, Note{Sine, 0, 0.55, 294, 1176, 0.6, 0.25})
	pickupSound = newSound("pickup", 0.3, Note{Sine, 0, 0.12, 520, 780, 1, 0}, Note{Sine, 0.07, 0.2, 780, 1170, 1, 0})
	resultSound = newSound("result", 0.45,
		horn(0, 0.3, 392), horn(0.16, 0.3, 523), horn(0.32, 1.1, 392), horn(0.32, 1.1, 659), horn(0.32, 1.1, 784))
)

func drawScorched(p *Pen, e Event, age float64) { drawHit(p, e, game.BeamOf(e.Event), age) }

func hearScorched(ear *Ear, e *netcode.Event) { hearHit(ear, e, game.BeamOf(e)) }

func drawKill(p *Pen, e Event, age float64) {
	place := game.PlaceOf(e.Event)
	colour := p.Colour(game.VictimOf(e.Event))
	p.Glow(p.At(place), p.Metres(2.6), colour.Fade(1-age/0.35))
	p.Ripple(place, 0.5, 2.6, age/0.5, colour)
	p.sparks(e, place, 26, 3.4, age/0.8, colour)
}

func markKill(p *Pen, e Event, opacity float64) {
	const reach = 1.3
	place := game.PlaceOf(e.Event)
	colour := stainColour(p, game.VictimOf(e.Event))
	p.Disc(p.At(place), 0.4*p.Metres(reach), colour.Fade(0.5*opacity))
	p.splatter(e, place, 10, reach, colour.Fade(0.45*opacity))
}

func hearKill(ear *Ear, e *netcode.Event) {
	switch ear.me {
	case game.VictimOf(e):
		ear.play(deathSound)
	case e.Seat:
		ear.play(killSound)
	default:
		ear.playAt(burstSound, game.PlaceOf(e)) // the cache shows that place to everyone
	}
}

func describeKill(f *netcode.Frame, e *netcode.Event) string {
	return NameIn(f, e.Seat) + " killed " + NameIn(f, game.VictimOf(e))
}

// inView reports whether an event's player is in the picture. Drawing what any other does would give them away.
func inView(p *Pen, e Event) bool {
	player := p.Scene.Player(e.Seat)
	return player != nil && !player.Shadowed
}

func drawSpawn(p *Pen, e Event, age float64) {
	if inView(p, e) {
		p.Ripple(game.PlaceOf(e.Event), 3, 0.6, age/0.5, p.Colour(e.Seat))
	}
}

func hearSpawn(ear *Ear, e *netcode.Event) {
	const patience = 6 // ticks by which the news may come before the player is in the picture
	missing := e.Seat != ear.me && ear.scene.Player(e.Seat) == nil
	if missing && ear.frame.Interpolated < float64(e.Tick+patience) {
		ear.hearAgain(e)
	}
	ear.playFor(spawnSound, e.Seat, game.PlaceOf(e))
}

func drawPickup(p *Pen, e Event, age float64) {
	if inView(p, e) {
		p.Ripple(game.PlaceOf(e.Event), 0.4, 1.3, age/0.35, p.Colour(e.Seat))
	}
}

func hearPickup(ear *Ear, e *netcode.Event) { ear.playFor(pickupSound, e.Seat, game.PlaceOf(e)) }

func hearGift(ear *Ear, _ *netcode.Event) { ear.play(coinSound) }

func hearResult(ear *Ear, e *netcode.Event) {
	// After a resume, a result may be of a round that is long over.
	if game.ResultOf(e).Round == ear.scene.Round.Number {
		ear.play(resultSound)
	}
}

func describeResult(*netcode.Frame, *netcode.Event) string { return "The round ended" }
