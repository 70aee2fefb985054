package typed_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

type beam struct{ typed.Body }

type frayingJoint struct {
	typed.Joint
	Wear int32 `net:"max=9"`
}

// workshop is a side view with a beam at (0, 0) that is turned by a quarter, another at (3, 0), a post and a mark.
type workshop struct {
	def                 *typed.Def[struct{}]
	beams, walkers      *typed.Entities[beam]
	joints              *typed.Entities[frayingJoint]
	world               *rigid.World
	stepper             *core.Stepper
	state               schema.State
	first, second, post schema.ID
	mark                schema.ID
	before              func(*core.Step) // what the next Move does before its physics
}

func newWorkshop(t testing.TB) *workshop {
	w := &workshop{def: typed.New[struct{}]("workshop/1")}
	w.beams = typed.Kind[beam](w.def, "beam", schema.Prop, typed.Solid(physics.Def{Shape: physics.Box(2, 0.2), Mass: 1}))
	posts := typed.Kind[beam](w.def, "post", schema.Prop, typed.Solid(physics.Def{Shape: physics.Box(1, 1)}))
	marks := typed.Kind[beam](w.def, "mark", schema.Prop)
	w.walkers = typed.Kind[beam](w.def, "walker", schema.Prop, typed.Solid(physics.Def{Shape: physics.Box(1, 1), Mass: 1, Upright: true}))
	w.joints = typed.Kind[frayingJoint](w.def, "tie", schema.Abstract, typed.Count(2))
	game := w.def.Game(core.Game{})
	var err error
	w.world, err = w.def.World(physics.Config{Gravity: physics.Vec{Y: 30}})
	if err != nil {
		t.Fatal(err)
	}
	w.stepper = core.NewStepper(game, w)
	w.first, w.second, w.post, w.mark = w.beams.IDAt(0), w.beams.IDAt(1), posts.IDAt(0), marks.IDAt(0)
	w.state.Put(w.beams.Make(w.first, 0, 7, beam{typed.BodyAt(physics.Vec{}, math.Pi/2)}))
	w.state.Put(w.beams.Make(w.second, 0, 200, beam{typed.BodyAt(physics.Vec{X: 3}, 0)}))
	w.state.Put(posts.Make(w.post, 0, 0, beam{typed.BodyAt(physics.Vec{X: -5}, 1)}))
	w.state.Put(marks.Make(w.mark, 0, 0, beam{}))
	return w
}

func (w *workshop) Move(step *core.Step) {
	if w.before != nil {
		w.before(step)
		w.before = nil
	}
	w.world.Step(step, func(*core.Step, *schema.Entity) physics.Vec { return physics.Vec{} })
}

func (w *workshop) run(ticks int) {
	for range ticks {
		w.stepper.Run(&w.state)
	}
}

// join makes a joint in the next Move, and runs that.
func (w *workshop) join(def typed.JointDef) (id schema.ID, err error) {
	w.before = func(step *core.Step) { id, err = w.joints.Join(step, 0, def) }
	w.run(1)
	return id, err
}

func (w *workshop) at(id schema.ID) physics.Vec { return rigid.At(w.state.Find(id)) }

func TestEachJointHoldsABodyAsItLay(t *testing.T) {
	for name, c := range map[string]struct {
		def  func(w *workshop) typed.JointDef
		want physics.Vec
	}{
		"hinge": {func(w *workshop) typed.JointDef {
			return typed.Hinge{Body: w.first, To: w.post, At: physics.Vec{Y: -1}}
		}, physics.Vec{}},
		"weld": {func(w *workshop) typed.JointDef { return typed.Weld{Body: w.first, To: w.post} }, physics.Vec{}},
		"rod":  {func(w *workshop) typed.JointDef { return typed.Rod{Body: w.first, Hook: physics.Vec{Y: -4}, Length: 3} }, physics.Vec{Y: -1}},
		"rope": {func(w *workshop) typed.JointDef {
			return typed.Rope{Body: w.first, To: w.post, Hook: physics.Vec{Y: -4}, Offset: physics.Vec{Y: -1}}
		}, physics.Vec{}},
		"slider": {func(w *workshop) typed.JointDef {
			return typed.Slider{Body: w.first, To: w.post, Axis: physics.Vec{X: -3, Y: 4}, Min: -1, Max: 5}
		}, physics.Vec{X: -3, Y: 4}},
	} {
		w := newWorkshop(t)
		if _, err := w.join(c.def(w)); err != nil {
			t.Fatal(err)
		}
		w.run(60)
		turned := w.beams.Get(&w.state, w.first).Angle() - math.Pi/2
		if got := w.at(w.first); got.Dist(c.want) > 0.02 || math.Abs(turned) > 0.01 {
			t.Errorf("on a %s the beam is at %.3f and has turned by %.3f, want %v and 0", name, got, turned, c.want)
		}
	}
}

func TestJointActsOnTheTickThatMoveMakesItAndNotOnTheTickThatMoveRemovesIt(t *testing.T) {
	w := newWorkshop(t)
	id, err := w.join(typed.Weld{Body: w.second})
	if speed := w.beams.Get(&w.state, w.second).Velocity().Y; err != nil || speed != 0 {
		t.Errorf("a beam that was just welded falls at %g m/s; the error is %v", speed, err)
	}
	if island := w.stepper.AppendIsland(nil, w.second); len(island) != 1 || island[0] != id {
		t.Errorf("the beam touches %v, want its joint, %d", island, id)
	}
	w.before = func(step *core.Step) { step.Remove(id) }
	w.run(1)
	if speed := w.beams.Get(&w.state, w.second).Velocity().Y; speed != 0.5 {
		t.Errorf("a beam that was just let go falls at %g m/s, want 0.5", speed)
	}
}

func TestJointLetsGoOfABodyInANewLife(t *testing.T) {
	w := newWorkshop(t)
	if _, err := w.join(typed.Weld{Body: w.second, To: w.post}); err != nil {
		t.Fatal(err)
	}
	rigid.Place(w.state.Find(w.second), physics.Vec{X: 20})
	w.run(1)
	if got := w.at(w.second); got.X != 20 || got.Y == 0 {
		t.Errorf("the beam is at %v, want it falling from x = 20", got)
	}
}

func TestLengthAndMotorCanBeChanged(t *testing.T) {
	w := newWorkshop(t)
	ropeID, _ := w.join(typed.Rope{Body: w.first, Hook: physics.Vec{Y: -5}})
	hingeID, _ := w.join(typed.Hinge{Body: w.second, At: w.at(w.second)})
	rope, hinge := w.joints.Get(&w.state, ropeID), w.joints.Get(&w.state, hingeID)
	rope.SetLength(2)
	rope.SetLength(math.NaN())
	motor := physics.Motor{Speed: 3, Force: 50}
	if err := hinge.SetMotor(motor); err != nil {
		t.Fatal(err)
	}
	if rope.SetMotor(motor) == nil || hinge.SetMotor(physics.Motor{Force: -1}) == nil {
		t.Error("a motor on a rope, or one with a negative force, was taken")
	}
	if rope.Length() != 2 || hinge.Motor() != motor {
		t.Errorf("the length is %g and the motor %+v, want 2 and %+v", rope.Length(), hinge.Motor(), motor)
	}
	w.run(60)
	if at, spin := w.at(w.first), w.beams.Get(&w.state, w.second).Spin(); math.Abs(at.Y+3) > 0.01 || math.Abs(spin-3) > 0.01 {
		t.Errorf("one beam hangs at %.3f and the other turns at %.3f rad/s, want y = -3, and 3", at, spin)
	}
}

func TestBadJointIsAnErrorThatNamesItAndMakesNothing(t *testing.T) {
	w, nan := newWorkshop(t), math.NaN()
	for want, def := range map[string]typed.JointDef{
		"tie: it joins body 1 to itself":      typed.Weld{Body: w.first, To: w.first},
		"tie: it has no body":                 typed.Hinge{},
		"tie: there is no entity 9 to join":   typed.Weld{Body: w.first, To: 9},
		"tie: mark 65 is not Solid":           typed.Weld{Body: w.mark},
		"tie: neither of its bodies has a Ma": typed.Weld{Body: w.post},
		"tie: its anchors":                    typed.Rope{Body: w.first, Hook: physics.Vec{X: 1e9}},
		"tie: its Hook, {NaN 0}":              typed.Rope{Body: w.first, Hook: physics.Vec{X: nan}},
		"tie: its Offset, {NaN 0}":            typed.Rod{Body: w.first, Offset: physics.Vec{X: nan}},
		"tie: its At, {NaN 0}":                typed.Hinge{Body: w.first, At: physics.Vec{X: nan}},
		"tie: its def is nil":                 nil,
		"tie: its def is":                     (*typed.Weld)(nil),
		"tie: its motor has a Speed, and so":  typed.Hinge{Body: w.first, Motor: physics.Motor{Speed: 1}},
		"tie: its motor has a Speed":          typed.Slider{Body: w.first, Axis: physics.Vec{X: 1}, Motor: physics.Motor{Speed: 1, Force: 1e-3}},
		"tie: its Length must be":             typed.Rod{Body: w.first, Length: -1},
		"tie: its Axis, {0 0}, has no direc":  typed.Slider{Body: w.first},
		"tie: its limits are equal, at 1":     typed.Slider{Body: w.first, Axis: physics.Vec{X: 1}, Min: 1, Max: 1},
		"tie: its motor's Speed":              typed.Hinge{Body: w.first, Motor: physics.Motor{Speed: nan}},
	} {
		id, err := w.join(def)
		if err == nil || !strings.HasPrefix(err.Error(), want) || id != 0 || len(w.state.Entities) != 4 {
			t.Errorf("got %d and %v among %d entities, want none, and %q", id, err, len(w.state.Entities), want)
		}
	}
	for i := range 3 {
		_, err := w.join(typed.Weld{Body: w.first})
		if got := fmt.Sprint(err); (got == "tie: every id is in use") != (i == 2) {
			t.Errorf("joint %d of a kind with two ids gave %v", i+1, err)
		}
	}
}

func TestJointOfASeatWithNoOwnerIsAnError(t *testing.T) {
	grips := typed.Kind[typed.Joint](typed.New[struct{}]("grips/1"), "grip", schema.Abstract, typed.PerSeat(1))
	w := newWorkshop(t)
	var err error
	w.before = func(step *core.Step) { _, err = grips.Join(step, 0, typed.Weld{}) }
	w.run(1)
	if want := "grip: it is PerSeat"; !strings.HasPrefix(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestMotorNeedsABodyThatCanTurn(t *testing.T) {
	w := newWorkshop(t)
	walker, motor := w.walkers.IDAt(0), physics.Motor{Speed: 1, Force: 10}
	w.state.Put(w.walkers.Make(walker, 0, 0, beam{}))
	_, err := w.join(typed.Hinge{Body: walker, Motor: motor})
	if !strings.Contains(fmt.Sprint(err), "Upright") {
		t.Errorf("a motor between an upright body and the world gave %v, want an error that says Upright", err)
	}
	_, err = w.join(typed.Hinge{Body: walker, To: w.first, Motor: motor})
	if err != nil {
		t.Errorf("a motor between an upright body and a wheel gave %v, want no error", err)
	}
}

func TestSliderPullsABodyThatStartsOutsideItsLimitsToTheNearerOne(t *testing.T) {
	w := newWorkshop(t)
	_, err := w.join(typed.Slider{Body: w.second, Axis: physics.Vec{X: 1}, Min: 2, Max: 3})
	if err != nil {
		t.Fatal(err)
	}
	for _, ticks := range []int{0, 30} {
		w.run(ticks)
		got := w.at(w.second)
		if math.Abs(got.X-5) > 0.02 {
			t.Errorf("%d ticks later the beam is at %v, want it at rest at x = 5", ticks, got)
		}
	}
}

func TestWorldThatCannotTakeAKindNamesIt(t *testing.T) {
	_, err := newWorkshop(t).def.World(physics.Config{Solver: physics.Quick})
	if want := "kind tie: a joint needs the Fine solver"; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestBadDeclarationOfPhysicsNamesTheStruct(t *testing.T) {
	type late struct {
		Wear int32 `net:"max=9"`
		typed.Joint
	}
	for want, declare := range map[string]func(*typed.Def[struct{}]){
		"late.Joint: a Joint must be the first field": func(d *typed.Def[struct{}]) { typed.Kind[late](d, "late", schema.Abstract) },
		"of a kind that is Abstract":                  func(d *typed.Def[struct{}]) { typed.Kind[typed.Joint](d, "rope", schema.Prop) },
		"beam: its def is wrong: a box of 1 by 0 m": func(d *typed.Def[struct{}]) {
			typed.Kind[beam](d, "beam", schema.Prop, typed.Solid(physics.Def{Shape: physics.Box(1, 0), Mass: 1}))
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %q, want one with %q", got, want)
				}
			}()
			declare(typed.New[struct{}]("wrong/1"))
		}()
	}
}

// A server or a recording can give a field any value in its range, and a joint any entity for a body.
func FuzzMoveSurvivesAnyJoint(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(seed)
	}
	w := newWorkshop(f)
	declared, start := w.def.Game(core.Game{}).Schema, w.state
	w.state = schema.State{}
	f.Fuzz(func(t *testing.T, seed uint64) {
		dice := rand.New(rand.NewPCG(seed, 0))
		w.state.CopyFrom(&start)
		ids := []schema.ID{0, w.first, w.second, w.post, w.mark, w.joints.IDAt(0), 900}
		for slot := range 2 {
			e := w.joints.Make(w.joints.IDAt(slot), 0, 0, frayingJoint{})
			for i := range declared.Kinds[e.Kind].Fields {
				e.Fields[i] = int32(dice.Uint32()) >> dice.IntN(32)
			}
			e.Fields[schema.JointLives] = 0
			for end := range 2 {
				id := ids[dice.IntN(len(ids))]
				e.Fields[schema.JointA+end] = int32(id)
				if body := w.state.Find(id); body != nil {
					e.Fields[schema.JointLives] |= int32(body.Life) << (8 * end)
				}
			}
			w.state.Put(e)
		}
		declared.Clamp(&w.state)
		w.run(5)
		if err := declared.Check(&w.state); err != nil {
			t.Error(err)
		}
	})
}
