package art

import (
	"math"
	"math/rand/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// Pen draws one frame's scene on a canvas, through a camera.
type Pen struct {
	*paint.Canvas
	Camera paint.Camera
	Scene  *game.Scene
	Frame  *netcode.Frame
	// Own is the seat that is marked as the player's. It is the scene's, except in a killcam or a rerun.
	Own schema.Seat
}

// At returns where a place in the world is on the canvas.
func (p *Pen) At(place physics.Vec) paint.Point { return p.Camera.ToCanvas(place.X, place.Y) }

// Metres converts a length in the world to the canvas's units.
func (p *Pen) Metres(length float64) float64 { return length * p.Camera.Zoom }

// Seconds returns the frame's time, for what pulses or turns.
func (p *Pen) Seconds() float64 { return p.Frame.At.Seconds() }

// Colour returns a seat's colour.
func (p *Pen) Colour(seat schema.Seat) paint.Colour { return SeatColour(p.Scene, seat) }

// ShadowOf returns where the shadow of something that stands at a point falls.
func (p *Pen) ShadowOf(at paint.Point) paint.Point { return at.Add(p.Metres(0.08), p.Metres(0.15)) }

// Ripple draws a ring that goes from one radius to another, in metres, as t goes from 0 to 1.
func (p *Pen) Ripple(place physics.Vec, from, to, t float64, colour paint.Colour) {
	if t >= 1 {
		return
	}
	radius := p.Metres(from + (to-from)*easeOut(t))
	p.Ring(p.At(place), radius, 1+p.Metres(0.14)*(1-t), colour.Fade(1.3-1.3*t))
}

// sparks draws n particles that fly up to reach metres as t goes from 0 to 1.
func (p *Pen) sparks(e Event, place physics.Vec, n int, reach, t float64, colour paint.Colour) {
	if t >= 1 {
		return
	}
	dice := diceOf(e)
	middle := p.At(place)
	tail, head := easeOut(max(t-0.08, 0)), easeOut(t)
	width := 1 + p.Metres(0.06)*(1-t)
	for range n {
		angle := 2 * math.Pi * dice.Float64()
		far := p.Metres(reach) * (0.3 + 0.7*dice.Float64())
		p.Line(middle.Polar(angle, far*tail), middle.Polar(angle, far*head), width, colour.Fade(1.4-1.4*t))
	}
}

// splatter draws n drops on the floor, up to reach metres from a place.
func (p *Pen) splatter(e Event, place physics.Vec, n int, reach float64, colour paint.Colour) {
	dice := diceOf(e)
	middle := p.At(place)
	for range n {
		angle := 2 * math.Pi * dice.Float64()
		far := p.Metres(reach) * (0.4 + 0.6*dice.Float64())
		width := p.Metres(0.08 + 0.14*dice.Float64())
		p.Line(middle.Polar(angle, 0.75*far), middle.Polar(angle, far), width, colour)
	}
}

// diceOf returns random numbers that follow from an event, so that its particles take the same paths in each frame.
func diceOf(e Event) *rand.Rand { return rand.New(rand.NewPCG(uint64(e.Tick), uint64(e.Seat))) }

func easeOut(t float64) float64 { return 1 - (1-t)*(1-t)*(1-t) }
