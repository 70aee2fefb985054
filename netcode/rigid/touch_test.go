package rigid_test

import (
	"math"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// The kinds of a side view, in which Y points up and the floor's top is at zero.
const (
	heroKind = iota
	plankKind
	coinKind
	tieKind
)

type sideView struct {
	*rigid.World
	game  *core.Game
	state schema.State
}

func newSideView(t *testing.T, walls ...physics.Wall) *sideView {
	v := &sideView{game: &core.Game{Schema: &schema.Schema{Kinds: []schema.Kind{
		{Name: "hero", Role: schema.Avatar, Fields: rigid.Fields(100)},
		{Name: "plank", Role: schema.Prop, Fields: rigid.Fields(100)},
		{Name: "coin", Role: schema.Scenery, Fields: rigid.Fields(100)},
		{Name: "tie", Role: schema.Abstract, Joint: true, Fields: rigid.JointFields()},
	}}}}
	floor := physics.Wall{Name: "floor", Shape: physics.Box(50, 1), Pose: physics.Pose{At: physics.Vec{Y: -0.5}}}
	var err error
	v.World, err = rigid.New(v.game, physics.Config{Gravity: physics.Vec{Y: -30}, Walls: append(walls, floor)},
		&physics.Def{Shape: physics.Box(1, 1), Mass: 1, Upright: true},
		&physics.Def{Shape: physics.Box(4, 0.2), Kinematic: true, OneWay: true},
		&physics.Def{Shape: physics.Circle(0.2), Sensor: true})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func (v *sideView) put(id schema.ID, kind uint8, x, y float64) {
	e := schema.Entity{ID: id, Kind: kind}
	if kind == heroKind {
		e.Owner = schema.Seat(id)
	}
	rigid.Place(&e, physics.Vec{X: x, Y: y})
	v.state.Put(e)
}

type moveFunc func(*core.Step)

func (f moveFunc) Move(step *core.Step) { f(step) }

// ask runs a Move that does no physics, and returns the pairs that it reported as touching.
func (v *sideView) ask(question func(step *core.Step, hero *schema.Entity)) [][2]schema.ID {
	stepper := core.NewStepper(v.game, moveFunc(func(step *core.Step) { question(step, step.State.Find(1)) }))
	stepper.Run(&v.state)
	return stepper.Contacts()
}

func (v *sideView) run(ticks int) {
	for range ticks {
		v.ask(func(step *core.Step, _ *schema.Entity) {
			v.Step(step, func(*core.Step, *schema.Entity) physics.Vec { return physics.Vec{} })
		})
	}
}

func (v *sideView) ground() (ground physics.Touch, ok bool, touched [][2]schema.ID) {
	touched = v.ask(func(step *core.Step, hero *schema.Entity) { ground, ok = v.Ground(step, hero) })
	return ground, ok, touched
}

func TestGroundComesFromTheStateAloneAndIsReportedAsAContact(t *testing.T) {
	v := newSideView(t)
	v.put(1, heroKind, 0, 2.6)
	v.put(5, plankKind, 0, 2)
	ground, ok, touched := v.ground() // this world has never stepped
	if !ok || ground.Body != 5 || ground.Normal.Y != 1 || !slices.Equal(touched, [][2]schema.ID{{1, 5}}) {
		t.Errorf("got %+v, %t and the contacts %v, want the plank", ground, ok, touched)
	}
	v.run(10)
	v.put(1, heroKind, 0, 5)
	if ground, ok, _ = v.ground(); ok {
		t.Errorf("a hero who was put in the air stands on %+v", ground)
	}
}

func TestHeroDropsThroughAOneWayLiftToTheFloor(t *testing.T) {
	v := newSideView(t)
	v.put(1, heroKind, 0, 2.6)
	v.put(5, plankKind, 0, 2)
	v.ask(func(step *core.Step, hero *schema.Entity) { v.DropThrough(step, hero) })
	v.run(60)
	if ground, ok, _ := v.ground(); !ok || ground.Wall == nil || ground.Wall.Name != "floor" {
		t.Errorf("the hero is at %v on %+v, want the floor", rigid.At(v.state.Find(1)), ground)
	}
}

func TestBodyThatIsWeldedOnIsNoGround(t *testing.T) {
	v := newSideView(t)
	v.put(1, heroKind, 0, 6)
	v.put(2, heroKind, 0, 5)
	fields, err := rigid.NewJoint(physics.Joint{Kind: physics.Weld, AnchorA: physics.Vec{Y: -1}}, v.state.Find(1), v.state.Find(2))
	if err != nil {
		t.Fatal(err)
	}
	copy(v.state.Put(schema.Entity{ID: 9, Kind: tieKind}).Fields[:], fields[:])
	if ground, ok, _ := v.ground(); ok || len(v.TouchesIn(&v.state, v.state.Find(1))) > 0 {
		t.Errorf("the hero stands on %+v", ground)
	}
}

func TestSensorFindsWhoIsInItAndStopsNoRay(t *testing.T) {
	v := newSideView(t)
	v.put(1, heroKind, 0, 0.5)
	v.put(2, heroKind, 5, 0.5)
	v.put(7, coinKind, 4.5, 0.5)
	v.run(5)
	if got := v.TouchesIn(&v.state, v.state.Find(7)); len(got) != 1 || got[0].Body != 2 || !got[0].Sensor {
		t.Errorf("the coin touches %+v, want hero 2", got)
	}
	v.ask(func(step *core.Step, hero *schema.Entity) {
		at, id, ok := v.RayFrom(step, hero, physics.Vec{X: 10})
		if !ok || id != 2 || math.Abs(at.X-4.5) > 0.001 {
			t.Errorf("the ray ends on %d at %v, want hero 2 at x = 4.5", id, at)
		}
	})
}

func TestShotPassesUpThroughAOneWayBodyAndASensor(t *testing.T) {
	v := newSideView(t)
	item := func(id schema.ID, kind uint8, owner schema.Seat, y float64) core.Item {
		return core.Item{ID: id, Kind: kind, Owner: owner, Values: [schema.MaxFields]float64{1: y}}
	}
	items := []core.Item{item(1, heroKind, 1, 0.5), item(2, heroKind, 2, 6), item(5, plankKind, 0, 2), item(7, coinKind, 0, 4)}
	up, down := v.Cast(items, 1, physics.Vec{Y: 10}), v.Cast(items, 2, physics.Vec{Y: -10})
	if up.Hit != 2 || down.Hit != 5 {
		t.Errorf("the shot up hits %d and the shot down %d, want hero 2 and plank 5", up.Hit, down.Hit)
	}
}

func TestGroupByLetsATeamThroughItsOwnDoorInTheStepAndInThePicture(t *testing.T) {
	const door physics.Groups = 1
	v := newSideView(t, physics.Wall{Shape: physics.Box(20, 1), Pose: physics.Pose{At: physics.Vec{Y: 3}}, Groups: door})
	v.GroupBy(func(e *schema.Entity) (groups, ignores physics.Groups) {
		if e.Owner == 1 {
			return 0, door
		}
		return 0, 0
	})
	v.put(1, heroKind, 0, 5)
	v.put(2, heroKind, 3, 5)
	v.run(60)
	if own, other := rigid.At(v.state.Find(1)), rigid.At(v.state.Find(2)); math.Abs(own.Y-0.5) > 0.01 || math.Abs(other.Y-4) > 0.01 {
		t.Errorf("they rest at %.2f and %.2f, want y = 0.5 and 4", own, other)
	}
	items := []core.Item{{ID: 1, Owner: 1}, {ID: 2, Owner: 2}}
	items[0].Values[1], items[1].Values[1] = 3.8, 3.8
	v.KeepOutOfWalls(items)
	if own, other := items[0].At().Y, items[1].At().Y; own != 3.8 || math.Abs(other-4) > 1e-9 {
		t.Errorf("they are drawn at y = %g and %g, want 3.8 and 4", own, other)
	}
}

func TestGeometryHasEachWallAtItsPoseWithItsFlags(t *testing.T) {
	g := newSideView(t,
		physics.Wall{Shape: physics.Box(4, 2), Pose: physics.Pose{At: physics.Vec{X: 5, Y: 6}, Angle: math.Pi / 2}, OneWay: true},
		physics.Wall{Shape: physics.Circle(2), Pose: physics.Pose{At: physics.Vec{X: -3}}, Sensor: true}).Geometry()
	turned, round := g.Walls[0], g.Walls[1]
	if turned.At != (core.Point{X: 5, Y: 6}) || turned.Corners[0].Dist(core.Point{X: 1, Y: -2}) > 1e-9 || !turned.OneWay || turned.Sensor {
		t.Errorf("the turned wall is %+v", turned)
	}
	if round.At != (core.Point{X: -3}) || round.Radius != 2 || !round.Sensor {
		t.Errorf("the round wall is %+v", round)
	}
	if !g.Kinds[plankKind].OneWay || !g.Kinds[coinKind].Sensor || !g.Kinds[tieKind].Empty() {
		t.Errorf("the kinds are %+v", g.Kinds)
	}
}
