package replay

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A chunk of a server's recording is a row for each tick.

func (c *coder) recordNotes(g *core.Game, rows []*core.Record) {
	var tick schema.Tick
	for _, r := range rows {
		relative(c, &r.State.Tick, tick)
		c.require(r.State.Tick > tick && r.State.Tick < maxTick)
		tick = r.State.Tick
	}
	c.rosters(len(rows), func(row int) *[]core.Player { return &rows[row].Players })
	c.events(len(rows), func(row int) *[]core.Event { return &rows[row].Events })
	var last core.Verdict
	c.sparse(len(rows), func(row int) bool { return len(rows[row].Shots) > 0 }, func(row int) {
		list(c, &rows[row].Shots, maxWeight, func(s *core.ShotRecord) {
			if c.reading {
				s.Verdict = &core.Verdict{}
			}
			c.verdict(g.Schema, s.Verdict, &last)
			c.fine(&s.Lead, 0)
			asJudged := sameTrace(&s.Seen, &s.Verdict.Trace)
			c.flag(&asJudged)
			switch {
			case asJudged:
				set(c, &s.Seen, s.Verdict.Trace)
			case c.since2():
				c.trace(g.Schema, &s.Seen, &s.Verdict.Trace)
			default:
				c.trace(g.Schema, &s.Seen, nil)
			}
			if c.since2() {
				c.point(&s.Drift, core.Point{})
			} else {
				inferFromServer(s, rows[:row+1])
			}
		})
	})
}

// readRecordTables reads the states and the seats of rows, and what each seat was not sent.
func (c *coder) readRecordTables(s *schema.Schema, rows []*core.Record) {
	states := make([]*schema.State, len(rows))
	for i, r := range rows {
		states[i] = &r.State
	}
	var ofStates, ofSeats foresight
	if c.since2() {
		ofStates = foreseeStates(s)
		ofSeats = foreseeSeats(s)
	}
	c.states(s, states, ofStates)
	seats := make([][]core.SeatRecord, len(rows))
	readTable(c, seats, c.seatLayout(s, ofSeats))
	echoes := echoesOf(s)
	for i := 0; !c.failed && i < len(rows); i++ {
		echoes.apply(states[i], seats[i], +1)
		rows[i].Seats = seats[i]
	}
	c.hidden(rows)
}

// recordTables writes what readRecordTables reads, and takes the rows as they come.
type recordTables struct {
	coder  coder
	states tableWriter[schema.Entity]
	seats  tableWriter[core.SeatRecord]
	echoes *echoes
	row    []core.SeatRecord // scratch
}

// spareTables holds those whose chunks have been written.
var spareTables = sync.Pool{New: func() any { return new(recordTables) }}

func (t *recordTables) start(s *schema.Schema) {
	c := &t.coder
	*c = coder{buf: c.buf[:0]}
	t.states.start(c, c.entityLayout(s, foreseeStates(s)))
	t.seats.start(c, c.seatLayout(s, foreseeSeats(s)))
	t.echoes = echoesOf(s)
}

func (t *recordTables) add(rec *core.Record) {
	t.states.add(rec.State.Entities)
	t.row = append(t.row[:0], rec.Seats...)
	t.echoes.apply(&rec.State, t.row, -1)
	t.seats.add(t.row)
}

// finish returns the coder that has the tables of the rows that were added, given the weight of their notes.
func (t *recordTables) finish(rows []*core.Record, weight int) *coder {
	t.coder.weight = weight
	t.states.write()
	t.seats.write()
	t.coder.hidden(rows)
	return &t.coder
}

func (c *coder) seatLayout(s *schema.Schema, foresee foresight) layout[core.SeatRecord] {
	controls := len(s.Controls)
	return layout[core.SeatRecord]{
		kinds: 1, foresee: foresee,
		key: func(s *core.SeatRecord) key { return key{id: schema.ID(s.Seat)} },
		same: func(a, b *core.SeatRecord) bool {
			return a.Input == b.Input && a.Lag == b.Lag && a.Timeline == b.Timeline && a.LastAt == b.LastAt
		},
		named: func(s *core.SeatRecord, k key) {
			s.Seat = schema.Seat(k.id) & schema.MaxSeat
			c.require(k.id <= schema.ID(schema.MaxSeat))
		},
		values: func(s *core.SeatRecord) {
			if c.reading {
				for i, v := range c.nextCells(controls) {
					s.Input[i] = int32(v)
				}
			} else {
				c.addCells(s.Input[:controls])
			}
			ranged(c, &s.Lag, 0, 1<<16)
			ranged(c, &s.Timeline, core.ByDistance, core.Predicted)
			c.point(&s.LastAt, core.Point{})
		},
	}
}

// echo pairs a control with the avatar's field of the same name, which mostly repeats it. Only their difference is stored.
type echo struct{ control, field int }

type echoes [schema.MaxKinds][]echo

func echoesOf(s *schema.Schema) *echoes {
	var all echoes
	for k, kind := range s.Kinds {
		for i, control := range s.Controls {
			f := slices.IndexFunc(kind.Fields, func(f schema.Field) bool { return f.Name == control.Name })
			if f >= 0 && kind.Role == schema.Avatar {
				all[k] = append(all[k], echo{i, f})
			}
		}
	}
	return &all
}

func (all *echoes) apply(state *schema.State, seats []core.SeatRecord, sign int32) {
	var inputs [schema.MaxSeat + 1]*schema.Input
	for i := range seats {
		inputs[seats[i].Seat] = &seats[i].Input
	}
	for i := range state.Entities {
		e := &state.Entities[i]
		if inputs[e.Owner] != nil {
			for _, echo := range all[e.Kind] {
				inputs[e.Owner][echo.control] += sign * e.Fields[echo.field]
			}
		}
	}
}

// hidden codes what each seat was not sent, as the ids that have come or gone since the row before.
func (c *coder) hidden(rows []*core.Record) {
	seats := make([]*core.SeatRecord, 0, len(rows)*len(rows[0].Seats))
	for _, r := range rows {
		for i := range r.Seats {
			seats = append(seats, &r.Seats[i])
		}
	}
	var last [schema.MaxSeat + 1]core.IDSet
	var ids []schema.ID
	var first schema.ID // of the last list
	filled := 0
	fill := func(to int) {
		for ; c.reading && filled < to; filled++ {
			seats[filled].Hidden = last[seats[filled].Seat]
		}
	}
	c.sparse(len(seats), func(i int) bool { return seats[i].Hidden != last[seats[i].Seat] }, func(i int) {
		fill(i)
		hidden := &last[seats[i].Seat]
		ids = ids[:0]
		for w := 0; !c.reading && w < len(hidden); w++ {
			for changed := hidden[w] ^ seats[i].Hidden[w]; changed != 0; changed &= changed - 1 {
				ids = append(ids, schema.ID(64*w+bits.TrailingZeros64(changed)))
			}
		}
		before := first
		list(c, &ids, int(schema.MaxID), func(id *schema.ID) {
			relative(c, id, before)
			if c.require(*id <= schema.MaxID) {
				flip(hidden, *id)
			}
			before = *id
		})
		if c.since4() && len(ids) > 0 {
			first = ids[0]
		}
	})
	fill(len(seats))
}

// flip adds an id to a set, or removes it if it is there.
func flip(s *core.IDSet, id schema.ID) { s[id/64] ^= 1 << (id % 64) }

// recordWeight returns about the most that a record adds to a chunk's weight, given the one before it.
func recordWeight(r, before *core.Record) int {
	weight := 2*(len(r.State.Entities)+len(r.Seats)) + len(r.Players) + len(r.Events)
	for _, s := range r.Shots {
		weight += 1 + len(s.Seen.Poses) + len(s.Verdict.Trace.Poses) + len(s.Seen.Rays) + len(s.Verdict.Trace.Rays)
	}
	for i := range r.Seats {
		var old core.IDSet
		if before != nil && i < len(before.Seats) && before.Seats[i].Seat == r.Seats[i].Seat {
			old = before.Seats[i].Hidden
		}
		for w, word := range r.Seats[i].Hidden {
			weight += bits.OnesCount64(word ^ old[w])
		}
	}
	return weight
}
