package replay

import (
	"cmp"
	"slices"
	"sync"

	"github.com/hindsight/hindsight/netcode/schema"
)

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
	cells              []int64 // row by row

	// For writing.
	index, lastIndex int32 // of the thing in its first row, and in its last
	moves            bool  // its integers may change, or be foreseen to
}

func table[T any](c *coder, rows [][]T, l layout[T]) {
	if c.reading {
		readTable(c, rows, l)
	} else {
		writeTable(c, rows, l)
	}
}

// tableScratch is the memory in which a table is written.
type tableScratch struct {
	tracks []track
	// next has, for each thing of each row, its index in the following row of its track.
	next    []int32
	starts  []int // of each row in next
	cells   []int64
	columns columnWriter
}

var tableScratches = sync.Pool{New: func() any { return new(tableScratch) }}

func writeTable[T any](c *coder, rows [][]T, l layout[T]) {
	s := tableScratches.Get().(*tableScratch)
	defer tableScratches.Put(s)
	findTracks(s, rows, l)
	// fill gives a track the cells of its first n rows.
	fill := func(t *track, n int) {
		c.inRow = true
		c.cells = s.cells[:0]
		index := t.index
		for row := t.first; row < t.first+n; row++ {
			l.values(&rows[row][index])
			index = s.next[s.starts[row]+int(index)]
		}
		s.cells = c.cells
		t.cells = c.cells
		c.inRow = false
		c.cells = nil
	}
	for i := range s.tracks {
		t := &s.tracks[i]
		fill(t, 1)
		t.width = len(t.cells)
		t.moves = t.moves || t.isForeseenToMove(l.foresee)
	}
	c.trackList(&s.tracks, len(rows), l.kinds)
	if c.failed {
		return
	}
	for i := range s.tracks {
		t := &s.tracks[i]
		if t.moves {
			fill(t, t.rows)
		} else {
			fill(t, 1) // most things never change, and one row says all of them
		}
		t.subtract(l.foresee)
		s.columns.write(c, t)
	}
}

// findTracks lists the tracks of a table, in order of id.
func findTracks[T any](s *tableScratch, rows [][]T, l layout[T]) {
	s.tracks = s.tracks[:0]
	s.next = s.next[:0]
	s.starts = s.starts[:0]
	var open [schema.MaxID + 1]int32 // by id: the index of its last track, plus one
	for row, things := range rows {
		s.starts = append(s.starts, len(s.next))
		for i := range things {
			s.next = append(s.next, 0)
			k := l.key(&things[i])
			last := &open[min(k.id, schema.MaxID)] // a higher one is refused with the list of tracks
			if *last != 0 {
				t := &s.tracks[*last-1]
				if t.key == k && t.first+t.rows == row {
					t.moves = t.moves || l.same == nil || !l.same(&rows[row-1][t.lastIndex], &things[i])
					s.next[s.starts[row-1]+int(t.lastIndex)] = int32(i)
					t.lastIndex = int32(i)
					t.rows++
					continue
				}
			}
			s.tracks = append(s.tracks, track{key: k, first: row, rows: 1, index: int32(i), lastIndex: int32(i)})
			*last = int32(len(s.tracks))
		}
	}
	slices.SortStableFunc(s.tracks, func(a, b track) int { return cmp.Compare(a.id, b.id) })
}

func readTable[T any](c *coder, rows [][]T, l layout[T]) {
	var tracks []track
	c.trackList(&tracks, len(rows), l.kinds)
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

func (c *coder) trackList(tracks *[]track, rows, kinds int) {
	var id schema.ID
	list(c, tracks, maxWeight, func(t *track) {
		relative(c, &t.id, id)
		c.require(t.id >= max(id, 1) && t.id <= schema.MaxID)
		ranged(c, &t.kind, 0, uint8(kinds-1))
		ranged(c, &t.owner, 0, schema.MaxSeat)
		whole(c, &t.life)
		t.first = c.count(t.first, rows-1)
		t.rows = rows - t.first - c.count(rows-t.first-t.rows, rows-t.first-1)
		t.width = c.count(t.width, maxWidth)
		id = t.id
		c.claim(t.rows)
	})
}
