package surface

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

var area = image.Rect(100, 50, 400, 250)

// shadeAt returns how many triangles cover a point, and what the last of them interpolates there.
func shadeAt(vertices []ebiten.Vertex, indices []uint32, x, y float64) (count int, value float64) {
	across := func(a, b ebiten.Vertex) float64 {
		return (float64(a.DstX)-x)*(float64(b.DstY)-y) - (float64(a.DstY)-y)*(float64(b.DstX)-x)
	}
	for ; len(indices) > 0; indices = indices[3:] {
		p, q, r := vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]
		u, v, w := across(q, r), across(r, p), across(p, q)
		if min(u, v, w) > 0 || max(u, v, w) < 0 {
			count++
			value = (u*float64(p.Custom3) + v*float64(q.Custom3) + w*float64(r.Custom3)) / (u + v + w)
		}
	}
	return count, value
}

func TestClippedTrianglesShadeTheAreaAsWholeOnesWould(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	var c clipper
	for range 100 {
		var vertices []ebiten.Vertex
		var indices []uint32
		for i := range uint32(12) {
			reach := []float32{50, 300, 1e4}[dice.IntN(3)]
			x, y := 250+reach*(2*dice.Float32()-1), 150+reach*(2*dice.Float32()-1)
			vertices = append(vertices, ebiten.Vertex{DstX: x, DstY: y, Custom3: dice.Float32()})
			indices = append(indices, i)
		}
		cutVertices, cutIndices := c.clip(vertices, indices, area)
		for _, v := range cutVertices {
			if !(v.DstX >= 100 && v.DstX <= 400 && v.DstY >= 50 && v.DstY <= 250) {
				t.Fatalf("a vertex is at (%v, %v), want it within %v", v.DstX, v.DstY, area)
			}
		}
		for range 50 {
			x, y := 100+300*dice.Float64(), 50+200*dice.Float64()
			wantCount, want := shadeAt(vertices, indices, x, y)
			count, got := shadeAt(cutVertices, cutIndices, x, y)
			if count != wantCount || math.Abs(got-want) > 1e-3 {
				t.Fatalf("(%v, %v) lies in %d triangles and has the value %v, want %d and %v", x, y, count, got, wantCount, want)
			}
		}
	}
}

func TestATriangleWithACornerThatIsNotFiniteIsLeftOut(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		vertices := []ebiten.Vertex{{DstX: 200, DstY: 100}, {DstX: 300, DstY: 100}, {DstX: 200, DstY: 200}, {DstX: float32(bad), DstY: 200}}
		var c clipper
		kept, indices := c.clip(vertices, []uint32{0, 1, 3, 0, 1, 2}, area)
		if len(kept) != 3 || len(indices) != 3 {
			t.Errorf("with a corner at %v, %d vertices and %d indices are kept, want those of one triangle", bad, len(kept), len(indices))
		}
	}
}

// recorder is a screen that notes the corners of what it is given.
type recorder struct {
	Screen
	corners []ebiten.Vertex
}

func (r *recorder) DrawTriangles32(vertices []ebiten.Vertex, _ []uint32, _ *ebiten.Image, _ *ebiten.DrawTrianglesOptions) {
	r.corners = vertices
}

func TestAnImageThatCrossesTheEdgeIsCutAndNotSqueezed(t *testing.T) {
	var screen recorder
	s := Surface{Screen: &screen, Area: area}
	var op ebiten.DrawImageOptions
	op.GeoM.Scale(2, 2)
	op.GeoM.Translate(90, 230)
	s.DrawImage(ebiten.NewImage(20, 20), &op)
	if len(screen.corners) != 4 {
		t.Fatalf("%d corners were drawn, want 4", len(screen.corners))
	}
	for i, want := range map[int][4]float32{0: {100, 230, 5, 0}, 2: {130, 250, 20, 10}} {
		v := screen.corners[i]
		got := [4]float32{v.DstX, v.DstY, v.SrcX, v.SrcY}
		if got != want {
			t.Errorf("corner %d is on the screen and in the image at %v, want %v", i, got, want)
		}
	}
}
