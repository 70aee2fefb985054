package tiled

import (
	"cmp"
	"math"
	"strings"

	"github.com/hindsight/hindsight/physics"
)

// This file works out where shapes and tiles lie.

// Shape is a kind of figure.
type Shape uint8

// The shapes.
const (
	Rectangle Shape = iota
	Tile
	Point
	Ellipse
	Capsule
	Polygon
	Polyline
	Text
)

// Figure is a shape in its place.
type Figure struct {
	Shape   Shape
	Outline []physics.Vec // none for a point; a curve is made of straight sides
	Centre  physics.Vec
	Angle   float64 // radians, by which it has been turned
	// Box is the four corners of the rectangle in which it was drawn. A polygon or a polyline has none.
	Box [4]physics.Vec
}

func (f *Figure) move(by physics.Vec) {
	f.Centre = f.Centre.Add(by)
	for _, list := range [][]physics.Vec{f.Outline, f.Box[:]} {
		for i := range list {
			list[i] = list[i].Add(by)
		}
	}
}

func (o *object) shape() Shape {
	switch {
	case o.GID != 0:
		return Tile
	case bool(o.Text):
		return Text
	case o.Polygon != nil:
		return Polygon
	case o.Polyline != nil:
		return Polyline
	case bool(o.Ellipse):
		return Ellipse
	case bool(o.Capsule):
		return Capsule
	case bool(o.Point):
		return Point
	}
	return Rectangle
}

func (o *object) size() physics.Vec {
	return physics.Vec{X: valueOr(o.Width, 0), Y: valueOr(o.Height, 0)}
}

func (o *object) angle() float64 { return math.Mod(valueOr(o.Rotation, 0), 360) * math.Pi / 180 }

// frame takes a point from one thing's pixels to the space around it.
type frame func(physics.Vec) physics.Vec

// within returns the frame of an object, given that of its layer.
func (o *object) within(outer frame) frame {
	angle := o.angle()
	return func(p physics.Vec) physics.Vec { return outer(p.Rotate(angle).Add(physics.Vec{X: o.X, Y: o.Y})) }
}

func box(size physics.Vec, in frame) [4]physics.Vec {
	return [4]physics.Vec{in(physics.Vec{}), in(physics.Vec{X: size.X}), in(size), in(physics.Vec{Y: size.Y})}
}

// figure returns an object of a size, in a frame of its own.
func (o *object) figure(size physics.Vec, in frame) Figure {
	const ellipseCorners, capsuleCorners = 16, 16 // the second is for each end
	f := Figure{Shape: o.shape(), Centre: in(size.Scale(0.5)), Box: box(size, in), Angle: o.angle()}
	add := func(p physics.Vec) { f.Outline = append(f.Outline, in(p)) }
	switch {
	case f.Shape == Polygon || f.Shape == Polyline:
		var sum physics.Vec
		for _, p := range append(o.Polygon, o.Polyline...) {
			sum = sum.Add(p)
			add(p)
		}
		f.Centre = in(sum.Scale(1 / float64(max(len(f.Outline), 1))))
	case f.Shape == Point || size == physics.Vec{}:
		f.Shape = Point
	case f.Shape == Ellipse:
		for i := range ellipseCorners {
			h := physics.Heading(2 * math.Pi * float64(i) / ellipseCorners)
			add(physics.Vec{X: (1 + h.X) * size.X / 2, Y: (1 + h.Y) * size.Y / 2})
		}
	case f.Shape == Capsule:
		radius := min(size.X, size.Y) / 2
		along, start := size.Scale(0.5).Sub(physics.Vec{X: radius, Y: radius}), 0.0
		if size.X > size.Y {
			start = -math.Pi / 2
		}
		for _, end := range []float64{1, -1} {
			for i := range capsuleCorners + 1 {
				out := radius
				if i%capsuleCorners != 0 {
					out *= 1.0033 // the straight sides then cut off as much as they add
				}
				add(size.Scale(0.5).Add(along.Add(physics.Heading(start + math.Pi*float64(i)/capsuleCorners).Scale(out)).Scale(end)))
			}
		}
	default:
		f.Outline = append(f.Outline, f.Box[:]...)
	}
	return f
}

// place returns an object of a layer.
func (r *reader) place(o object, l *Layer) Object {
	set, known := r.resolve(&o, r.tilesetOf(o.GID), nil)
	placed := Object{ID: o.ID, Name: valueOr(o.Name, ""), Class: cmp.Or(o.Type, o.Class), Unknown: !known}
	in, size, t := o.within(func(p physics.Vec) physics.Vec { return r.inTiles(p.Add(l.offset)) }), o.size(), &tile{}
	if o.GID != 0 {
		t = cmp.Or(set.tile(o.GID), t)
		own := set.sizeOf(t, r.grid)
		size = physics.Vec{X: cmp.Or(size.X, own.X), Y: cmp.Or(size.Y, own.Y)}
		outer, corner := in, times(set.anchor(), size).Scale(-1).Add(set.shift(own, size))
		in = func(p physics.Vec) physics.Vec { return outer(p.Add(corner)) }
		placed.Class = cmp.Or(placed.Class, t.Type, t.Class)
		placed.Collisions = set.collisions(t, o.GID, own, size, in)
	}
	placed.Figure = o.figure(size, in)
	placed.Properties = r.inherit(r.inherit(o.Properties, t.Properties), l.Properties)
	r.spend(16 + len(placed.Outline) + t.weight())
	return placed
}

// Paint returns a cell of a layer as an object, whose own figure is where the tile is drawn.
func (m *Map) Paint(l *Layer, c Cell) Object {
	t, cell := cmp.Or(c.tile, &tile{}), times(c.at, m.grid).Add(l.offset)
	own := c.set.sizeOf(t, m.grid)
	drawn := own
	if c.gid&flippedDiagonally != 0 {
		drawn = physics.Vec{X: own.Y, Y: own.X}
	}
	if c.set.TileRenderSize == "grid" {
		drawn = m.grid
	}
	corner := cell.Add(physics.Vec{Y: m.grid.Y - drawn.Y}).Add(c.set.shift(own, drawn)) // a large tile stands on its cell
	from := func(origin physics.Vec) frame {
		return func(p physics.Vec) physics.Vec { return m.inTiles(p.Add(origin)) }
	}
	return Object{
		Class: cmp.Or(t.Type, t.Class), Properties: t.Properties,
		Figure: (&object{GID: c.gid}).figure(drawn, from(corner)), Collisions: c.set.collisions(t, c.gid, own, drawn, from(corner)),
	}
}

// weight is the work that it takes to use a tile, which may be nil.
func (t *tile) weight() (n int) {
	for i := 0; t != nil && i < len(t.ObjectGroup.Objects); i++ {
		n += 16 + len(t.ObjectGroup.Objects[i].Polygon) + len(t.ObjectGroup.Objects[i].Polyline)
	}
	return n
}

func times(a, b physics.Vec) physics.Vec { return physics.Vec{X: a.X * b.X, Y: a.Y * b.Y} }

func (s *tileset) sizeOf(t *tile, grid physics.Vec) physics.Vec {
	return physics.Vec{
		X: cmp.Or(t.Width, t.ImageWidth, t.Image.Width, s.TileWidth, grid.X),
		Y: cmp.Or(t.Height, t.ImageHeight, t.Image.Height, s.TileHeight, grid.Y),
	}
}

// shift returns the tileset's drawing offset, for a tile of one size that is drawn at another.
func (s *tileset) shift(own, drawn physics.Vec) physics.Vec {
	if own.X*own.Y == drawn.X*drawn.Y { // at most turned
		return physics.Vec(s.TileOffset)
	}
	return physics.Vec{X: s.TileOffset.X * drawn.X / own.X, Y: s.TileOffset.Y * drawn.Y / own.Y}
}

// anchor returns the point by which a tile object is placed, as shares of its size.
func (s *tileset) anchor() physics.Vec {
	alignment := strings.ToLower(s.ObjectAlignment)
	if alignment == "" || alignment == "unspecified" {
		return physics.Vec{Y: 1}
	}
	share := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return 1
		}
		return 0.5
	}
	return physics.Vec{X: share("left", "right"), Y: share("top", "bottom")}
}

const (
	flippedAcross     = 1 << 31
	flippedDown       = 1 << 30
	flippedDiagonally = 1 << 29
)

// collisions returns the shapes of a tile of one size, which is drawn at another in a frame.
func (s *tileset) collisions(t *tile, gid uint32, own, drawn physics.Vec, in frame) (figures []Figure) {
	filled := drawn
	if s.FillMode == "preserve-aspect-fit" && gid&flippedDiagonally == 0 {
		filled = own.Scale(min(drawn.X/own.X, drawn.Y/own.Y))
	}
	onTile := func(p physics.Vec) physics.Vec {
		p = physics.Vec{X: (p.X + t.ObjectGroup.OffsetX) / own.X, Y: (p.Y + t.ObjectGroup.OffsetY) / own.Y}
		if gid&flippedDiagonally != 0 {
			p.X, p.Y = p.Y, p.X
		}
		if gid&flippedAcross != 0 {
			p.X = 1 - p.X
		}
		if gid&flippedDown != 0 {
			p.Y = 1 - p.Y
		}
		return in(times(p, filled).Add(drawn.Sub(filled).Scale(0.5)))
	}
	for i := range t.ObjectGroup.Objects {
		o := &t.ObjectGroup.Objects[i]
		f := o.figure(o.size(), o.within(onTile))
		if f.Shape != Point && f.Shape != Text {
			figures = append(figures, f)
		}
	}
	return figures
}
