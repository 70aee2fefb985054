package main

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

const (
	slashTime = 110 * time.Millisecond // for the blade to cross its arc
	swingTime = 300 * time.Millisecond // until it is back at rest
	flashTime = 130 * time.Millisecond
)

// drawFighters draws those of the players at this screen last, so that nobody hides them.
func drawFighters(p *overlay.Picture) {
	frame := p.Frame()
	for _, local := range []bool{false, true} {
		for it, f := range game.Fighters.Drawn(frame.Items) {
			if frame.Status.IsLocal(it.Owner) == local {
				drawFighter(p, it, &f)
			}
		}
	}
}

func drawFighter(p *overlay.Picture, it *netcode.Item, f *game.Fighter) {
	colour := p.SeatColour(it.Owner)
	upright := pen{picture: p, origin: f.At()}
	body := pen{picture: p, origin: f.At(), angle: -0.022 * f.Velocity().X, mirrored: f.FacesLeft.On()}
	if f.Stun > 0 {
		body.angle *= 3
		trail := f.Velocity().Scale(-0.12)
		p.Beam(upright.at(0, 0), upright.at(trail.X, trail.Y), upright.scaled(1), colour.Fade(0.5))
	}
	if p.Frame().Status.IsLocal(it.Owner) {
		upright.glow(0, 0, 1.7, colour.Fade(0.45))
		upright.peak(0, 2.05+0.06*math.Sin(5*seconds(p)), 0.55, -0.35, colour)
	}
	grip, hanging := game.Grips.Read(p.Frame().Item(game.Grips.ID(it.Owner)))
	if hanging {
		_, id := grip.Bodies()
		if handle := p.Frame().Item(id); handle != nil {
			p.LineAt(it.At(), handle.At(), 0.16, colour)
		}
	}
	switch {
	case f.Away.On():
		colour = colour.Mix(mist, 0.7)
	case wasJustStruck(p, it.ID):
		colour = paint.Bright
	}
	drawBody(body, f, colour)
	drawSword(body, it.Owner)
	if f.Shield > 0 {
		strength := min(float64(f.Shield)/30, 1)
		upright.disc(0, 0, 1.05, paint.Bright.Fade(0.14*strength))
		upright.ring(0, 0, 1.05, 0.05, paint.Bright.Fade(0.8*strength))
	}
}

// drawBody draws a small knight who faces right.
func drawBody(p pen, f *game.Fighter, colour paint.Colour) {
	const sole = -game.FighterHeight/2 + 0.11
	shade := colour.Mix(paint.Night, 0.45)
	stride := 0.0
	if !f.Standing() {
		stride = 0.15
	} else if f.GoX != 0 {
		stride = 0.28 * math.Sin(2.6*f.At().X)
	}
	p.line(-0.13, -0.3, -0.15-stride, sole, 0.22, shade)
	p.line(0.13, -0.3, 0.15+stride, sole, 0.22, shade)

	wind := min(math.Abs(f.Velocity().X)/8, 1)
	flutter := 0.07 * math.Sin(12*seconds(p.picture))
	p.line(-0.3, 0, -0.55-0.4*wind, -0.35+wind*(0.4+flutter), 0.17, colour.Mix(paint.Bright, 0.55))

	p.box(0, 0.13, game.FighterWidth+0.08, 1.18, 0.42, paint.Night)
	p.box(0, 0.13, game.FighterWidth-0.02, 1.08, 0.38, colour)
	p.box(0, -0.06, game.FighterWidth, 0.15, 0.07, colour.Mix(paint.Bright, 0.55))
	p.box(0.13, 0.3, 0.6, 0.28, 0.13, paint.Night)
	eyeHeight := 0.16
	if f.Stun > 0 {
		eyeHeight = 0.05
	}
	p.box(0.06, 0.3, 0.1, eyeHeight, 0.025, paint.Bright)
	p.box(0.28, 0.3, 0.1, eyeHeight, 0.025, paint.Bright)
}

// drawSword draws a seat's sword, at rest or in its swing. A swing is timed from its event and not from the state, since
// the state of a nearby fighter is predicted to a tick on which the swing is already over.
func drawSword(p pen, seat schema.Seat) {
	const rest, start = 1.0, game.SwordAngle / 2 // radians above the level
	angle := rest
	length := 1.25
	for e, arrived := range p.picture.History.Events(swingTime) {
		swing, ok := game.Swings.Read(e)
		if !ok || e.Seat != seat {
			continue
		}
		age := p.picture.Frame().At - arrived.At
		crossed := min(0.3+float64(age)/float64(slashTime), 1)
		back := max(float64(age-slashTime)/float64(swingTime-slashTime), 0)
		p.angle = 0
		p.mirrored = swing.Leftward
		drawSlash(p, crossed, p.picture.SeatColour(seat).Mix(paint.Bright, 0.6).Fade(0.8*(1-back)))
		angle = start - game.SwordAngle*crossed + (rest+start)*back*back
		length += (game.SwordReach - length) * (1 - back)
	}
	way := physics.Heading(angle)
	hand := way.Scale(0.3).Add(physics.Vec{X: 0.3, Y: -0.25})
	tip := way.Scale(length).Add(physics.Vec{X: 0.1})
	guard := way.Perp().Scale(0.17)
	p.line(hand.X, hand.Y, tip.X, tip.Y, 0.11, paint.Bright)
	p.line(hand.X-guard.X, hand.Y-guard.Y, hand.X+guard.X, hand.Y+guard.Y, 0.1, paint.Amber)
}

// drawSlash draws the crescent that a blade leaves when it has crossed a share of its arc.
func drawSlash(p pen, crossed float64, colour paint.Colour) {
	const slices = 20
	edge := func(slice int) (outer, inner paint.Point) {
		along := float64(slice) / slices
		way := physics.Heading(game.SwordAngle * (0.5 - crossed*along))
		rim := way.Scale(game.SwordReach)
		hollow := way.Scale(game.SwordReach - 0.85*math.Sin(math.Pi*along*along))
		return p.at(rim.X, rim.Y), p.at(hollow.X, hollow.Y)
	}
	for slice := range slices {
		outer, inner := edge(slice)
		nextOuter, nextInner := edge(slice + 1)
		p.picture.Polygon([]paint.Point{outer, nextOuter, nextInner, inner}, colour)
		p.picture.Line(outer, nextOuter, 2, colour)
	}
}

func wasJustStruck(p *overlay.Picture, id schema.ID) bool {
	for e := range p.History.Events(flashTime) {
		blow, ok := game.Blows.Read(e)
		if ok && e.Subject == id && blow.Velocity.Len() > 0 {
			return true
		}
	}
	return false
}
