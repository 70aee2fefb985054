package transport

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/ring"
)

// delayFilter tells how long packets wait in a queue on their way to the peer. It goes by their one-way delay, so that
// a queue in the other direction does not count. The two clocks differ, but a queue is a delay above the least one.
type delayFilter struct {
	last      delaySample   // as it came, with the time that its own bytes took
	base      delaySample   // the least
	jitter    time.Duration // the mean change from one packet to the next, to which a growing queue adds little
	count     int
	roundTrip time.Duration // of late, less this queue but with any in the other direction

	recent [mostSamples]delaySample // a ring by count
}

type delaySample struct{ sent, oneWay, rtt time.Duration }

const (
	// A queue delays every packet, so the filter takes the least delay of those in a short time.
	delayWindow               = 50 * time.Millisecond
	leastSamples, mostSamples = 3, 12
	queueAllowance            = 20 * time.Millisecond
)

// add returns the queueing delay. own is how long the packet's own bytes take to pass the narrowest place.
func (f *delayFilter) add(s sample, own time.Duration) time.Duration {
	next := delaySample{s.sent, s.arrived - s.sent, s.rtt}
	f.count++
	if f.count == 1 {
		f.last, f.base = next, next
	}
	// One leap is a new route or a stall, and must not pass for jitter.
	change := min((next.oneWay - f.last.oneWay).Abs(), 4*f.jitter+queueAllowance)
	f.jitter += (change - f.jitter) / time.Duration(min(f.count, 32))
	// A base takes two packets in a row, so that one freak cannot set it.
	f.base.oneWay = min(f.base.oneWay, max(next.oneWay, f.last.oneWay))
	f.base.rtt = min(f.base.rtt, max(next.rtt, f.last.rtt))
	f.last = next

	least := delaySample{next.sent, next.oneWay - own, next.rtt}
	f.recent[f.count%mostSamples] = least
	// Packets that left together can arrive far apart, so the time between arrivals counts toward the window too.
	for back := 1; back < min(f.count, mostSamples); back++ {
		r := &f.recent[(f.count-back)%mostSamples]
		age := next.sent - r.sent + max(next.oneWay-own-r.oneWay, 0)/2
		if back >= leastSamples && age > delayWindow+2*f.jitter {
			break
		}
		least.oneWay = min(least.oneWay, r.oneWay)
		least.rtt = min(least.rtt, r.rtt)
	}
	// A queue lengthens the round trip too. Whatever does not is the drift of one clock against the other.
	f.base.oneWay = max(f.base.oneWay, least.oneWay-max(least.rtt-f.base.rtt, 0))
	queue := max(least.oneWay-f.base.oneWay, 0)
	f.roundTrip = max(least.rtt-queue, f.base.rtt)
	return queue
}

// threshold returns the most delay that jitter could account for.
func (f *delayFilter) threshold() time.Duration { return queueAllowance + 5*f.jitter/2 }

// rebase takes a delay to be part of the path.
func (f *delayFilter) rebase(delay time.Duration) {
	f.base.oneWay += delay
	f.base.rtt += delay
}

// deliveryMeter tells how fast the packets that were sent lately have arrived, had none been lost.
type deliveryMeter struct {
	recent []delivery // in order of counter
	newest int64      // the counter of the last
	rate   float64    // bytes a second
}

type delivery struct {
	arrived time.Duration
	total   uint32
}

const deliveryWindow, deliverySamples = 80 * time.Millisecond, 32

func (d *deliveryMeter) add(s sample, jitter time.Duration) {
	if s.counter <= d.newest {
		return
	}
	d.newest = s.counter
	for i, old := range slices.Backward(d.recent) {
		if span := s.arrived - old.arrived; span >= deliveryWindow+4*jitter || i == 0 && span >= deliveryWindow/4 {
			d.rate = float64(s.total-old.total) / span.Seconds()
			d.recent = slices.Delete(d.recent, 0, i)
			break
		}
	}
	d.recent = ring.Append(d.recent, deliverySamples, delivery{s.arrived, s.total})
}
