package game

import (
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// This file is the racks, from which players pick weapons up.

// RackSeconds is how long a rack stays empty.
const RackSeconds = 15

type rackState struct {
	fixed
	Weapon int32 // that lies there, or will next: its place in the table
	Wait   int32 // seconds until it does
}

type armed struct {
	At     physics.Vec `net:"step=0.001953125"`
	Weapon int         // its place in the table
}

var (
	rackKind   *typed.Entities[rackState]
	armedEvent eventKind[armed]
)

// racks is the line of the table for the racks, and for what a player holds.
type racks struct{}

func (racks) enlist() []award { return nil }

func (racks) declare(def *definition) {
	rackKind = typed.Kind[rackState](def, "rack", schema.Scenery, typed.Count(level.MaxRacks),
		typed.Max("weapon", int32(len(weapons)-1)), typed.Max("wait", RackSeconds))
	armedEvent = declareEvent[armed](def, "armed")
	armedEvent.locate(func(a armed) physics.Vec { return a.At })
	declareHand()
}

// WeaponTaken returns the weapon that an event says its seat has picked up, or nil if it is another event.
func WeaponTaken(e *netcode.Event) *Weapon {
	taken, _ := armedEvent.Read(e)
	return pickupNumbered(int32(taken.Weapon))
}

// pickupNamed returns the weapon that a map names, or nil.
func pickupNamed(name string) *Weapon {
	for _, w := range pickupWeapons {
		if strings.EqualFold(w.Name, name) {
			return w
		}
	}
	return nil
}

// RackWarnings tells a map's maker of each rack that names a weapon which cannot be picked up.
func RackWarnings(l *level.Level) (warnings []string) {
	var names []string
	for _, w := range pickupWeapons {
		names = append(names, w.Name)
	}
	for _, r := range l.Racks {
		if r.Weapon != "" && pickupNamed(r.Weapon) == nil {
			const unknown = "there is no weapon %q, so its place gives each of these in turn: %s"
			warnings = append(warnings, fmt.Sprintf(unknown, r.Weapon, strings.Join(names, ", ")))
		}
	}
	return warnings
}

// armoury is the part of the rules that works the racks.
type armoury struct {
	*arena
	back [level.MaxRacks]schema.Tick // when each has a weapon again
}

// startRound follows that of the fixtures, which clears the last round's racks away.
func (a *armoury) startRound() {
	clear(a.back[:])
	if !a.mode.traits().harm {
		return
	}
	for i, r := range a.world.Level.RacksInPlay() {
		first := pickupNamed(r.Weapon)
		if first == nil {
			first = pickupWeapons[i%len(pickupWeapons)]
		}
		a.state.Put(rackKind.Make(rackKind.IDAt(i), 0, 0, rackState{fixed: fixedAt(r.At), Weapon: int32(first.index)}))
	}
}

func (a *armoury) tick(living occupants) {
	for e, rack := range rackKind.All(a.state) {
		slot, _ := rackKind.Slot(e.ID)
		if a.now() >= a.back[slot] {
			a.offer(slot, rack, living)
		}
		rack.Wait = a.secondsUntil(a.back[slot])
	}
}

// offer gives a rack's weapon to the nearest player who would gain by it, if any is in reach.
func (a *armoury) offer(slot int, rack *rackState, living occupants) {
	weapon := pickupNumbered(rack.Weapon)
	if weapon == nil {
		return
	}
	taker := living.nearest(rack.At(), pickupReach, func(player *schema.Entity) bool { return hand{player}.wants(weapon) })
	if taker == nil {
		return
	}
	hand{taker}.take(weapon)
	a.back[slot] = a.now() + RackSeconds*TickRate
	rack.Weapon = int32(a.following(slot, weapon).index)
	tell(a.room, armedEvent, netcode.Event{Seat: taker.Owner, Subject: taker.ID}, armed{rack.At(), weapon.index})
}

// following returns what a rack gives after a weapon: the same if the map names it, and otherwise the next in the table.
func (a *armoury) following(slot int, last *Weapon) *Weapon {
	placed := a.world.Level.Racks
	if slot < len(placed) && pickupNamed(placed[slot].Weapon) != nil {
		return last
	}
	for _, w := range pickupWeapons {
		if w.index > last.index {
			return w
		}
	}
	return pickupWeapons[0]
}

// Rack is a place where a weapon can be picked up.
type Rack struct {
	At     physics.Vec
	Weapon *Weapon // that lies there, or will next
	Wait   int     // seconds until it does
}

func (s *Scene) addRack(e *schema.Entity) {
	rack := rackKind.Of(e)
	weapon := pickupNumbered(rack.Weapon)
	if _, ok := rackKind.Slot(e.ID); ok && weapon != nil {
		s.Racks = append(s.Racks, Rack{At: rack.At(), Weapon: weapon, Wait: int(rack.Wait)})
	}
}
