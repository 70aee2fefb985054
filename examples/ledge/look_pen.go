package main

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// pen draws in metres from an origin in the world. It may be turned, and mirrored for something that faces left.
type pen struct {
	picture  *overlay.Picture
	origin   physics.Vec
	angle    float64
	mirrored bool
}

// at returns where a place is on the canvas.
func (p pen) at(x, y float64) paint.Point {
	if p.mirrored {
		x = -x
	}
	place := p.origin.Add(physics.Vec{X: x, Y: y}.Rotate(p.angle))
	return p.picture.At(netcode.Point(place))
}

func (p pen) scaled(metres float64) float64 { return metres * p.picture.Camera.Zoom }

// box fills a rectangle with rounded corners, around its middle.
func (p pen) box(x, y, width, height, corner float64, colour paint.Colour) {
	angle := p.picture.Camera.Turn(p.angle)
	p.picture.Box(p.at(x, y), p.scaled(width), p.scaled(height), angle, p.scaled(corner), 0, colour)
}

func (p pen) disc(x, y, radius float64, colour paint.Colour) {
	p.picture.Disc(p.at(x, y), p.scaled(radius), colour)
}

func (p pen) ring(x, y, radius, width float64, colour paint.Colour) {
	p.picture.Ring(p.at(x, y), p.scaled(radius), max(p.scaled(width), 1), colour)
}

func (p pen) glow(x, y, radius float64, colour paint.Colour) {
	p.picture.Glow(p.at(x, y), p.scaled(radius), colour)
}

func (p pen) line(fromX, fromY, toX, toY, width float64, colour paint.Colour) {
	p.picture.Line(p.at(fromX, fromY), p.at(toX, toY), max(p.scaled(width), 1), colour)
}

// peak fills a triangle that stands on its base, or hangs from it if its height is negative. The colour must be opaque.
func (p pen) peak(x, y, width, height float64, colour paint.Colour) {
	corners := []paint.Point{p.at(x-width/2, y), p.at(x+width/2, y), p.at(x, y+height)}
	p.picture.Polygon(corners, colour)
	p.picture.Outline(corners, 1.5, colour)
}
