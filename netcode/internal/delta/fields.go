package delta

// The fields of an entity that is not as forecast. Those that the reader may not see take no bits.
//
//	turned?  1 bit, if the kind is steered; then the new steering, and after how many ticks it took over
//	for each axis, against the forecast with that turn:
//	    off course?  1 bit; then the size of the miss 2 bits, and the errors in speed and in place
//	for each other field that blends: missed? 1 bit; then the error
//	any of the rest missed?  1 bit; then for each: missed? 1 bit; then the error, or the value if its range is small
//
// Errors are signed numbers, and an angle's goes the short way.

import (
	"math/bits"

	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

type values = [schema.MaxFields]int32

// speedOrders are the orders in which an error in speed may be coded: for a nudge, a scrape, a knock and a blow.
var speedOrders = [4]int{1, 5, 7, 10}

// smallRange is the widest range, in bits, for which a value is no dearer than its error.
const smallRange = 6

// shortAge is the oldest baseline, in ticks, of a LAN, where fields have had less time to change.
const shortAge = 3

// fields codes the fields of one entity.
type fields struct {
	kind  *schema.Kind
	old   *values
	age   int // of old, in ticks
	owned bool
	tally *[schema.MaxFields + 1]int64
}

func (d Codec) fields(old *schema.Entity, age int) fields {
	f := fields{kind: &d.Schema.Kinds[old.Kind], old: &old.Fields, age: age, owned: d.owns(old.Owner)}
	if d.Tally != nil {
		f.tally = &d.Tally[old.Kind]
	}
	return f
}

func (f *fields) shows(field *schema.Field) bool { return shows(field, f.owned) }

func (f *fields) count(c *wire.Coder, field, start int) {
	if f.tally != nil {
		f.tally[field] += int64(c.Pos() - start)
	}
}

// differ reports whether the reader could tell a from b.
func (f *fields) differ(a, b *values) bool {
	for i := range f.kind.Fields {
		if a[i] != b[i] && f.shows(&f.kind.Fields[i]) {
			return true
		}
	}
	return false
}

// code reads or writes v, given its forecast, which it spoils. A reader passes the forecast for both.
func (f *fields) code(c *wire.Coder, guess, v *values) {
	hints := &f.kind.Forecast
	var done uint32 // by field
	if hints.Steered() {
		f.codeTurn(c, guess, v)
		done |= 1 << hints.Steering
	}
	for i := range hints.Axes {
		a := &hints.Axes[i]
		f.codeAxis(c, a, guess, v)
		done |= 1<<a.Place | 1<<a.Speed
	}
	var rest uint32
	missed := false
	for i := range f.kind.Fields {
		field := &f.kind.Fields[i]
		switch {
		case done>>i&1 != 0 || !f.shows(field):
		case field.Blend != schema.Step:
			f.codeField(c, i, guess, v)
		default:
			rest |= 1 << i
			missed = missed || v[i] != guess[i]
		}
	}
	if rest == 0 {
		return
	}
	start := c.Pos()
	missed = c.Flag(missed)
	f.count(c, Presence, start)
	for ; missed && rest != 0; rest &= rest - 1 {
		f.codeField(c, bits.TrailingZeros32(rest), guess, v)
	}
}

func (f *fields) codeTurn(c *wire.Coder, guess, v *values) {
	hints := &f.kind.Forecast
	start := c.Pos()
	i := hints.Steering
	if c.Flag(v[i] != guess[i]) {
		var t turn
		if !c.Reading() {
			t = f.findTurn(guess, v)
		}
		wire.Ranged(c, &v[i], f.kind.Fields[i].Min, f.kind.Fields[i].Max)
		wire.Ranged(c, &t.after, 0, max(f.age-1, 0))
		t.to = v[i]
		for j := range hints.Axes {
			a := &hints.Axes[j]
			guess[a.Place], guess[a.Speed] = f.travel(a, t)
		}
	}
	f.count(c, i, start)
}

func (f *fields) codeAxis(c *wire.Coder, a *schema.Axis, guess, v *values) {
	place, speed := &f.kind.Fields[a.Place], &f.kind.Fields[a.Speed]
	start := c.Pos()
	if !c.Flag(v[a.Place] != guess[a.Place] || v[a.Speed] != guess[a.Speed]) {
		f.count(c, a.Speed, start)
		return
	}
	size := c.Bits(cheapestOrder(errorOf(speed, guess[a.Speed], v[a.Speed])), 2)
	miss := codeError(c, speed, guess[a.Speed], &v[a.Speed], speedOrders[size])
	f.count(c, a.Speed, start)

	// Whatever changed the speed did so halfway through, on average, and may have at any time.
	drift := miss * int64(f.age) * int64(a.Travel) / (2 * schema.FixedOne)
	start = c.Pos()
	expected := confine(place, int64(guess[a.Place])+drift)
	order := max(bits.Len64(uint64(abs(drift))), 2)
	codeError(c, place, expected, &v[a.Place], order)
	f.count(c, a.Place, start)
}

// cheapestOrder returns the index in speedOrders of the one that codes an error in the fewest bits.
func cheapestOrder(miss int64) (best uint64) {
	for i, k := range speedOrders {
		if wire.SignedLen(miss, k) < wire.SignedLen(miss, speedOrders[best]) {
			best = uint64(i)
		}
	}
	return best
}

func (f *fields) codeField(c *wire.Coder, i int, guess, v *values) {
	field := &f.kind.Fields[i]
	width := wire.Width(field.Min, field.Max)
	start := c.Pos()
	switch {
	case !c.Flag(v[i] != guess[i]):
	case width <= smallRange:
		wire.Ranged(c, &v[i], field.Min, field.Max)
	case f.age <= shortAge:
		codeError(c, field, guess[i], &v[i], width/2-2)
	default:
		// Over a round trip, a field tends to change by about the square root of its range.
		codeError(c, field, guess[i], &v[i], width/2)
	}
	f.count(c, i, start)
}

func errorOf(f *schema.Field, guess, v int32) int64 {
	miss := int64(v) - int64(guess)
	if f.Blend == schema.Angle {
		span := int64(f.Max) - int64(f.Min) + 1
		miss = (miss+span+span/2)%span - span/2
	}
	return miss
}

// codeError codes v by its distance from a guess, in order k. It returns that distance.
func codeError(c *wire.Coder, f *schema.Field, guess int32, v *int32, k int) int64 {
	miss := c.Signed(errorOf(f, guess, *v), k)
	if !c.Reading() {
		return miss
	}
	x := int64(guess) + miss
	*v = confine(f, x)
	if !c.Require(errorOf(f, guess, *v) == miss) {
		return 0
	}
	return miss
}
