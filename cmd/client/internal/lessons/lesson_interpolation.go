package lessons

import (
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/lab"
)

// between returns the ticks of Ada's two newest snapshots, and the tick at which she draws Bo.
func (r record) between() (older, newest, drawn float64) {
	h := r.Screens[ada]
	newest = float64(h.Last().Truth.Tick)
	drawn = h.Last().Interpolated
	for _, f := range slices.Backward(h) {
		older = float64(f.Truth.Tick)
		if older != newest {
			break
		}
	}
	return older, newest, drawn
}

// behind returns how far Ada's picture of Bo is behind the server's, in milliseconds and in metres.
func (r record) behind() (ms int64, metres float64) {
	ticks := r.Truth.Last().Predicted - r.Screens[ada].Last().Interpolated
	return duration(ticks).Milliseconds(), r.OnScreen(ada, bo).Dist(r.OnServer(bo))
}

func interpolationSteps(r *director) []lab.Step {
	var mark time.Duration
	startWait := func() { mark = r.Now }
	// fresh waits a while, and then until a snapshot has just come.
	fresh := func(ms int64) func() bool {
		return func() bool {
			older, newest, drawn := r.between()
			return r.since(mark) >= ms && drawn >= older && drawn < older+(newest-older)/6
		}
	}
	gap := func() float64 {
		_, marks := r.Trail(r.Screens[ada])
		return marks[len(marks)-1].Dist(marks[len(marks)-2])
	}
	return []lab.Step{{
		Speed: medium,
		Begin: func() {
			r.circle()
			startWait()
		},
		Until: fresh(700),
		Caption: func() string {
			return fmt.Sprintf("Bo runs in a circle, and Ada knows of it only from snapshots. "+
				"This server sends few: %d reached her in the last second (the amber dots), "+
				"and the newest two have him %s apart. Yet she sees him glide (the green line).",
				r.Traffic(ada, link.Down).Arrived, core.Length(gap()))
		},
		Contrast: func() string {
			return fmt.Sprintf("Bo runs in a circle, and %d snapshots of him reached Ada in the last second (the amber dots). "+
				"Without interpolation she draws him only on those, %s apart. With it she fills in the way between them "+
				"(the green line).",
				r.Traffic(ada, link.Down).Arrived, core.Length(gap()))
		},
	}, {
		Speed: slow / 2,
		Until: func() bool {
			older, newest, drawn := r.between()
			return drawn >= (older+newest)/2
		},
		Caption: func() string {
			older, newest, drawn := r.between()
			return fmt.Sprintf("Ada holds the snapshots of ticks %.0f and %.0f, and draws Bo as he was at tick %.1f, "+
				"%.0f%% of the way from one to the other (the green diamond). That is interpolation. "+
				"The dashed ring is the newer snapshot, which he is moving toward.",
				older, newest, drawn, 100*(drawn-older)/(newest-older))
		},
		Contrast: func() string {
			older, _, drawn := r.between()
			return fmt.Sprintf("Without interpolation Bo waits at the newest snapshot, that of tick %.0f. "+
				"With it he is drawn at tick %.1f, on his way there from tick %.0f.",
				r.off.Screens[ada].Last().Interpolated, drawn, older)
		},
	}, {
		Speed: medium,
		Begin: startWait,
		Until: fresh(900),
		Caption: func() string {
			ms, metres := r.behind()
			return fmt.Sprintf("The price is time. To have a snapshot to move toward, Ada draws well behind those that arrive. "+
				"With their journey, her Bo is %d ms and %s behind the server's. "+
				"Lag compensation makes up for that when she fires.",
				ms, core.Length(metres))
		},
		Contrast: func() string {
			on, _ := r.behind()
			off, _ := r.off.behind()
			return fmt.Sprintf("The price is time. A snapshot has just come, so without interpolation Ada's Bo is only %d ms "+
				"behind the server's. With it he is %d ms behind, since she must always have a snapshot to move toward.",
				off, on)
		},
	}, {
		Speed:   1,
		Compare: true,
		Begin:   startWait,
		Until:   fresh(2500),
		Caption: func() string {
			m := r.motion(bo)
			return fmt.Sprintf("At full speed, Bo moved in %d of Ada's last %d frames, and never by more than %s.",
				m.frames-m.still, m.frames, core.Length(m.longest))
		},
		Contrast: func() string {
			on, off := r.motion(bo), r.off.motion(bo)
			return fmt.Sprintf("At full speed, with interpolation off beside on. Without it Bo moved in %d of Ada's last %d "+
				"frames, in hops of up to %s. With it he moved in %d, and never by more than %s.",
				off.frames-off.still, off.frames, core.Length(off.longest), on.frames-on.still, core.Length(on.longest))
		},
	}}
}
