package replay

import "math/bits"

// This file is how one column of a track is stored.

const gainOne = 4096

// Predictors. A higher number n follows the column that lies n - predictTrend to the right, as a place follows a speed.
const (
	predictConstant = iota
	predictTrend    // the last step again, times the gain
)

// predict returns what a predictor expects of the cell at i, which is not in the first row.
func (t *track) predict(i, predictor int, gain int64) int64 {
	last := t.cells[i-t.width]
	lead := int64(0)
	if predictor > predictTrend {
		lead = t.cells[i+predictor-predictTrend]
	} else if i >= 2*t.width {
		lead = last - t.cells[i-2*t.width]
	}
	return last + (lead*gain+gainOne/2)>>12
}

func (t *track) readColumn(c *coder, column int) {
	predictor := c.count(0, t.width-column)
	gain := int64(0)
	if predictor != predictConstant {
		gain = c.varint()
	}
	first := c.varint()
	if predictor == predictConstant {
		for i := column; i < len(t.cells); i += t.width {
			t.cells[i] = first
		}
		return
	}
	t.cells[column] = first
	zeros := 0
	for i := column + t.width; i < len(t.cells); i += t.width {
		var miss int64
		if zeros > 0 {
			zeros--
		} else {
			miss = c.varint()
			if miss == runMark {
				miss = 0
				zeros = c.count(0, t.rows) + minRun - 1
			} else if miss < runMark {
				miss++
			}
		}
		t.cells[i] = t.predict(i, predictor, gain) + miss
	}
	c.require(zeros == 0)
}

// Among a column's misses, runMark and a count stand for that many zeros and minRun more. Misses from runMark down are
// stored one lower, to make room for it.
const (
	runMark = -8
	minRun  = 8
)

func (t *track) writeColumn(c *coder, column int) {
	predictor, gain := t.choose(column)
	c.number(int64(predictor))
	if predictor != predictConstant {
		c.number(gain)
	}
	c.number(t.cells[column])
	if predictor == predictConstant {
		return
	}
	zeros := 0
	endRun := func() {
		if zeros >= minRun {
			c.number(runMark)
			c.number(int64(zeros - minRun))
		} else {
			c.buf = append(c.buf, make([]byte, zeros)...)
		}
		zeros = 0
	}
	for i := column + t.width; i < len(t.cells); i += t.width {
		miss := t.cells[i] - t.predict(i, predictor, gain)
		if miss == 0 {
			zeros++
			continue
		}
		endRun()
		if miss <= runMark {
			miss--
		}
		c.number(miss)
	}
	endRun()
}

// choose returns the predictor that misses a column by the fewest bits.
func (t *track) choose(column int) (predictor int, gain int64) {
	const reach = 2   // columns, from a place to its speed
	const slight = 48 // bits, of which no search would save more than its gain takes
	if t.constant(column) {
		return predictConstant, 0
	}
	least := t.cost(column, predictTrend, 0)
	predictor = predictTrend
	try := func(p int, g int64) {
		cost := t.cost(column, p, g)
		if cost < least {
			least = cost
			predictor = p
			gain = g
		}
	}
	if least < slight {
		return predictor, 0
	}
	try(predictTrend, gainOne)
	for p := predictTrend; p <= predictTrend+reach && p <= t.width-column; p++ {
		try(p, t.fit(column, p))
	}
	return predictor, gain
}

func (t *track) constant(column int) bool {
	for i := column + t.width; i < len(t.cells); i += t.width {
		if t.cells[i] != t.cells[column] {
			return false
		}
	}
	return true
}

func (t *track) cost(column, predictor int, gain int64) (sum int) {
	for i := column + t.width; i < len(t.cells); i += t.width {
		miss := t.cells[i] - t.predict(i, predictor, gain)
		if miss != 0 {
			sum += 2 + bits.Len64(uint64(max(miss, -miss)))
		}
	}
	return sum
}

// fit returns a predictor's gain by least squares, over the rows in which the column does not swerve.
func (t *track) fit(column, predictor int) int64 {
	var cross, square float64
	for i := column + 2*t.width; i < len(t.cells); i += t.width {
		step := t.cells[i] - t.cells[i-t.width]
		before := t.cells[i-t.width] - t.cells[i-2*t.width]
		if max(step-before, before-step) <= max(before, -before)/4+2 {
			lead := float64(t.predict(i, predictor, gainOne) - t.cells[i-t.width])
			cross += lead * float64(step)
			square += lead * lead
		}
	}
	return steps(gainOne * cross / square)
}
