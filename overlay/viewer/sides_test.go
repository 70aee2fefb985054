package viewer_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/nettest"
)

func TestAShotAfterASlowFrameStartsAtItsShooterOnTheirScreen(t *testing.T) {
	round, clip := recordStory(t, func(w *nettest.World, ada, _ *nettest.Player, film func(*nettest.Player)) {
		film(ada)
		w.Run(time.Second)
		ada.Input = climb.Pack(climbInput{Walk: -1})
		w.Run(200 * time.Millisecond)
		ada.Stall(400 * time.Millisecond)
		ada.Input = climb.Pack(climbInput{Walk: -1, Fire: true})
		w.Run(2 * time.Second)
	})
	for name, paths := range map[string][]string{"the clip alone": {clip}, "the clip first": {clip, round}, "the round first": {round, clip}} {
		t.Run(name, func(t *testing.T) {
			w, v := watch(t, otherGame(), paths...)
			w.Press(ebiten.KeyN)
			state := v.State()
			screen := state.Main
			if len(paths) > 1 {
				w.See("Shooter: Ada", "really seen")
				screen = state.Sides[0]
			}
			ada := screen.Frame().Avatar(state.Recording.Info().Game.Schema, 1).At()
			if from := state.Shots[state.Chosen].Seen.From; from.Dist(ada) > 0.01 {
				t.Errorf("the shot is drawn from %v, and Ada at %v", from, ada)
			}
		})
	}
}
