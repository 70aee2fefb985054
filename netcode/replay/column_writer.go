package replay

import "math/bits"

// columnWriter finds a predictor for each column of a track, and writes what that misses.
type columnWriter struct {
	steps []int64 // of one column, into each row but the first
	leads []int64
}

// write takes a track whose rows after the first are steps.
func (w *columnWriter) write(c *coder, t *track) {
	var stepped [maxWidth]int64 // not zero for a column that changes
	for at := t.width; at < len(t.cells); at += t.width {
		for i, step := range t.cells[at : at+t.width] {
			stepped[i] |= step
		}
	}
	for column := t.width - 1; column >= 0; column-- {
		if stepped[column] == 0 {
			c.number(predictConstant)
			c.number(t.cells[column])
			continue
		}
		w.steps = w.steps[:0]
		for i := column + t.width; i < len(t.cells); i += t.width {
			w.steps = append(w.steps, t.cells[i])
		}
		predictor, gain := w.choose(t, column)
		c.number(int64(predictor))
		c.number(gain)
		c.number(t.cells[column])
		writeMisses(c, w.steps, w.lead(t, column, predictor), gain)
	}
}

// lead returns what a predictor goes by for each step of a column. It is valid until the next call.
func (w *columnWriter) lead(t *track, column, predictor int) []int64 {
	w.leads = w.leads[:0]
	if predictor == predictTrend {
		w.leads = append(w.leads, 0)
		w.leads = append(w.leads, w.steps[:len(w.steps)-1]...)
		return w.leads
	}
	other := column + predictor - predictTrend
	value := t.cells[other]
	for i := other + t.width; i < len(t.cells); i += t.width {
		value += t.cells[i]
		w.leads = append(w.leads, value)
	}
	return w.leads
}

// choose returns the predictor that misses a column by the fewest bits.
func (w *columnWriter) choose(t *track, column int) (predictor int, gain int64) {
	const reach = 2   // columns, from a place to its speed
	const slight = 48 // bits, of which no search would save more than its gain takes
	predictor = predictTrend
	leads := w.lead(t, column, predictTrend)
	least := cost(w.steps, leads, 0)
	if least < slight {
		return predictor, 0
	}
	try := func(p int, g int64) {
		if g == 0 {
			return // that is where the search began
		}
		misses := cost(w.steps, leads, g)
		if misses < least {
			least = misses
			predictor = p
			gain = g
		}
	}
	try(predictTrend, gainOne)
	for p := predictTrend; p <= predictTrend+reach && p <= t.width-column; p++ {
		leads = w.lead(t, column, p)
		try(p, fit(w.steps, leads))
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
