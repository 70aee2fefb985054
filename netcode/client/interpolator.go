package client

import (
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// In ticks.
const (
	maxExtrapolation = 4
	maxBlendSpan     = 30 // across a longer gap the world has moved on, and a blend would be fiction
	leapAfter        = 15 // a clock that is this far behind jumps instead of hurrying
	// The server keeps trying a full link for more, so its queue comes back every few seconds. For fullMemory after the
	// last word of that, the delay stays at fullDelay at least.
	fullDelay, fullMemory = 7, 300
)

// interpolator reads the past. Its clock trails the snapshots by just enough for the next one to be there.
type interpolator struct {
	clock       clock
	offsets     offsetEstimator // local time at each arrival, less the newest tick before it
	delays      offsetEstimator // local time at each arrival, less its own tick
	lastArrival float64         // local time
	fullUntil   float64         // local time
	shown       float64         // the tick that was last read, which never falls
}

// noteArrival takes a snapshot's tick, the newest before it or zero, and the local time. Snapshots come every
// interval ticks when none is lost.
func (in *interpolator) noteArrival(tick, newest schema.Tick, interval int, local float64) {
	const firstGap = 4 // ticks: until one is acknowledged, snapshots are large and come less often
	previous := float64(tick) - float64(max(interval, firstGap))
	if newest != 0 {
		previous = max(float64(newest), float64(tick)-float64(interval+protocol.LossCover))
	}
	// Snapshots that waited in a queue together say nothing new about the path.
	if previous < float64(tick) && (len(in.offsets.samples) == 0 || local-in.lastArrival > 0.03) {
		in.offsets.add(local - previous)
		in.delays.add(local - float64(tick))
		in.lastArrival = local
	}
}

// noteFull takes word, at a local time, that the path is carrying all that it can.
func (in *interpolator) noteFull(local float64) { in.fullUntil = local + fullMemory }

// read returns the moment to draw at a local time, and how many ticks the newest snapshot is beyond the clock. A delay
// above zero overrides the one that suits the link, and raw asks for the newest snapshot as it is.
func (in *interpolator) read(snapshots snapshots, local, delay float64, raw bool) (m picture.Moment, margin float64) {
	t := in.time(local, delay)
	newest := snapshots.newest()
	margin = float64(newest.tick()) - t
	if raw {
		in.shown = max(in.shown, float64(newest.tick()))
		return picture.At(newest.view()), margin
	}
	in.shown = max(in.shown, min(t, float64(newest.tick()+maxExtrapolation)))
	return snapshots.moment(in.shown), margin
}

func (in *interpolator) time(local, delay float64) float64 {
	c := &in.clock
	c.target = -in.offsets.enough()
	if local < in.fullUntil {
		c.target = min(c.target, -in.delays.quantile(0.5)-fullDelay)
	}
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
func (s snapshots) moment(t float64) picture.Moment {
	i, _ := s.search(schema.Tick(t) + 1)
	last := len(s) - 1
	from, to := s[max(min(i, last)-1, 0)].view(), s[min(i, last)].view()
	span := float64(to.Tick - from.Tick)
	if span == 0 || span > maxBlendSpan {
		return picture.At(to)
	}
	return picture.Moment{From: from, To: to, Fraction: min(t-float64(from.Tick), span+maxExtrapolation) / span}
}
