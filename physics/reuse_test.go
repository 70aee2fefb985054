package physics_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/hindsight/hindsight/physics"
)

// heap is bodies of every sort that overlap one another and the walls, most of them at rest.
type heap struct {
	bodies []physics.Body
	rand   *rand.Rand
}

var heapDefs = []*physics.Def{
	disc, disc, crate, crate, crate, ball, post,
	{Shape: physics.Box(2, 0.6), Kinematic: true},
	{Shape: physics.Circle(0.7), Sensor: true},
	{Shape: slab(0.2, -0.3, 1.4, 0.5), Mass: 2, Damping: 1, Friction: 0.3},
}

func newHeap(seed uint64, bodies int) *heap {
	h := &heap{rand: rand.New(rand.NewPCG(seed, 0))}
	for i := range bodies {
		h.bodies = append(h.bodies, h.body(uint16(i+1)))
	}
	return h
}

// body returns one on a coarse grid, so that some share a centre.
func (h *heap) body(id uint16) physics.Body {
	place := at(0.75*float64(h.rand.IntN(15)), 0.75*float64(h.rand.IntN(15)))
	return physics.Body{ID: id, Def: heapDefs[h.rand.IntN(len(heapDefs))], Motion: place}
}

// disturb changes one thing about one body, or nothing.
func (h *heap) disturb() {
	i := h.rand.IntN(len(h.bodies))
	b := &h.bodies[i]
	switch h.rand.IntN(12) {
	case 0:
		*b = h.body(b.ID)
	case 1:
		b.Def = heapDefs[h.rand.IntN(len(heapDefs))]
	case 2:
		b.Motion = b.Motion.WithVelocity(physics.Heading(7 * h.rand.Float64()).Scale(9)).WithSpin(3)
	case 3:
		b.Force = physics.Vec{X: float64(10 * (h.rand.IntN(3) - 1))}
	case 4:
		b.Torque = float64(h.rand.IntN(2))
	case 5:
		b.Groups = physics.Groups(h.rand.IntN(2))
		b.Ignores = physics.Groups(h.rand.IntN(2))
	case 6:
		h.bodies = append(h.bodies, h.body(h.bodies[len(h.bodies)-1].ID+1))
	case 7:
		if len(h.bodies) > 2 {
			h.bodies = slices.Delete(h.bodies, i, i+1)
		}
	}
}

// The heap is stepped from much the same state again and again, so that the world has as much as can be to reuse.
func TestWorldReusesOnlyWhatAFreshOneWouldWorkOut(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		h := newHeap(seed, 5+2*int(seed))
		world := physics.NewWorld(tickRate, append(pen(0), physics.Circle(1)))
		for tick := range 200 {
			h.disturb()
			got, want := slices.Clone(h.bodies), slices.Clone(h.bodies)
			if !slices.Equal(world.Step(got), world.Clone().Step(want)) || !slices.Equal(got, want) {
				t.Fatalf("seed %d, tick %d: got %v, and from a fresh world %v", seed, tick, got, want)
			}
			if h.rand.IntN(4) == 0 {
				h.bodies = got
			}
		}
	}
}

func TestClonesStepSideBySideAsTheirOriginalDoes(t *testing.T) {
	t.Parallel()
	for _, solver := range []physics.Solver{physics.Quick, physics.Fine} {
		config := physics.TopDown(pen(0))
		config.Solver = solver
		original, err := physics.New(tickRate, config)
		if err != nil {
			t.Fatal(err)
		}
		crowds := []*crowd{newCrowd(1, 0, 1), newCrowd(1, 0, 1)}
		var stepping sync.WaitGroup
		for i, world := range []*physics.World{original, original.Clone()} {
			stepping.Go(func() {
				for range 100 {
					crowds[i].stir()
					world.Step(crowds[i].bodies)
				}
			})
		}
		stepping.Wait()
		if !slices.Equal(crowds[0].bodies, crowds[1].bodies) {
			t.Errorf("solver %d: the original ends with %v, and its clone with %v", solver, crowds[0].bodies, crowds[1].bodies)
		}
	}
}

func TestQuickStepAllocatesNothing(t *testing.T) {
	c, world := newCrowd(5, 0, 1), physics.NewWorld(tickRate, pen(0))
	bodies := slices.Clone(c.bodies)
	allocations := testing.AllocsPerRun(5, func() {
		copy(bodies, c.bodies)
		for range 10 {
			world.Step(bodies)
		}
	})
	if allocations > 0 {
		t.Errorf("ten steps of a crowd allocate %v times, want never", allocations)
	}
}

func TestDiscsOnOneCentreLeaveNothingBehindForTheNextStep(t *testing.T) {
	world := physics.NewWorld(tickRate, pen(0))
	inWall := at(0.4, 5)
	world.Step([]physics.Body{{ID: 1, Def: disc, Motion: inWall}, {ID: 2, Def: disc, Motion: inWall}})
	got := []physics.Body{{ID: 1, Def: disc, Motion: at(8, 5)}, {ID: 2, Def: disc, Motion: inWall}}
	want := slices.Clone(got)
	world.Step(got)
	world.Clone().Step(want)
	if !slices.Equal(got, want) {
		t.Errorf("got %v, and from a fresh world %v", got, want)
	}
}
