package paint

import "math"

// Point is a place on a canvas, in its units.
type Point struct{ X, Y float64 }

// Pt returns a Point.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p moved by dx and dy.
func (p Point) Add(dx, dy float64) Point { return Point{p.X + dx, p.Y + dy} }

// Polar returns p moved by a distance in the direction of an angle.
func (p Point) Polar(angle, distance float64) Point {
	sin, cos := math.Sincos(angle)
	return p.Add(cos*distance, sin*distance)
}

// Toward returns the direction and the distance from p to q.
func (p Point) Toward(q Point) (angle, distance float64) {
	return math.Atan2(q.Y-p.Y, q.X-p.X), math.Hypot(q.X-p.X, q.Y-p.Y)
}

// Rect is an area of a canvas.
type Rect struct{ X, Y, W, H float64 }

// Around returns the rectangle of a size whose middle is p.
func Around(p Point, w, h float64) Rect { return Rect{p.X - w/2, p.Y - h/2, w, h} }

// At returns the point at fractions of the width and the height.
func (r Rect) At(fx, fy float64) Point { return Point{r.X + fx*r.W, r.Y + fy*r.H} }

// Centre returns the middle.
func (r Rect) Centre() Point { return r.At(0.5, 0.5) }

// Holds reports whether p is inside.
func (r Rect) Holds(p Point) bool { return p.X >= r.X && p.Y >= r.Y && p.X < r.X+r.W && p.Y < r.Y+r.H }

// Nearest returns the point of r that is nearest to p.
func (r Rect) Nearest(p Point) Point {
	return Point{min(max(p.X, r.X), r.X+r.W), min(max(p.Y, r.Y), r.Y+r.H)}
}

// Inset returns r with a margin taken from each side.
func (r Rect) Inset(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W - 2*dx, r.H - 2*dy} }

// Intersect returns the part of r that lies in another rectangle, which may have no size.
func (r Rect) Intersect(other Rect) Rect {
	left := max(r.X, other.X)
	top := max(r.Y, other.Y)
	right := min(r.X+r.W, other.X+other.W)
	bottom := min(r.Y+r.H, other.Y+other.H)
	return Rect{left, top, max(right-left, 0), max(bottom-top, 0)}
}

// CutTop takes a strip off the top of r, and returns it.
func (r *Rect) CutTop(h float64) Rect {
	r.Y += h
	r.H -= h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a strip off the bottom of r, and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// CutLeft takes a strip off the left of r, and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	r.X += w
	r.W -= w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a strip off the right of r, and returns it.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

// Column returns the i-th of n equal columns of r, with gaps between them.
func (r Rect) Column(i, n int, gap float64) Rect {
	w := (r.W - gap*float64(n-1)) / float64(n)
	return Rect{r.X + float64(i)*(w+gap), r.Y, w, r.H}
}

// Camera shows part of a world in an area of a canvas.
type Camera struct {
	Area   Rect
	Centre Point   // the place in the world that is in the middle of Area
	Zoom   float64 // canvas units for each of the world's
	FlipY  bool    // the world's Y grows upward, as in a side view
}

// down returns how the world's Y changes down the canvas.
func (c Camera) down() float64 {
	if c.FlipY {
		return -1
	}
	return 1
}

// Turn returns the angle on the canvas of an angle in the world.
func (c Camera) Turn(angle float64) float64 { return angle * c.down() }

// ToCanvas returns where a place in the world is drawn.
func (c Camera) ToCanvas(x, y float64) Point {
	return c.Area.Centre().Add((x-c.Centre.X)*c.Zoom, (y-c.Centre.Y)*c.Zoom*c.down())
}

// ToWorld returns the place in the world that is drawn at p.
func (c Camera) ToWorld(p Point) (x, y float64) {
	mid := c.Area.Centre()
	return c.Centre.X + (p.X-mid.X)/c.Zoom, c.Centre.Y + (p.Y-mid.Y)/c.Zoom*c.down()
}
