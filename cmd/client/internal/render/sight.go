package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/physics"
)

// penumbra is the width, in radians, of the soft wedge at a shadow's edge.
const penumbra = 0.07

// sight divides all that is around an eye into sectors, in each of which a few lines say what is in shadow. Sectors do
// not overlap, so shadows are drawn in one pass, and are no darker where several walls cast them.
type sight struct {
	eye     physics.Vec
	backs   []back
	corners []corner
	angles  []float64 // at which the sectors begin, rising
	sectors []sector
}

// back is a side of a wall that faces away from the eye. Its ends are measured from the eye, in order of rising angle.
type back struct{ from, to physics.Vec }

// corner is where a silhouette ends. It is measured from the eye.
type corner struct {
	at  physics.Vec
	lit float64 // 1 if the light is toward rising angles, and else -1
}

type sector struct {
	ray     physics.Vec // along which it begins
	reach   [2]float64  // of the light, along that ray and along the next sector's
	casters casters
}

// casters are what shades a sector. Those that it lacks are nil.
type casters struct {
	backs   [2]*back   // the nearest along each ray; they differ where walls cross
	corners [4]*corner // the nearest of those whose wedges reach into it
}

func (s *sight) reset(eye physics.Vec) {
	s.eye = eye
	s.backs = s.backs[:0]
	s.corners = s.corners[:0]
}

// add takes the outline of a wall, in order of rising angle.
func (s *sight) add(outline []physics.Vec) {
	at := func(i int) physics.Vec { return outline[i%len(outline)].Sub(s.eye) }
	away := func(i int) bool { return at(i).Cross(at(i+1)) > 1e-6 }
	for i := range outline {
		if away(i) {
			s.backs = append(s.backs, back{at(i), at(i + 1)})
		}
		if away(i) && !away(i+1) {
			s.corners = append(s.corners, corner{at(i + 1), 1})
		} else if !away(i) && away(i+1) {
			s.corners = append(s.corners, corner{at(i + 1), -1})
		}
	}
}

// divide makes the sectors, of which none is wider than a right angle.
func (s *sight) divide() {
	s.angles = append(s.angles[:0], -math.Pi/2, 0, math.Pi/2, math.Pi)
	for _, b := range s.backs {
		s.angles = append(s.angles, b.from.Angle(), b.to.Angle())
	}
	for _, c := range s.corners { // just past its wedge, so that the light beyond that need not be drawn
		s.angles = append(s.angles, c.at.Rotate(1.01*penumbra*c.lit).Angle())
	}
	slices.Sort(s.angles)
	s.angles = slices.Compact(s.angles)
	s.sectors = s.sectors[:0]
	for _, angle := range s.angles {
		s.sectors = append(s.sectors, sector{ray: physics.Heading(angle), reach: [2]float64{math.Inf(1), math.Inf(1)}})
	}
	for i := range s.backs {
		s.block(&s.backs[i])
	}
	slices.SortFunc(s.corners, func(a, b corner) int { return cmp.Compare(a.at.Dot(a.at), b.at.Dot(b.at)) })
	for i := range s.corners {
		s.soften(&s.corners[i])
	}
	// Long, thin triangles are dear, so neighbours that are shaded alike become one.
	kept := s.sectors[:1]
	for i := 1; i < len(s.sectors); i++ {
		onAxis := math.Mod(s.angles[i], math.Pi/2) == 0
		if onAxis || s.sectors[i].casters != kept[len(kept)-1].casters {
			kept = append(kept, s.sectors[i])
		}
	}
	s.sectors = kept
}

// index returns the sector that begins at the end of a back.
func (s *sight) index(end physics.Vec) int {
	i, _ := slices.BinarySearch(s.angles, end.Angle())
	return i
}

func (s *sight) block(b *back) {
	n := len(s.sectors)
	for i, end := s.index(b.from), s.index(b.to); i != end; i = (i + 1) % n {
		here := &s.sectors[i]
		for side, ray := range [2]physics.Vec{here.ray, s.sectors[(i+1)%n].ray} {
			reach := b.reach(ray, 0)
			if reach < here.reach[side] {
				here.reach[side] = reach
				here.casters.backs[side] = b
			}
		}
	}
}

// soften gives a corner to the sectors that its wedge lies in, unless the corner is in shadow itself.
func (s *sight) soften(c *corner) {
	n := len(s.sectors)
	first := s.index(c.at)
	step := int(c.lit)
	near := 0 // which of a sector's two rays is nearer to the corner
	if step < 0 {
		first += n - 1
		near = 1
	}
	if s.sectors[first%n].reach[near] < c.at.Len()-1e-6 {
		return
	}
	for i := first + n; s.sectors[(i+near)%n].ray.Dot(c.at.Unit()) > math.Cos(penumbra); i += step {
		corners := s.sectors[i%n].casters.corners[:]
		free := slices.Index(corners, nil)
		if free >= 0 {
			corners[free] = c
		}
	}
}

// beyond returns how far a point, measured from the eye, lies behind a back.
func (b *back) beyond(p physics.Vec) float64 {
	if b == nil {
		return -1
	}
	return p.Sub(b.from).Cross(b.to.Sub(b.from).Unit())
}

// reach returns how far along a ray the point lies that is a distance behind a back.
func (b *back) reach(ray physics.Vec, behind float64) float64 {
	along := b.to.Sub(b.from).Unit()
	return (b.from.Cross(along) + behind) / ray.Cross(along)
}

// wedge returns how far inside the light edge of a corner's wedge a point lies, and how wide the wedge is there.
func (c *corner) wedge(p physics.Vec) (inside, width float64) {
	if c == nil {
		return 0, 0
	}
	out := c.at.Unit()
	p = p.Sub(c.at)
	width = penumbra * out.Dot(p)
	return width - c.lit*out.Cross(p), width
}
