package netcode

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// In ticks.
const (
	maxExtrapolation = 4
	maxBlendSpan     = 30 // across a longer gap the world has moved on, and a blend would be fiction
	snapshotMemory   = protocol.MaxBaselineAge + 60
	leapAfter        = 15 // a clock that is this far behind jumps instead of hurrying
)

// interpolator keeps recent snapshots, and a clock that trails them by just enough for the next one to be there.
type interpolator struct {
	snapshots []*schema.State // in order of tick
	free      []*schema.State

	clock       clock
	needs       needs   // local time at each arrival, less the newest tick before it
	delays      needs   // local time at each arrival, less its own tick
	lastArrival float64 // local time
}

func (in *interpolator) newest() *schema.State {
	if len(in.snapshots) == 0 {
		return nil
	}
	return in.snapshots[len(in.snapshots)-1]
}

// search returns the index of the first snapshot at or after a tick, and whether it is at it.
func (in *interpolator) search(t schema.Tick) (int, bool) {
	return slices.BinarySearchFunc(in.snapshots, t, func(s *schema.State, t schema.Tick) int { return int(s.Tick - t) })
}

func (in *interpolator) find(t schema.Tick) *schema.State {
	if i, ok := in.search(t); ok {
		return in.snapshots[i]
	}
	return nil
}

// blank returns a state to decode into. Pass it to add, or drop it.
func (in *interpolator) blank() *schema.State {
	if n := len(in.free); n > 0 {
		s := in.free[n-1]
		in.free = in.free[:n-1]
		return s
	}
	return &schema.State{}
}

// add takes a snapshot that arrived at a local time. They come every interval ticks when none is lost.
func (in *interpolator) add(s *schema.State, local, interval float64) {
	previous := float64(s.Tick) - interval
	if newest := in.newest(); newest != nil {
		previous = max(float64(newest.Tick), previous-lossCover)
	}
	// Snapshots that waited in a queue together say nothing new about the path.
	if previous < float64(s.Tick) && (len(in.needs.samples) == 0 || local-in.lastArrival > 0.03) {
		in.needs.add(local - previous)
		in.delays.add(local - float64(s.Tick))
		in.lastArrival = local
	}
	i, _ := in.search(s.Tick)
	in.snapshots = slices.Insert(in.snapshots, i, s)
	old, _ := in.search(in.newest().Tick - snapshotMemory)
	in.free = append(in.free, in.snapshots[:old]...)
	in.snapshots = slices.Delete(in.snapshots, 0, old)
}

// time returns the tick to draw at a local time. A delay above zero overrides the one that suits the link.
func (in *interpolator) time(local, delay float64) float64 {
	c := &in.clock
	c.target = -in.needs.enough()
	if delay > 0 {
		c.target = -in.delays.quantile(0.5) - delay
	}
	if c.agility == 0 {
		*c = clock{agility: 3, offset: c.target, target: c.target, at: local}
	}
	if c.target-c.offset > leapAfter {
		c.leap()
	}
	return c.read(local)
}

// delay returns how far the clock trails a snapshot that takes the usual time to come.
func (in *interpolator) delay() float64 { return -in.clock.offset - in.delays.quantile(0.5) }

// moment returns the snapshots around a tick. Past the newest it extrapolates briefly, then holds.
func (in *interpolator) moment(t float64) moment {
	i, _ := in.search(schema.Tick(t) + 1)
	last := len(in.snapshots) - 1
	from, to := in.snapshots[max(min(i, last)-1, 0)], in.snapshots[min(i, last)]
	span := float64(to.Tick - from.Tick)
	if span == 0 || span > maxBlendSpan {
		return moment{from: to, to: to}
	}
	return moment{from: from, to: to, fraction: min(t-float64(from.Tick), span+maxExtrapolation) / span}
}
