package render

import (
	"math"
	"strconv"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay/paint"
)

var gateColours = [level.MaxGates]paint.Colour{
	paint.Violet, paint.Pink, paint.Cyan, paint.Orange, paint.Green, paint.Amber, paint.Red, paint.Bright,
}

func drawFixtures(p *art.Pen) {
	l := p.Scene.World.Level
	for i, s := range l.Switches {
		drawSwitch(p, s, p.Scene.Pressed[i])
	}
	if p.Scene.Round.Mode.Harms() {
		for i, pickup := range l.Pickups {
			drawPickup(p, pickup, p.Scene.Waits[i])
		}
	}
	for _, rack := range p.Scene.Racks {
		p.DrawRack(rack)
	}
	for _, cache := range p.Scene.Caches {
		drawCache(p, cache)
	}
}

// drawSwitch draws a ribbed plate that is let into the floor, with a wire to its gate.
func drawSwitch(p *art.Pen, s level.Switch, pressed bool) {
	colour := gateColours[s.Gate]
	at := p.At(s.At)
	side := p.Metres(1.5 * game.SwitchRadius)
	gate := p.Scene.World.Level.Gates[s.Gate]
	p.Dashes(at, p.At(gate.Pose.At), 1.5, 6, colour.Fade(0.3))
	p.Box(at, side, side, math.Pi/4, p.Metres(0.06), 0, paint.Night.Mix(colour, 0.18))
	p.Box(at, side, side, math.Pi/4, p.Metres(0.06), p.Metres(0.04), colour.Fade(0.55))
	for i := -1.0; i <= 1; i++ {
		p.Box(at.Add(0, 0.24*i*side), (0.85-0.45*math.Abs(i))*side, 0.1*side, 0, 1, 0, colour.Fade(0.7))
	}
	if pressed {
		p.Glow(at, 1.3*side, colour.Fade(0.7))
	}
}

func drawCache(p *art.Pen, cache game.Cache) {
	at := p.At(cache.At)
	p.Glow(at, p.Metres(0.9), paint.Amber.Fade(0.35))
	drawCoin(p.Canvas, at.Add(p.Metres(-0.12), p.Metres(0.07)), p.Metres(0.22))
	drawCoin(p.Canvas, at.Add(p.Metres(0.12), p.Metres(-0.07)), p.Metres(0.22))
	if cache.Keeper == 0 {
		return
	}
	for i := range 4 {
		angle := 1.5*p.Seconds() + float64(i)*math.Pi/2
		p.Arc(at, p.Metres(0.55), p.Metres(0.06), angle, 0.9, p.Colour(cache.Keeper))
	}
}

func drawCoin(c *paint.Canvas, at paint.Point, radius float64) {
	c.Disc(at, radius, paint.Amber)
	c.Ring(at, 0.68*radius, 0.16*radius, paint.Amber.Mix(paint.Night, 0.45))
}

func drawPickup(p *art.Pen, pickup level.Pickup, wait int) {
	at := p.At(pickup.At)
	side := p.Metres(0.85)
	colour := paint.Cyan
	if pickup.Health {
		colour = paint.Green
	}
	if wait > 0 {
		size := min(math.Round(p.Metres(0.4)), 13)
		p.Box(at, side, side, 0, p.Metres(0.2), 1, colour.Fade(0.3))
		p.Text(strconv.Itoa(wait), at, paint.Plain(size, colour.Fade(0.55)).Aligned(paint.Middle))
		return
	}
	p.Glow(at, p.Metres(1.1), colour.Fade(0.3+0.08*math.Sin(3*p.Seconds())))
	p.Box(at, side, side, 0, p.Metres(0.2), 0, paint.Night.Mix(colour, 0.25))
	p.Box(at, side, side, 0, p.Metres(0.2), p.Metres(0.05), colour)
	if pickup.Health {
		p.Box(at, p.Metres(0.5), p.Metres(0.16), 0, p.Metres(0.03), 0, colour)
		p.Box(at, p.Metres(0.16), p.Metres(0.5), 0, p.Metres(0.03), 0, colour)
		return
	}
	for i := -1.0; i <= 1; i++ {
		p.Box(at.Add(p.Metres(0.18*i), 0), p.Metres(0.1), p.Metres(0.44), 0, p.Metres(0.05), 0, colour)
	}
}

func drawGates(p *art.Pen) {
	for i, g := range p.Scene.World.Level.Gates {
		drawGate(p, g, gateColours[i], p.Scene.Gates.Shut(i))
	}
}

func drawGate(p *art.Pen, g level.Gate, colour paint.Colour, shut bool) {
	at, angle := p.At(g.Pose.At), g.Pose.Angle
	long, thick := p.Metres(g.Size.X), p.Metres(g.Size.Y)
	if thick > long {
		long, thick = thick, long
		angle += math.Pi / 2
	}
	from, to := at.Polar(angle, -long/2), at.Polar(angle, long/2)
	if shut {
		p.Beam(from, to, 3*thick, colour.Fade(0.3))
		p.Box(at, long, thick, angle, 1, 0, colour.Mix(paint.Night, 0.5))
		p.Box(at, long, thick, angle, 1, 1.5, colour)
		for d := thick * 0.75; d < long-thick/2; d += thick * 0.75 {
			stripe := from.Polar(angle, d)
			p.Line(stripe.Polar(angle+1, 0.35*thick), stripe.Polar(angle+1, -0.35*thick), 1.5, colour)
		}
	} else {
		p.Dashes(from, to, 1.5, 5, colour.Fade(0.5))
	}
	p.Box(from, p.Metres(0.25), thick, angle, 1, 0, colour)
	p.Box(to, p.Metres(0.25), thick, angle, 1, 0, colour)
}
