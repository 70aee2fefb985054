package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// shoves notices the bodies that are pushed in a way which no other player's client can predict: by the rules since the last
// Move, or by a pulse of their own player's, such as a jump.
//
// Move may pass such a push on to a player and leave no trace of it in the body, as when a see-saw is struck against its stop,
// or someone jumps under one. No snapshot then shows that player why they were wrong, so the room has to say.
type shoves struct {
	left   []motion // each body as the last Move left it, in id order
	shoved []shove  // those of this Move
}

// motion is the start of an entity's fields, which for a rigid body is its place, velocity, angle and spin.
type motion struct {
	id     schema.ID
	fields [6]int32
}

type shove struct {
	id   schema.ID
	tick schema.Tick // the first whose snapshot could show it
}

// differs reports whether an entity has another value in a field that moves.
func (m *motion) differs(kind *schema.Kind, e *schema.Entity) bool {
	if m.fields == [6]int32(e.Fields[:]) {
		return false
	}
	for i := range min(len(m.fields), len(kind.Fields)) {
		if m.fields[i] != e.Fields[i] && kind.Fields[i].Blend == schema.Linear {
			return true
		}
	}
	return false
}

func (s *shoves) beforeMove(sim *simulation, seats *seatTable) {
	s.shoved = s.shoved[:0]
	for _, p := range seats.players {
		if !pulses(sim.game.Schema, &p.inputs.applied) {
			continue
		}
		if avatar := sim.avatar(p.id); avatar != nil {
			s.shoved = append(s.shoved, shove{avatar.ID, sim.state.Tick + 1})
		}
	}
	left := s.left
	for i := range sim.state.Entities {
		e := &sim.state.Entities[i]
		for len(left) > 0 && left[0].id < e.ID {
			left = left[1:]
		}
		if len(left) == 0 || left[0].id != e.ID || !left[0].differs(&sim.game.Schema.Kinds[e.Kind], e) {
			continue
		}
		tick := sim.state.Tick
		if valueOf(sim.history.at(tick).Find(e.ID)) != *e { // the rules did it between two ticks, as for a request
			tick++
		}
		s.shoved = append(s.shoved, shove{e.ID, tick})
	}
}

// pulses reports whether an input has a pulse. Triggers are left out, since nobody else may learn of one that was refused.
func pulses(s *schema.Schema, in *schema.Input) bool {
	for i := range s.Controls {
		if in[i] != 0 && s.Controls[i].Mode == schema.Pulse {
			return true
		}
	}
	return false
}

func (s *shoves) afterMove(sim *simulation) {
	s.left = s.left[:0]
	for i := range sim.state.Entities {
		e := &sim.state.Entities[i]
		if sim.game.Schema.Kinds[e.Kind].Role >= schema.Prop {
			s.left = append(s.left, motion{e.ID, [6]int32(e.Fields[:])})
		}
	}
}

// latestAmong returns the tick of the latest shove of one of some bodies, or zero.
func (s *shoves) latestAmong(ids []schema.ID) (latest schema.Tick) {
	for _, shove := range s.shoved {
		if slices.Contains(ids, shove.id) {
			latest = max(latest, shove.tick)
		}
	}
	return latest
}
