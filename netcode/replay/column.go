package replay

// This file is how one column of a track is stored, and read.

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
	return last + follow(lead, gain)
}

// follow returns the step that is expected of a column, given what leads it.
func follow(lead, gain int64) int64 { return (lead*gain + gainOne/2) >> 12 }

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
