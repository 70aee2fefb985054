package rigid_test

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// rifleRange has a wall at the origin, a shooter to the west, a target 4 m south of them, and a crate 4 m north.
func rifleRange() (*rigid.World, *schema.State, []netcode.Item) {
	g := &netcode.Game{Schema: &schema.Schema{Kinds: []schema.Kind{
		{Role: schema.Avatar, Fields: rigid.Fields(20)}, {Role: schema.Prop, Fields: rigid.Fields(20)}, {Name: "score"},
	}}}
	state := &schema.State{}
	rigid.Place(state.Put(schema.Entity{ID: 1, Owner: 1}), physics.Vec{X: -10})
	rigid.Place(state.Put(schema.Entity{ID: 2, Owner: 2}), physics.Vec{X: -10, Y: 4})
	rigid.Place(state.Put(schema.Entity{ID: 3, Kind: 1}), physics.Vec{X: -10, Y: -4})
	state.Put(schema.Entity{ID: 4, Kind: 2, Owner: 3})
	w := rigid.NewWorld(g, []*physics.Shape{physics.Box(2, 2)}, &physics.Def{Shape: physics.Circle(0.5)}, &physics.Def{Shape: physics.Box(2, 2)})
	return w, state, netcode.AppendItems(nil, g.Schema, state, state, 0)
}

func TestARayStopsAtTheFirstThingAndNamesTheNearestAvatar(t *testing.T) {
	w, _, items := rifleRange()
	for name, c := range map[string]struct {
		shooter      schema.Seat
		way          physics.Vec
		hit, nearest schema.ID
		length, miss float64
	}{
		"a hit":          {1, physics.Vec{Y: 9}, 2, 2, 3.5, 0},
		"too short":      {1, physics.Vec{Y: 2}, 0, 2, 2, 1.5},
		"a wall":         {1, physics.Vec{X: 30}, 0, 2, 9, 3.5},
		"a crate":        {1, physics.Vec{Y: -9}, 3, 2, 3, 3.5},
		"two in line":    {2, physics.Vec{Y: -20}, 1, 1, 3.5, 0},
		"with no avatar": {3, physics.Vec{X: -20}, 0, 0, 0, 0},
	} {
		got := w.Cast(items, c.shooter, c.way)
		if got.Hit != c.hit || got.Nearest != c.nearest || math.Abs(got.From.Dist(got.To)-c.length)+math.Abs(got.Miss-c.miss) > 1e-9 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAHitDoesNotFollowABodyIntoItsNextLife(t *testing.T) {
	w, state, items := rifleRange()
	trace, target := w.Cast(items, 1, physics.Vec{Y: 9}), state.Find(2)
	if rigid.Struck(state, &trace) != target {
		t.Error("the target was not struck")
	}
	rigid.Place(target, physics.Vec{X: 5})
	if rigid.Struck(state, &trace) != nil {
		t.Error("the target was struck after it had been placed anew")
	}
}

func TestARayFromInsideACrateIsBlockedOnItsWayToThePlayerInLine(t *testing.T) {
	w, _, items := rifleRange()
	items[2].Values[1] = 0.5 // the crate is drawn over the shooter
	v := netcode.Verdict{Trace: w.Cast(items, 1, physics.Vec{Y: 9}), ViewKnown: true}
	if v.Trace.Hit != 3 || v.Why() != core.WhyBlocked {
		t.Errorf("the reason is %v, for %+v", v.Why(), v.Trace)
	}
}
