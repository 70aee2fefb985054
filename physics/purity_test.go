package physics_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/physics"
)

const tickRate = 60

var (
	disc  = &physics.Def{Shape: physics.Circle(0.5), Mass: 1, Damping: 2.5, Friction: 0.1, Bounce: 0.35, Upright: true}
	crate = &physics.Def{Shape: physics.Box(1.1, 1.1), Mass: 1.2, Damping: 3, SpinDamping: 3.5, Friction: 0.4, Bounce: 0.1}
	ball  = &physics.Def{Shape: physics.Circle(0.95), Mass: 4, Damping: 0.45, SpinDamping: 0.8, Friction: 0.4, Bounce: 0.7}
	post  = &physics.Def{Shape: physics.Box(0.6, 3), Friction: 0.1}
)

func at(x, y float64) physics.Motion { return physics.Place(physics.Pose{At: physics.Vec{X: x, Y: y}}) }

func slab(x0, y0, x1, y1 float64) *physics.Shape {
	s, err := physics.Polygon([]physics.Vec{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}})
	if err != nil {
		panic(err)
	}
	return s
}

const penSide = 11.0

// pen returns the walls of a square that starts at x.
func pen(x float64) []*physics.Shape {
	const s = penSide
	return []*physics.Shape{slab(x-4, -4, x+s+4, 0), slab(x-4, s, x+s+4, s+4), slab(x-4, 0, x, s), slab(x+s, 0, x+s+4, s)}
}

// crowd is a pen of props, and of discs that come, go and push at random. An immovable post comes and goes too.
type crowd struct {
	bodies []physics.Body
	rand   *rand.Rand
	x      float64
	first  uint16
	comers int
}

const crowdProps, crowdDiscs = 13, 16

// newCrowd numbers its bodies first, first+2, and so on, so that two crowds can interleave.
func newCrowd(seed uint64, x float64, first uint16) *crowd {
	c := &crowd{rand: rand.New(rand.NewPCG(seed, 0)), x: x, first: first}
	for i := range crowdProps + crowdDiscs {
		c.toggle(i)
	}
	return c
}

func (c *crowd) toggle(n int) {
	id := c.first + 2*uint16(n)
	i, found := slices.BinarySearchFunc(c.bodies, id, func(b physics.Body, id uint16) int { return int(b.ID) - int(id) })
	if found {
		c.bodies = slices.Delete(c.bodies, i, i+1)
		return
	}
	def := disc
	switch {
	case n == 0:
		def = ball
	case n < crowdProps:
		def = crate
	case c.rand.IntN(10) == 0:
		def = post
	}
	c.comers++
	x, y := c.x+1+float64(c.rand.IntN(90))/10, 1+float64(c.rand.IntN(90))/10
	c.bodies = slices.Insert(c.bodies, i, physics.Body{ID: id, Def: def, Motion: at(x, y)})
}

// stir does what players and rules would do between two steps.
func (c *crowd) stir() {
	if c.rand.IntN(40) == 0 {
		c.toggle(crowdProps + c.rand.IntN(crowdDiscs+4))
	}
	for i := range c.bodies {
		if b := &c.bodies[i]; b.Def == disc && c.rand.IntN(20) == 0 {
			b.Force = physics.Vec{X: float64(c.rand.IntN(41) - 20), Y: float64(c.rand.IntN(41) - 20)}
			if c.rand.IntN(5) == 0 {
				b.Motion = disc.Push(b.Motion, b.Force.Scale(0.5), b.Motion.Pose().At)
			}
		}
	}
}

func TestContinuousRestoredAndFreshWorldsAgreeBitForBit(t *testing.T) {
	t.Parallel()
	const replayTicks = 12
	ticks := testlength.Choose(1000, 20_000)
	type record struct{ before, after []physics.Body }
	c, walls := newCrowd(1, 0, 1), pen(0)
	continuous, restored := physics.NewWorld(tickRate, walls), physics.NewWorld(tickRate, walls)
	var recent []record
	contacts := 0
	for tick := range ticks {
		c.stir()
		before, fresh := slices.Clone(c.bodies), slices.Clone(c.bodies)
		touched := continuous.Step(c.bodies)
		contacts += len(touched)
		if !slices.Equal(physics.NewWorld(tickRate, walls).Step(fresh), touched) || !slices.Equal(fresh, c.bodies) {
			t.Fatalf("tick %d: a freshly built world differs", tick)
		}
		recent = append(recent, record{before, slices.Clone(c.bodies)})
		if len(recent) < replayTicks {
			continue
		}
		// Like a client that guessed wrong, this world has been somewhere else before it goes back.
		wrong := slices.Clone(c.bodies[1:])
		restored.Step(wrong)
		for i, r := range recent {
			restored.Step(r.before)
			if !slices.Equal(r.before, r.after) {
				t.Fatalf("tick %d: a restored world differs", tick-replayTicks+1+i)
			}
		}
		recent = recent[:0]
	}
	t.Logf("%d ticks, %.1f contacts a tick, %d bodies joined", ticks, float64(contacts)/float64(ticks), c.comers)
	if contacts < 3*ticks {
		t.Errorf("%d contacts in %d ticks is no crowd", contacts, ticks)
	}
}

func TestRemovingDistantBodiesChangesNothing(t *testing.T) {
	t.Parallel()
	ticks := testlength.Choose(500, 5000)
	near, far, walls := newCrowd(2, 0, 1), newCrowd(3, 30, 2), append(pen(0), pen(30)...)
	whole, part := physics.NewWorld(tickRate, walls), physics.NewWorld(tickRate, walls)
	for tick := range ticks {
		near.stir()
		far.stir()
		all := slices.Concat(near.bodies, far.bodies)
		slices.SortFunc(all, func(a, b physics.Body) int { return int(a.ID) - int(b.ID) })
		whole.Step(all)
		part.Step(near.bodies)
		far.bodies = slices.DeleteFunc(slices.Clone(all), func(b physics.Body) bool { return b.ID%2 == 1 })
		if !slices.Equal(near.bodies, slices.DeleteFunc(all, func(b physics.Body) bool { return b.ID%2 == 0 })) {
			t.Fatalf("tick %d: bodies in another pen made a difference", tick)
		}
	}
}

// fusesMultiplyAdd reports whether the compiler rounds x*y + z once, as it does for arm64 and GOAMD64=v3.
//
//go:noinline
func fusesMultiplyAdd(x, y, z float64) bool { return x*y+z != float64(x*y)+z }

// A change of this hash means that old clients will mispredict a new server: give the game a new name with it.
func TestChaoticSceneEndsInThePinnedState(t *testing.T) {
	t.Parallel()
	if e := math.Ldexp(1, -30); fusesMultiplyAdd(1+e, 1-e, -1) {
		t.Skip("this build fuses multiply-adds, which moves a rare tick by one unit; -gcflags=all=-d=fmahash=qn turns that off")
	}
	const want uint64 = 0xc03a5f634003760c
	c, world, hash := newCrowd(4, 0, 1), physics.NewWorld(tickRate, pen(0)), fnv.New64a()
	for range 1000 {
		c.stir()
		world.Step(c.bodies)
	}
	for _, b := range c.bodies {
		if err := binary.Write(hash, binary.LittleEndian, b.Motion); err != nil {
			t.Fatal(err)
		}
	}
	if got := hash.Sum64(); got != want {
		t.Errorf("the hash is %#x, want %#x", got, want)
	}
}

func BenchmarkStep(b *testing.B) {
	c, world := newCrowd(5, 0, 1), physics.NewWorld(tickRate, pen(0))
	b.ReportAllocs()
	for b.Loop() {
		c.stir()
		world.Step(c.bodies)
	}
}
