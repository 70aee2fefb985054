package rigid_test

import (
	"testing"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

const (
	doorID, walkerID, boltID schema.ID = 1, 2, 3
	openField                          = 2
)

// corridor has a walker at x = -3, a door at the origin, and a bolt at x = -5 that flies east.
func corridor(open int32) (*rigid.World, *schema.Schema, *schema.State) {
	g := &netcode.Game{Schema: &schema.Schema{Kinds: []schema.Kind{
		{Role: schema.Avatar, Fields: rigid.Fields(20)},
		{Role: schema.Prop, Fields: rigid.Fields(20)},
		{Role: schema.Scenery, Fields: append(rigid.Fields(20)[:2], schema.Field{Name: "open", Max: 1})},
	}}}
	w := rigid.NewWorld(g, nil, &physics.Def{Shape: physics.Circle(0.5), Mass: 1})
	w.AddGate(rigid.Gate{Kind: 2, ID: doorID, Open: "open", Def: &physics.Def{Shape: physics.Box(1, 4)}})
	state := &schema.State{}
	state.Put(schema.Entity{ID: doorID, Kind: 2}).Fields[openField] = open
	rigid.Place(state.Put(schema.Entity{ID: walkerID, Owner: 1}), physics.Vec{X: -3})
	bolt := state.Put(schema.Entity{ID: boltID, Kind: 1})
	rigid.Place(bolt, physics.Vec{X: -5})
	bolt.Fields[2] = 10 / physics.VelocityUnit
	return w, g.Schema, state
}

func TestGateStopsBodiesAndCastsOnlyWhileShut(t *testing.T) {
	for open, wantStopped := range []bool{true, false} {
		w, declared, state := corridor(int32(open))
		trace := w.Cast(netcode.AppendItems(nil, declared, state, state, 0), 1, physics.Vec{X: 9})
		for range 90 {
			w.Step(&netcode.Step{State: state}, func(*netcode.Step, *schema.Entity) physics.Vec { return physics.Vec{X: 8} })
		}
		at := rigid.At(state.Find(walkerID))
		if (trace.Hit == doorID) != wantStopped || (at.X < 0) != wantStopped {
			t.Errorf("open = %d: the cast hit %d and the walker is at %v; want both stopped: %t", open, trace.Hit, at, wantStopped)
		}
	}
}

func TestProjectileStopsPassesOrBouncesAsItIsTold(t *testing.T) {
	for name, c := range map[string]struct {
		open     int32
		response rigid.Response
		from, to float64
	}{
		"stops at the walker":    {1, rigid.Stop, -3.6, -3.4},
		"bounces off the walker": {1, rigid.Bounce, -13, -11},
		"passes everything":      {1, rigid.Pass, 4.9, 5.1},
		"bounces off the door":   {0, rigid.Pass, -7, -5},
	} {
		w, _, state := corridor(c.open)
		bolt := state.Find(boltID)
		for range 60 {
			if w.Sweep(state, bolt, physics.Flight{Bounce: 1}, func(*schema.Entity) rigid.Response { return c.response }).Body != nil {
				break
			}
		}
		if got := rigid.At(bolt).X; got < c.from || got > c.to {
			t.Errorf("%s: it ends at x = %.2f, want %g to %g", name, got, c.from, c.to)
		}
	}
}

func TestShutGateStopsAHitOfAnyShapeAndIsNoVictim(t *testing.T) {
	way := physics.Vec{X: 9}
	for _, shape := range []rigid.HitShape{
		rigid.Arc{Way: way, Angle: 1}, rigid.Circle{Radius: 9}, rigid.Box{Way: way, Width: 1}, rigid.Spread{Way: way, Angle: 0.2, Rays: 3},
	} {
		w, declared, state := corridor(0)
		trace := w.Strike(netcode.AppendItems(nil, declared, state, state, 0), 1, shape)
		for e := range rigid.Victims(state, &trace) {
			t.Errorf("%T: entity %d is a victim, want none", shape, e.ID)
		}
		for _, ray := range trace.Rays {
			if ray.To.X > 0 {
				t.Errorf("a ray ends at %v, want it stopped by the gate", ray.To)
			}
		}
	}
}

func TestPushDoesNothingToWhatHasNoBody(t *testing.T) {
	w, _, state := corridor(0)
	door := state.Find(doorID)
	want := *door
	w.Push(door, physics.Vec{X: 5})
	w.PushAt(door, physics.Vec{X: 5}, physics.Vec{Y: 1})
	if *door != want {
		t.Errorf("the door is %+v, want %+v", *door, want)
	}
}
