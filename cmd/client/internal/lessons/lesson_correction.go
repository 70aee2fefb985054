package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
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
	// eased says how much of the way back the ship has come. The only size that a caption gives is the correction's own.
	eased := func(run record) float64 { return 100 * before.Dist(run.OnScreen(ada, ada)) / before.Dist(predicted()) }
	runThrough := r.runAtGate()
	runThrough.Until = func() bool { return r.OnScreen(ada, ada).X > gateX }
	return []lab.Step{r.runAtGate(), {
		Speed: slow,
		Begin: shutGate,
		Until: hears,
		Caption: func() string {
			return fmt.Sprintf("The news of the shut gate reaches Ada. Her game plays her last %d ticks again with the gate shut, "+
				"which puts the blue ring, her predicted body, back before it at once. The ship that she sees has hardly moved yet.",
				r.stats(ada).Resimulated)
		},
		Contrast: func() string {
			return fmt.Sprintf("The news of the shut gate reaches Ada, and the blue ring, her predicted body, is put back before it. "+
				"Without smoothing her ship goes with it at once. With smoothing it has come only %.0f%% of the way.",
				eased(r.record))
		},
	}, {
		Speed: slow,
		Until: func() bool { return r.since(heard) >= 400 },
		Caption: func() string {
			return fmt.Sprintf("Smoothing has eased the ship back. The arrow is the correction: Ada was shown %s from where the "+
				"server had her at the same moment, because only the server knew that the gate had shut.",
				core.Length(r.lastCorrection().Size()))
		},
		Contrast: func() string {
			return fmt.Sprintf("The eased ship has caught up. Smoothing does not change how wrong the screen was: "+
				"Ada was shown %s out of place without it, and %s with it.",
				core.Length(r.off.lastCorrection().Size()), core.Length(r.lastCorrection().Size()))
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
			return fmt.Sprintf("The same again, %d ms after the news. The blue ring went back at once, "+
				"and the ship has come %.0f%% of the way after it.",
				r.since(heard), eased(r.record))
		},
		Contrast: func() string {
			return fmt.Sprintf("The same again, with smoothing off beside on. Without it the ship jumped back in one frame. "+
				"With it, the ship has come %.0f%% of the way in %d ms. The blue rings agree: smoothing changes only the picture.",
				eased(r.record), r.since(heard))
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
				"and the two ships are %s apart.",
				counted(len(r.corrections()), "correction"), core.Length(r.OnScreen(ada, ada).Dist(r.off.OnScreen(ada, ada))))
		},
	}}
}
