package lessons

import (
	"fmt"
	"math"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

func predictionSteps(r *director) []lab.Step {
	start := usualPlaces[ada]
	var pressed time.Duration
	// How far Ada has come: on her own screen, on the server, and on Bo's screen.
	own := func(run record) float64 { return run.OnScreen(ada, ada).Dist(start) }
	server := func() float64 { return r.OnServer(ada).Dist(start) }
	other := func() float64 { return r.OnScreen(bo, ada).Dist(start) }
	return []lab.Step{{
		Speed: slow,
		Begin: func() {
			r.place([2]physics.Vec{start, {X: 12.5, Y: 3}})
			r.steer(ada, game.Input{Move: right, Dash: true})
			pressed = r.Now
		},
		Until: func() bool { return r.since(pressed) >= 130 },
		Caption: func() string {
			return fmt.Sprintf("Ada dashed %d ms ago, and has moved %.1f m on her own screen without asking anyone: "+
				"that is prediction. The input is still on its way, so on the server she has moved %.1f m.",
				r.since(pressed), own(r.record), server())
		},
		Contrast: func() string {
			return fmt.Sprintf("Ada dashed %d ms ago. With prediction she has moved %.1f m on her own screen. "+
				"Without it she has moved %.1f m, because she is drawn where the server last had her.",
				r.since(pressed), own(r.record), own(r.off))
		},
	}, {
		Speed: slow,
		Until: func() bool { return server() > 1 },
		Caption: func() string {
			return fmt.Sprintf("The input has arrived, and the server runs the same step that Ada ran. "+
				"%d ms after the key it has her %.1f m along. Bo has seen nothing yet: his snapshots are on their way.",
				r.since(pressed), server())
		},
		Contrast: func() string {
			return fmt.Sprintf("%d ms after the key the server has Ada %.1f m along. Without prediction her own screen still says "+
				"%.1f m: the snapshot that would tell her is on its way.",
				r.since(pressed), server(), own(r.off))
		},
	}, {
		Speed: slow,
		Until: func() bool { return other() > 1 },
		Caption: func() string {
			return fmt.Sprintf("%d ms after the key, Bo sees Ada move. One disc is in three places: "+
				"%.1f m along for Ada, %.1f m for the server, %.1f m for Bo.",
				r.since(pressed), own(r.record), server(), other())
		},
		Contrast: func() string {
			return fmt.Sprintf("%d ms after the key, Ada without prediction has only just set off: "+
				"%.1f m along, against %.1f m with it. Every key that she pressed would be answered as late.",
				r.since(pressed), own(r.off), own(r.record))
		},
	}, {
		Speed: 1,
		Begin: func() { r.steer(ada, game.Input{}) },
		Until: func() bool { return r.since(pressed) > 3000 },
		Caption: func() string {
			return fmt.Sprintf("Ada has let go, and the others have caught up: Bo draws her within %.0f mm of her own picture. "+
				"She had %s, because the server's step gave exactly what she had predicted.",
				math.Ceil(1000*r.OnScreen(bo, ada).Dist(r.OnScreen(ada, ada))),
				counted(len(r.corrections()), "correction"))
		},
		Contrast: func() string {
			return fmt.Sprintf("Ada has let go, and ends %.1f m along without prediction and %.1f m with it. "+
				"Prediction changes when she sees her move, and not where it takes her.", own(r.off), own(r.record))
		},
	}}
}
