package migrate

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file converts the rows of a recording.

// Records converts a server's rows, which have just been read.
func (m *Migration) Records(records []*core.Record) {
	lists := entityLists{m, map[*schema.Entity][]schema.Entity{}}
	for _, rec := range records {
		rec.State.Entities = lists.convert(rec.State.Entities)
		if rec.Step != nil {
			lists.step(rec.Step)
		}
		rec.Events = converted(rec.Events, m.Event)
		for i := range rec.Seats {
			seat := &rec.Seats[i]
			seat.Input = m.Input(seat.Input)
			seat.Hidden = m.Set(&seat.Hidden)
		}
		for i := range rec.Shots {
			m.trace(&rec.Shots[i].Seen)
			m.verdict(rec.Shots[i].Verdict)
		}
	}
}

// Frames converts a client's rows, which have just been read. They share states, verdicts and lists, and none of those may
// change twice.
func (m *Migration) Frames(frames []*core.Frame) {
	state := once(func(s *schema.State) { _ = m.State(s) }) // it is among the losses
	packed := once(func(p *core.PackedState) {
		s := p.Unpack()
		_ = m.State(s) // likewise
		*p = *core.Pack(s)
	})
	verdict := once(m.verdict)
	trace := once(m.trace)
	var storedTickets, tickets []core.Ticket
	for _, f := range frames {
		f.Items = converted(f.Items, m.item)
		slices.SortFunc(f.Items, func(a, b core.Item) int { return cmp.Compare(a.ID, b.ID) })
		f.Bodies = converted(f.Bodies, func(b *core.Body) bool { return m.key(&b.ID, &b.Kind) })
		slices.SortFunc(f.Bodies, func(a, b core.Body) int { return cmp.Compare(a.ID, b.ID) })
		f.Events = converted(f.Events, m.Event)
		state(f.Truth)
		packed(f.Guess)
		packed(f.Head)
		for i := range f.Shots {
			trace(&f.Shots[i].Seen)
			verdict(f.Shots[i].Verdict)
		}
		if !slices.Equal(f.Tickets, storedTickets) {
			storedTickets = f.Tickets
			tickets = converted(f.Tickets, m.ticket)
		}
		f.Tickets = tickets
		m.desync(&f.Stats.Desync)
	}
}

// once returns a function that calls f for each pointer but nil, the first time that it is given.
func once[T any](f func(*T)) func(*T) {
	done := map[*T]bool{nil: true}
	return func(p *T) {
		if !done[p] {
			done[p] = true
			f(p)
		}
	}
}

// converted returns a new list, of those things that convert accepts, as it leaves them.
func converted[T any](list []T, convert func(*T) bool) []T {
	kept := slices.Clone(list)[:0]
	for _, thing := range list {
		kept = append(kept, thing)
		if last := len(kept) - 1; !convert(&kept[last]) {
			kept = kept[:last]
		}
	}
	return kept
}

// key converts the id and the kind of an entity, and reports whether the present schema has a place for it.
func (m *Migration) key(id *schema.ID, kind *uint8) bool {
	*id = m.idOf(*id, *kind)
	if *id == 0 {
		return false
	}
	*kind = uint8(m.kinds[*kind].index)
	return true
}

func (m *Migration) item(it *core.Item) bool {
	old := *it
	if !m.key(&it.ID, &it.Kind) {
		return false
	}
	clear(it.Values[:])
	for i, from := range m.kinds[old.Kind].fields {
		f := &m.to.Kinds[it.Kind].Fields[i]
		switch {
		case from == gone:
		case f.Blend == schema.Step: // often an index, so it must be whole and in range
			it.Values[i] = float64(m.field(it.Kind, i, old.Values[from])) * f.Unit()
		default:
			it.Values[i] = old.Values[from]
		}
	}
	convertWides(m, &m.kinds[old.Kind], &old.Values, &it.Values)
	return true
}

func (m *Migration) verdict(v *core.Verdict) {
	v.Input = m.Input(v.Input)
	v.Projectile = m.ID(v.Projectile)
	v.Target = m.ID(v.Target)
	m.trace(&v.Trace)
}

func (m *Migration) trace(t *core.Trace) {
	t.Hit = m.ID(t.Hit)
	t.Nearest = m.ID(t.Nearest)
	t.Poses = converted(t.Poses, func(p *core.Pose) bool { return m.key(&p.ID, &p.Kind) })
	if t.Form == core.FormRay {
		return
	}
	for i := range t.Poses {
		t.Poses[i].Blocker = m.ID(t.Poses[i].Blocker)
	}
	t.Rays = converted(t.Rays, func(r *core.Ray) bool {
		r.Hit = m.ID(r.Hit)
		return true
	})
	t.Rank()
}

func (m *Migration) ticket(t *core.Ticket) bool {
	if int(t.Kind) >= len(m.requests) {
		return true
	}
	index := m.requests[t.Kind]
	t.Kind = uint8(index)
	return index != gone
}

// desync converts one. If its kind or its field is gone, it keeps a kind that no schema has, and so is described without them.
func (m *Migration) desync(d *core.Desync) {
	if d.Tick == 0 || int(d.Kind) >= len(m.kinds) {
		return
	}
	old := *d
	if !m.key(&d.ID, &d.Kind) {
		d.Kind = schema.MaxKinds
		return
	}
	if old.Field < 0 {
		return
	}
	d.Field = slices.Index(m.kinds[old.Kind].fields, old.Field)
	if d.Field == gone {
		d.Kind = schema.MaxKinds
		return
	}
	scale := m.from.Kinds[old.Kind].Fields[old.Field].Unit()
	d.Client = m.field(d.Kind, d.Field, float64(old.Client)*scale)
	d.Server = m.field(d.Kind, d.Field, float64(old.Server)*scale)
}
