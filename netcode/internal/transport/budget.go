package transport

import (
	"cmp"
	"time"
)

// Rates in this file are in bytes a second, with IP and UDP headers.
const kbit = 1000.0 / 8

const (
	leastRate = 12 * kbit // heartbeats and a few snapshots
	// trustedRate is what may be used of a path that has never been found full, without having shown that it passes.
	trustedRate = 384 * kbit
	// modestRate is that under a loss that only a full path with no queue would explain.
	modestRate = 96 * kbit
	heavyLoss  = 0.25

	// Beyond those, a budget is so many times what has lately arrived. The more, the faster a download gets up to speed,
	// and the longer the queue that it builds before that is noticed.
	gain, lossyGain = 2, 1.25
	peakMemory      = 500 * time.Millisecond

	// While a queue stands, the ceiling is the share of the capacity that drains it in drainTime, within these bounds.
	// A delay that has come in one step, and not moved since, may be a longer route, and gets the milder of them.
	drainTime              = 400 * time.Millisecond
	leastShare, drainShare = 0.25, 0.75
	// deepQueue is one that has surely kept the path busy for as long as a rate takes to measure.
	deepQueue = 200 * time.Millisecond
	// Afterwards it starts from this share, and grows by probeGrowth a second while it is being used.
	restShare, probeGrowth = 0.9, 0.1
	// routeTest is for how long a delay must stay as it is, though less is being sent, to be no queue of ours.
	routeTest = 300 * time.Millisecond
	// ackWait is how long an ack may wait for the peer's next tick.
	ackWait = 17 * time.Millisecond
)

// budget estimates what a path carries toward the peer. The signal is queueing delay: a queue stands only where the path
// is full, and then packets arrive at just the rate that it carries. Random loss says nothing of the kind.
type budget struct {
	queue time.Duration
	loss  float64
	peak  float64 // what has lately arrived
	usage float64 // the same, smoothed
	limit
	episode *episode // nil unless a queue stands

	at       time.Duration // of the last sample
	delivery deliveryMeter
	delays   delayFilter
}

// limit is what a full path has shown. Both are zero until one has, or once that no longer holds.
type limit struct{ capacity, ceiling float64 }

// episode is one spell of high delay.
type episode struct {
	before limit
	worst  time.Duration // the delay when the capacity was last measured
	moved  bool          // the delay has risen or fallen, as a queue's does
	since  time.Duration // packets sent from then on show what sending less has done
	delay  time.Duration // of the first of them; zero until that has come
	tests  int           // how often it has done nothing
}

// rate returns the budget for all that is sent.
func (b *budget) rate() float64 {
	rate := max(trustedRate, gain*b.peak)
	if b.loss > heavyLoss {
		rate = max(modestRate, lossyGain*b.peak)
	}
	if b.ceiling != 0 {
		return min(rate, b.ceiling)
	}
	return rate
}

// full reports whether the path is carrying about all that it can.
func (b *budget) full() bool { return b.episode != nil || b.ceiling != 0 && b.usage > 0.75*b.ceiling }

// firstWindow returns how many bytes may be on their way while a connection is young, given its round trip. The budget
// is a guess then, and by the time that a queue had been noticed, a welcome would have filled a narrow link for a second.
func (b *budget) firstWindow(rtt time.Duration) float64 {
	if b.delays.count > 0 {
		rtt = min(rtt, b.delays.base.rtt)
	}
	return window(max(trustedRate/2, 1.5*b.peak), rtt)
}

// bulkWindow returns how many bytes may be on their way for a transfer to go too. It bounds the queue that a transfer
// builds on a path that has not been found full yet, or that shrinks.
func (b *budget) bulkWindow() float64 {
	if b.ceiling == 0 {
		trusted := window(0.6*trustedRate, b.delays.base.rtt)
		shown := window(1.3*b.peak, b.delays.roundTrip+b.delays.jitter+queueAllowance)
		return max(trusted, shown)
	}
	return window(1.25*b.rate(), b.delays.roundTrip+b.delays.threshold())
}

func window(rate float64, rtt time.Duration) float64 {
	const least = 1200
	return max(least, rate*(rtt+ackWait).Seconds())
}

// update takes a sample at a time, and the share of packets that the peer is missing.
func (b *budget) update(now time.Duration, s sample, loss float64) {
	var own time.Duration
	known := b.capacity
	threshold := b.delays.threshold()
	if b.episode != nil { // what it has found so far may be false, and it lasts until the queue is well down
		known = b.episode.before.capacity
		threshold /= 2
	}
	if known != 0 {
		own = time.Duration(float64(s.size) / known * float64(time.Second))
	}
	elapsed := min(max(now-b.at, 0), peakMemory)
	b.at = now
	b.loss = loss
	b.queue = b.delays.add(s, own)
	b.delivery.add(s, b.delays.jitter)
	arriving := b.delivery.rate * (1 - loss)
	fading := float64(elapsed) / float64(peakMemory)
	b.peak = max(arriving, b.peak*(1-fading/2))
	b.usage += (arriving - b.usage) * fading

	switch {
	case b.queue > threshold && arriving > 0:
		b.drain(now, s, arriving)
	case b.episode != nil && !b.episode.moved && b.episode.delay == 0:
		// it has passed by itself
		b.limit = b.episode.before
		b.episode = nil
	case b.episode != nil:
		b.episode = nil
		b.capacity = max(b.capacity, arriving)
		b.ceiling = max(restShare*b.capacity, leastRate)
	case b.capacity == 0:
	case b.usage > 1.5*b.capacity:
		b.limit = limit{} // the path has grown
	case b.usage > 0.6*b.ceiling:
		// More can arrive than the capacity only if that has grown, so the further beyond it, the faster.
		b.ceiling *= 1 + (probeGrowth+4*max(b.usage/b.capacity-1, 0))*elapsed.Seconds()
	}
}

// drain sends less than the path carries until the queue is gone, or has turned out to be a longer route.
func (b *budget) drain(now time.Duration, s sample, arriving float64) {
	e := b.episode
	tolerance := b.delays.threshold() / 2
	switch {
	case e == nil: // a step in the delay leaves a gap among the arrivals, which is no measure of the path
		e = &episode{before: b.limit, worst: b.queue, since: now}
		b.episode = e
		b.capacity = max(arriving, min(b.usage, cmp.Or(b.capacity, b.usage)))
	case b.queue > e.worst+tolerance:
		e.worst = b.queue
		e.moved = true
		e.since = now
		e.delay = 0
		b.capacity = arriving
	case s.sent < e.since:
	case e.delay == 0:
		e.since = s.sent
		e.delay = b.queue
	case b.queue < e.delay-2*tolerance:
		e.moved = true
		e.since = s.sent
		e.delay = b.queue
		b.capacity = max(b.capacity, arriving)
		if b.queue > deepQueue { // what was measured as it built up may date from before the path shrank
			b.capacity = arriving
		}
	case s.sent-e.since < max(routeTest, 10*tolerance):
	case b.loss > heavyLoss && e.tests < 3: // a queue that is full to the brim does not change either, but it overflows
		e.tests++
		e.since = now
		e.delay = 0
		b.capacity = arriving
	default:
		b.delays.rebase(b.queue)
		b.limit = e.before
		b.episode = nil
		b.queue = 0
		return
	}
	share := drainShare
	if e.moved {
		share = min(max(1-float64(b.queue)/float64(drainTime), leastShare), drainShare)
	}
	b.capacity = max(b.capacity, leastRate)
	b.ceiling = max(share*b.capacity, leastRate)
}

// bucket lets bytes through at a rate. They may run into debt, since a packet goes whole.
type bucket float64

// fill adds what a rate allows for the time since the last flush. Little more can be saved up, or owed.
func (b *bucket) fill(rate float64, elapsed time.Duration) {
	const saved, owed = 0.01, 0.25 // seconds
	due := rate * min(elapsed, heartbeat).Seconds()
	*b = bucket(min(max(float64(*b), -rate*owed), rate*saved) + due)
}
