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

// playground is a side view with all that the Fine solver has: tiles, a ramp, a one-way wall, a lift, a chain, a see-saw, a
// slider, a weld, crates, and men who jump about and rope themselves to things.
type playground struct {
	bodies []physics.Body
	joints []physics.Joint
	tick   int
	dice   *rand.Rand
}

const (
	liftID, seesawID, pistonID = 11, 12, 13
	firstCrate, firstMan       = 14, 20
	fixedJoints                = 13
)

func playgroundWalls() []physics.Wall {
	walls := []physics.Wall{
		{Shape: slab(-11, -12, -10, 7)}, {Shape: slab(10, -12, 11, 7)}, {Shape: slab(-11, -13, 11, -12)},
		{Shape: physics.Box(4, 0.5), Pose: physics.Pose{At: vec(8.5, 5.2), Angle: -0.5}},
		{Shape: physics.Circle(0.7), Pose: physics.Pose{At: vec(2, 6)}},
		{Shape: slab(3, 3, 7, 3.2), OneWay: true},
	}
	for x := -10.0; x < 10; x++ {
		walls = append(walls, physics.Wall{Shape: slab(x, 6, x+1, 7)})
	}
	return walls
}

func newPlayground(seed uint64) *playground {
	p := &playground{dice: rand.New(rand.NewPCG(seed, 0))}
	p.bodies, p.joints = chain(physics.Hinge, 1)
	p.bodies = append(p.bodies,
		physics.Body{ID: liftID, Def: lift, Motion: physics.Place(liftPath(0))},
		physics.Body{ID: seesawID, Def: plank, Motion: at(-6, 5)},
		physics.Body{ID: pistonID, Def: plank, Motion: at(-8, 2)})
	for i := range uint16(10) {
		def := []*physics.Def{box, box, box, box, wheel, ball, man, man, slick, slick}[i]
		p.bodies = append(p.bodies, physics.Body{ID: firstCrate + i, Def: def, Motion: at(2*float64(i)-9, -3)})
	}
	p.joints = append(p.joints,
		physics.Joint{Kind: physics.Hinge, B: seesawID, AnchorA: vec(-6, 5), Min: -0.4, Max: 0.4, Motor: physics.Motor{Force: 1}},
		physics.Joint{Kind: physics.Slider, B: pistonID, AnchorA: vec(-8, 2), Axis: -1, Max: 3, Motor: physics.Motor{Speed: 1, Force: 50}},
		physics.Joint{Kind: physics.Weld, A: firstCrate, B: firstCrate + 1, AnchorA: vec(1, 0), AnchorB: vec(-1, 0)})
	return p
}

// stir does what players and rules would do between two steps.
func (p *playground) stir(w *physics.World) {
	p.tick++
	p.bodies[liftID-1].Motion = w.Toward(p.bodies[liftID-1].Motion, liftPath(p.tick))
	for i := firstMan - 1; i < len(p.bodies); i++ {
		b := &p.bodies[i]
		touches := w.AppendTouches(nil, b, p.bodies)
		_, grounded := w.Ground(b, touches)
		if grounded && p.dice.IntN(15) == 0 && !w.DropThrough(b, touches) {
			b.Motion = b.Motion.WithVelocity(vec(float64(p.dice.IntN(17)-8), -15))
		}
	}
	if p.dice.IntN(40) == 0 {
		kind := []physics.JointKind{physics.Rope, physics.Rod}[p.dice.IntN(2)]
		rope := physics.Joint{Kind: kind, A: uint16(p.dice.IntN(firstMan)), B: uint16(firstMan + p.dice.IntN(4)), Length: 4}
		p.joints = append(p.joints[:fixedJoints], rope)
	}
}

// A change of this hash means that old clients will mispredict a new server: give the game a new name with it.
func TestJointedSceneEndsInThePinnedStateHoweverItIsRestored(t *testing.T) {
	t.Parallel()
	const want uint64 = 0x5f6336efffdcbfd
	type record struct {
		before, after []physics.Body
		joints        []physics.Joint
	}
	p, dice, hash := newPlayground(1), rand.New(rand.NewPCG(2, 0)), fnv.New64a()
	continuous, restored := sideView(t, playgroundWalls()...), sideView(t, playgroundWalls()...)
	var past []record
	for range 1000 {
		p.stir(continuous)
		r := record{before: slices.Clone(p.bodies), joints: slices.Clone(p.joints)}
		continuous.Step(p.bodies, p.joints...)
		r.after = slices.Clone(p.bodies)
		past = append(past, r)
		for _, b := range p.bodies {
			if err := binary.Write(hash, binary.LittleEndian, b.Motion); err != nil {
				t.Fatal(err)
			}
		}

		// Like a client that guessed wrong, the other world has been somewhere else before it goes back to any tick.
		tick := dice.IntN(len(past))
		if tick%10 == 0 {
			restored = sideView(t, playgroundWalls()...)
		} else {
			restored.Step(slices.Clone(p.bodies[3:]), p.joints[5:]...)
		}
		again := slices.Clone(past[tick].before)
		restored.Step(again, past[tick].joints...)
		if !slices.Equal(again, past[tick].after) {
			t.Fatalf("a world that was restored to tick %d differs", tick)
		}
	}
	if e := math.Ldexp(1, -30); fusesMultiplyAdd(1+e, 1-e, -1) {
		t.Skip("this build fuses multiply-adds, which changes the hash; -gcflags=all=-d=fmahash=qn turns that off")
	}
	if got := hash.Sum64(); got != want {
		t.Errorf("the hash is %#x, want %#x", got, want)
	}
}

// A client blames a correction on the contacts that the step reports, so nothing else may have any effect, however near.
func TestBodyDependsOnlyOnWhatItTouchesOrIsJoinedTo(t *testing.T) {
	t.Parallel()
	p, w := newPlayground(3), sideView(t, playgroundWalls()...)
	leftOut := 0
	for tick := range testlength.Choose(600, 10_000) {
		p.stir(w)
		before := slices.Clone(p.bodies)
		ties := slices.Clone(w.Step(p.bodies, p.joints...))
		for _, j := range p.joints {
			ties = append(ties, physics.Contact{A: j.A, B: j.B})
		}
		subject := before[tick%len(before)]
		island := map[uint16]bool{subject.ID: true}
		for range before {
			for _, tie := range ties {
				if tie.A != 0 && (island[tie.A] || island[tie.B]) {
					island[tie.A], island[tie.B] = true, true
				}
			}
		}
		part := slices.DeleteFunc(before, func(b physics.Body) bool { return !island[b.ID] })
		leftOut += len(p.bodies) - len(part)
		w.Step(part, p.joints...)
		for _, b := range part {
			if want := p.bodies[b.ID-1]; b != want {
				t.Fatalf("tick %d: among only %v, body %d ends as %+v, want %+v", tick, island, b.ID, b.Motion, want.Motion)
			}
		}
	}
	if leftOut < 1000 {
		t.Errorf("only %d bodies were ever left out", leftOut)
	}
}

func TestFineStepAllocatesNothingOnceItIsWarm(t *testing.T) {
	p, w := newPlayground(4), sideView(t, playgroundWalls()...)
	for range 100 {
		p.stir(w)
		w.Step(p.bodies, p.joints...)
	}
	bodies := slices.Clone(p.bodies)
	allocations := testing.AllocsPerRun(20, func() {
		copy(bodies, p.bodies)
		w.Step(bodies, p.joints...)
	})
	if allocations > 0 {
		t.Errorf("%g allocations in a step, want none", allocations)
	}
}

func TestThousandBodiesInOnePlaceMakeFewContacts(t *testing.T) {
	t.Parallel()
	var bodies []physics.Body
	for id := range uint16(1023) {
		bodies = append(bodies, physics.Body{ID: id + 1, Def: box, Motion: at(0, -0.5)})
	}
	// Each pair would be half a million, and take many seconds.
	eachSolver(t, nil, func(t *testing.T, w *physics.World) {
		if n := len(w.Step(slices.Clone(bodies))); n == 0 || n > 50_000 {
			t.Errorf("%d contacts, want some and at most 50,000", n)
		}
	})
}

// wild returns a number of any size, for a state that is not to be trusted.
func wild(dice *rand.Rand) int32 { return int32(dice.Uint32()) >> dice.IntN(32) }

func wildJoint(dice *rand.Rand, bodies int) physics.Joint {
	metres := func() float64 { return float64(wild(dice)) * physics.PositionUnit }
	j := physics.Joint{
		Kind: physics.JointKind(dice.IntN(7)), A: uint16(dice.IntN(bodies + 2)), B: uint16(dice.IntN(bodies + 2)),
		AnchorA: vec(metres(), metres()), AnchorB: vec(metres(), metres()), Length: math.Abs(metres()), Angle: metres(), Axis: metres(),
	}
	if dice.IntN(2) == 0 {
		j.Min, j.Max = -dice.Float64(), dice.Float64()
		j.Motor = physics.Motor{Speed: 40*dice.Float64() - 20, Force: math.Abs(metres())}
	}
	return j
}

func FuzzStepSurvivesAnyState(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	defs := []*physics.Def{
		man, box, wheel, lift, ball, post, plank,
		{Shape: physics.Circle(0.005), Mass: 1e-6, Bounce: 5},
		{Shape: physics.Box(30, 0.01), Mass: 1e12, Friction: 1e6},
	}
	fine, quick := sideView(f, playgroundWalls()...), physics.NewWorld(tickRate, pen(0))
	f.Fuzz(func(t *testing.T, seed uint64) {
		dice := rand.New(rand.NewPCG(seed, 0))
		bodies := make([]physics.Body, 1+dice.IntN(12))
		scale := dice.IntN(24)
		for i := range bodies {
			m := physics.Motion{X: wild(dice) >> scale, Y: wild(dice) >> scale, VX: wild(dice), VY: wild(dice), Angle: wild(dice), Spin: wild(dice)}
			bodies[i] = physics.Body{ID: uint16(i + 1), Def: defs[dice.IntN(len(defs))], Motion: m}
		}
		var joints []physics.Joint
		for range dice.IntN(30) {
			joints = append(joints, wildJoint(dice, len(bodies)))
		}
		run(quick, slices.Clone(bodies), 5)
		for range 5 {
			again := slices.Clone(bodies)
			fine.Step(bodies, joints...)
			fine.Step(again, joints...)
			if !slices.Equal(bodies, again) {
				t.Fatalf("one state gave both %v and %v", bodies, again)
			}
			fine.DropThrough(&again[0], fine.AppendTouches(nil, &again[0], again))
			fine.Outside(&again[0], again[0].Motion.Pose())
		}
		for _, b := range bodies {
			if b.Def.Mass > 0 && (b.Motion.Velocity().Len() > physics.MaxSpeed+0.01 || math.Abs(b.Motion.SpinRate()) > physics.MaxSpin) {
				t.Errorf("body %d ends too fast: %+v", b.ID, b.Motion)
			}
		}
	})
}

func TestAbsurdJointLeavesItsBodyInRangeAndOthersAlone(t *testing.T) {
	w := sideView(t, floor)
	bystander := physics.Body{ID: 3, Def: box, Motion: at(50, -0.5).WithVelocity(vec(3, 0))}
	alone := []physics.Body{bystander}
	w.Step(alone)
	// The anchors would put the body twice as far from the origin as a Motion reaches.
	absurd := physics.Joint{Kind: physics.Weld, B: 1, AnchorA: vec(4e6, 0), AnchorB: vec(-4e6, 0)}
	bodies := []physics.Body{{ID: 1, Def: man, Motion: at(0, -0.7)}, bystander}
	w.Step(bodies, absurd)
	if bodies[0].Motion != at(0, -0.7) || bodies[1] != alone[0] {
		t.Errorf("they end as %+v and %+v, want the first where it was, and %+v", bodies[0].Motion, bodies[1].Motion, alone[0].Motion)
	}
}
