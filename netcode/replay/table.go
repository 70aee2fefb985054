package replay

import "github.com/hindsight/hindsight/netcode/schema"

// A table holds rows of things that last from row to row, such as the entities of each tick. It is stored as tracks:
// one thing over a run of rows, a column for each of its integers. A column is stored as what a predictor misses.
//
//	table:  tracks, then for each: id (less the last one's), kind, owner, life, first row, rows left after it, width
//	        then for each track, for each column from the last to the first: predictor, [gain], first value, [misses]

const maxWidth = 64

// key names a thing in a table. A row lists its things in order of rising id.
type key struct {
	id    schema.ID
	kind  uint8
	owner schema.Seat
	life  uint8
}

// layout says how things of one type lie in a table.
type layout[T any] struct {
	kinds   int
	key     func(*T) key
	named   func(*T, key)      // gives a blank thing its key
	values  func(*T)           // codes its integers, as many for each row of a track
	foresee foresight          // may be nil
	same    func(a, b *T) bool // reports whether two have the same integers; may be nil
}

type track struct {
	key
	first, rows, width int
	cells              []int64 // row by row, as they are read
}

func table[T any](c *coder, rows [][]T, l layout[T]) {
	if c.reading {
		readTable(c, rows, l)
		return
	}
	var w tableWriter[T]
	w.start(c, l)
	for _, things := range rows {
		w.add(things)
	}
	w.write()
}

func readTable[T any](c *coder, rows [][]T, l layout[T]) {
	var tracks []track
	var id schema.ID
	list(c, &tracks, maxWeight, func(t *track) { c.trackHead(t, &id, len(rows), l.kinds) })
	if c.failed {
		return
	}
	counts := make([]int, len(rows))
	total := 0
	widest := 0
	for _, t := range tracks {
		for row := t.first; row < t.first+t.rows; row++ {
			counts[row]++
		}
		total += t.rows
		widest = max(widest, t.rows*t.width)
	}
	things := make([]T, total)
	cells := make([]int64, widest)
	lastID := make([]schema.ID, len(rows))
	for row, n := range counts {
		if n > 0 {
			rows[row] = things[:n:n]
			things = things[n:]
		}
	}
	clear(counts)
	for _, t := range tracks {
		t.cells = cells[:t.rows*t.width]
		for column := t.width - 1; column >= 0; column-- {
			t.readColumn(c, column)
		}
		t.restore(l.foresee)
		c.inRow = true
		c.cells = t.cells
		c.cell = 0
		for row := t.first; row < t.first+t.rows && c.require(lastID[row] < t.id); row++ {
			thing := &rows[row][counts[row]]
			counts[row]++
			lastID[row] = t.id
			l.named(thing, t.key)
			l.values(thing)
		}
		c.inRow = false
		if !c.require(c.cell == len(c.cells)) {
			return
		}
	}
}

// trackHead codes one entry of the list of tracks, given the id of the one before.
func (c *coder) trackHead(t *track, id *schema.ID, rows, kinds int) {
	relative(c, &t.id, *id)
	c.require(t.id >= max(*id, 1) && t.id <= schema.MaxID)
	ranged(c, &t.kind, 0, uint8(kinds-1))
	ranged(c, &t.owner, 0, schema.MaxSeat)
	whole(c, &t.life)
	t.first = c.count(t.first, rows-1)
	t.rows = rows - t.first - c.count(rows-t.first-t.rows, rows-t.first-1)
	t.width = c.count(t.width, maxWidth)
	*id = t.id
	c.claim(t.rows)
}
