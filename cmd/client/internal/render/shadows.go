package render

import (
	_ "embed" // the shaders

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

var (
	//go:embed penumbra.kage
	penumbraSource []byte
	//go:embed umbra.kage
	umbraSource []byte

	penumbraShader = paint.NewShader(penumbraSource)
	umbraShader    = paint.NewShader(umbraSource)
	shadowInk      = map[string]any{"Ink": paint.Night.Fade(shadowDepth).Premultiplied()}
)

const (
	shadowDepth = 0.46
	wedgeMargin = 3 // metres by which a soft edge may reach sideways
)

// shadows darkens what walls hide from the player.
type shadows struct {
	sight sight
	mesh  shadowMesh
	gate  []physics.Vec
}

func (s *shadows) draw(c *paint.Canvas, camera paint.Camera, scene *game.Scene) {
	s.look(camera, scene)
	s.mesh.build(&s.sight, camera, c.Scale())
	c.Clip(floorOf(scene.World.Level, camera), func() {
		c.Mesh(s.mesh.umbra.vertices, s.mesh.umbra.indices, umbraShader, shadowInk)
		c.Mesh(s.mesh.edges.vertices, s.mesh.edges.indices, penumbraShader, shadowInk)
	})
}

// look finds what the walls and the shut gates hide from the scene's eye.
func (s *shadows) look(camera paint.Camera, scene *game.Scene) {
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
