package game

import (
	"math"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

const (
	heartTicks = 15 * TickRate
	heartReach = 1.1 // metres
	elbowRoom  = 1.5 // metres, along either axis, from a new life to the nearest fighter
)

// rules decide what a client cannot: who was struck, who has fallen, and who has won. They run only on the server.
type rules struct {
	netcode.BaseRules
	room  *netcode.Room
	model model
}

func newRules(room *netcode.Room) netcode.Rules {
	r := &rules{room: room, model: room.Model().(model)}
	restored := len(room.State().Entities) > 0
	if !restored {
		r.check(furnish(room))
		Rounds.Spawn(room, 0, Round{Number: 1, Left: RoundTicks})
	}
	return r
}

func (r *rules) Join(seat schema.Seat)   { r.enter(seat, Fighter{Novice: noviceTicks}) }
func (r *rules) Away(seat schema.Seat)   { r.fighter(seat).Away = typed.FlagOf(true) }
func (r *rules) Resume(seat schema.Seat) { r.fighter(seat).Away = typed.FlagOf(false) }

func (r *rules) Leave(seat schema.Seat) {
	r.room.Remove(Fighters.ID(seat))
	for _, f := range Fighters.All(r.room.State()) {
		if f.StruckBy.Seat() == seat {
			f.Blame = 0 // or the seat's next player would get the point
		}
	}
}

// fighter returns a seat's, even if it has only just been spawned. It is nil for an empty seat.
func (r *rules) fighter(seat schema.Seat) *Fighter {
	return Fighters.Of(r.room.Find(Fighters.ID(seat)))
}

// enter starts a new life above the stage, behind a shield. It floats there until any countdown is over.
func (r *rules) enter(seat schema.Seat, f Fighter) {
	at := r.freeEntrance(seat)
	f.Particle = typed.ParticleAt(at)
	f.FacesLeft = typed.FlagOf(at.X > 0)
	f.Shield = shieldTicks + max(r.round().Countdown()-enterTicks, 0)
	Fighters.Spawn(r.room, seat, f)
}

// freeEntrance returns a seat's own entrance, or the next that nobody is in the way of.
func (r *rules) freeEntrance(seat schema.Seat) (at physics.Vec) {
	for i := range entrances {
		at = entrances[(int(seat-1)+i)%len(entrances)]
		if r.isClear(at, seat) {
			break
		}
	}
	return at
}

// isClear reports whether every fighter but one seat's is away from a place.
func (r *rules) isClear(at physics.Vec, but schema.Seat) bool {
	for _, player := range r.room.Players() {
		other := r.fighter(player.Seat)
		if other == nil || player.Seat == but {
			continue
		}
		apart := other.At().Sub(at)
		if math.Abs(apart.X) < elbowRoom && math.Abs(apart.Y) < elbowRoom {
			return false
		}
	}
	return true
}

func (r *rules) Tick(swings []*netcode.Verdict) {
	// Every swing is traced before any lands, so two fighters can strike each other on one tick.
	for _, v := range swings {
		v.Trace = r.model.Trace(r.room.Rewind(v), v.Shooter, v.Input)
	}
	for _, v := range swings {
		r.land(v)
	}
	for e, f := range Fighters.All(r.room.State()) {
		r.offerHeart(e.Owner, f)
		if isLost(f.At()) {
			r.fall(e.Owner, f)
		}
	}
	for e, crate := range Crates.All(r.room.State()) {
		if isLost(crate.At()) {
			r.restock(e, 15) // from above the picture
		}
	}
	r.keepRound()
}

// fall gives a point to whoever struck the fighter last, or else takes one from the fighter. It counts for a player who is
// away too. Their next life waits for them behind its shield, so an outage costs one fall at most.
func (r *rules) fall(seat schema.Seat, f *Fighter) {
	fall := Fall{At: f.At()}
	switch {
	case r.round().Over.On():
		fall.AfterRound = true
	case f.Blame > 0:
		fall.Scorer = int32(f.StruckBy)
		r.fighter(f.StruckBy.Seat()).Score++
	default:
		f.Score = max(f.Score-1, 0)
	}
	r.check(Falls.Tell(r.room, netcode.Event{Seat: seat}, fall))
	r.enter(seat, Fighter{Score: f.Score, Away: f.Away, Novice: f.Novice})
}

func (r *rules) offerHeart(seat schema.Seat, f *Fighter) {
	heart := Hearts.Get(r.room.State(), Hearts.IDAt(0))
	if heart.Wait > 0 || f.Damage == 0 || f.At().Dist(heart.At()) > heartReach {
		return
	}
	r.check(Mends.Tell(r.room, netcode.Event{Seat: seat}, Mend{Damage: f.Damage}))
	f.Damage = 0
	heart.Wait = heartTicks
}

// restock starts a crate's next life, at a height above its first place.
func (r *rules) restock(crate *schema.Entity, height float64) {
	slot, _ := Crates.Slot(crate.ID)
	at := crateHomes[slot].Add(physics.Vec{Y: height})
	r.room.Spawn(Crates.Make(crate.ID, 0, crate.Life+1, thingAt(at)))
}

// check logs an error that only a mistake in this package can cause. The match goes on.
func (r *rules) check(err error) {
	if err != nil {
		r.room.Log().Error("a mistake in the rules", "error", err)
	}
}
