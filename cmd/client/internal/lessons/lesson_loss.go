package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/lab"
)

// roughened returns a link with heavy jitter, and loss that comes in runs.
func roughened(c link.Config) link.Config {
	c.Jitter = 50 * time.Millisecond
	c.Loss = 0.2
	c.Burst = 3
	return c
}

// starved returns how many of Ada's frames in the last second had no newer snapshot to move toward, and of how many.
func (r record) starved() (starved, frames int) {
	recent := r.Screens[ada].Recent(trailSpan)[1:]
	for _, f := range recent {
		if f.Stats.DelayMargin < 0 {
			starved++
		}
	}
	return starved, len(recent)
}

func lossSteps(r *director) []lab.Step {
	var mark, calm time.Duration
	startWait := func() { mark = r.Now }
	after := func(ms int64) func() bool { return func() bool { return r.since(mark) >= ms } }
	missed := func(run record) int64 { return run.gained(bo, func(s netcode.Stats) int64 { return s.InputsMissed }) }
	return []lab.Step{{
		Speed: medium,
		Until: after(1200),
		Begin: func() {
			r.circle()
			mark = r.Now
			calm = r.stats(ada).Delay
			for _, p := range players {
				r.stage.SetLink(p, roughened(r.Links[p]))
			}
		},
		Caption: func() string {
			t := r.Traffic(ada, link.Down)
			return fmt.Sprintf("Both links have turned bad. In the last second %d of Ada's snapshots were lost (the red crosses), "+
				"and the other %d took from %d to %d ms: that spread is jitter. None is sent again, "+
				"since a newer one says more. The amber dots are those that she could use.",
				t.Lost, t.Arrived, t.Quickest.Milliseconds(), t.Slowest.Milliseconds())
		},
		Contrast: func() string {
			t := r.Traffic(ada, link.Down)
			return fmt.Sprintf("Both links have turned bad: in the last second %d of Ada's snapshots were lost, "+
				"and the rest took from %d to %d ms. A jitter buffer draws Bo late enough for stragglers to come. "+
				"Without one, she draws each moment as soon as its snapshot is due.",
				t.Lost, t.Quickest.Milliseconds(), t.Slowest.Milliseconds())
		},
	}, {
		Speed: 1,
		Begin: startWait,
		Until: after(2500),
		Caption: func() string {
			starved, frames := r.starved()
			return fmt.Sprintf("Ada's client has measured the gaps, and now draws Bo %d ms behind the arriving snapshots instead "+
				"of %d ms. That reserve is a jitter buffer. In %d of her last %d frames she had a newer snapshot to move "+
				"toward, so the green line runs on across the gaps.",
				r.stats(ada).Delay.Milliseconds(), calm.Milliseconds(), frames-starved, frames)
		},
		Contrast: func() string {
			on, frames := r.starved()
			off, _ := r.off.starved()
			return fmt.Sprintf("Ada's buffer has grown from %d to %d ms, and she had a newer snapshot to move toward in %d of her "+
				"last %d frames. Without the buffer she had one in %d, and had to guess in the rest.",
				calm.Milliseconds(), r.stats(ada).Delay.Milliseconds(), frames-on, frames, frames-off)
		},
	}, {
		Speed: medium,
		Begin: startWait,
		Until: after(1000),
		Caption: func() string {
			t := r.Traffic(bo, link.Up)
			return fmt.Sprintf("Inputs are lost too: %d of the %d packets that carried Bo's in the last second. "+
				"But he sends them early, and each packet repeats all that the server has not confirmed, "+
				"so it went without his input on %s. Its green line is his true path.",
				t.Lost, t.Lost+t.Arrived, counted(missed(r.record), "tick"))
		},
		Contrast: func() string {
			return fmt.Sprintf("Inputs are lost too: %s of Bo's in the last second. Each packet repeats those that are not "+
				"confirmed, and that cannot be turned off. So the server lacked his input on %s without Ada's buffer, "+
				"and on %s with it.",
				counted(r.Traffic(bo, link.Up).Lost, "packet"), counted(missed(r.off), "tick"),
				counted(missed(r.record), "tick"))
		},
	}, {
		Speed:   1,
		Compare: true,
		Begin:   startWait,
		// A stall needs a long gap, so the lesson waits a while for one, and for the leap that ends it.
		Until: func() bool {
			waited := r.since(mark)
			return waited >= 2000 && r.off.motion(bo).longest > 4*r.motion(bo).longest || waited >= 10_000
		},
		Caption: func() string {
			m := r.motion(bo)
			return fmt.Sprintf("At full speed, Bo moved in %d of Ada's last %d frames, and never by more than %s.",
				m.frames-m.still, m.frames, core.Length(m.longest))
		},
		Contrast: func() string {
			on, off := r.motion(bo), r.off.motion(bo)
			onMs, _ := r.behind()
			offMs, _ := r.off.behind()
			return fmt.Sprintf("At full speed, with the buffer off beside on. Without it Bo stalled for %s in the last second, "+
				"and leapt up to %s (the breaks in the green line). With it he stalled for %s, and moved at most %s, "+
				"but is seen %d ms later.",
				counted(off.still, "frame"), core.Length(off.longest), counted(on.still, "frame"),
				core.Length(on.longest), onMs-offMs)
		},
	}}
}
