package dispute

import (
	"cmp"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// This file finds the shot that a mark is about. It goes only by what the player was told, so that the choice tells them nothing.

// A shot counts as so much newer, or older, for what came of it.
const (
	worthGrievance = 2500 * time.Millisecond // it hit the player, or they saw it hit and it did not
	worthDecision  = 1500 * time.Millisecond // the player hit someone, or it is a ruling
	worthStray     = -2 * time.Second        // it came near nobody
)

func nameOf(v *core.Verdict) shotName { return shotName{v.Shooter, v.Tick, v.ID} }

// heardShot is a shot as one person was told of it.
type heardShot struct {
	seat   schema.Seat
	name   shotName
	judged schema.Tick
	worth  time.Duration
	// target is whom the dispute would show beside the shooter, or zero. It may have been hidden from the shooter.
	target schema.Seat
	// known has the shooter, and the others whom the person knows to have been in it.
	known   schema.Group
	players []core.Player
}

// shotLog is the shots of the last seconds, oldest first, with an entry for each person who was told.
type shotLog []heardShot

func (l *shotLog) add(rec *core.PackedRecord, room *server.Room, config *Config) {
	oldest := rec.Tick - config.ticks(lateness+lookBack)
	for len(*l) > 0 && (*l)[0].judged < oldest {
		*l = (*l)[1:]
	}
	for _, shot := range rec.Shots {
		for _, who := range rec.Players {
			if who.Bot {
				continue
			}
			if told, heard := room.Told(who.Seat, shot); heard {
				*l = append(*l, hear(who.Seat, shot, told, rec))
			}
		}
	}
}

func hear(seat schema.Seat, whole, told core.ShotRecord, rec *core.PackedRecord) heardShot {
	v := told.Verdict
	h := heardShot{seat: seat, name: nameOf(whole.Verdict), judged: rec.Tick, target: seat, players: rec.Players}
	h.worth = worthOf(seat, told)
	if seat == v.Shooter {
		h.target = cmp.Or(targetOf(told), targetOf(whole))
	}
	h.known = schema.GroupOf(v.Shooter, seat)
	for _, pose := range slices.Concat(v.Trace.Poses, told.Seen.Poses) {
		h.known = h.known.With(pose.Owner)
	}
	if v.Kind() == core.VerdictRuling {
		h.known = 0 // it is about nobody's place, so everyone may be named
	}
	return h
}

func shotOf(record core.ShotRecord) *core.Shot {
	return &core.Shot{Tick: record.Verdict.Tick, Seen: record.Seen, Expected: true, Verdict: record.Verdict}
}

// targetOf returns the other player whom a shot hit or was meant for, or zero.
func targetOf(record core.ShotRecord) schema.Seat {
	pose := cmp.Or(shotOf(record).Target())
	if pose == nil || pose.Owner == record.Verdict.Shooter {
		return 0
	}
	return pose.Owner
}

func worthOf(seat schema.Seat, told core.ShotRecord) time.Duration {
	v := told.Verdict
	own := seat == v.Shooter
	sawHit := v.SeenHit || told.Seen.HitAvatar()
	switch {
	case v.Kind() == core.VerdictRuling:
		return worthDecision
	case !own && v.Trace.StrikesSeat(seat):
		return worthGrievance
	case !own:
		return 0
	case v.Trace.HitAvatar():
		return worthDecision
	case sawHit && (v.Refusal == "" || v.Refusal == core.RefusedDead || v.Refusal == core.RefusedLate):
		return worthGrievance
	case v.Refusal != "":
		return -lookBack // a trigger that is held during a reload is no news
	case v.Kind() == core.VerdictLaunch || cmp.Or(shotOf(told).Target()) == nil:
		return worthStray
	}
	return 0
}

// choose returns the shot that a seat's mark on a tick is likeliest to be about, or nil.
func (l shotLog) choose(seat schema.Seat, tick schema.Tick, config *Config) (best *heardShot) {
	rank := func(h *heardShot) schema.Tick { return h.judged + config.ticks(h.worth) }
	for i := range l {
		h := &l[i]
		recent := h.judged >= tick-config.ticks(lookBack)
		if h.seat == seat && recent && (best == nil || rank(h) >= rank(best)) {
			best = h
		}
	}
	return best
}

// knows reports whether a seat was told of a shot, and that another seat was in it.
func (l shotLog) knows(seat, other schema.Seat, shot shotName) bool {
	return slices.ContainsFunc(l, func(h heardShot) bool { return h.seat == seat && h.name == shot && h.known.Has(other) })
}

// forget keeps what a seat was told from whoever gets its number next.
func (l *shotLog) forget(seat schema.Seat) {
	*l = slices.DeleteFunc(*l, func(h heardShot) bool { return h.seat == seat })
}
