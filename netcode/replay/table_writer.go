package replay

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// tableWriter takes the rows of a table one by one, and keeps only what was not foreseen of each. So it reads a row once, while
// that is in the processor's cache, and a thing that stays as it is costs one comparison.
type tableWriter[T any] struct {
	coder  *coder
	layout layout[T]
	rows   int
	tracks []growingTrack[T]
	open   [schema.MaxID + 1]int32 // by id: the index of its last track, plus one

	// Scratch.
	cells   []int64
	steps   [maxWidth]int64
	order   []*growingTrack[T]
	columns columnWriter
}

// growingTrack is a track that is being written. Its cells are those of its first row.
type growingTrack[T any] struct {
	track
	steps []cellStep

	last      T
	lastCells []int64
	settled   bool // no change is foreseen of the last row
}

// cellStep is by how much a cell differs from the one in the row before, less what was foreseen. It is never zero.
type cellStep struct {
	row, column int32 // within the track
	step        int64
}

// start begins a table, in the memory of the last one.
func (w *tableWriter[T]) start(c *coder, l layout[T]) {
	w.coder = c
	w.layout = l
	w.rows = 0
	w.tracks = w.tracks[:0]
	clear(w.open[:])
}

// add takes the next row, and does not keep it.
func (w *tableWriter[T]) add(things []T) {
	for i := range things {
		thing := &things[i]
		k := w.layout.key(thing)
		open := &w.open[min(k.id, schema.MaxID)] // a higher one is refused with the list of tracks
		if *open != 0 {
			t := &w.tracks[*open-1]
			if t.key == k && t.first+t.rows == w.rows {
				w.extend(t, thing)
				continue
			}
		}
		w.addTrack(k, thing)
		*open = int32(len(w.tracks))
	}
	w.rows++
}

// cellsOf returns a thing's, which are valid until the next call.
func (w *tableWriter[T]) cellsOf(thing *T) []int64 {
	c := w.coder
	c.inRow = true
	c.cells = w.cells[:0]
	w.layout.values(thing)
	w.cells = c.cells
	c.inRow = false
	c.cells = nil
	return w.cells
}

func (w *tableWriter[T]) addTrack(k key, thing *T) {
	w.tracks = slices.Grow(w.tracks, 1)[:len(w.tracks)+1]
	t := &w.tracks[len(w.tracks)-1]
	cells := w.cellsOf(thing)
	*t = growingTrack[T]{
		track:     track{key: k, first: w.rows, rows: 1, width: len(cells), cells: append(t.cells[:0], cells...)},
		steps:     t.steps[:0],
		last:      *thing,
		lastCells: append(t.lastCells[:0], cells...),
	}
}

func (w *tableWriter[T]) extend(t *growingTrack[T], thing *T) {
	row := int32(t.rows)
	t.rows++
	same := w.layout.same != nil && w.layout.same(&t.last, thing)
	if same && t.settled {
		return
	}
	cells := w.cellsOf(thing)
	if !w.coder.require(len(cells) == t.width && t.width <= maxWidth) {
		return
	}
	steps := w.steps[:len(cells)]
	for i, before := range t.lastCells[:len(cells)] {
		steps[i] = cells[i] - before
	}
	if w.layout.foresee != nil {
		w.layout.foresee(t.kind, t.lastCells, steps, -1)
	}
	t.settled = same
	for column, step := range steps {
		if step != 0 {
			t.steps = append(t.steps, cellStep{row, int32(column), step})
			t.settled = false
		}
	}
	t.last = *thing
	copy(t.lastCells, cells)
}

// write gives the table to its coder.
func (w *tableWriter[T]) write() {
	c := w.coder
	w.order = w.order[:0]
	for i := range w.tracks {
		w.order = append(w.order, &w.tracks[i])
	}
	slices.SortStableFunc(w.order, func(a, b *growingTrack[T]) int { return cmp.Compare(a.id, b.id) })
	var id schema.ID
	list(c, &w.order, maxWeight, func(t **growingTrack[T]) { c.trackHead(&(*t).track, &id, w.rows, w.layout.kinds) })
	for _, t := range w.order {
		if !c.failed {
			w.columns.write(c, &t.track, t.steps)
		}
	}
}
