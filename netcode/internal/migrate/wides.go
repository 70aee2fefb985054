package migrate

import (
	"slices"
	"strings"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file converts 64-bit numbers. Each is two fields, so it must be matched and held to its range as a whole.
// A plain integer may become one, and the other way round.

// integer is a whole number in a kind: a 64-bit one, or else the single field at Low.
type integer struct {
	schema.Wide
	name   string
	isWide bool
}

// integersOf returns the 64-bit numbers of a kind, and those of its other fields that are plain integers.
func integersOf(k *schema.Kind) (all []integer) {
	for i := 0; i < len(k.Fields); i++ {
		f := &k.Fields[i]
		w := slices.IndexFunc(k.Wides, func(w schema.Wide) bool { return w.Low == i })
		if w >= 0 {
			all = append(all, integer{k.Wides[w], strings.TrimSuffix(f.Name, "_low"), true})
			i++
		} else if f.Unit() == 1 && !f.Ref {
			all = append(all, integer{schema.Wide{Low: i, Signed: true, Min: int64(f.Min), Max: uint64(f.Max)}, f.Name, false})
		}
	}
	return all
}

// holds reports whether a field is part of the number.
func (n *integer) holds(field int) bool { return field == n.Low || n.isWide && field == n.Low+1 }

// wideMatch is a stored number and the present one of its name, of which at least one has 64 bits.
type wideMatch struct{ from, to integer }

func matchWides(from, to *schema.Kind) (matches []wideMatch) {
	stored, present := integersOf(from), integersOf(to)
	for i, index := range pair(present, stored, func(n integer) string { return n.name }) {
		if index != gone && (stored[index].isWide || present[i].isWide) {
			matches = append(matches, wideMatch{stored[index], present[i]})
		}
	}
	return matches
}

// convert returns a stored number in the present range, and whether it was in that.
func (w *wideMatch) convert(bits uint64) (held uint64, within bool) {
	topBit := int64(bits) < 0
	switch {
	case topBit && w.from.Signed && !w.to.Signed:
		return 0, false
	case topBit && !w.from.Signed && w.to.Signed:
		return w.to.Max, false
	}
	held = w.to.Clamp(bits)
	return held, held == bits
}

// convertWides converts those of an entity's fields, or of an item's values, that a kind's wide matches cover.
func convertWides[V int32 | float64](m *Migration, kind *match, old, now *[schema.MaxFields]V) {
	for i := range kind.wides {
		w := &kind.wides[i]
		bits := uint64(int32(old[w.from.Low]))
		if w.from.isWide {
			bits = uint64(int32(old[w.from.Low+1]))<<32 | uint64(uint32(bits))
		}
		bits, within := w.convert(bits)
		if !within {
			m.lose(heldField, m.to.Kinds[kind.index].Name, w.to.name)
		}
		now[w.to.Low] = V(int32(bits))
		if w.to.isWide {
			now[w.to.Low+1] = V(int32(bits >> 32))
		}
	}
}
