package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/lab"
)

// The cap on Ada's link, in bits a second, and the longest that a packet may wait under it.
const (
	narrowRate  = 30_000
	narrowQueue = time.Second
)

func kbit(bits int64) float64 { return float64(bits) / 1000 }

func fullLinkSteps(r *director) []lab.Step {
	var mark, unqueued time.Duration
	wide := r.Links[ada]
	after := func(ms int64) bool { return r.since(mark) >= ms }
	snapshots := func() lab.Traffic { return r.Traffic(ada, link.Down) }
	change := func(to link.Config) func() {
		return func() {
			r.stage.SetLink(ada, to)
			mark = r.Now
		}
	}
	var worst time.Duration
	return []lab.Step{{
		Speed: 1,
		Begin: func() {
			r.circle()
			mark = r.Now
		},
		Until: func() bool { return after(1500) },
		Caption: func() string {
			t := snapshots()
			unqueued = t.Last
			return fmt.Sprintf("Ada's link has room to spare. In the last second the server sent her %.0f kbit, "+
				"and %d snapshots came (the amber dots), each in %d ms. Next, her link shrinks to %.0f kbit/s, "+
				"as if somebody at home had started a download.",
				kbit(t.Bits), t.Arrived, unqueued.Milliseconds(), kbit(narrowRate))
		},
	}, {
		Speed: medium,
		Begin: change(link.Config{RTT: wide.RTT, Rate: narrowRate, Queue: narrowQueue}),
		Until: func() bool {
			last := snapshots().Last
			worst = max(worst, last)
			return r.stats(ada).LinkFull && last < worst-5*time.Millisecond || after(4000)
		},
		Caption: func() string {
			t := snapshots()
			return fmt.Sprintf("The link is full. It has lost %s: they wait in a queue, so each took longer than the last, "+
				"up to %d ms instead of %d. See Ada's lines lean over below, and not Bo's. "+
				"That growing delay is how the server finds out.",
				counted(t.Lost, "snapshot"), t.Slowest.Milliseconds(), unqueued.Milliseconds())
		},
	}, {
		Speed: 1,
		Begin: func() { mark = r.Now },
		Until: func() bool { return after(1500) && snapshots().Slowest < 2*unqueued || after(10_000) },
		Caption: func() string {
			t, s := snapshots(), r.stats(ada)
			return fmt.Sprintf("The server has cut its budget for Ada to %.0f kbit/s, and keeps to it by sending less often: "+
				"%d snapshots came in the last second, against Bo's %d. The queue has drained, and the last took %d ms. "+
				"Her amber dots are further apart, and interpolation fills the gaps.",
				kbit(s.Budget), t.Arrived, r.Traffic(bo, link.Down).Arrived, t.Last.Milliseconds())
		},
	}, {
		Speed: 1,
		Begin: change(wide),
		Until: func() bool { return snapshots().Arrived >= r.Traffic(bo, link.Down).Arrived || after(20_000) },
		Caption: func() string {
			return fmt.Sprintf("The link has been wide again for %.1f s. Nothing tells the server so: "+
				"it keeps trying a little more, and no queue forms. Its budget is up to %.0f kbit/s, "+
				"and %d snapshots reached Ada in the last second.",
				(r.Now - mark).Seconds(), kbit(r.stats(ada).Budget), snapshots().Arrived)
		},
	}}
}
