package schema

import (
	"errors"
	"math"
	"strconv"
)

// Wide says that two fields of a kind are the halves of one 64-bit number, and gives that number's range. The halves
// travel and are stored as any other fields.
type Wide struct {
	Low    int // the index of the low half; the high half follows
	Signed bool
	Min    int64 // the range, which must hold zero
	Max    uint64
}

// Bits returns the number in an entity. Convert the result to an int64 if the number is signed.
func (w Wide) Bits(e *Entity) uint64 { return w.bitsIn(e.Fields[:]) }

func (w Wide) bitsIn(units []int32) uint64 {
	return uint64(units[w.Low+1])<<32 | uint64(uint32(units[w.Low]))
}

// Clamp returns the number in the range that is nearest to the one with these bits.
func (w Wide) Clamp(bits uint64) uint64 {
	if w.Signed && int64(bits) < 0 {
		return uint64(max(int64(bits), w.Min))
	}
	return min(bits, w.Max)
}

// Format returns the number with these bits in decimal.
func (w Wide) Format(bits uint64) string {
	if w.Signed {
		return strconv.FormatInt(int64(bits), 10)
	}
	return strconv.FormatUint(bits, 10)
}

func (w Wide) clamp(e *Entity) {
	bits := w.Clamp(w.Bits(e))
	e.Fields[w.Low] = int32(bits)
	e.Fields[w.Low+1] = int32(bits >> 32)
}

func (w Wide) validate(fields []Field) error {
	if w.Low < 0 || w.Low >= len(fields)-1 {
		return errors.New("a 64-bit number needs two of its fields")
	}
	low, high := &fields[w.Low], &fields[w.Low+1]
	switch {
	case low.Blend != Step || high.Blend != Step || low.OwnerOnly != high.OwnerOnly:
		return errors.New("the halves of a 64-bit number cannot blend, and must be both public or both owner-only")
	case w.Min > 0 || w.Min < 0 && !w.Signed || w.Max > math.MaxInt64 && w.Signed:
		return errors.New("the range of a 64-bit number must hold zero, and fit its sign")
	}
	return nil
}
