package schema

import (
	"iter"
	"math/bits"
)

// Group is a set of seats. The zero value stands for everyone, and a group that [GroupOf] has made is never that, even
// if it is empty.
type Group uint64

// GroupOf returns the group of just these seats.
func GroupOf(seats ...Seat) Group {
	g := Group(1)
	for _, seat := range seats {
		g = g.With(seat)
	}
	return g
}

// With returns the seats that have been put into the group, and one more.
func (g Group) With(seat Seat) Group { return g | 1 | 1<<seat }

// Only returns the seat of a group that has exactly one, and else zero.
func (g Group) Only() Seat {
	seats := uint64(g) &^ 1
	if bits.OnesCount64(seats) != 1 {
		return 0
	}
	return Seat(bits.TrailingZeros64(seats))
}

// Seats yields the seats that have been put into the group, in order.
func (g Group) Seats() iter.Seq[Seat] {
	return func(yield func(Seat) bool) {
		for seats := uint64(g) &^ 1; seats != 0; seats &= seats - 1 {
			if !yield(Seat(bits.TrailingZeros64(seats))) {
				return
			}
		}
	}
}

// Has reports whether a seat is in the group. Seat zero is only among everyone.
func (g Group) Has(seat Seat) bool { return g == 0 || seat != 0 && g>>seat&1 != 0 }
