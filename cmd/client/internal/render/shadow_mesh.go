package render

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

const shadowLength = 4 * level.MaxSide

// shadowMesh cuts each sector of a sight in three, outward from the eye. The lit part is not drawn, the edge needs the
// dear shader, and the umbra is one colour. A software renderer then shades most pixels at half the price, or not at all.
type shadowMesh struct {
	edges, umbra triangles

	camera paint.Camera
	scale  float64
	eye    physics.Vec
	cuts   [][2]cut // for each sector: on its own ray, and on the next sector's
}

// cut is how far along a ray the edge of a shadow starts, and how far the umbra does.
type cut struct{ edge, umbra float64 }

type triangles struct {
	vertices []ebiten.Vertex
	indices  []uint32
}

func (t *triangles) reset() {
	t.vertices = t.vertices[:0]
	t.indices = t.indices[:0]
}

func (m *shadowMesh) build(s *sight, camera paint.Camera, scale float64) {
	m.camera = camera
	m.scale = scale
	m.eye = s.eye
	m.edges.reset()
	m.umbra.reset()
	n := len(s.sectors)
	rays := func(i int) [2]physics.Vec { return [2]physics.Vec{s.sectors[i].ray, s.sectors[(i+1)%n].ray} }
	m.cuts = m.cuts[:0]
	for i := range s.sectors {
		m.cuts = append(m.cuts, cutSector(&s.sectors[i].casters, rays(i), 1/(camera.Zoom*scale)))
	}
	for i, own := range m.cuts {
		by := &s.sectors[i].casters
		neighbours := [2]cut{m.cuts[(i+n-1)%n][1], m.cuts[(i+1)%n][0]}
		var edge, umbra [2][]float64
		var room [4][4]float64
		for side := range 2 {
			edge[side] = appendStops(room[side][:0], own[side].edge, own[side].umbra, neighbours[side])
			umbra[side] = appendStops(room[2+side][:0], own[side].umbra, shadowLength, neighbours[side])
		}
		m.fill(&m.edges, by, rays(i), edge)
		m.fill(&m.umbra, by, rays(i), umbra)
	}
}

// cutSector says where a sector is cut on each of its rays. A pixel is so many metres long.
func cutSector(by *casters, rays [2]physics.Vec, pixel float64) (cuts [2]cut) {
	if *by == (casters{}) {
		return [2]cut{{shadowLength, shadowLength}, {shadowLength, shadowLength}}
	}
	uncut := [2]cut{{0, shadowLength}, {0, shadowLength}}
	wall := by.backs[0]
	if wall == nil {
		return uncut
	}
	onlyWall := *by == casters{backs: [2]*back{wall, wall}}
	for side, ray := range rays {
		cuts[side] = cut{wall.reach(ray, -pixel), wall.reach(ray, pixel)}
		onlyWall = onlyWall && cuts[side].edge > 0
		if !(cuts[side].umbra > 0 && cuts[side].umbra < shadowLength) { // the wall is seen edge-on
			return uncut
		}
	}
	if !onlyWall {
		cuts[0].edge = 0
		cuts[1].edge = 0
	}
	return cuts
}

// appendStops appends the distances at which a stretch of a ray needs vertices: its ends, and where the sector across the
// ray is cut. If only one of the two sectors had a vertex there, rounding would leave specks along the ray.
func appendStops(stops []float64, from, to float64, neighbour cut) []float64 {
	stops = append(stops, from)
	for _, stop := range [2]float64{neighbour.edge, neighbour.umbra} {
		if stop > from && stop < to {
			stops = append(stops, stop)
		}
	}
	return slices.Compact(append(stops, to))
}

// fill adds the triangles between the stops on two rays.
func (m *shadowMesh) fill(t *triangles, by *casters, rays [2]physics.Vec, stops [2][]float64) {
	if len(stops[0]) == 1 && len(stops[1]) == 1 {
		return
	}
	take := func(side int) uint32 {
		t.vertices = append(t.vertices, m.vertex(rays[side].Scale(stops[side][0]), by))
		stops[side] = stops[side][1:]
		return uint32(len(t.vertices) - 1)
	}
	fromEye := stops[0][0] == 0
	last := [2]uint32{take(0), take(1)}
	if fromEye { // where the rays meet, the first triangle needs a stop of each
		eye := last[0]
		last = [2]uint32{take(0), take(1)}
		t.indices = append(t.indices, eye, last[0], last[1])
	}
	for len(stops[0])+len(stops[1]) > 0 {
		side := 0
		if len(stops[0]) == 0 || len(stops[1]) > 0 && stops[1][0] < stops[0][0] {
			side = 1
		}
		next := take(side)
		t.indices = append(t.indices, last[0], last[1], next)
		last[side] = next
	}
}

// vertex returns a point, measured from the eye, with what penumbra.kage needs to know of it.
func (m *shadowMesh) vertex(p physics.Vec, by *casters) ebiten.Vertex {
	at := m.camera.ToCanvas(m.eye.X+p.X, m.eye.Y+p.Y)
	beyond := func(i int) float32 { return float32(by.backs[i].beyond(p) * m.camera.Zoom * m.scale) }
	var inside, width [4]float32
	for i, corner := range by.corners {
		in, across := corner.wedge(p)
		inside[i] = float32(in)
		width[i] = float32(across)
	}
	return ebiten.Vertex{
		DstX: float32(at.X * m.scale), DstY: float32(at.Y * m.scale),
		SrcX: beyond(0), SrcY: beyond(1),
		ColorR: inside[0], ColorG: inside[1], ColorB: inside[2], ColorA: inside[3],
		Custom0: width[0], Custom1: width[1], Custom2: width[2], Custom3: width[3],
	}
}
