package render

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// testCamera draws the world's origin at the screen's, with 30 pixels to a metre.
var testCamera = paint.Camera{Zoom: 30}

func (t *triangles) corners(i int) (corners [3]physics.Vec) {
	for j := range corners {
		v := t.vertices[t.indices[i+j]]
		corners[j] = physics.Vec{X: float64(v.DstX), Y: float64(v.DstY)}
	}
	return corners
}

// cover returns how many of the triangles cover a pixel.
func (t *triangles) cover(p physics.Vec) (count int) {
	for i := 0; i < len(t.indices); i += 3 {
		c := t.corners(i)
		u, v, w := c[0].Sub(p).Cross(c[1].Sub(p)), c[1].Sub(p).Cross(c[2].Sub(p)), c[2].Sub(p).Cross(c[0].Sub(p))
		if min(u, v, w) > 0 || max(u, v, w) < 0 {
			count++
		}
	}
	return count
}

func TestTheMeshLeavesOutOnlyLightAndFlattensOnlyFullShadow(t *testing.T) {
	for name, l := range wallsToTest(t) {
		dice := rand.New(rand.NewPCG(1, 1))
		var s sight
		var m shadowMesh
		const eyes, points = 30, 100
		dear := 0
		for range eyes {
			lookFrom(&s, l, dice)
			m.build(&s, testCamera, 1)
			for range points {
				p := anywhereOn(l, dice)
				edges, umbra := m.edges.cover(p.Scale(testCamera.Zoom)), m.umbra.cover(p.Scale(testCamera.Zoom))
				want := shade(&s, p.Sub(s.eye))
				if edges+umbra > 1 || edges == 0 && math.Abs(float64(umbra)-want) > 0.001 {
					t.Fatalf("%s: from %v, %v lies in %d edges and %d umbras, but its shade is %.2f", name, s.eye, p, edges, umbra, want)
				}
				dear += edges
			}
		}
		if dear > eyes*points/3 {
			t.Errorf("%s: %d of %d points need the dear shader, want a third at most", name, dear, eyes*points)
		}
	}
}

// A vertex that lies within another triangle's side is rounded off that side, which leaves specks along it.
func TestNoVertexOfTheMeshLiesWithinASide(t *testing.T) {
	box := func(x, y float64) []physics.Vec {
		return []physics.Vec{{X: x, Y: y}, {X: x + 1, Y: y}, {X: x + 1, Y: y + 3}, {X: x, Y: y + 3}}
	}
	var s sight
	s.reset(physics.Vec{X: 0.1, Y: 0.2})
	s.add(box(3, 1))
	s.add(box(8, 0.5))
	s.add(box(-4, -2))
	s.divide()
	var m shadowMesh
	m.build(&s, testCamera, 1)
	var sides [][2]physics.Vec
	for _, part := range []*triangles{&m.edges, &m.umbra} {
		for i := 0; i < len(part.indices); i += 3 {
			c := part.corners(i)
			sides = append(sides, [2]physics.Vec{c[0], c[1]}, [2]physics.Vec{c[1], c[2]}, [2]physics.Vec{c[2], c[0]})
		}
	}
	for _, side := range sides {
		along, length := side[1].Sub(side[0]).Unit(), side[0].Dist(side[1])
		for _, other := range sides {
			p := other[0].Sub(side[0])
			if p.Dot(along) > 0.1 && p.Dot(along) < length-0.1 && math.Abs(p.Cross(along)) < 1e-4 {
				t.Fatalf("the vertex %v lies within the side %v", other[0], side)
			}
		}
	}
}
