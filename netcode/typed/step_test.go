package typed_test

import (
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// This file has one game twice: typed, and with indexes. Sixteen pucks push each other about, and throw bolts.

type puck struct {
	typed.Body
	GoX, GoY int32 `net:"min=-1,max=1"`
	Reload   int32 `net:"max=30,owner"`
}

type bolt struct {
	typed.Body
	Fuse int32 `net:"max=60"`
}

type input struct {
	GoX, GoY int32 `net:"min=-1,max=1"`
	Fire     bool  `net:"trigger"`
}

var (
	def    = typed.New[input]("bench")
	pucks  = typed.Kind[puck](def, "puck", schema.Avatar, typed.Solid(physics.Def{Shape: physics.Circle(0.5), Mass: 1, Damping: 2, Upright: true}))
	bolts  = typed.Kind[bolt](def, "bolt", schema.Prop, typed.PerSeat(4))
	thrown = typed.Event[struct{ Fuse int32 }](def)
)

func typedMove(w *rigid.World) moveFunc {
	drive := func(step *netcode.Step, e *schema.Entity) physics.Vec {
		p := pucks.Of(e)
		p.Reload = max(p.Reload-1, 0)
		if in, known := def.Input(step, e.Owner); known {
			p.GoX, p.GoY = in.GoX, in.GoY
			if in.Fire && p.Reload == 0 {
				p.Reload = 30
				bolts.Spawn(step, e.Owner, bolt{p.Body, 60})
				thrown.Emit(step, netcode.Event{Seat: e.Owner}, struct{ Fuse int32 }{60})
			}
		}
		return physics.Vec{X: float64(p.GoX), Y: float64(p.GoY)}.Scale(10)
	}
	return func(step *netcode.Step) {
		for e, b := range bolts.All(step.State) {
			b.Fuse--
			if b.Fuse == 0 {
				step.Remove(e.ID)
			}
		}
		w.Step(step, drive)
	}
}

func untypedMove(w *rigid.World) moveFunc {
	const goX, goY, reload, next, fuse = 6, 7, 8, 9, 6
	drive := func(step *netcode.Step, e *schema.Entity) physics.Vec {
		f := &e.Fields
		f[reload] = max(f[reload]-1, 0)
		if in, known := step.Input(e.Owner); known {
			f[goX], f[goY] = in[0], in[1]
			if in[2] != 0 && f[reload] == 0 {
				made := schema.Entity{ID: schema.ID(64 + 4*int32(e.Owner-1) + f[next]), Kind: 1, Owner: e.Owner, Life: uint8(step.State.Tick)}
				copy(made.Fields[:], f[:fuse])
				made.Fields[fuse] = 60
				f[reload] = 30
				f[next] = (f[next] + 1) % 4
				step.Spawn(made)
				step.Emit(netcode.Event{Seat: e.Owner, Data: "\x78"})
			}
		}
		return physics.Vec{X: float64(f[goX]), Y: float64(f[goY])}.Scale(10)
	}
	return func(step *netcode.Step) {
		for i := range step.State.Entities {
			if e := &step.State.Entities[i]; e.Kind == 1 {
				e.Fields[fuse]--
				if e.Fields[fuse] == 0 {
					step.Remove(e.ID)
				}
			}
		}
		w.Step(step, drive)
	}
}

// start returns a state, and what makes its next tick. The pucks are apart, so that Box2D's time does not hide any.
func start(move func(*rigid.World) moveFunc) (*schema.State, func()) {
	const players = 16
	stepper, state := core.NewStepper(def.Game(netcode.Game{}), move(def.Physics())), &schema.State{}
	for seat := schema.Seat(1); seat <= players; seat++ {
		e := state.Put(schema.Entity{ID: pucks.ID(seat), Owner: seat})
		pucks.Of(e).Body = typed.BodyAt(physics.Vec{Y: 3 * float64(seat)}, 0)
	}
	return state, func() {
		for seat := schema.Seat(1); seat <= players; seat++ {
			stepper.SetInput(seat, schema.Input{int32(state.Tick/60%2*2 - 1), 0, 1})
		}
		stepper.Run(state)
	}
}

func TestTypedStepGivesTheSameBitsAndAllocatesNothing(t *testing.T) {
	state, tick := start(typedMove)
	want, untypedTick := start(untypedMove)
	for range 200 {
		tick()
		untypedTick()
	}
	if !state.Equal(want) || len(state.Entities) <= 16 {
		t.Errorf("got %v, want %v", state, want)
	}
	expect.NeedsExactPools(t)
	// The count is of the whole process and rounds down, so many runs keep the runtime's own out of it.
	if n := testing.AllocsPerRun(50, func() {
		for range 120 {
			tick()
		}
	}); n != 0 {
		t.Errorf("120 ticks allocate %v times", n)
	}
}

// BenchmarkStep runs the two by turns, and fails if the typed one takes over 1.2 times as long.
func BenchmarkStep(b *testing.B) {
	var took [2][]time.Duration
	_, typedTick := start(typedMove)
	_, untypedTick := start(untypedMove)
	const ticks = 120
	for b.Loop() {
		for i, tick := range [...]func(){typedTick, untypedTick} {
			began := time.Now()
			for range ticks {
				tick()
			}
			took[i] = append(took[i], time.Since(began))
		}
	}
	median := func(d []time.Duration) float64 { return float64(slices.Sorted(slices.Values(d))[len(d)/2]) / ticks }
	ratio := median(took[0]) / median(took[1])
	b.ReportMetric(median(took[0]), "typed-ns/tick")
	b.ReportMetric(ratio, "x-untyped")
	if ratio > 1.2 {
		b.Errorf("the typed step takes %.2f times as long", ratio)
	}
}
