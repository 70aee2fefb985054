package lab

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/physics"
)

func (r *record) adaKnowsGateShut() bool { return r.read(r.screens[Ada]).Gates.Shut(0) }

func correctionSteps(r *rig) []step {
	// When Ada heard of the shut gate, and where she was drawn just before.
	var heard time.Duration
	var before physics.Vec
	var snapshots int64
	shutGate := func() { r.setGate(false) }
	hears := func() bool {
		if !r.adaKnowsGateShut() {
			before = r.onScreen(Ada, Ada)
			heard = r.now
		}
		return r.adaKnowsGateShut()
	}
	predicted := func() physics.Vec {
		path := r.screens[Ada].Last().Path
		return physics.Vec(path[len(path)-1])
	}
	moved := func(run *rig) float64 { return before.Dist(run.onScreen(Ada, Ada)) }
	runThrough := r.runAtGate()
	runThrough.until = func() bool { return r.onScreen(Ada, Ada).X > gateX }
	return []step{r.runAtGate(), {
		speed: slow,
		begin: shutGate,
		until: hears,
		caption: func() string {
			return fmt.Sprintf("The snapshot with the shut gate reaches Ada. She restores it and resimulates %d ticks of her own "+
				"inputs, which puts the predicted body (blue ring) %.1f m back at once. "+
				"The disc that she sees has hardly moved yet.",
				r.stats(Ada).Resimulated, before.Dist(predicted()))
		},
		contrast: func() string {
			return fmt.Sprintf("The snapshot with the shut gate reaches Ada, and her predicted body (blue ring) is put back. "+
				"Without smoothing the disc goes with it, %.1f m at once. With smoothing it has moved %.1f m.", moved(r.twin), moved(r))
		},
	}, {
		speed: slow,
		until: func() bool { return r.since(heard) >= 400 },
		caption: func() string {
			c := r.lastCorrection()
			return fmt.Sprintf("With smoothing on, the disc was eased back. The arrow goes from where Ada was shown to where the "+
				"server had her on the same tick: %.2f m, with the cause %q.",
				c.Size(), c.Cause)
		},
		contrast: func() string {
			return fmt.Sprintf("The eased disc has caught up. The arrow, from where Ada was shown to where the server had her on "+
				"the same tick, is %.2f m long without smoothing and %.2f m with it.",
				r.twin.lastCorrection().Size(), r.lastCorrection().Size())
		},
	}, r.runAtGate(), {
		speed: slow,
		begin: shutGate,
		until: hears,
	}, {
		speed:   slow,
		compare: true,
		until:   func() bool { return r.since(heard) >= 40 },
		caption: func() string {
			return fmt.Sprintf("The same again, %d ms after the news. The state was mended at once, "+
				"and the disc has come %.1f m of the %.1f m toward it.",
				r.since(heard), moved(r), before.Dist(predicted()))
		},
		contrast: func() string {
			return fmt.Sprintf("The same again, with smoothing off beside on. Without it the disc jumped %.1f m in one frame; "+
				"with it, the disc has come %.1f m in %d ms. The state is mended in the same way: "+
				"smoothing changes only the picture.",
				r.twin.motion(Ada).longest, moved(r), r.since(heard))
		},
	}, runThrough, {
		speed: medium,
		begin: func() { snapshots = r.screens[Ada][0].Stats.Snapshots },
		until: func() bool { return r.onServer(Ada).X > gateX+3 },
		caption: func() string {
			return fmt.Sprintf("Now with the gate left open. %d snapshots came during the run, and gave %s: "+
				"on a clear path they only confirm.",
				r.stats(Ada).Snapshots-snapshots, counted(len(r.corrections()), "correction"))
		},
		contrast: func() string {
			return fmt.Sprintf("Now with the gate left open. The run gave %s, so there was nothing to smooth, "+
				"and the two discs are %.1f m apart.",
				counted(len(r.corrections()), "correction"), r.onScreen(Ada, Ada).Dist(r.twin.onScreen(Ada, Ada)))
		},
	}}
}
