package schema

// IDRange is the ids that the entities of a kind may have. Two kinds may share a range. The zero value declares nothing.
type IDRange struct {
	First ID
	Count int
	// PerSeat, unless zero, divides the range among the seats: seat 1 has the first so many ids, seat 2 the next, and so on.
	PerSeat int
}

// Has reports whether an id is in the range.
func (r IDRange) Has(id ID) bool { return id >= r.First && int(id-r.First) < r.Count }
