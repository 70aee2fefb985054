package replay

import (
	"errors"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A chunk of a client's recording is a row for each frame.

const (
	// itemUnits is how many steps one unit of a field has in a picture, which lies between ticks.
	itemUnits = 64
	maxKept   = 256  // tickets, shots or corrections in a frame
	maxShares = 1024 // in a profile
)

// frameNotes codes all but the bodies. Times count from origin.
func (c *coder) frameNotes(g *core.Game, rows []*core.Frame, origin time.Duration) {
	figures := make([][]*core.Frame, len(rows))
	for i := 0; !c.reading && i < len(rows); i++ {
		figures[i] = rows[i : i+1]
	}
	next := 0
	table(c, figures, layout[*core.Frame]{
		kinds: 1,
		key:   func(**core.Frame) key { return key{id: 1} },
		named: func(f **core.Frame, _ key) {
			*f = rows[min(next, len(rows)-1)]
			next++
		},
		values: func(f **core.Frame) { c.figures(*f, origin) },
	})
	c.require(!c.reading || next == len(rows))
	c.words(rows)
	c.rosters(len(rows), func(row int) *[]core.Player { return &rows[row].Players })
	c.events(len(rows), func(row int) *[]core.Event { return &rows[row].Events })
	changing(c, len(rows), maxKept, func(row int) *[]core.Ticket { return &rows[row].Tickets }, same, c.ticket)
	changing(c, len(rows), maxKept, func(row int) *[]core.Correction { return &rows[row].Corrections }, same, c.correction)
	if c.since2() {
		changing(c, len(rows), maxKept, func(row int) *[]core.Correction { return &rows[row].PropCorrections }, same, c.correction)
	}
	if c.since4() {
		changing(c, len(rows), maxKept, func(row int) *[]core.Ticket { return &rows[row].PartnerTickets }, same, c.ticket)
	}
	var last core.Verdict
	changing(c, len(rows), maxKept, func(row int) *[]core.Shot { return &rows[row].Shots }, sameShot, func(s *core.Shot) {
		relative(c, &s.Tick, last.Tick)
		c.flag(&s.Own)
		if c.since4() {
			c.flag(&s.Partner)
		}
		c.flag(&s.Expected)
		c.flag(&s.Lapsed)
		c.trace(g.Schema, &s.Seen, nil)
		judged := s.Verdict != nil
		c.flag(&judged)
		if judged {
			set(c, &s.Verdict, &core.Verdict{})
			c.verdict(g.Schema, s.Verdict, &last)
		}
		if judged && !c.since2() {
			inferFromClient(s)
		}
	})
}

func sameShot(a, b *core.Shot) bool {
	return a.Tick == b.Tick && a.Own == b.Own && a.Partner == b.Partner &&
		a.Verdict == b.Verdict && a.Expected == b.Expected && a.Lapsed == b.Lapsed
}

func (c *coder) figures(f *core.Frame, origin time.Duration) {
	relative(c, &f.At, origin)
	relative(c, &f.ProfileAt, origin)
	whole(c, &f.Took)
	c.fine(&f.Predicted, 0)
	c.fine(&f.Interpolated, 0)
	whole(c, &f.Input)
	whole(c, &f.InputAcked)

	status := &f.Status
	ranged(c, &status.Phase, core.Connecting, core.Closed)
	c.flag(&status.Stale)
	whole(c, &status.Attempt)
	whole(c, &status.GraceLeft)
	c.seat(&status.Seat)
	whole(c, &status.MaxRewind)

	o := &f.Settings
	for _, v := range [...]*bool{&o.NoPrediction, &o.NoSmoothing, &o.NoInterpolation, &o.NoRewind, &o.Reliable} {
		c.flag(v)
	}
	c.timelineAndSwitches(o)
	whole(c, &o.Delay)

	s := &f.Stats
	for _, v := range [...]*time.Duration{&s.RTT, &s.Jitter, &s.InputMargin, &s.Delay, &s.DelayMargin, &s.ServerWork, &s.ServerLate} {
		whole(c, v)
	}
	c.fine(&s.LossUp, 0)
	c.fine(&s.LossDown, 0)
	whole(c, &s.Resimulated)
	for _, v := range [...]*int64{
		&s.Frames, &s.FramesStarved, &s.Inputs, &s.InputsMissed, &s.Snapshots, &s.SnapshotBytes, &s.Corrections, &s.Resumes,
	} {
		whole(c, v)
	}
	if c.since2() {
		whole(c, &s.Budget)
		whole(c, &s.Queue)
		c.fine(&s.SnapshotRate, 0)
		c.flag(&s.LinkFull)
		whole(c, &s.Deferred)
		whole(c, &s.Unanswered)
		whole(c, &s.UnansweredInOutage)
		c.flag(&o.NoLead)
		whole(c, &s.Lead)
		whole(c, &s.StepsChecked)
		whole(c, &s.Desyncs)
		whole(c, &s.Desync.Tick)
		c.id(&s.Desync.ID)
		whole(c, &s.Desync.Kind)
		whole(c, &s.Desync.Field)
		whole(c, &s.Desync.Client)
		whole(c, &s.Desync.Server)
		c.flag(&status.Spectator)
		c.seat(&status.Watching)
		whole(c, &status.Delay)
	}
	if c.since4() {
		c.seat(&status.Partner)
	}
}

// timelineAndSwitches codes one number: the timeline in its two lowest bits, and above those a bit for each switch that came
// after the columns were laid out.
func (c *coder) timelineAndSwitches(o *core.Settings) {
	const timelineBits = 2
	switches := [...]*bool{&o.NoWindUps, &o.NoSight, &o.NoInputDelay}
	code := uint8(o.Timeline)
	for i, off := range switches {
		if *off {
			code |= 1 << (timelineBits + i)
		}
	}
	ranged(c, &code, 0, 1<<(timelineBits+len(switches))-1)
	timeline := core.Timeline(code % (1 << timelineBits))
	if c.require(timeline <= core.Predicted) {
		set(c, &o.Timeline, timeline)
	}
	for i, off := range switches {
		set(c, off, code>>(timelineBits+i)&1 != 0)
	}
}

// statusWords are the parts of a status that are not numbers.
type statusWords struct {
	room, text string
	reason     core.Reason
}

// ending is why a recorded client closed.
type ending struct{ statusWords }

func (e ending) Error() string { return e.text }

func (e ending) Unwrap() error { return e.reason }

func (c *coder) words(rows []*core.Frame) {
	all := make([][]statusWords, len(rows))
	for i := 0; !c.reading && i < len(rows); i++ {
		w := statusWords{room: rows[i].Status.Room}
		if err := rows[i].Status.Err; err != nil {
			w.text = err.Error()
			w.reason, _ = errors.AsType[core.Reason](err)
		}
		all[i] = []statusWords{w}
	}
	changing(c, len(rows), 1, func(row int) *[]statusWords { return &all[row] }, same, func(w *statusWords) {
		c.text(&w.room)
		c.text(&w.text)
		whole(c, &w.reason)
	})
	for i := 0; c.reading && i < len(rows) && c.require(len(all[i]) == 1); i++ {
		status := &rows[i].Status
		w := all[i][0]
		status.Room = w.room
		if w.text != "" || status.Phase == core.Closed {
			status.Err = ending{w}
		}
	}
}

func (c *coder) ticket(t *core.Ticket) {
	whole(c, &t.ID)
	whole(c, &t.Kind)
	if !c.since3() {
		whole(c, new(int32)) // a number that requests once had
	}
	c.flag(&t.Settled)
	c.text(&t.Refusal)
	whole(c, &t.Tick)
}

func (c *coder) correction(k *core.Correction) {
	whole(c, &k.ID)
	whole(c, &k.First)
	relative(c, &k.Tick, k.First)
	c.point(&k.Predicted, core.Point{})
	c.point(&k.Authoritative, k.Predicted)
	ranged(c, &k.Cause, 0, core.CauseUnexplained)
	c.flag(&k.Snapped)
	if !c.since4() {
		return
	}
	const partnerBit, culpritBit = 1, 2
	bits := 0
	if k.Partner {
		bits |= partnerBit
	}
	if k.Culprit != (core.Culprit{}) {
		bits |= culpritBit
	}
	bits = c.count(bits, partnerBit|culpritBit)
	set(c, &k.Partner, bits&partnerBit != 0)
	if bits&culpritBit != 0 {
		c.text(&k.Culprit.Kind)
		c.seat(&k.Culprit.Owner)
	}
}

func (c *coder) frameTables(g *core.Game, rows []*core.Frame) {
	s := g.Schema
	frameTable(c, rows, func(f *core.Frame) *[]core.Item { return &f.Items }, layout[core.Item]{
		kinds: len(s.Kinds),
		key:   func(it *core.Item) key { return key{it.ID, it.Kind, it.Owner, it.Life} },
		named: func(it *core.Item, k key) {
			it.ID = k.id
			it.Kind = k.kind
			it.Owner = k.owner
			it.Life = k.life
		},
		values: func(it *core.Item) { c.item(s.Kinds[it.Kind].Fields, it) },
	})
	frameTable(c, rows, func(f *core.Frame) *[]core.Body { return &f.Bodies }, layout[core.Body]{
		kinds: len(s.Kinds),
		key:   func(b *core.Body) key { return key{id: b.ID, kind: b.Kind, owner: b.Owner} },
		named: func(b *core.Body, k key) {
			b.ID = k.id
			b.Kind = k.kind
			b.Owner = k.owner
		},
		values: func(b *core.Body) {
			for _, spot := range [...]*core.Spot{&b.Predicted, &b.Interpolated, &b.Authoritative} {
				c.point(&spot.At, core.Point{})
				c.fine(&spot.Angle, 0)
				c.flag(&spot.Known)
			}
		},
	})
	for _, f := range rows {
		var last core.Point
		list(c, &f.Path, maxKept, func(p *core.Point) {
			c.point(p, last)
			last = *p
		})
	}
	c.truths(s, rows)
	c.predictions(s, len(rows), func(row int) **core.PackedState { return &rows[row].Guess })
	c.predictions(s, len(rows), func(row int) **core.PackedState { return &rows[row].Head })
	shared(c, len(rows), func(row int) **core.Profile { return &rows[row].Profile }, c.profile)
}

func (c *coder) truths(s *schema.Schema, rows []*core.Frame) {
	var states []*schema.State
	var tick schema.Tick
	shared(c, len(rows), func(row int) **schema.State { return &rows[row].Truth }, func(state *schema.State) {
		relative(c, &state.Tick, tick)
		states = append(states, state)
		tick = state.Tick
	})
	c.states(s, states, nil)
}

// predictions is truths for states that are packed.
func (c *coder) predictions(s *schema.Schema, rows int, of func(row int) **core.PackedState) {
	var packed []*core.PackedState
	var states []*schema.State
	var tick schema.Tick
	shared(c, rows, of, func(p *core.PackedState) {
		relative(c, &p.Tick, tick)
		packed = append(packed, p)
		states = append(states, p.Unpack())
		tick = p.Tick
	})
	c.states(s, states, nil)
	if c.reading {
		for i, state := range states {
			*packed[i] = *core.Pack(state)
		}
	}
}

func frameTable[T any](c *coder, frames []*core.Frame, of func(*core.Frame) *[]T, l layout[T]) {
	rows := make([][]T, len(frames))
	for i, f := range frames {
		rows[i] = *of(f)
	}
	table(c, rows, l)
	for i, f := range frames {
		set(c, of(f), rows[i])
	}
}

func (c *coder) item(fields []schema.Field, it *core.Item) {
	for i := range fields {
		f := &fields[i]
		lo := float64(f.Min)
		hi := float64(f.Max)
		per := 1.0
		if f.Blend != schema.Step { // a blend may overshoot, but a stepped value is often an index
			lo, hi = 2*lo-hi, 2*hi-lo
			per = itemUnits
		}
		if c.reading {
			it.Values[i] = min(max(float64(c.number(0))/per, lo), hi) * f.Unit()
		} else {
			c.number(steps(it.Values[i] / f.Unit() * per))
		}
	}
	c.fine(&it.Weight, 0)
	if c.since2() {
		c.fine(&it.Fade, 0)
	}
}

// shared codes a thing that rows point at, or not, and that many rows in a run share.
func shared[T any](c *coder, rows int, of func(row int) **T, code func(*T)) {
	var last *T
	filled := 0
	fill := func(to int) {
		for ; c.reading && filled < to; filled++ {
			*of(filled) = last
		}
	}
	c.sparse(rows, func(row int) bool { return *of(row) != last }, func(row int) {
		fill(row)
		last = *of(row)
		present := last != nil
		c.flag(&present)
		if present {
			set(c, &last, new(T))
			code(last)
		}
	})
	fill(rows)
}

func (c *coder) profile(p *core.Profile) {
	whole(c, &p.DownBytes)
	whole(c, &p.UpBytes)
	for _, shares := range [...]*[]core.Share{&p.Down, &p.Up} {
		list(c, shares, maxShares, func(s *core.Share) {
			c.text(&s.Message)
			c.text(&s.Kind)
			c.text(&s.Field)
			set(c, &s.Bytes, float64(c.number(steps(8*s.Bytes)))/8)
		})
	}
}

// frameWeight returns about the most that a frame adds to a chunk's weight, given the one before it.
func frameWeight(f, before *core.Frame) int {
	if before == nil {
		before = &core.Frame{}
	}
	weight := 4 + 2*(len(f.Items)+len(f.Bodies)) + len(f.Path) + len(f.Events)
	weight += fresh(before.Players, f.Players) + fresh(before.Tickets, f.Tickets)
	weight += fresh(before.PartnerTickets, f.PartnerTickets)
	weight += fresh(before.Corrections, f.Corrections) + 4*fresh(before.Shots, f.Shots)
	if f.Truth != nil && f.Truth != before.Truth {
		weight += len(f.Truth.Entities)
	}
	if f.Guess != nil && f.Guess != before.Guess {
		weight += f.Guess.Len()
	}
	if f.Head != nil && f.Head != before.Head {
		weight += f.Head.Len()
	}
	if f.Profile != nil && f.Profile != before.Profile {
		weight += len(f.Profile.Down) + len(f.Profile.Up)
	}
	return weight
}

// fresh returns the length of a list, or zero if it is shared with the old one.
func fresh[T any](old, list []T) int {
	if len(list) > 0 && len(list) == len(old) && &list[0] == &old[0] {
		return 0
	}
	return len(list)
}
