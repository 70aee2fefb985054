package main

import (
	"math"

	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
)

const (
	zenith  paint.Colour = 0x12173aff
	dusk    paint.Colour = 0x47306bff
	horizon paint.Colour = 0xd0706cff
	sun     paint.Colour = 0xffcf9aff
	mist    paint.Colour = 0x5b4479ff
)

func skyColour(height float64) paint.Colour {
	if height > 6 {
		return dusk.Mix(zenith, min((height-6)/8, 1))
	}
	return dusk.Mix(horizon, min((6-height)/8, 1))
}

func drawSky(p *overlay.Picture) {
	const band = 4 // canvas units
	area := p.Camera.Area
	for top := area.Y; top < area.Y+area.H; top += band {
		_, height := p.Camera.ToWorld(paint.Pt(area.X, top))
		p.Fill(paint.Rect{X: area.X - 1, Y: top - 1, W: area.W + 2, H: band + 2}, 0, skyColour(height))
	}
	world := pen{picture: p}
	for i := range 90 {
		y := 6 + 12*scatter(2*i)
		twinkle := 0.7 + 0.3*math.Sin(2*seconds(p)+float64(i))
		world.disc(44*scatter(2*i+1)-22, y, 0.03+0.025*scatter(i+500), paint.Bright.Fade(twinkle*(y-6)/8))
	}
	for i := range 6 { // the clouds pass above the sun, and its glow lights them
		drift := seconds(p) * (0.12 + 0.2*scatter(i+300))
		x := math.Mod(11*float64(i)+drift, 60) - 30
		y := 4.6 + 1.3*float64(i)
		colour := skyColour(y).Mix(sun, 0.09)
		world.box(x, y, 6, 0.6, 0.3, colour)
		world.box(x+0.7, y+0.4, 3, 0.8, 0.4, colour)
	}
	world.glow(-1, 1.2, 10, sun.Fade(0.3))
	world.disc(-1, 1.2, 2.3, sun.Mix(horizon, 0.25))
	for row, colour := range []paint.Colour{horizon.Mix(dusk, 0.42), horizon.Mix(dusk, 0.7)} {
		for i := range 13 {
			n := 40*row + i
			height := 10.5 - 2*float64(row) + 2.6*scatter(n+100)
			world.peak(5*float64(i-6)+3*scatter(n+200), -10, 2.3*height, height, colour)
		}
	}
}

// drawMist draws the clouds that the towers stand in, and that fighters fall into.
func drawMist(p *overlay.Picture) {
	world := pen{picture: p}
	for row, colour := range []paint.Colour{mist, mist.Mix(zenith, 0.45)} {
		top := -4.1 - 0.7*float64(row)
		for i := range 40 {
			sway := 0.3 * math.Sin(seconds(p)/2+float64(i+row))
			world.disc(1.6*float64(i-20)+sway, top, 0.9+0.7*scatter(i+50*row), colour)
		}
		world.box(0, top-20, 200, 40, 0, colour)
	}
}
