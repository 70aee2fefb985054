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

func (f *fixtures) tick() {
	f.workSwitches()
	f.offerPickups()
	f.recoverProps()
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

// recoverProps puts back a prop that has been squeezed through the outer wall.
func (f *fixtures) recoverProps() {
	for i := range f.world.Level.Props {
		if e := f.state.Find(crateKind.IDAt(i)); e != nil && !f.onFloor(rigid.At(e)) {
			f.resetProp(i)
		}
	}
}

// workSwitches moves a gate when someone steps on its switch. Nothing else does, so no client can foresee it.
func (f *fixtures) workSwitches() {
	for i, s := range f.world.Level.Switches {
		plate := switchKind.Get(f.state, switchKind.IDAt(i))
		pressed := f.nearest(s.At, SwitchRadius, nil) != 0
		if pressed && !plate.Pressed.On() {
			if f.now() < f.gateRests[s.Gate] {
				continue
			}
			gate := gateKind.Get(f.state, gateKind.IDAt(s.Gate))
			gate.Open = typed.FlagOf(!gate.Open.On())
			f.gateRests[s.Gate] = f.now() + gateRestTicks
		}
		plate.Pressed = typed.FlagOf(pressed)
	}
}

func (f *fixtures) offerPickups() {
	for i, p := range f.pickups() {
		if f.now() >= f.pickupBack[i] {
			f.offer(i, p)
		}
		pickupKind.Get(f.state, pickupKind.IDAt(i)).Wait = f.secondsUntil(f.pickupBack[i])
	}
}

// offer gives a pickup to the nearest player who has room for it, if any is in reach.
func (f *fixtures) offer(i int, pickup level.Pickup) {
	gives := &ammoSupply
	if pickup.Health {
		gives = &healthSupply
	}
	taker := f.nearest(pickup.At, pickupReach, func(p *PlayerState) bool { return *gives.stock(p) < gives.most })
	if taker == 0 {
		return
	}
	stock := gives.stock(f.body(taker))
	*stock = min(*stock+gives.gain, gives.most)
	f.pickupBack[i] = f.now() + gives.wait
	tell(f.room, pickupEvent, netcode.Event{Seat: taker, Subject: PlayerKind.ID(taker)}, place{pickup.At})
}
