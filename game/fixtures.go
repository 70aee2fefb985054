package game

import (
	"slices"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// SwitchRadius is how near a player's centre must come to press a switch.
const SwitchRadius = 0.75

const (
	gateRestTicks = 30 // a gate ignores its switches for this long after it has moved
	pickupReach   = 0.95
)

// supply is what a pickup gives.
type supply struct {
	stock      func(*PlayerState) *int32
	gain, most int32
	wait       schema.Tick // until it is back
}

var (
	healthSupply = supply{func(p *PlayerState) *int32 { return &p.Health }, 50, MaxHealth, 12 * TickRate}
	ammoSupply   = supply{func(p *PlayerState) *int32 { return &p.Ammo }, 6, MaxAmmo, 8 * TickRate}
)

// fixtures is the part of the rules that works the things which a map puts on the floor.
type fixtures struct {
	*arena
	gateRests  [level.MaxGates]schema.Tick
	pickupBack [level.MaxPickups]schema.Tick
}

func (f *fixtures) startRound() {
	l := f.world.Level
	*f = fixtures{arena: f.arena}
	// What the last map or mode had goes. A prop that stays starts a new life.
	f.state.Entities = slices.DeleteFunc(f.state.Entities, func(e schema.Entity) bool {
		slot, isProp := crateKind.Slot(e.ID)
		stays := e.Owner != 0 || e.ID == idRound || e.Kind == eveningKind.Index() || isProp && slot < len(l.Props)
		return !stays
	})
	for i, g := range l.Gates {
		f.state.Put(gateKind.Make(gateKind.IDAt(i), 0, 0, gateState{fixedAt(g.Pose.At), typed.FlagOf(g.Open)}))
	}
	for i, s := range l.Switches {
		f.state.Put(switchKind.Make(switchKind.IDAt(i), 0, 0, switchState{fixed: fixedAt(s.At)}))
	}
	for i, p := range f.pickups() {
		f.state.Put(pickupKind.Make(pickupKind.IDAt(i), 0, 0, pickupState{fixed: fixedAt(p.At)}))
	}
	for i := range l.Props {
		f.resetProp(i)
	}
}

// tick works each switch, pickup and prop. It adds no entity, and removes none.
func (f *fixtures) tick(living occupants) {
	l, pickups := f.world.Level, f.pickups()
	for i := range f.state.Entities {
		e := &f.state.Entities[i]
		if slot, ok := switchKind.Slot(e.ID); ok && slot < len(l.Switches) {
			f.workSwitch(switchKind.Of(e), l.Switches[slot], living)
		}
		if slot, ok := pickupKind.Slot(e.ID); ok && slot < len(pickups) {
			f.offer(slot, pickups[slot], living)
			pickupKind.Of(e).Wait = f.secondsUntil(f.pickupBack[slot])
		}
		if slot, ok := crateKind.Slot(e.ID); ok && slot < len(l.Props) && !f.onFloor(rigid.At(e)) {
			f.resetProp(slot) // it has been squeezed through the outer wall
		}
	}
}

func (f *fixtures) pickups() []level.Pickup {
	if !f.mode.traits().harm {
		return nil
	}
	return f.world.Level.Pickups
}

func (f *fixtures) resetProp(i int) {
	prop, kind := f.world.Level.Props[i], crateKind
	if prop.Ball {
		kind = ballKind
	}
	id := kind.IDAt(i)
	f.state.Put(kind.Make(id, 0, nextLife(f.state, id), rollingAt(prop.Pose)))
}

// workSwitch moves a gate when someone steps on its switch. Nothing else does, so no client can foresee it.
func (f *fixtures) workSwitch(plate *switchState, s level.Switch, living occupants) {
	pressed := living.nearest(s.At, SwitchRadius, nil) != nil
	if pressed && !plate.Pressed.On() {
		if f.now() < f.gateRests[s.Gate] {
			return
		}
		gate := gateKind.Get(f.state, gateKind.IDAt(s.Gate))
		gate.Open = typed.FlagOf(!gate.Open.On())
		f.gateRests[s.Gate] = f.now() + gateRestTicks
	}
	plate.Pressed = typed.FlagOf(pressed)
}

// offer gives a pickup, if it is there, to the nearest player in reach who has room for it.
func (f *fixtures) offer(slot int, pickup level.Pickup, living occupants) {
	if f.now() < f.pickupBack[slot] {
		return
	}
	gives := &ammoSupply
	if pickup.Health {
		gives = &healthSupply
	}
	hasRoom := func(player *schema.Entity) bool { return *gives.stock(PlayerKind.Of(player)) < gives.most }
	taker := living.nearest(pickup.At, pickupReach, hasRoom)
	if taker == nil {
		return
	}
	stock := gives.stock(PlayerKind.Of(taker))
	*stock = min(*stock+gives.gain, gives.most)
	f.pickupBack[slot] = f.now() + gives.wait
	tell(f.room, pickupEvent, netcode.Event{Seat: taker.Owner, Subject: taker.ID}, place{pickup.At})
}
