package replay

import (
	"math"
	"time"
)

// This file relates a recording's own time to the server's ticks, which all recordings of a match share.

// TickAt returns the tick on show at a time, with its fraction. For a client that is the tick which it was predicting.
// Where its picture stood still, it is the tick that the client would have reached.
func (r *Recording) TickAt(at time.Duration) float64 {
	if !r.client {
		return r.tickOf(min(max(at, 0), r.summary.length))
	}
	f := r.Frames(at, 0, 0)[0]
	if !f.Status.Stale && f.Predicted > 0 {
		return f.Predicted
	}
	return r.firstTick() + r.Game.Ticks(at)
}

// TimeOf is the inverse of TickAt. It reports false, with the nearer end, for a tick that is outside the recording.
func (r *Recording) TimeOf(tick float64) (at time.Duration, within bool) {
	const refinements, closeEnough = 3, 0.01
	length := r.summary.length
	limit := r.Game.Ticks(maxLength)
	at = r.Game.Duration(min(max(tick-r.firstTick(), -limit), limit))
	// A client's clock follows the server's closely, but not exactly.
	for i := 0; r.client && i < refinements && at > -time.Second && at < length+time.Second; i++ {
		at = min(max(at, 0), length)
		off := min(max(tick-r.TickAt(at), -limit), limit)
		at += r.Game.Duration(off)
		if math.Abs(off) < closeEnough {
			break
		}
	}
	slack := r.Game.Duration(0.5)
	return min(max(at, 0), length), at >= -slack && at <= length+slack
}

// firstTick returns the tick at the recording's start.
func (r *Recording) firstTick() float64 {
	r.anchored.Do(func() {
		const searched = 64 // chunks, which is longer than a seat is kept
		r.anchor = float64(r.origin)
		for i := 0; r.client && i < min(len(r.chunks), searched); i++ {
			for _, f := range r.load(i, notesOnly).frames {
				if !f.Status.Stale && f.Predicted > 0 {
					r.anchor = f.Predicted - r.Game.Ticks(f.At)
					return
				}
			}
		}
	})
	return r.anchor
}
