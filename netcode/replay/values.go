package replay

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/schema"
)

// What both kinds of recording hold.

const (
	maxTick  = 1 << 48
	maxPoses = 128
	// maxStoredData is more than an event can have, since one from an old file may be copied with its numbers and its text.
	maxStoredData = 4096
)

func (c *coder) seat(s *schema.Seat) { ranged(c, s, 0, schema.MaxSeat) }

func (c *coder) id(id *schema.ID) { ranged(c, id, 0, schema.MaxID) }

// states codes the entities of each state, but not its tick.
func (c *coder) states(s *schema.Schema, states []*schema.State, foresee foresight) {
	rows := make([][]schema.Entity, len(states))
	for i, state := range states {
		rows[i] = state.Entities
	}
	table(c, rows, c.entityLayout(s, foresee))
	for i, state := range states {
		set(c, &state.Entities, rows[i])
	}
}

func (c *coder) entityLayout(s *schema.Schema, foresee foresight) layout[schema.Entity] {
	return layout[schema.Entity]{
		kinds: len(s.Kinds), foresee: foresee,
		same: func(a, b *schema.Entity) bool { return a.Fields == b.Fields },
		key:  func(e *schema.Entity) key { return key{e.ID, e.Kind, e.Owner, e.Life} },
		named: func(e *schema.Entity, k key) {
			e.ID = k.id
			e.Kind = k.kind
			e.Owner = k.owner
			e.Life = k.life
		},
		values: func(e *schema.Entity) {
			fields := s.Kinds[e.Kind].Fields
			if !c.reading {
				c.addCells(e.Fields[:len(fields)])
				return
			}
			for i, v := range c.nextCells(len(fields)) {
				e.Fields[i] = int32(v)
				if v < int64(fields[i].Min) || v > int64(fields[i].Max) {
					c.failed = true
				}
			}
		},
	}
}

func (c *coder) player(p *core.Player) {
	ranged(c, &p.Seat, 1, schema.MaxSeat)
	c.text(&p.Name)
	c.flag(&p.Bot)
	c.flag(&p.Away)
	ms := c.count(int(min(max(p.Ping, 0), time.Minute).Milliseconds()), 60_000)
	set(c, &p.Ping, time.Duration(ms)*time.Millisecond)
}

func (c *coder) rosters(rows int, of func(row int) *[]core.Player) {
	changing(c, rows, int(schema.MaxSeat), of, same, c.player)
}

func (c *coder) events(rows int, of func(row int) *[]core.Event) {
	var last core.Event
	onRecord := func(row int) *[]core.Event {
		off := func(e core.Event) bool { return e.OffRecord }
		if slices.ContainsFunc(*of(row), off) {
			return new(slices.DeleteFunc(slices.Clone(*of(row)), off))
		}
		return of(row)
	}
	c.sparse(rows, func(row int) bool { return len(*onRecord(row)) > 0 }, func(row int) {
		list(c, onRecord(row), maxWeight, func(e *core.Event) {
			relative(c, &e.ID, last.ID)
			relative(c, &e.Tick, last.Tick)
			whole(c, &e.Kind)
			c.seat(&e.Seat)
			c.id(&e.Subject)
			if c.since3() {
				c.audience(&e.Among)
				c.payload(&e.Data, maxStoredData)
			} else {
				c.oldEvent(e)
			}
			last = *e
		})
	})
}

// audience codes who is told of an event: the one seat, or else zero and the group.
func (c *coder) audience(group *schema.Group) {
	only := group.Only()
	c.seat(&only)
	if only != 0 {
		set(c, group, schema.GroupOf(only))
		return
	}
	set(c, group, schema.Group(c.number(int64(*group))))
}

func (c *coder) payload(s *string, limit int) {
	data := []byte(*s)
	c.bytes(&data, limit)
	set(c, s, string(data))
}

// oldEvent reads the rest of an event of version 1 or 2, whose numbers, text and data become one payload.
func (c *coder) oldEvent(e *core.Event) {
	var (
		only       schema.Seat
		group      schema.Group
		args       [6]int32
		text, data string
	)
	c.seat(&only)
	for i := range args {
		whole(c, &args[i])
	}
	c.text(&text)
	if c.since2() {
		group = schema.Group(c.number(0))
		c.payload(&data, core.MaxData)
	}
	e.Among = narrowed(group, only)
	e.Data = migrate.Fold(args, text, data)
}

// narrowed returns the part of a group that is one seat, or the whole group if that seat is zero.
func narrowed(group schema.Group, only schema.Seat) schema.Group {
	switch {
	case only == 0:
		return group
	case group.Has(only):
		return schema.GroupOf(only)
	}
	return schema.GroupOf()
}

// verdict codes one, with its id and tick as steps from those of the last.
func (c *coder) verdict(s *schema.Schema, v, last *core.Verdict) {
	relative(c, &v.ID, last.ID)
	ranged(c, &v.Shooter, 1, schema.MaxSeat)
	relative(c, &v.Tick, last.Tick)
	c.require(v.Tick >= 0 && v.Tick < maxTick)
	for i, control := range s.Controls {
		ranged(c, &v.Input[i], control.Min, control.Max)
	}
	c.text(&v.Refusal)
	c.fine(&v.Claimed, float64(v.Tick-1))
	c.fine(&v.Judged, v.Claimed)
	ranged(c, &v.Clamp, core.NotClamped, core.ClampedFuture)
	ranged(c, &v.Timeline, core.ByDistance, core.Predicted)
	c.trace(s, &v.Trace, nil)
	if c.since2() {
		c.flag(&v.ViewKnown)
		c.flag(&v.SeenHit)
		c.id(&v.Target)
		ranged(c, &v.Upset, core.WhyUnknown, core.WhyPropMissed)
		c.id(&v.Projectile)
		c.flag(&v.Impact)
		c.text(&v.Ruling)
		if c.reading && v.Kind() == core.VerdictRuling { // format 2 stores a ruling as an impact of its body
			v.Impact = false
			v.Projectile = 0
		}
	}
	last.ID, last.Tick = v.ID, v.Tick
}

// trace codes one by how it differs from another of the same shot, unless that is nil.
func (c *coder) trace(s *schema.Schema, t, like *core.Trace) {
	if like == nil {
		c.point(&t.From, core.Point{})
		c.point(&t.To, t.From)
	} else {
		c.point(&t.From, like.From)
		c.point(&t.To, like.To)
	}
	c.id(&t.Hit)
	c.id(&t.Nearest)
	c.distance(&t.Miss)
	poses := t.Poses[:min(len(t.Poses), maxPoses)]
	list(c, &poses, maxPoses, func(p *core.Pose) {
		c.id(&p.ID)
		base := core.Pose{At: t.To}
		now := &p.At
		i := twin(like, p.ID)
		if i >= 0 {
			base = like.Poses[i]
			now = &like.Poses[i].Now
		}
		relative(c, &p.Kind, base.Kind)
		relative(c, &p.Owner, base.Owner)
		relative(c, &p.Life, base.Life)
		if !c.require(int(p.Kind) < len(s.Kinds) && p.Owner <= schema.MaxSeat) {
			return
		}
		c.point(&p.At, base.At)
		c.fine(&p.Angle, base.Angle)
		c.fine(&p.Weight, base.Weight)
		c.point(&p.Now, *now)
		c.flag(&p.Gone)
	})
	set(c, &t.Poses, poses)
	switch {
	case c.since4():
		c.ending(s, t, poses)
	case c.since2():
		c.flag(&t.Walled)
	default:
		t.Walled = inferWalled(t)
	}
}

// twin returns the index of a body's pose in a trace, which may be nil, or -1.
func twin(t *core.Trace, id schema.ID) int {
	if t == nil {
		return -1
	}
	return slices.IndexFunc(t.Poses[:min(len(t.Poses), maxPoses)], func(p core.Pose) bool { return p.ID == id })
}

func sameTrace(a, b *core.Trace) bool {
	return a.From == b.From && a.To == b.To && a.Hit == b.Hit && a.Nearest == b.Nearest && a.Miss == b.Miss && a.Walled == b.Walled &&
		a.Form == b.Form && a.Width == b.Width && slices.Equal(a.Rays, b.Rays) && slices.Equal(a.Poses, b.Poses)
}
