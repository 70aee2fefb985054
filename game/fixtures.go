package game

import (
	"slices"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// SwitchRadius is how near a player's centre must come to press a switch.
const SwitchRadius = 0.75

const (
	gateRestTicks = 30 // a gate ignores its switches for this long after it has moved

	pickupReach = 0.95
	healthGain  = 50
	healthWait  = 12 * TickRate
	ammoGain    = 6
	ammoWait    = 8 * TickRate
)

// fixtures holds the timers of the things that a map puts on the floor.
type fixtures struct {
	gateRests  [level.MaxGates]schema.Tick
	pickupBack [level.MaxPickups]schema.Tick
}

func (r *Rules) resetFixtures() {
	l := r.world.Level
	r.fixtures = fixtures{}
	// What the last map or mode had goes. A prop that stays starts a new life.
	r.state.Entities = slices.DeleteFunc(r.state.Entities, func(e schema.Entity) bool {
		_, stays := index(e.ID, idProp, len(l.Props))
		return e.Owner == 0 && e.ID != idRound && !stays
	})
	for i, g := range l.Gates {
		r.state.Put(placed(idGate+schema.ID(i), kindGate, g.Pose.At)).Fields[fOpen] = bit(g.Open)
	}
	for i, s := range l.Switches {
		r.state.Put(placed(idSwitch+schema.ID(i), kindSwitch, s.At))
	}
	for i, p := range r.pickups() {
		r.state.Put(placed(idPickup+schema.ID(i), kindPickup, p.At))
	}
	for i := range l.Props {
		r.resetProp(i)
	}
}

func (r *Rules) pickups() []level.Pickup {
	if !r.mode.traits().harm {
		return nil
	}
	return r.world.Level.Pickups
}

func (r *Rules) resetProp(i int) {
	p, e := r.world.Level.Props[i], schema.Entity{ID: idProp + schema.ID(i), Kind: kindCrate}
	if old := r.state.Find(e.ID); old != nil {
		e.Life = old.Life + 1
	}
	if p.Ball {
		e.Kind = kindBall
	}
	setMotion(&e, physics.Place(p.Pose))
	r.state.Put(e)
}

// recoverProps puts back a prop that has been squeezed through the outer wall.
func (r *Rules) recoverProps() {
	for i := range r.world.Level.Props {
		if e := r.state.Find(idProp + schema.ID(i)); e != nil && !r.onFloor(e) {
			r.resetProp(i)
		}
	}
}

func (r *Rules) gates() Gates { return r.world.shutGates(r.state) }

// nearest returns the living player closest to a point, within a distance, among those that want it.
func (r *Rules) nearest(at physics.Vec, within float64, wants func(*schema.Entity) bool) (found *schema.Entity) {
	for _, p := range r.players {
		if body := r.body(p.seat); body != nil && position(body).Dist(at) < within && wants(body) {
			found, within = body, position(body).Dist(at)
		}
	}
	return found
}

// workSwitches moves a gate when someone steps on its switch. Nothing else does, so no client can foresee it.
func (r *Rules) workSwitches() {
	for i, s := range r.world.Level.Switches {
		plate := &r.state.Find(idSwitch + schema.ID(i)).Fields[fPressed]
		pressed := r.nearest(s.At, SwitchRadius, func(*schema.Entity) bool { return true }) != nil
		if pressed && *plate == 0 {
			if r.now() < r.gateRests[s.Gate] {
				continue
			}
			r.state.Find(idGate + schema.ID(s.Gate)).Fields[fOpen] ^= 1
			r.gateRests[s.Gate] = r.now() + gateRestTicks
		}
		*plate = bit(pressed)
	}
}

func (r *Rules) offerPickups() {
	for i, p := range r.pickups() {
		field, most, gain, wait := fAmmo, int32(MaxAmmo), int32(ammoGain), schema.Tick(ammoWait)
		if p.Health {
			field, most, gain, wait = fHealth, MaxHealth, healthGain, healthWait
		}
		if r.now() >= r.pickupBack[i] {
			if taker := r.nearest(p.At, pickupReach, func(e *schema.Entity) bool { return e.Fields[field] < most }); taker != nil {
				taker.Fields[field] = min(taker.Fields[field]+gain, most)
				r.pickupBack[i] = r.now() + wait
				_ = r.room.Tell(netcode.Event{Kind: EventPickup, Seat: taker.Owner, Subject: taker.ID, Args: pointArgs(p.At, physics.Vec{})})
			}
		}
		r.state.Find(idPickup + schema.ID(i)).Fields[fWait] = secondsUntil(r.pickupBack[i], r.now())
	}
}
