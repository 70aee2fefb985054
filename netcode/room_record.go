package netcode

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// tap makes a Record of each tick of a room.
type tap struct {
	room        *Room
	players     []Player
	screens     map[*seat]*screen
	past, ahead []Item
}

// screen follows what a seat's inputs say about its picture. Only a shot names its time. Between shots, the age of
// the snapshot that each input acknowledges tells how that has moved.
type screen struct {
	age      float64 // smoothed, in ticks
	delay    float64 // of interpolation, as the last shot had it
	lag      int32
	timeline Timeline
	at       Point
}

// Record returns the tick that has just ended. Call it from Observer.Ticked, once on every tick.
func (r *Room) Record() *Record {
	if r.tap == nil {
		r.tap = &tap{room: r, screens: map[*seat]*screen{}}
	}
	return r.tap.record()
}

func (t *tap) record() *Record {
	r := t.room
	rec := &Record{State: *cloneState(&r.state), Players: t.roster(), Seats: make([]SeatRecord, len(r.seats))}
	for _, e := range r.events {
		e.shared = false
		rec.Events = append(rec.Events, e)
	}
	for _, v := range r.verdicts {
		rec.Shots = append(rec.Shots, t.shot(v))
	}
	var all delta.Set
	for i := range r.state.Entities {
		all.Add(r.state.Entities[i].ID)
	}
	for i, s := range r.seats {
		rec.Seats[i] = t.seat(s, rec.Shots)
		for w, seen := range s.sightAt(r.state.Tick).ids {
			rec.Seats[i].Hidden[w] = all[w] &^ seen
		}
	}
	slices.SortFunc(rec.Seats, func(a, b SeatRecord) int { return cmp.Compare(a.Seat, b.Seat) })
	return rec
}

func (t *tap) roster() []Player {
	r := t.room
	if r.state.Tick%schema.Tick(r.game.Ticks(rosterInterval)) == 0 ||
		!slices.EqualFunc(t.players, r.seats, func(p Player, s *seat) bool { return p.Seat == s.id && p.Away == s.away }) {
		t.players = r.Players()
		for s := range t.screens {
			if !slices.Contains(r.seats, s) {
				delete(t.screens, s)
			}
		}
	}
	return t.players
}

func (t *tap) seat(s *seat, shots []ShotRecord) SeatRecord {
	const smoothing, slack = 0.05, 6 // slack keeps jitter out of the recording
	r, x := t.room, t.screens[s]
	if x == nil {
		x = &screen{delay: float64(r.config.snapshotEvery())}
		t.screens[s] = x
	}
	if p := s.peer; p != nil && p.acked != 0 && s.inputs.liveFrom != 0 && !s.away {
		age := min(max(float64(s.inputs.newest-p.acked), 1), float64(r.game.Rate()))
		if x.age == 0 {
			x.age, x.lag = age, int32((age+x.delay)/protocol.LagUnit)
		}
		x.age += smoothing * (age - x.age)
		for _, shot := range shots {
			if v := shot.Verdict; v.Shooter == s.id {
				x.delay, x.timeline = min(max(v.Asked()+shot.Lead, 0), float64(r.game.Rate()))-x.age, v.Timeline
			}
		}
		if off := int32(max(x.age+x.delay, 0)/protocol.LagUnit) - x.lag; off > slack || off < -slack {
			x.lag += off / slack
		}
	}
	rec := SeatRecord{Seat: s.id, Lag: x.lag, Timeline: x.timeline}
	rec.Input, _ = r.step.Input(s.id)
	if avatar := r.game.Schema.Avatar(&r.state, s.id); avatar != nil {
		x.at = r.game.place(avatar)
	} else {
		rec.LastAt = x.at
	}
	return rec
}

func (t *tap) shot(v *Verdict) ShotRecord {
	kept := *v
	kept.sight, kept.past, kept.ahead = protocol.Sight{}, stretch{}, stretch{}
	shot := ShotRecord{Verdict: &kept, Seen: v.Trace, Lead: float64(v.sight.Lead) * protocol.FractionUnit}
	if v.Refusal != "" || v.Judged != v.Claimed {
		shot.Seen = t.claimed(v, float64(v.Tick-1)+shot.Lead)
	}
	return shot
}

// claimed casts a shot through the picture that its shooter says they saw, when their predicted timeline was at a tick.
func (t *tap) claimed(v *Verdict, present float64) Trace {
	r := t.room
	tracer, ok := r.model.(Tracer)
	oldest := float64(r.state.Tick) - float64(len(r.history.states)-1)
	if !ok || min(v.Claimed, present) < oldest {
		return Trace{}
	}
	at := func(items []Item, tick float64) []Item {
		whole := schema.Tick(math.Floor(tick))
		return AppendItems(items[:0], r.game.Schema, r.history.at(whole), r.history.at(min(whole+1, r.state.Tick)), tick-float64(whole))
	}
	past := min(v.Claimed, present)
	t.past, t.ahead = at(t.past, past), at(t.ahead, present)
	items := r.game.AppendPicture(nil, t.past, t.ahead, &SeatRecord{Seat: v.Shooter, Timeline: v.Timeline}, present-past)
	trace := tracer.Trace(items, v.Shooter, v.Input)
	// Whoever the verdict names belongs beside it, however far from this ray.
	for _, p := range v.Trace.Poses {
		i := slices.IndexFunc(items, func(it Item) bool { return it.ID == p.ID && it.Life == p.Life })
		if i >= 0 && trace.Pose(p.ID) == nil {
			p.At, p.Weight = items[i].At(), items[i].Weight
			trace.Poses = append(trace.Poses, p)
		}
	}
	r.followPoses(trace.Poses, max(v.Tick-1, schema.Tick(oldest)))
	return trace
}
