package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

func (r record) adaKnowsGateShut() bool { return read(r.Screens[ada]).Gates.Shut(0) }

func correctionSteps(r *director) []lab.Step {
	// When Ada heard of the shut gate, and where she was drawn just before.
	var heard time.Duration
	var before physics.Vec
	var snapshots int64
	shutGate := func() { r.setGate(false) }
	hears := func() bool {
		if !r.adaKnowsGateShut() {
			before = r.OnScreen(ada, ada)
			heard = r.Now
		}
		return r.adaKnowsGateShut()
	}
	predicted := func() physics.Vec {
		path := r.Screens[ada].Last().Path
		return physics.Vec(path[len(path)-1])
	}
	moved := func(run record) float64 { return before.Dist(run.OnScreen(ada, ada)) }
	runThrough := r.runAtGate()
	runThrough.Until = func() bool { return r.OnScreen(ada, ada).X > gateX }
	return []lab.Step{r.runAtGate(), {
		Speed: slow,
		Begin: shutGate,
		Until: hears,
		Caption: func() string {
			return fmt.Sprintf("The snapshot with the shut gate reaches Ada. She restores it and resimulates %d ticks of her own "+
				"inputs, which puts the predicted body (blue ring) %.1f m back at once. "+
				"The disc that she sees has hardly moved yet.",
				r.stats(ada).Resimulated, before.Dist(predicted()))
		},
		Contrast: func() string {
			return fmt.Sprintf("The snapshot with the shut gate reaches Ada, and her predicted body (blue ring) is put back. "+
				"Without smoothing the disc goes with it, %.1f m at once. With smoothing it has moved %.1f m.",
				moved(r.off), moved(r.record))
		},
	}, {
		Speed: slow,
		Until: func() bool { return r.since(heard) >= 400 },
		Caption: func() string {
			c := r.lastCorrection()
			return fmt.Sprintf("With smoothing on, the disc was eased back. The arrow goes from where Ada was shown to where the "+
				"server had her on the same tick: %.2f m, with the cause %q.",
				c.Size(), c.Cause)
		},
		Contrast: func() string {
			return fmt.Sprintf("The eased disc has caught up. The arrow, from where Ada was shown to where the server had her on "+
				"the same tick, is %.2f m long without smoothing and %.2f m with it.",
				r.off.lastCorrection().Size(), r.lastCorrection().Size())
		},
	}, r.runAtGate(), {
		Speed: slow,
		Begin: shutGate,
		Until: hears,
	}, {
		Speed:   slow,
		Compare: true,
		Until:   func() bool { return r.since(heard) >= 40 },
		Caption: func() string {
			return fmt.Sprintf("The same again, %d ms after the news. The state was mended at once, "+
				"and the disc has come %.1f m of the %.1f m toward it.",
				r.since(heard), moved(r.record), before.Dist(predicted()))
		},
		Contrast: func() string {
			return fmt.Sprintf("The same again, with smoothing off beside on. Without it the disc jumped %.1f m in one frame; "+
				"with it, the disc has come %.1f m in %d ms. The state is mended in the same way: "+
				"smoothing changes only the picture.",
				r.off.motion(ada).longest, moved(r.record), r.since(heard))
		},
	}, runThrough, {
		Speed: medium,
		Begin: func() { snapshots = r.Screens[ada][0].Stats.Snapshots },
		Until: func() bool { return r.OnServer(ada).X > gateX+3 },
		Caption: func() string {
			return fmt.Sprintf("Now with the gate left open. %d snapshots came during the run, and gave %s: "+
				"on a clear path they only confirm.",
				r.stats(ada).Snapshots-snapshots, counted(len(r.corrections()), "correction"))
		},
		Contrast: func() string {
			return fmt.Sprintf("Now with the gate left open. The run gave %s, so there was nothing to smooth, "+
				"and the two discs are %.1f m apart.",
				counted(len(r.corrections()), "correction"), r.OnScreen(ada, ada).Dist(r.off.OnScreen(ada, ada)))
		},
	}}
}
