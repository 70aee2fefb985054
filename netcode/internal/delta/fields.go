package delta

// The fields of an entity that is not as forecast. Those that the reader may not see take no bits.
//
//	only loose fields missed?  1 bit, if the kind has both axes and loose fields; if so, only those follow
//	turned?  1 bit, if the kind is steered; then the new steering, and after how many ticks it took over
//	for each axis, against the forecast with that turn:
//	    off course?  1 bit; then the size of the miss 2 bits, and the errors in speed and in place
//	for each loose field: missed? 1 bit, unless that is certain; then the correction
//	for as long as any stepping field is left: has another missed? 1 bit; then which of those left, and the correction
//
// A loose field blends, and belongs to no axis: a player's aim, for instance, which changes on most ticks. A correction
// is the error, or the value if its range is small. Errors are signed numbers, and an angle's goes the short way.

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
	tally *[schema.MaxFields + 1]int64
}

func (d Codec) fields(old *schema.Entity, age int) fields {
	f := fields{kind: &d.Schema.Kinds[old.Kind], old: &old.Fields, age: age}
	if d.Tally != nil {
		f.tally = &d.Tally[old.Kind]
	}
	return f
}

func (f *fields) count(c *wire.Coder, field, start int) {
	if f.tally != nil {
		f.tally[field] += int64(c.Pos() - start)
	}
}

// differing returns the fields in which a and b differ.
func (f *fields) differing(a, b *values) (set fieldSet) {
	for i := range f.kind.Fields {
		if a[i] != b[i] {
			set |= 1 << i
		}
	}
	return set
}

// code reads or writes the fields of v that a layout has, given their forecast, which it spoils, and which of them differ
// from that. A reader passes the forecast for both, and no fields.
func (f *fields) code(c *wire.Coder, l layout, missed fieldSet, guess, v *values) {
	hints := &f.kind.Forecast
	if l.loose != 0 && len(hints.Axes) > 0 {
		start := c.Pos()
		onlyLoose := c.Flag(missed != 0 && missed&^l.loose == 0)
		f.count(c, Presence, start)
		if onlyLoose {
			f.codeLoose(c, l.loose, true, guess, v)
			return
		}
	}
	if l.steered {
		f.codeTurn(c, guess, v)
	}
	for i := range hints.Axes {
		f.codeAxis(c, &hints.Axes[i], guess, v)
	}
	f.codeLoose(c, l.loose, false, guess, v)
	f.codeStepping(c, l.stepping, missed, guess, v)
}

// codeLoose codes the loose fields. certain says that one of them has missed.
func (f *fields) codeLoose(c *wire.Coder, left fieldSet, certain bool, guess, v *values) {
	for left != 0 {
		i := left.first()
		left = left.after(i)
		start := c.Pos()
		if certain && left == 0 || c.Flag(v[i] != guess[i]) {
			f.correct(c, i, guess, v)
			certain = false
		}
		f.count(c, i, start)
	}
}

// codeStepping codes those of the stepping fields that have missed. They are few among many, so each is named, and a field
// that a game adds costs next to nothing until it changes.
func (f *fields) codeStepping(c *wire.Coder, left, missed fieldSet, guess, v *values) {
	for left != 0 {
		start := c.Pos()
		if !c.Flag(missed&left != 0) {
			f.count(c, Presence, start)
			return
		}
		passed := 0
		if !c.Reading() {
			passed = left.before((missed & left).first()).len()
		}
		for range c.Choice(passed, left.len()) {
			left = left.after(left.first())
		}
		i := left.first()
		left = left.after(i)
		f.correct(c, i, guess, v)
		f.count(c, i, start)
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

	// Whatever changed the speed has acted for between one tick and all of them.
	perTick := miss * int64(a.Travel)
	drift := perTick * int64(f.age+1) / (2 * schema.FixedOne)
	doubt := abs(perTick) * int64(max(f.age-1, 0)) / (2 * schema.FixedOne)
	start = c.Pos()
	expected := confine(place, int64(guess[a.Place])+drift)
	codeError(c, place, expected, &v[a.Place], max(bits.Len64(uint64(doubt)), 2))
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

// correct codes a field that is not as it was guessed.
func (f *fields) correct(c *wire.Coder, i int, guess, v *values) {
	field := &f.kind.Fields[i]
	width := wire.Width(field.Min, field.Max)
	if width <= smallRange {
		wire.Ranged(c, &v[i], field.Min, field.Max)
		return
	}
	// Over a round trip, a field tends to change by about the square root of its range.
	order := width / 2
	if f.age <= shortAge {
		order -= 2
	}
	miss := c.Nonzero(errorOf(field, guess[i], v[i]), order)
	if c.Reading() {
		apply(c, field, guess[i], miss, &v[i])
	}
}

func errorOf(f *schema.Field, guess, v int32) int64 {
	miss := int64(v) - int64(guess)
	if f.Blend != schema.Angle {
		return miss
	}
	span := int64(f.Max) - int64(f.Min) + 1
	switch {
	case miss < -span/2:
		return miss + span
	case miss >= span-span/2:
		return miss - span
	}
	return miss
}

// codeError codes v by its distance from a guess, in order k. It returns that distance.
func codeError(c *wire.Coder, f *schema.Field, guess int32, v *int32, k int) int64 {
	miss := c.Signed(errorOf(f, guess, *v), k)
	if c.Reading() && !apply(c, f, guess, miss, v) {
		return 0
	}
	return miss
}

// apply sets v to a guess with the error that has been read, and reports whether that is within the field's range.
func apply(c *wire.Coder, f *schema.Field, guess int32, miss int64, v *int32) bool {
	*v = confine(f, int64(guess)+miss)
	return c.Require(errorOf(f, guess, *v) == miss)
}
