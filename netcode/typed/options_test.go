package typed_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

type runner struct {
	typed.Particle `net:"min=-1,max=30"`
	Aim            int32 `net:"turn=8"`
	Way            int32
}

func declareRunners(def *typed.Def[noInput], options ...typed.Option) *typed.Entities[runner] {
	return typed.Kind[runner](def, "runner", schema.Avatar, append(options, typed.Max("way", 2))...)
}

func TestRangesComeFromTagsAndFromMax(t *testing.T) {
	def := typed.New[noInput]("test")
	declareRunners(def)
	var got []string
	for _, f := range def.Game(netcode.Game{}).Schema.Kinds[0].Fields {
		got = append(got, fmt.Sprintf("%s %.1f %.1f", f.Name, float64(f.Min)*f.Unit(), float64(f.Max)*f.Unit()))
	}
	const want = "x -1.0 30.0, y -1.0 30.0, vx -20.0 20.0, vy -20.0 20.0, aim 0.0 5.5, way 0.0 2.0"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDrawnAngleIsTheNearestStepWithinATurn(t *testing.T) {
	runners := declareRunners(typed.New[noInput]("test"))
	for turns, want := range map[float64]int32{0.26: 2, 0.99: 0, -0.13: 7} {
		item := netcode.Item{}
		item.Values[4] = 2 * math.Pi * turns
		if got, _ := runners.Read(&item); got.Aim != want {
			t.Errorf("%g turns read as step %d, want %d", turns, got.Aim, want)
		}
	}
}

func TestSolidParticleMovesAsItsForecastSaysAndKeepsItsOtherFields(t *testing.T) {
	def := typed.New[noInput]("test")
	ways := []physics.Vec{{}, {X: 12}, {Y: -12}}
	body := physics.Def{Shape: physics.Circle(0.5), Mass: 1, Damping: 2, Upright: true}
	runners := declareRunners(def, typed.Solid(body), typed.Coasts(body.Damping, 0), typed.Steered("way", ways))
	g := def.Game(netcode.Game{})
	world := def.Physics()
	state := &schema.State{}
	state.Put(runners.Make(runners.ID(1), 1, 0, runner{Particle: typed.ParticleAt(physics.Vec{X: 5, Y: 5}), Aim: 3, Way: 2}))
	core.NewStepper(g, moveFunc(func(step *netcode.Step) {
		world.Step(step, func(_ *netcode.Step, e *schema.Entity) physics.Vec { return ways[runners.Of(e).Way] })
	})).Run(state)

	r, y := runners.For(state, 1), g.Schema.Kinds[0].Forecast.Axes[1]
	foreseen := float64(y.Thrust[r.Way]) * float64(y.Keep) / schema.FixedOne / schema.FixedOne * physics.VelocityUnit
	if got := r.Velocity().Y; got >= 0 || math.Abs(got-foreseen) > physics.VelocityUnit {
		t.Errorf("it moves at %g m/s, want the forecast's %g", got, foreseen)
	}
	if r.Aim != 3 || r.Way != 2 {
		t.Errorf("its aim and way are %d and %d, want 3 and 2", r.Aim, r.Way)
	}
}

func TestKindsShareARangeAndLaterOnesFollowTheHighest(t *testing.T) {
	def := typed.New[noInput]("test")
	crates := typed.Kind[struct{}](def, "crate", schema.Abstract, typed.FirstID(50), typed.Count(2))
	balls := typed.Kind[struct{}](def, "ball", schema.Abstract, typed.FirstID(50), typed.Count(2))
	typed.Kind[struct{}](def, "round", schema.Abstract, typed.FirstID(1), typed.Count(1))
	flags := typed.Kind[struct{}](def, "flag", schema.Abstract)
	step := &netcode.Step{State: &schema.State{}}
	crate, _ := crates.Spawn(step, 0, struct{}{})
	ball, _ := balls.Spawn(step, 0, struct{}{})
	_, third := crates.Spawn(step, 0, struct{}{})
	_, inRange := balls.Slot(52)
	if got, want := fmt.Sprint(crate, ball, third, flags.IDAt(0), inRange), "50 51 false 52 false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAddedFieldIsDrawnAndStartsEachLifeAtZero(t *testing.T) {
	def := typed.New[noInput]("test")
	runners := declareRunners(def)
	wait := typed.Field[int32](runners, "wait", "max=9,timer")
	g := def.Game(netcode.Game{})
	state := &schema.State{}
	*wait.Of(state.Put(runners.Make(runners.ID(1), 1, 0, runner{}))) = 7
	if got := wait.Read(&netcode.AppendItems(nil, g.Schema, state, state, 0)[0]); got != 7 {
		t.Errorf("it is drawn as %d, want 7", got)
	}
	core.NewStepper(g, moveFunc(func(step *netcode.Step) { runners.Spawn(step, 1, runner{}) })).Run(state)
	if got := *wait.Of(&state.Entities[0]); got != 0 {
		t.Errorf("it is %d in the next life, want 0", got)
	}
}

func TestAddedControlsFollowThoseOfTheStruct(t *testing.T) {
	type input struct{ Jump bool }
	def := typed.New[input]("test")
	typed.Kind[struct{}](def, "nothing", schema.Abstract)
	aim := typed.Control[physics.Vec](def, "aim", "max=4,step=0.5,sticky,unhurried")
	packed := def.Pack(input{Jump: true})
	aim.Set(&packed, physics.Vec{X: 1.5, Y: -9})
	g := def.Game(netcode.Game{})
	got := fmt.Sprintln(def.Unpack(packed), aim.Get(packed), g.Schema.Controls[2].Name, g.Unhurried)
	if want := "{true} {1.5 -4} aim_y [1 2]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrongOptionsAndAdditionsAreNamed(t *testing.T) {
	type definition = *typed.Def[noInput]
	for want, declare := range map[string]func(def definition){
		"no field speed for Max": func(def definition) { declareRunners(def, typed.Max("speed", 1)) },
		"must be Upright":        func(def definition) { declareRunners(def, typed.Solid(physics.Def{Shape: physics.Circle(1)})) },
		"no field go to be steered by": func(def definition) {
			declareRunners(def, typed.Steered("go", nil))
			def.Game(netcode.Game{})
		},
		"overlap those of runner": func(def definition) {
			declareRunners(def)
			typed.Kind[struct{}](def, "flag", schema.Abstract, typed.FirstID(63))
		},
		"an id from 1 to 63, not 64":            func(def definition) { declareRunners(def).Make(64, 1, 0, runner{}) },
		"another field is called way too":       func(def definition) { typed.Field[int32](declareRunners(def), "way", "max=1") },
		`"empty" needs both a reason and words`: func(def definition) { typed.Refusal(def, "empty", "") },
		`"empty" is declared twice`: func(def definition) {
			typed.Refusal(def, "empty", "the quiver was empty")
			typed.Refusal(def, "empty", "the gun was empty")
		},
		"another control is called go too": func(def definition) {
			typed.Control[bool](def, "go", "")
			typed.Control[bool](def, "go", "")
		},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			declare(typed.New[noInput]("test"))
		})
	}
}
