package replay

import "github.com/hindsight/hindsight/netcode/schema"

// Before a track's columns are stored, each step from one row to the next loses what the game's forecast foresees of it.
// So the columns of a body that coasts, or a timer that runs down, are constant.

// foresight turns the steps of a row into what was not foreseen of them, or with a sign of +1 back into the steps. before
// is the row before, as it really was.
type foresight func(kind uint8, before, steps []int64, sign int64)

func (t *track) restore(foresee foresight) {
	if foresee == nil {
		return
	}
	var stored, steps [maxWidth]int64
	copy(stored[:], t.cells[:t.width])
	for at := t.width; at < len(t.cells); at += t.width {
		before := t.cells[at-t.width : at]
		row := t.cells[at : at+t.width]
		for i, v := range row {
			steps[i] = v - stored[i]
			stored[i] = v
		}
		foresee(t.kind, before, steps[:t.width], +1)
		for i := range row {
			row[i] = before[i] + steps[i]
		}
	}
}

// foreseeStates is for a table with a row for each tick.
func foreseeStates(s *schema.Schema) foresight {
	return func(kind uint8, before, steps []int64, sign int64) {
		const one = schema.FixedOne
		hints := &s.Kinds[kind].Forecast
		if len(before) != len(s.Kinds[kind].Fields) {
			return // the track will be refused
		}
		for i := range hints.Axes {
			a := &hints.Axes[i]
			var push int64
			if len(a.Thrust) > 0 {
				steering := before[hints.Steering] + steps[hints.Steering]
				if steering >= 0 && steering < int64(len(a.Thrust)) {
					push = int64(a.Thrust[steering])
				}
			}
			exact := (before[a.Speed]*one + push) * int64(a.Keep) / one
			surprise := steps[a.Speed]
			steps[a.Speed] += sign * (exact/one - before[a.Speed])
			if sign < 0 {
				surprise = steps[a.Speed]
			}
			steps[a.Place] += sign * (((exact+surprise*one)>>8*int64(a.Travel) + 1<<31) >> 32)
		}
		for _, i := range hints.Timers {
			if before[i] > 0 {
				steps[i] -= sign
			}
		}
	}
}

// foreseeSeats expects pulses and triggers to fall back to zero.
func foreseeSeats(s *schema.Schema) foresight {
	return func(_ uint8, before, steps []int64, sign int64) {
		for i := range min(len(s.Controls), len(before)) {
			mode := s.Controls[i].Mode
			if mode == schema.Pulse || mode == schema.Trigger {
				steps[i] -= sign * before[i]
			}
		}
	}
}

func (c *coder) forecast(f *schema.Forecast) {
	field := func(i *int) { ranged(c, i, 0, c.maxFields()-1) }
	list(c, &f.Timers, c.maxFields(), field)
	list(c, &f.Axes, c.maxFields(), func(a *schema.Axis) {
		field(&a.Place)
		field(&a.Speed)
		whole(c, &a.Keep)
		whole(c, &a.Travel)
		list(c, &a.Thrust, maxWeight, func(push *schema.Fixed) { whole(c, push) })
	})
	whole(c, &f.Steering)
}
