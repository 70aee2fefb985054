package art

import (
	"math"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// This file is what the weapons that are picked up have in common.

func init() {
	addEffects(map[string]Effect{"armed": {Draw: drawArmed, Hear: hearArmed, Describe: describeArmed}})
	addFieldNotes(map[string]string{
		"held":        "The weapon that was picked up, by its place in the game's table, or 0.",
		"uses":        "What is left of the weapon that was picked up.",
		"held_before": "The weapon that the last pickup replaced, or 0.",
		"swapping":    "Ticks for which the weapons that a pickup replaced still work.",
		"weapon":      "What the rack gives next, by its place in the game's table.",
	})
}

var armedSound = newSound("armed", 0.4,
	Note{Hiss, 0, 0.04, 3000, 1800, 1, 0}, Note{Hiss, 0.09, 0.05, 2000, 3400, 1, 0}, horn(0.1, 0.12, 330), horn(0.19, 0.28, 494))

// Sketch draws an emblem, in units that have the origin in its middle and that make it at most 24 wide and 16 high.
type Sketch struct {
	canvas *paint.Canvas
	middle paint.Point
	scale  float64
	ink    paint.Colour
}

func (s Sketch) at(x, y float64) paint.Point { return s.middle.Add(x*s.scale, y*s.scale) }

// Line draws one from a point to another.
func (s Sketch) Line(fromX, fromY, toX, toY, width float64) {
	s.canvas.Line(s.at(fromX, fromY), s.at(toX, toY), width*s.scale, s.ink)
}

// Disc draws one around a point.
func (s Sketch) Disc(x, y, radius float64) { s.canvas.Disc(s.at(x, y), radius*s.scale, s.ink) }

// addPickup is addWeapon for one that is picked up. Its gauge and its icon follow from its emblem.
func addPickup(weapon *game.Weapon, art Weapon) {
	art.Icon = func(c *paint.Canvas, middle paint.Point, ink paint.Colour) { art.Emblem(Sketch{c, middle, 1, ink}) }
	art.Gauge = func(bar *Bar, me *game.Player, wait float64) {
		const pipsWidth = 66
		art.Icon(bar.Canvas, bar.Free.CutLeft(24).Centre(), art.Colour)
		bar.Free.CutLeft(6)
		name := bar.TextIn(strings.ToUpper(weapon.Name), bar.Free, paint.Strong(11, art.Colour))
		bar.Free.CutLeft(name + 8)
		bar.pips(me.Uses, weapon.Uses(), pipsWidth, 3, wait, art.Colour)
	}
	addWeapon(weapon.Name, art)
}

// DrawEmblem draws that of a weapon which is picked up, so many metres wide.
func (p *Pen) DrawEmblem(w *game.Weapon, at paint.Point, metres, opacity float64) {
	art := OfWeapon(w)
	art.Emblem(Sketch{p.Canvas, at, p.Metres(metres) / 24, art.Colour.Mix(paint.Bright, 0.25).Fade(opacity)})
}

// DrawRack draws a six-sided plate with its weapon. An empty one shows what comes next, and when.
func (p *Pen) DrawRack(rack game.Rack) {
	at, colour := p.At(rack.At), OfWeapon(rack.Weapon).Colour
	var corners [6]paint.Point
	for i := range corners {
		corners[i] = at.Polar(float64(i)*math.Pi/3, p.Metres(0.72))
	}
	if rack.Wait > 0 {
		size := min(math.Round(p.Metres(0.36)), 12)
		p.Outline(corners[:], 1, colour.Fade(0.3))
		p.DrawEmblem(rack.Weapon, at.Add(0, p.Metres(-0.2)), 0.62, 0.35)
		p.Text(strconv.Itoa(rack.Wait), at.Add(0, p.Metres(0.3)), paint.Plain(size, colour.Fade(0.6)).Aligned(paint.Middle))
		return
	}
	pulse := math.Sin(3 * p.Seconds())
	p.Glow(at, p.Metres(1.5), colour.Fade(0.38+0.1*pulse))
	p.Polygon(corners[:], paint.Night.Mix(colour, 0.16))
	p.Outline(corners[:], p.Metres(0.06), colour)
	p.DrawEmblem(rack.Weapon, at, 0.96+0.04*pulse, 1)
}

func drawArmed(p *Pen, e Event, age float64) {
	weapon := game.WeaponTaken(e.Event)
	if weapon != nil && inView(p, e) {
		p.Ripple(game.PlaceOf(e.Event), 0.5, 1.9, age/0.45, OfWeapon(weapon).Colour)
	}
}

func hearArmed(ear *Ear, e *netcode.Event) { ear.playFor(armedSound, e.Seat, game.PlaceOf(e)) }

func describeArmed(f *netcode.Frame, e *netcode.Event) string {
	weapon := game.WeaponTaken(e)
	if weapon == nil {
		return ""
	}
	return NameIn(f, e.Seat) + " picked up the " + weapon.Name
}

// strikerAt returns where the player of a stroke is drawn, or where they struck from if they are not in the picture.
func strikerAt(p *Pen, e Event) physics.Vec {
	const near = 8 // metres; anyone further has started a new life
	from := game.StrokeOf(e.Event).From
	if player := p.Scene.Player(e.Seat); player != nil && player.At.Dist(from) < near {
		return player.At
	}
	return from
}

// hearStroke returns a Hear that plays the sound of a stroke. One without a subject is a trade, which its own player heard
// as they struck.
func hearStroke(sound *Sound) func(*Ear, *netcode.Event) {
	return func(ear *Ear, e *netcode.Event) {
		switch {
		case e.Seat != ear.me:
			ear.playAt(sound, game.PlaceOf(e))
		case e.Subject != 0:
			ear.play(sound)
		}
	}
}
