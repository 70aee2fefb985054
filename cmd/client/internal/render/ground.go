package render

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// largestGround is the most pixels across that a map's picture is kept at. Any closer, and only the part in view is painted.
const largestGround = 3000

// ground draws what never changes: the floor, its lines and the walls. It keeps a picture of them.
type ground struct {
	picture *ebiten.Image
	of      *level.Level
	zoom    float64 // pixels for each metre
}

func (g *ground) draw(c *paint.Canvas, camera paint.Camera, l *level.Level) {
	scale := c.Scale()
	zoom := camera.Zoom * scale
	w, h := math.Ceil((l.Size.X+2*mapMargin)*zoom), math.Ceil((l.Size.Y+2*mapMargin)*zoom)
	if max(w, h) > largestGround || !(min(w, h) >= 1) {
		paintGround(c, camera, l)
		c.Layer()
		return
	}
	corner := camera.ToCanvas(-mapMargin, -mapMargin)
	left, top := int(math.Round(corner.X*scale)), int(math.Round(corner.Y*scale))
	c.Copy(image.Rect(left, top, left+int(w), top+int(h)), func() *ebiten.Image {
		if g.of != l || g.zoom != zoom {
			g.repaint(l, zoom, w, h)
		}
		return g.picture
	})
}

// repaint makes the picture of a whole map, w by h pixels.
func (g *ground) repaint(l *level.Level, zoom, w, h float64) {
	var whole paint.Canvas
	whole.Reset(w, h, 1)
	centre := paint.Pt(w/2/zoom-mapMargin, h/2/zoom-mapMargin)
	paintGround(&whole, paint.Camera{Area: whole.Bounds(), Centre: centre, Zoom: zoom}, l)
	g.of = l
	g.zoom = zoom
	g.picture = sized(g.picture, int(w), int(h))
	whole.PresentOver(g.picture, paint.Night)
}

// floorOf returns where a map's floor is on the canvas.
func floorOf(l *level.Level, camera paint.Camera) paint.Rect {
	corner := camera.ToCanvas(0, 0)
	return paint.Rect{X: corner.X, Y: corner.Y, W: l.Size.X * camera.Zoom, H: l.Size.Y * camera.Zoom}
}

// groundPainter paints a map through a camera.
type groundPainter struct {
	*art.Pen
	*theme
	level *level.Level
}

func paintGround(c *paint.Canvas, camera paint.Camera, l *level.Level) {
	p := groundPainter{&art.Pen{Canvas: c, Camera: camera}, themeOf(l), l}
	floor := floorOf(l, camera)
	margin := p.Metres(mapMargin)
	c.Fill(floor.Inset(-margin, -margin), margin, p.top)
	c.Fill(floor.Inset(-0.2*margin, -0.2*margin), 0, p.rim)
	c.Clip(floor, func() {
		c.Fill(floor, 0, p.floor)
		p.tiles()
		p.markings()
		c.Fill(floor.CutTop(p.Metres(wallHeight)), 0, p.side)
		p.walls()
	})
}

// markings paints what the map has for each mode.
func (p groundPainter) markings() {
	for _, mode := range game.Modes() {
		paintFloor := art.OfMode(mode).Floor
		if paintFloor != nil {
			paintFloor(p.Pen, p.level, p.floor)
		}
	}
}

// tiles paints those in view. One corner is in the middle of the map, so that a symmetrical map looks it.
func (p groundPainter) tiles() {
	view := p.Clipped()
	middle := p.level.Size.Scale(0.5)
	left, top := p.Camera.ToWorld(view.At(0, 0))
	right, bottom := p.Camera.ToWorld(view.At(1, 1))
	for row := math.Floor((top - middle.Y) / tileSide); middle.Y+row*tileSide < bottom; row++ {
		for column := math.Floor((left - middle.X) / tileSide); middle.X+column*tileSide < right; column++ {
			corner := p.Camera.ToCanvas(middle.X+column*tileSide, middle.Y+row*tileSide)
			x, y := int(column)+level.MaxSide, int(row)+level.MaxSide
			cell := paint.Rect{X: corner.X, Y: corner.Y, W: p.Metres(tileSide), H: p.Metres(tileSide)}
			dice := rand.New(rand.NewPCG(uint64(x), uint64(y)))
			p.tile(p.theme, p.Canvas, cell, x, y, dice)
		}
	}
}

// wallHeight is how much of a wall's face shows below its top, in metres.
const wallHeight = 0.26

// walls paints each layer of them all before the next, so that those which touch look like one.
func (p groundPainter) walls() {
	var points []paint.Point
	moved := func(corners []physics.Vec, by physics.Vec) []paint.Point {
		points = points[:0]
		for _, v := range corners {
			points = append(points, p.At(v.Add(by)))
		}
		return points
	}
	layer := func(by physics.Vec, fill, edge paint.Colour, width float64) {
		for _, w := range p.level.Walls {
			p.Outline(moved(w.Outline, by), width, edge)
		}
		for _, w := range p.level.Walls {
			for _, piece := range w.Pieces {
				p.Polygon(moved(piece.Corners(), by), fill)
			}
		}
	}
	layer(physics.Vec{X: 0.2, Y: 2 * wallHeight}, art.DropShadow, 0, 0)
	layer(physics.Vec{Y: wallHeight}, p.side, p.side, p.Metres(0.08))
	layer(physics.Vec{Y: wallHeight / 2}, p.side, p.side, p.Metres(0.08))
	layer(physics.Vec{}, p.top, p.rim, p.Metres(0.12))
}
