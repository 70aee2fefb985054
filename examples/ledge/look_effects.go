package main

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

const effectTime = 900 * time.Millisecond // of the longest

// drawEffects draws what follows from the latest events, each by its age in seconds.
func drawEffects(p *overlay.Picture) {
	frame := p.Frame()
	for e, arrived := range p.History.Events(effectTime) {
		age := (frame.At - arrived.At).Seconds()
		if leap, ok := game.Leaps.Read(e); ok {
			drawPuff(pen{picture: p, origin: leap.From}, leap.InAir, age/0.3)
		}
		if blow, ok := game.Blows.Read(e); ok {
			drawSparks(pen{picture: p, origin: blow.At, angle: blow.Velocity.Angle()}, blow.Velocity.Len(), age/0.35)
		}
		if fall, ok := game.Falls.Read(e); ok {
			drawBlast(p, fall.At, p.SeatColour(e.Seat), age/effectTime.Seconds())
		}
		if _, ok := game.Mends.Read(e); ok {
			if mended := frame.Item(game.Fighters.ID(e.Seat)); mended != nil {
				p.RingAt(mended.At(), 0.8+2*age, 0.15, paint.Green.Fade(1-age/0.6))
			}
		}
	}
	drawSeenHits(p)
}

// drawSeenHits marks a player's own hits at once. The sparks follow when the server has agreed.
func drawSeenHits(p *overlay.Picture) {
	const shownTicks = 10
	frame := p.Frame()
	for _, shot := range frame.Shots {
		progress := (frame.Predicted - float64(shot.Tick)) / shownTicks
		if !shot.Own || !shot.Expected || progress > 1 {
			continue
		}
		for victim := range shot.SeenHits() {
			p.RingAt(victim.At, 0.6+0.6*progress, 0.12, paint.Bright.Fade(1-progress))
		}
	}
}

// drawPuff draws the dust of a jump. As for each effect, progress runs from 0 to 1.
func drawPuff(p pen, inAir bool, progress float64) {
	colour := paint.Bright.Fade(0.5 * (1 - progress))
	if inAir {
		p.box(0, 0, 0.8+1.2*progress, 0.14, 0.07, colour)
	}
	for _, side := range []float64{-1, 1} {
		p.disc(side*(0.3+0.6*progress), 0.12+0.15*progress, 0.12+0.12*progress, colour)
	}
}

// drawSparks draws a burst along the pen's X, which is the larger the harder the blow.
func drawSparks(p pen, speed, progress float64) {
	if progress > 1 {
		return
	}
	if speed == 0 {
		p.ring(0, 0, 1.05+0.5*progress, 0.14, paint.Cyan.Fade(1-progress)) // off a shield
		return
	}
	p.glow(0, 0, 0.9+speed/14, sun.Fade(0.9*(1-progress)))
	for i := range 12 {
		way := physics.Heading(4 * (scatter(i) - 0.5)).Scale((0.8 + speed/7) * (0.5 + scatter(i+20)))
		head := way.Scale(0.25 + 0.75*math.Sqrt(progress))
		tail := way.Scale(progress)
		p.line(tail.X, tail.Y, head.X, head.Y, 0.11*(1-progress), paint.Bright.Mix(paint.Amber, scatter(i+40)+progress/2))
	}
}

// drawBlast draws rays from the edge of the picture where a fighter left it.
func drawBlast(p *overlay.Picture, at physics.Vec, colour paint.Colour, progress float64) {
	at.X = min(max(at.X, p.World.X), p.World.X+p.World.W)
	at.Y = max(at.Y, p.World.Y)
	inward := physics.Vec{X: at.X / 2, Y: 6}.Sub(at)
	blast := pen{picture: p, origin: at, angle: inward.Angle()}
	blast.glow(0, 0, 5, colour.Fade(1-progress))
	for i := range 9 {
		tip := physics.Heading(0.13 * float64(i-4)).Scale((4 + 5*scatter(i)) * math.Sqrt(progress+0.1))
		blast.line(0, 0, tip.X, tip.Y, 0.4*(1-progress), colour.Mix(paint.Bright, scatter(i+9)).Fade(1-progress))
	}
}
