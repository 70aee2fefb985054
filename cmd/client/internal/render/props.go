package render

import (
	"math"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay/paint"
)

const (
	crateColour paint.Colour = 0xa57b3fff
	crateEdge   paint.Colour = 0xe3bd78ff
	ballColour  paint.Colour = 0x7d8aa8ff
)

func drawProps(p *art.Pen) {
	for _, prop := range p.Scene.Props {
		if prop.Ball {
			drawBall(p, p.At(prop.Pose.At), prop.Pose.Angle)
		} else {
			drawCrate(p, p.At(prop.Pose.At), prop.Pose.Angle)
		}
	}
}

func drawBall(p *art.Pen, at paint.Point, angle float64) {
	r := p.Metres(level.BallRadius)
	p.Disc(p.ShadowOf(at), r, art.DropShadow)
	p.Disc(at, r, ballColour.Mix(paint.Night, 0.2))
	p.Glow(at.Add(-0.2*r, -0.2*r), 0.75*r, paint.Bright.Fade(0.45))
	p.Ring(at, r, p.Metres(0.08), ballColour)
	for i := range 3 {
		p.Disc(at.Polar(angle+float64(i)*2*math.Pi/3, 0.55*r), 0.11*r, paint.Night.Fade(0.6))
	}
}

func drawCrate(p *art.Pen, at paint.Point, angle float64) {
	side := p.Metres(level.CrateSide)
	brace := crateColour.Mix(paint.Night, 0.35)
	p.Box(p.ShadowOf(at), side, side, angle, p.Metres(0.08), 0, art.DropShadow)
	p.Box(at, side, side, angle, p.Metres(0.08), 0, crateColour)
	for _, turn := range []float64{math.Pi / 4, 3 * math.Pi / 4} {
		p.Line(at.Polar(angle+turn, 0.6*side), at.Polar(angle+turn, -0.6*side), p.Metres(0.11), brace)
	}
	p.Box(at, side, side, angle, p.Metres(0.08), p.Metres(0.1), crateEdge)
}
