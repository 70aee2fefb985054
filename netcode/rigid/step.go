package rigid

import (
	"sync"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// This file moves the bodies of a state by one tick.

// stepLists are the scratch space of one step.
type stepLists struct {
	driven []driven
	bodies []physics.Body
	places []int // of the bodies' entities in the state; -1 for a gate
}

// spareLists lends them to the worlds. A server's rooms so use the same few, and find them in the processor's cache.
var spareLists = sync.Pool{New: func() any { return new(stepLists) }}

// driven is a body's entity, and what drives it on this tick.
type driven struct {
	id     schema.ID
	place  int // in the state, before any was driven
	force  physics.Vec
	torque float64
}

// Step moves every body by one tick, and tells the step which ones touched. It first calls drive for each, which returns
// the force on it in newtons, and may change any entity, make one or remove one. Gravity needs no force. What is being
// carried is left out, and ends where its carrier does. The contacts that it returns are valid until the next step.
func (w *World) Step(step *core.Step, drive func(*core.Step, *schema.Entity) physics.Vec) []physics.Contact {
	state := step.State
	lists := spareLists.Get().(*stepLists)
	defer spareLists.Put(lists)
	w.drive(lists, step, drive)
	w.gatherBodies(lists, state)
	var joints []physics.Joint
	if w.jointed {
		joints = w.loadJoints(step)
	}
	contacts := w.physics.Step(lists.bodies, joints...)
	for _, c := range contacts {
		step.Touch(schema.ID(c.A), schema.ID(c.B))
	}
	for i, place := range lists.places {
		if place >= 0 {
			w.setMotion(&state.Entities[place], lists.bodies[i].Motion)
		}
	}
	if w.carries {
		w.carryLoads(state)
	}
	return contacts
}

// drive finds the force and the torque on each body.
func (w *World) drive(lists *stepLists, step *core.Step, drive func(*core.Step, *schema.Entity) physics.Vec) {
	state := step.State
	lists.driven = lists.driven[:0]
	for i := range state.Entities {
		if e := &state.Entities[i]; w.moves(e) {
			lists.driven = append(lists.driven, driven{id: e.ID, place: i})
		}
	}
	for i := range lists.driven {
		d := &lists.driven[i]
		if e := d.find(state); e != nil {
			w.torque = 0
			d.force = drive(step, e)
			d.torque = w.torque
		}
	}
}

// find returns the entity, or nil. It has moved only if a drive function has used State.Put or State.Remove.
func (d *driven) find(state *schema.State) *schema.Entity {
	if d.place < len(state.Entities) && state.Entities[d.place].ID == d.id {
		return &state.Entities[d.place]
	}
	return state.Find(d.id)
}

// gatherBodies lists the shut gates, and the bodies that were driven and are still there, in order of id.
func (w *World) gatherBodies(lists *stepLists, state *schema.State) {
	bodies, places, left := lists.bodies[:0], lists.places[:0], lists.driven
	for i := range state.Entities {
		e := &state.Entities[i]
		if !w.moves(e) {
			if g := w.shutGate(e); g != nil {
				bodies = append(bodies, g.body)
				places = append(places, -1)
			}
			continue
		}
		for len(left) > 0 && left[0].id < e.ID {
			left = left[1:]
		}
		if len(left) == 0 || left[0].id != e.ID {
			continue
		}
		bodies = append(bodies, physics.Body{ID: uint16(e.ID), Def: w.Def(e), Force: left[0].force, Torque: left[0].torque})
		b := &bodies[len(bodies)-1]
		b.Motion = w.motion(e)
		if w.groupsOf != nil {
			b.Groups, b.Ignores = w.groupsOf(e)
		}
		places = append(places, i)
	}
	lists.bodies, lists.places = bodies, places
}

// carryLoads puts what is carried on its carrier. It leaves a load where it is if the carrier is hidden or gone.
func (w *World) carryLoads(state *schema.State) {
	for i := range state.Entities {
		load := &state.Entities[i]
		if w.carrier(load) == 0 {
			continue
		}
		if carrier := state.Find(w.carrier(load)); carrier != nil && w.schema.Kinds[carrier.Kind].Role != schema.Abstract {
			load.Fields[x], load.Fields[y] = carrier.Fields[x], carrier.Fields[y]
		}
	}
}

// Turn puts a torque, in newton-metres, on the body that is being driven. Call it from the drive function of [World.Step].
func (w *World) Turn(torque float64) { w.torque += torque }
