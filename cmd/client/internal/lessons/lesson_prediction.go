package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/core"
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
			return fmt.Sprintf("Ada dashed %d ms ago, and has moved %s on her own screen without asking anyone: "+
				"that is prediction. The input is still on its way, so on the server she has moved %s.",
				r.since(pressed), core.Length(own(r.record)), core.Length(server()))
		},
		Contrast: func() string {
			return fmt.Sprintf("Ada dashed %d ms ago. With prediction she has moved %s on her own screen. "+
				"Without it she has moved %s, because she is drawn where the server last had her.",
				r.since(pressed), core.Length(own(r.record)), core.Length(own(r.off)))
		},
	}, {
		Speed: slow,
		Until: func() bool { return server() > 1 },
		Caption: func() string {
			return fmt.Sprintf("The input has arrived, and the server runs the same step that Ada ran. "+
				"%d ms after the key it has her %s along. Bo has seen nothing yet: his snapshots are on their way.",
				r.since(pressed), core.Length(server()))
		},
		Contrast: func() string {
			return fmt.Sprintf("%d ms after the key the server has Ada %s along. Without prediction her own screen still says "+
				"%s: the snapshot that would tell her is on its way.",
				r.since(pressed), core.Length(server()), core.Length(own(r.off)))
		},
	}, {
		Speed: slow,
		Until: func() bool { return other() > 1 },
		Caption: func() string {
			return fmt.Sprintf("%d ms after the key, Bo sees Ada move. One ship is in three places: "+
				"%s along for Ada, %s for the server, %s for Bo.",
				r.since(pressed), core.Length(own(r.record)), core.Length(server()), core.Length(other()))
		},
		Contrast: func() string {
			return fmt.Sprintf("%d ms after the key, Ada without prediction has only just set off: "+
				"%s along, against %s with it. Every key that she pressed would be answered as late.",
				r.since(pressed), core.Length(own(r.off)), core.Length(own(r.record)))
		},
	}, {
		Speed: 1,
		Begin: func() { r.steer(ada, game.Input{}) },
		Until: func() bool { return r.since(pressed) > 3000 },
		Caption: func() string {
			return fmt.Sprintf("Ada has let go, and the others have caught up: Bo draws her %s from where she draws herself. "+
				"She had %s, because the server agreed with every step that she had predicted.",
				core.Length(r.OnScreen(bo, ada).Dist(r.OnScreen(ada, ada))),
				counted(len(r.corrections()), "correction"))
		},
		Contrast: func() string {
			return fmt.Sprintf("Ada has let go, and ends %s along without prediction and %s with it. "+
				"Prediction changes when she sees her move, and not where it takes her.", core.Length(own(r.off)), core.Length(own(r.record)))
		},
	}}
}
