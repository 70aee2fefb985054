package render

import (
	_ "embed" // the shader

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

//go:embed shadow.kage
var shadowSource []byte

var shadowShader = paint.NewShader(shadowSource)

const (
	shadowLength = 4 * level.MaxSide
	wedgeMargin  = 3 // metres by which a soft edge may reach sideways
)

// shadows darkens what walls hide from the player, with one triangle for each sector of their sight.
type shadows struct {
	sight    sight
	vertices []ebiten.Vertex
	indices  []uint32
	gate     []physics.Vec
}

func (s *shadows) draw(c *paint.Canvas, camera paint.Camera, scene *game.Scene) {
	s.sight.reset(scene.Eye)
	l := scene.World.Level
	left, top := camera.ToWorld(camera.Area.At(0, 0))
	right, bottom := camera.ToWorld(camera.Area.At(1, 1))
	// Only a wall that reaches into the box around the picture and the eye can shade the picture.
	shaded := boxAround([]physics.Vec{{X: left, Y: top}, {X: right, Y: bottom}, scene.Eye})
	for _, w := range l.Walls {
		box := boxAround(w.Outline)
		if shaded.Inset(-box.W/2-wedgeMargin, -box.H/2-wedgeMargin).Holds(box.Centre()) {
			s.sight.add(w.Outline)
		}
	}
	for i, g := range l.Gates {
		if scene.Gates.Shut(i) {
			s.gate = s.gate[:0]
			for _, corner := range g.Shape.Corners() {
				s.gate = append(s.gate, corner.Rotate(g.Pose.Angle).Add(g.Pose.At))
			}
			s.sight.add(s.gate)
		}
	}
	s.sight.divide()

	s.vertices, s.indices = s.vertices[:0], s.indices[:0]
	for i, here := range s.sight.sectors {
		next := &s.sight.sectors[(i+1)%len(s.sight.sectors)]
		if here.casters != (casters{}) {
			for _, p := range [3]physics.Vec{{}, here.ray.Scale(shadowLength), next.ray.Scale(shadowLength)} {
				s.vertex(p, &here.casters, camera, c.Scale())
			}
		}
	}
	corner := camera.ToCanvas(0, 0)
	floor := paint.Rect{X: corner.X, Y: corner.Y, W: l.Size.X * camera.Zoom, H: l.Size.Y * camera.Zoom}
	c.Clip(floor, func() { c.Mesh(s.vertices, s.indices, shadowShader) })
}

// boxAround returns the smallest rectangle, in metres, that holds some points.
func boxAround(points []physics.Vec) paint.Rect {
	lo, hi := points[0], points[0]
	for _, p := range points[1:] {
		lo = physics.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}
		hi = physics.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	return paint.Rect{X: lo.X, Y: lo.Y, W: hi.X - lo.X, H: hi.Y - lo.Y}
}

// vertex adds a point, measured from the eye, with what the shader needs to know of it.
func (s *shadows) vertex(p physics.Vec, by *casters, camera paint.Camera, scale float64) {
	at := camera.ToCanvas(s.sight.eye.X+p.X, s.sight.eye.Y+p.Y)
	v := ebiten.Vertex{DstX: float32(at.X * scale), DstY: float32(at.Y * scale)}
	for i, beyond := range [...]*float32{&v.SrcX, &v.SrcY} {
		*beyond = float32(by.backs[i].beyond(p) * camera.Zoom * scale)
	}
	wedges := [...][2]*float32{{&v.ColorR, &v.Custom0}, {&v.ColorG, &v.Custom1}, {&v.ColorB, &v.Custom2}, {&v.ColorA, &v.Custom3}}
	for i, to := range wedges {
		inside, width := by.corners[i].wedge(p)
		*to[0], *to[1] = float32(inside), float32(width)
	}
	s.indices = append(s.indices, uint32(len(s.vertices)))
	s.vertices = append(s.vertices, v)
}
