package replay

import (
	"math/bits"
	"slices"
)

// columnWriter finds a predictor for each column of a track, and writes what that misses.
type columnWriter struct {
	track *track
	steps []int64 // column by column, into each row but the first; only those of changing columns are set
	moves uint64  // a bit for each column that changes
	leads []int64
}

// write takes a track with the cells of its first row, and the steps of the others.
func (w *columnWriter) write(c *coder, t *track, steps []cellStep) {
	w.spread(t, steps)
	for column := t.width - 1; column >= 0; column-- {
		if !w.changes(column) {
			c.number(predictConstant)
			c.number(t.cells[column])
			continue
		}
		predictor, gain := w.choose(column)
		c.number(int64(predictor))
		c.number(gain)
		c.number(t.cells[column])
		writeMisses(c, w.column(column), w.lead(column, predictor), gain)
	}
}

// spread puts each step in its place.
func (w *columnWriter) spread(t *track, steps []cellStep) {
	size := t.width * (t.rows - 1)
	w.track = t
	w.steps = slices.Grow(w.steps[:0], size)[:size]
	w.moves = 0
	for _, s := range steps {
		column := w.column(int(s.column))
		if !w.changes(int(s.column)) {
			w.moves |= 1 << s.column
			clear(column)
		}
		column[s.row-1] = s.step
	}
}

func (w *columnWriter) changes(column int) bool { return w.moves>>column&1 != 0 }

func (w *columnWriter) column(i int) []int64 {
	length := w.track.rows - 1
	return w.steps[i*length:][:length]
}

// lead returns what a predictor goes by for each step of a column. It is valid until the next call.
func (w *columnWriter) lead(column, predictor int) []int64 {
	steps := w.column(column)
	w.leads = slices.Grow(w.leads[:0], len(steps))[:len(steps)]
	if predictor == predictTrend {
		w.leads[0] = 0
		copy(w.leads[1:], steps)
		return w.leads
	}
	other := column + predictor - predictTrend
	value := w.track.cells[other]
	changes := w.changes(other)
	for i, step := range w.column(other) {
		if changes {
			value += step
		}
		w.leads[i] = value
	}
	return w.leads
}

// choose returns the predictor that misses a column by the fewest bits.
func (w *columnWriter) choose(column int) (predictor int, gain int64) {
	const reach = 2   // columns, from a place to its speed
	const slight = 48 // bits, of which no search would save more than its gain takes
	predictor = predictTrend
	steps := w.column(column)
	leads := w.lead(column, predictTrend)
	least := cost(steps, leads, 0)
	if least < slight {
		return predictor, 0
	}
	try := func(p int, g int64) {
		if g == 0 {
			return // that is where the search began
		}
		misses := cost(steps, leads, g)
		if misses < least {
			least = misses
			predictor = p
			gain = g
		}
	}
	try(predictTrend, gainOne)
	for p := predictTrend; p <= predictTrend+reach && p <= w.track.width-column; p++ {
		leads = w.lead(column, p)
		try(p, fit(steps, leads))
	}
	return predictor, gain
}

// cost returns about how many bits a predictor's misses take.
func cost(column, leads []int64, gain int64) (sum int) {
	for i, lead := range leads[:len(column)] {
		miss := column[i] - follow(lead, gain)
		sum += bits.Len64(uint64(max(miss, -miss)) << 2) // nothing for a hit, and two more for any miss
	}
	return sum
}

// fit returns a predictor's gain by least squares, over the steps in which the column does not swerve.
func fit(column, leads []int64) int64 {
	var cross, square float64
	for i := 1; i < len(column); i++ {
		step, before := column[i], column[i-1]
		if max(step-before, before-step) <= max(before, -before)/4+2 {
			lead := float64(leads[i])
			cross += lead * float64(step)
			square += lead * lead
		}
	}
	return steps(gainOne * cross / square)
}

func writeMisses(c *coder, column, leads []int64, gain int64) {
	zeros := 0
	for i, step := range column {
		miss := step - follow(leads[i], gain)
		if miss == 0 {
			zeros++
			continue
		}
		writeZeros(c, zeros)
		zeros = 0
		if miss <= runMark {
			miss--
		}
		c.number(miss)
	}
	writeZeros(c, zeros)
}

func writeZeros(c *coder, zeros int) {
	if zeros >= minRun {
		c.number(runMark)
		c.number(int64(zeros - minRun))
		return
	}
	for range zeros {
		c.buf = append(c.buf, 0)
	}
}
