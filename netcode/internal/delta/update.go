package delta

import (
	"math"

	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// An update, after a bit that says that there is another:
//
//	the entity, whole
//	moving?  1 bit, if its kind has a place; then the change in one tick of x, of y and of its first angle

// maxReckoning is for how many ticks an update is carried forward. After that the entity is held where it has got to.
const maxReckoning = 30

// Update is an entity as it was on one tick, and how it was moving. It depends on no baseline, so it need be sent only
// once, and the reader goes on from it by dead reckoning.
type Update struct {
	Entity schema.Entity
	Tick   schema.Tick
	Slope  [3]int32
}

// movingFields returns the fields of a kind that have a slope: x and y if they blend, and the first angle.
func movingFields(kind *schema.Kind) (fields [3]int, n int) {
	if kind.Role == schema.Abstract {
		return fields, 0
	}
	for i := range kind.Fields {
		blend := kind.Fields[i].Blend
		switch {
		case i < 2 && blend != schema.Step:
			fields[n] = i
			n++
		case i >= 2 && blend == schema.Angle:
			fields[n] = i
			return fields, n + 1
		}
	}
	return fields, n
}

// NewUpdate returns the update for an entity on a tick. before is the entity on the tick before, or nil.
func NewUpdate(s *schema.Schema, tick schema.Tick, e, before *schema.Entity) Update {
	u := Update{Entity: *e, Tick: tick}
	kind := &s.Kinds[e.Kind]
	fields, n := movingFields(kind)
	for i := 0; i < n && e.Same(before); i++ {
		f := fields[i]
		change := errorOf(&kind.Fields[f], before.Fields[f], e.Fields[f])
		u.Slope[i] = int32(min(max(change, math.MinInt32), math.MaxInt32))
	}
	return u
}

// At returns the entity as it is reckoned to be on a later tick.
func (u *Update) At(s *schema.Schema, tick schema.Tick) schema.Entity {
	e := u.Entity
	if u.Slope == [3]int32{} {
		return e
	}
	kind := &s.Kinds[e.Kind]
	age := int64(min(tick-u.Tick, maxReckoning))
	fields, n := movingFields(kind)
	for i, f := range fields[:n] {
		e.Fields[f] = confine(&kind.Fields[f], int64(e.Fields[f])+age*int64(u.Slope[i]))
	}
	return e
}

// Update reads or writes an update, but for its tick.
func (d Codec) Update(c *wire.Coder, u *Update) {
	d.whole(c, &u.Entity, false)
	f := d.fields(&u.Entity, 0)
	fields, n := movingFields(f.kind)
	start := c.Pos()
	moving := n > 0 && c.Flag(u.Slope != [3]int32{})
	f.count(c, Presence, start)
	for i := 0; moving && i < n; i++ {
		start = c.Pos()
		wire.Int(c, &u.Slope[i], 4)
		f.count(c, fields[i], start)
	}
}
