package netcode

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Observer is Rules that follow their room beyond their own part of a tick, to record it for instance.
type Observer interface {
	// Ticked is called when a tick is complete. It must not block, or change the state.
	Ticked()
	// Closed is called when the room has ended.
	Closed()
}

// Record is all that a room knew of one tick: what a server's recording keeps. It never changes.
type Record struct {
	State   schema.State
	Players []Player     // records share it for as long as it stays the same
	Seats   []SeatRecord // in order of seat
	Events  []Event
	Shots   []ShotRecord
}

// Seat returns the record of a seat, or nil.
func (r *Record) Seat(seat schema.Seat) *SeatRecord {
	for i := range r.Seats {
		if r.Seats[i].Seat == seat {
			return &r.Seats[i]
		}
	}
	return nil
}

// LagUnit is the worth, in ticks, of one unit of a SeatRecord's Lag.
const LagUnit = 1.0 / 16

// SeatRecord is what one seat did on a tick, and what it takes to rebuild its screen.
type SeatRecord struct {
	Seat   schema.Seat
	Input  schema.Input // as applied
	Hidden IDSet        // the entities that it was not sent

	// Lag is how far its interpolated timeline was behind its predicted one, going by its inputs.
	Lag      int32
	Timeline Timeline
	LastAt   Point // while it has no avatar: where that last was
}

// ShotRecord is one trigger pull.
type ShotRecord struct {
	Verdict *Verdict
	// Seen is the ray in the picture that the shooter claimed, whether or not it was fired, or judged at that time.
	// It is empty if the model is no Tracer, or the room no longer held that time.
	Seen Trace
	Lead float64 // how many ticks past the state that the input acted on the shooter's predicted timeline was
}

// IDSet is a set of entities.
type IDSet [(schema.MaxID + 1) / 64]uint64

// Has reports whether an id is in the set.
func (s *IDSet) Has(id schema.ID) bool { return id <= schema.MaxID && s[id/64]>>(id%64)&1 != 0 }

// Flip adds an id, or removes it if it is there.
func (s *IDSet) Flip(id schema.ID) { s[id/64] ^= 1 << (id % 64) }

// Tap makes a Record of each tick of a room.
type Tap struct {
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

// MaxRewind returns the oldest that a shot's view may be.
func (r *Room) MaxRewind() time.Duration { return r.config.MaxRewind }

// NewTap returns a tap on the room.
func (r *Room) NewTap() *Tap { return &Tap{room: r, screens: map[*seat]*screen{}} }

// Record returns the tick that has just ended. Call it from Observer.Ticked, on every tick.
func (t *Tap) Record() *Record {
	r := t.room
	rec := &Record{State: *cloneState(&r.state), Players: t.roster(), Seats: make([]SeatRecord, len(r.seats))}
	for _, e := range r.events {
		e.shared = false
		rec.Events = append(rec.Events, e)
	}
	for _, v := range r.verdicts {
		rec.Shots = append(rec.Shots, t.shot(v))
	}
	var all IDSet
	for i := range r.state.Entities {
		all.Flip(r.state.Entities[i].ID)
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

func (t *Tap) roster() []Player {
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

func (t *Tap) seat(s *seat, shots []ShotRecord) SeatRecord {
	const smoothing, slack = 0.05, 6 // slack keeps jitter out of the recording
	r, x := t.room, t.screens[s]
	if x == nil {
		x = &screen{delay: float64(r.config.snapshotEvery())}
		t.screens[s] = x
	}
	if p := s.peer; p != nil && p.acked != 0 && s.inputs.liveFrom != 0 && !s.away {
		age := min(max(float64(s.inputs.newest-p.acked), 1), float64(r.game.Rate()))
		if x.age == 0 {
			x.age, x.lag = age, int32((age+x.delay)/LagUnit)
		}
		x.age += smoothing * (age - x.age)
		for _, shot := range shots {
			if v := shot.Verdict; v.Shooter == s.id {
				x.delay, x.timeline = min(max(v.Asked()+shot.Lead, 0), float64(r.game.Rate()))-x.age, v.Timeline
			}
		}
		if off := int32(max(x.age+x.delay, 0)/LagUnit) - x.lag; off > slack || off < -slack {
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

func (t *Tap) shot(v *Verdict) ShotRecord {
	kept := *v
	kept.sight, kept.past, kept.ahead = protocol.Sight{}, stretch{}, stretch{}
	shot := ShotRecord{Verdict: &kept, Seen: v.Trace, Lead: float64(v.sight.Lead) * protocol.FractionUnit}
	if v.Refusal != "" || v.Judged != v.Claimed {
		shot.Seen = t.claimed(v, float64(v.Tick-1)+shot.Lead)
	}
	return shot
}

// claimed casts a shot through the picture that its shooter says they saw, when their predicted timeline was at a tick.
func (t *Tap) claimed(v *Verdict, present float64) Trace {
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

// AppendPicture appends what a seat's screen makes of two timelines that are gap ticks apart: the picture that its
// client draws, and that [Room.Rewind] judges it by.
func (g *Game) AppendPicture(items, past, ahead []Item, seat *SeatRecord, gap float64) []Item {
	l := lens{game: g, seat: seat.Seat, timeline: seat.Timeline, centre: seat.LastAt, gap: gap}
	l.focus(ahead)
	return l.merge(items, past, ahead)
}

// BlendItems returns a picture that is a fraction of the way from one to the next.
func BlendItems(s *schema.Schema, from, to []Item, fraction float64) []Item {
	items := slices.Clone(from)
	for i := range items {
		it := &items[i]
		if next := seek(&to, it); next != nil {
			it.Weight += fraction * (next.Weight - it.Weight)
			for k, fields := 0, s.Kinds[it.Kind].Fields; k < len(fields); k++ {
				it.Values[k] += fraction * difference(&fields[k], it.Values[k], next.Values[k])
			}
		}
	}
	return items
}

// Setup returns what the server sent for Game.NewModel, or nil before that has come. It must not be changed.
func (c *Client) Setup() []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.setup
}
