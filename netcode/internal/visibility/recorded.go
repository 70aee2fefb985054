package visibility

import (
	"math"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Recorded is a seat's Past as records have it. While the seat was empty, it saw nothing. Seat zero sees everything.
type Recorded struct {
	Seat schema.Seat
	// At returns the record of a tick, or nil.
	At func(t schema.Tick) *core.Record
}

// State implements Past.
func (r Recorded) State(t schema.Tick) *schema.State {
	if rec := r.At(t); rec != nil {
		return &rec.State
	}
	return nil
}

// Visible implements Past.
func (r Recorded) Visible(t schema.Tick) (visible delta.Set) {
	rec := r.At(t)
	if rec == nil {
		return visible
	}
	if r.Seat == 0 {
		return Everything(&rec.State)
	}
	if seat := rec.Seat(r.Seat); seat != nil {
		for i, hidden := range seat.Hidden {
			visible[i] = ^hidden
		}
	}
	return visible
}

// Onlooker is a Past for someone who holds a whole recording, and watches it as one seat. While that is empty, they
// are shown the world without its players.
type Onlooker struct {
	Recorded
	Schema *schema.Schema
}

// Visible implements Past.
func (o Onlooker) Visible(t schema.Tick) (visible delta.Set) {
	rec := o.At(t)
	if rec == nil || rec.Seat(o.Seat) != nil {
		return o.Recorded.Visible(t)
	}
	for i := range rec.State.Entities {
		if e := &rec.State.Entities[i]; o.Schema.Kinds[e.Kind].Role != schema.Avatar {
			visible.Add(e.ID)
		}
	}
	return visible
}

// Shot returns a recorded shot, judged on a tick, as the seat was told of it. It reports false if the seat was not.
func (w Witness) Shot(shot core.ShotRecord, judged schema.Tick) (core.ShotRecord, bool) {
	v := shot.Verdict
	ahead := Span{v.Tick - 1 + schema.Tick(math.Floor(shot.Lead)), v.Tick}
	if shot.Lead < 0 {
		ahead.To = max(ahead.From+1, v.Tick-1)
	}
	told, ok := w.Verdict(v, Sources{around(v.Judged), ahead}, judged)
	if !ok {
		return shot, false
	}
	shot.Verdict = new(told) // most seats are not told, and they allocate nothing
	shot.Seen, _ = w.Trace(shot.Seen, shot.Verdict, Sources{around(v.Claimed), ahead}, judged)
	return shot, true
}

// around returns the whole ticks on either side of a time.
func around(t float64) Span { return Span{schema.Tick(math.Floor(t)), schema.Tick(math.Ceil(t))} }
