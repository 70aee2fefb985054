package lab

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
)

// The cap on Ada's link, in bits a second, and the longest that a packet may wait under it.
const (
	narrowRate  = 32_000
	narrowQueue = time.Second
)

func kbit(bits int64) float64 { return float64(bits) / 1000 }

func fullLinkSteps(r *rig) []step {
	var mark, unqueued time.Duration
	wide := r.sides[Ada].link.Config()
	after := func(ms int64) bool { return r.since(mark) >= ms }
	snapshots := func() traffic { return r.traffic(Ada, Snapshot) }
	change := func(to link.Config) func() {
		return func() {
			r.setLink(Ada, to)
			mark = r.now
		}
	}
	var worst time.Duration
	return []step{{
		speed: 1,
		begin: func() {
			r.circle()
			mark = r.now
		},
		until: func() bool { return after(1500) },
		caption: func() string {
			t := snapshots()
			unqueued = t.last
			return fmt.Sprintf("Ada's link has room to spare. In the last second the server sent her %.0f kbit, "+
				"and %d snapshots came (the amber dots), each in %d ms. Next, her link shrinks to %.0f kbit/s, "+
				"as if somebody at home had started a download.",
				kbit(r.sentDown(Ada)), t.arrived, unqueued.Milliseconds(), kbit(narrowRate))
		},
	}, {
		speed: medium,
		begin: change(link.Config{RTT: wide.RTT, Rate: narrowRate, Queue: narrowQueue}),
		until: func() bool {
			last := snapshots().last
			worst = max(worst, last)
			return r.stats(Ada).LinkFull && last < worst-5*time.Millisecond || after(4000)
		},
		caption: func() string {
			t := snapshots()
			return fmt.Sprintf("The link is full. It has lost %s: they wait in a queue, so each took longer than the last, "+
				"up to %d ms instead of %d. See Ada's lines lean over below, and not Bo's. "+
				"That growing delay is how the server finds out.",
				counted(t.lost, "snapshot"), t.slowest.Milliseconds(), unqueued.Milliseconds())
		},
	}, {
		speed: 1,
		begin: func() { mark = r.now },
		until: func() bool { return after(1500) && snapshots().slowest < 2*unqueued || after(10_000) },
		caption: func() string {
			t, s := snapshots(), r.stats(Ada)
			return fmt.Sprintf("The server has cut its budget for Ada to %.0f kbit/s, and keeps to it by sending less often: "+
				"%d snapshots came in the last second, against Bo's %d. The queue has drained, and the last took %d ms. "+
				"Her amber dots are further apart, and interpolation fills the gaps.",
				kbit(s.Budget), t.arrived, r.traffic(Bo, Snapshot).arrived, t.last.Milliseconds())
		},
	}, {
		speed: 1,
		begin: change(wide),
		until: func() bool { return snapshots().arrived >= r.traffic(Bo, Snapshot).arrived || after(20_000) },
		caption: func() string {
			return fmt.Sprintf("The link has been wide again for %.1f s. Nothing tells the server so: "+
				"it keeps trying a little more, and no queue forms. Its budget is up to %.0f kbit/s, "+
				"and %d snapshots reached Ada in the last second.",
				(r.now - mark).Seconds(), kbit(r.stats(Ada).Budget), snapshots().arrived)
		},
	}}
}
