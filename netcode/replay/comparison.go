package replay

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// comparison finds where two results of a step differ, in what both versions of a game have.
type comparison struct {
	schema *schema.Schema
	// slack is by how many units each field may differ: zero, unless it is new or its scale has changed.
	slack           [schema.MaxKinds][schema.MaxFields]float64
	added, rescaled []string
	rounding        bool
}

// newComparison returns one in today's schema, for a recording that is read through a migration or nil.
func newComparison(today *schema.Schema, migration *migrate.Migration) *comparison {
	c := &comparison{schema: today}
	for k := 0; migration != nil && k < len(today.Kinds); k++ {
		kind := &today.Kinds[k]
		for i, f := range kind.Fields {
			unit, stored := migration.StoredUnit(uint8(k), i)
			switch {
			case f.Min == f.Max:
			case !stored:
				c.slack[k][i] = math.Inf(1)
				c.added = append(c.added, kind.Name+"."+f.Name)
			case unit != f.Unit():
				c.slack[k][i] = max(unit/f.Unit(), 1)
				c.rescaled = append(c.rescaled, kind.Name+"."+f.Name)
			}
		}
	}
	return c
}

// allowRounding lets each blended field differ by one unit, as it may between two kinds of processor.
func (c *comparison) allowRounding() {
	c.rounding = true
	for k, kind := range c.schema.Kinds {
		for i, f := range kind.Fields {
			if f.Blend != schema.Step {
				c.slack[k][i] = max(c.slack[k][i], 1)
			}
		}
	}
}

func (c *comparison) notices() (notices []string) {
	if c.rounding {
		notices = append(notices, "It was recorded on a kind of processor that rounds otherwise, "+
			"so places, speeds and other blended fields may differ by one step.")
	}
	if len(c.added) > 0 {
		notices = append(notices, "These fields are new, so each tick starts with them at zero and they are not compared: "+
			strings.Join(c.added, ", ")+".")
	}
	if len(c.rescaled) > 0 {
		notices = append(notices, "These fields have another scale now, so they may differ by one step of the coarser: "+
			strings.Join(c.rescaled, ", ")+".")
	}
	return notices
}

// first returns the difference with the lowest id and field, without its tick, or nil.
func (c *comparison) first(recorded, today []schema.Entity) *Difference {
	for then, now := range pairs(recorded, today) {
		field, was, is := c.differingField(then, now)
		if field == "" && was == is {
			continue
		}
		e := cmp.Or(then, now)
		return &Difference{
			Entity: e.ID, Kind: c.schema.Kinds[e.Kind].Name, Owner: e.Owner, Field: field, Recorded: was, Today: is,
			RecordedItem: c.item(then), TodayItem: c.item(now),
		}
	}
	return nil
}

// differingField returns the first thing in which two entities of one id differ, and both values. Either may be nil.
func (c *comparison) differingField(then, now *schema.Entity) (field, was, is string) {
	switch {
	case then == nil || now == nil:
		return FieldExists, strconv.FormatBool(then != nil), strconv.FormatBool(now != nil)
	case *then == *now:
		return "", "", ""
	case then.Kind != now.Kind:
		return "kind", c.schema.Kinds[then.Kind].Name, c.schema.Kinds[now.Kind].Name
	case then.Owner != now.Owner:
		return "owner", strconv.Itoa(int(then.Owner)), strconv.Itoa(int(now.Owner))
	}
	kind := &c.schema.Kinds[then.Kind]
	held := *now
	for i := range kind.Fields {
		if distance(&kind.Fields[i], then.Fields[i], now.Fields[i]) <= c.slack[then.Kind][i] {
			held.Fields[i] = then.Fields[i]
		}
	}
	todays := kind.Values(&held)
	for i, v := range kind.Values(then) {
		if v != todays[i] {
			return v.Name, v.Text, todays[i].Text
		}
	}
	if then.Life != now.Life {
		return "life", strconv.Itoa(int(then.Life)), strconv.Itoa(int(now.Life))
	}
	return "", "", ""
}

// distance returns how many units lie between two values of a field. For an angle that is the short way round.
func distance(f *schema.Field, a, b int32) float64 {
	units := float64(a) - float64(b)
	if f.Blend == schema.Angle {
		units = math.Remainder(units, float64(f.Max)-float64(f.Min)+1)
	}
	return math.Abs(units)
}

func (c *comparison) item(e *schema.Entity) *core.Item {
	if e == nil {
		return nil
	}
	return &picture.At(&schema.State{Entities: []schema.Entity{*e}}).AppendItems(nil, c.schema)[0]
}
