package replay

import (
	"io"
	"math"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Excerpt writes some ticks of a running match as a recording that one player, the reader, may be given, and that
// plays as another, the star: a killcam, for instance. It holds what the reader was sent, and of the rest only the
// star's avatar and shots. It has no other hidden entity, no owner-only field but the reader's, and no input.
func Excerpt(w io.Writer, meta Meta, records []*netcode.Record, reader, star schema.Seat) error {
	out := newWriter(w, meta)
	out.brief = true
	x := excerpt{meta.Game, records, reader, star}
	for i, rec := range records {
		if out.err == nil && rec.Seat(reader) != nil {
			out.add(row{record: x.record(i)})
		}
	}
	return out.close()
}

type excerpt struct {
	game         *netcode.Game
	records      []*netcode.Record
	reader, star schema.Seat
}

func (x *excerpt) record(i int) *netcode.Record {
	rec, s := x.records[i], x.game.Schema
	out := &netcode.Record{State: schema.State{Tick: rec.State.Tick}, Players: rec.Players}
	hidden, avatar := &rec.Seat(x.reader).Hidden, s.Avatar(&rec.State, x.star)
	out.State.Entities = make([]schema.Entity, 0, len(rec.State.Entities))
	for _, e := range rec.State.Entities {
		if !hidden.Has(e.ID) || e.Same(avatar) {
			out.State.Entities = append(out.State.Entities, public(s, e, x.reader))
		}
	}
	for _, seat := range rec.Seats {
		if seat.Seat != x.reader && seat.Seat != x.star {
			continue
		}
		kept := netcode.SeatRecord{Seat: seat.Seat, Lag: seat.Lag, Timeline: seat.Timeline, LastAt: seat.LastAt}
		for _, e := range out.State.Entities {
			if seat.Hidden.Has(e.ID) {
				flip(&kept.Hidden, e.ID)
			}
		}
		out.Seats = append(out.Seats, kept)
	}
	for _, shot := range rec.Shots {
		if shot, ok := x.shot(i, shot); ok {
			out.Shots = append(out.Shots, shot)
		}
	}
	for _, e := range rec.Events {
		ofShot := len(out.Shots) > 0 && e.Seat == x.star && (e.To == 0 || e.To == x.star) && (e.Subject == 0 || out.State.Find(e.Subject) != nil)
		if ofShot || told(&e, x.reader, rec, x.records[max(i-1, 0)]) {
			e.ID = 0 // the gaps would count the events that are left out
			out.Events = append(out.Events, e)
		}
	}
	return out
}

// shot returns one of the star's as the reader may know it. A refusal would tell of the star's secrets, and a ray that
// ends on a hidden body of that.
func (x *excerpt) shot(i int, shot netcode.ShotRecord) (netcode.ShotRecord, bool) {
	v := *shot.Verdict
	if v.Shooter != x.star || v.Refusal != "" {
		return shot, false
	}
	since := schema.Tick(math.Floor(min(v.Claimed, v.Judged)))
	known := func(p *netcode.Pose) bool { return p.Owner == x.reader || x.sentThroughout(p.ID, since, i) }
	endsInView := func(t *netcode.Trace) bool { return t.Hit == 0 || t.Pose(t.Hit) != nil }
	v.Trace.Censor(known)
	shot.Seen.Censor(known)
	v.Input, shot.Verdict = schema.Input{}, &v
	if !endsInView(&shot.Seen) {
		shot.Seen = v.Trace
	}
	return shot, endsInView(&v.Trace)
}

// sentThroughout reports whether an entity was never hidden from the reader, from a tick up to a record.
func (x *excerpt) sentThroughout(id schema.ID, since schema.Tick, i int) bool {
	for ; i >= 0; i-- {
		if seat := x.records[i].Seat(x.reader); seat == nil || seat.Hidden.Has(id) {
			return false
		}
		if x.records[i].State.Tick <= since {
			return true
		}
	}
	return false
}
