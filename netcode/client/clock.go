package client

import (
	"math"
	"slices"
)

// All quantities in this file are in ticks. A client has two clocks, each its own time plus an offset: one runs ahead
// of the server and says which input to send, the other runs behind and says what to interpolate.

// clock eases its offset toward a target by running a little fast or slow. It never runs backward.
type clock struct {
	agility float64 // 1 stretches time by at most 5% for everyday errors
	offset  float64
	target  float64
	at      float64 // local time of the last read
}

// read returns the clock's time at a local time that is no earlier than the last.
func (c *clock) read(local float64) float64 {
	gap := c.target - c.offset
	step := min(c.stretch()*(local-c.at), math.Abs(gap))
	c.offset += math.Copysign(step, gap)
	c.at = local
	return local + c.offset
}

// stretch returns how much faster or slower than local time the clock runs.
func (c *clock) stretch() float64 {
	size := math.Abs(c.target - c.offset)
	return min(c.agility*max(min(size/30, 0.05), size/240), 0.5)
}

// until returns how much local time will pass before the clock reads t.
func (c *clock) until(t float64) float64 {
	return (t - c.at - c.offset) / (1 + math.Copysign(c.stretch(), c.target-c.offset))
}

// leap jumps to the target if that lies ahead.
func (c *clock) leap() { c.offset = max(c.offset, c.target) }

// offsetEstimator remembers the offsets that recent packets would have needed to be just in time. A sample does not depend on
// the offset that was in force, so there is no feedback loop to oscillate.
type offsetEstimator struct {
	samples []float64 // oldest first
	sorted  []float64
}

const (
	estimatorWindow = 120
	// estimatorSettled is how many samples it takes to trust their spread.
	estimatorSettled = 30
)

func (n *offsetEstimator) add(sample float64) {
	if len(n.samples) == estimatorWindow {
		i, _ := slices.BinarySearch(n.sorted, n.samples[0])
		n.sorted = slices.Delete(n.sorted, i, i+1)
		n.samples = slices.Delete(n.samples, 0, 1)
	}
	i, _ := slices.BinarySearch(n.sorted, sample)
	n.sorted = slices.Insert(n.sorted, i, sample)
	n.samples = append(n.samples, sample)
}

func (n *offsetEstimator) quantile(q float64) float64 {
	return n.sorted[int(q*float64(len(n.sorted)-1)+0.5)]
}

// enough returns an offset that will do for all but a few packets in a thousand. That far out a short window says
// little, so it takes the 95th percentile and adds a cushion that grows with the spread.
func (n *offsetEstimator) enough() float64 {
	const baseCushion, maxCushion, earlyCushion = 0.6, 2.5, 1.5
	high := n.quantile(0.95)
	cushion := min(baseCushion+(high-n.quantile(0.5))/2, maxCushion)
	if len(n.sorted) < estimatorSettled {
		cushion = max(cushion, earlyCushion)
	}
	return high + cushion
}

// allAbove reports whether an offset has been too small for a run of packets, which jitter does not explain.
func (n *offsetEstimator) allAbove(offset float64) bool {
	const run = 8
	return len(n.samples) >= run && slices.Min(n.samples[len(n.samples)-run:]) > offset
}
