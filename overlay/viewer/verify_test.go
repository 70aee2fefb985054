package viewer_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
)

func TestAnUnchangedGameIsSaidToGiveTheSame(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, climbGame(nil), round)
	w.See("Verified")
	lacks(t, w, "Today's step", "recording alone")
	w.Press(ebiten.KeyD)
	w.See("Today's step gives the same as this recording")
}

func TestTheFirstDifferenceIsShownInBothPlacesWithBothValues(t *testing.T) {
	round, _ := recordClimb(t)
	game := climbGame(nudge)
	w, v := watch(t, game, round)
	result, err := v.State().Recording.Verify(t.Context(), game.Server.Game)
	if err != nil || result.First == nil {
		t.Fatalf("got %+v, %v; want a difference", result, err)
	}
	w.See("Today's step differs from this recording at 0:02")
	w.Click("First difference")
	main := v.State().Main
	if tick := main.Frame().Truth.Tick; tick != plantTick {
		t.Errorf("the picture is of tick %d, want %d", tick, plantTick)
	}
	d := result.First
	w.See("first differs on tick 150", "climber 1, Ada", d.Recorded, d.Today)
	for label, it := range map[string]*core.Item{"recorded": d.RecordedItem, "today": d.TodayItem} {
		near := func(l paint.Label) bool {
			_, distance := l.Box.Centre().Toward(main.At(it.At()))
			return l.Text == label && distance < 3*main.Camera.Zoom
		}
		if !slices.ContainsFunc(w.Env().UI.Labels(), near) {
			t.Errorf("got the labels %v, want %q near %v", w.Env().UI.Labels(), label, main.At(it.At()))
		}
	}
	w.Press(ebiten.KeyPeriod)
	lacks(t, w, "first differs")
	w.Press(ebiten.KeyD)
	w.See("first differs on tick 150")
}

func TestADifferenceWithoutAPlaceOpensTheEntitysFields(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, climbGame(func(step *core.Step) { tallies.Get(step.State, tallies.IDAt(0)).Seed++ }), round)
	w.Press(ebiten.KeyD)
	w.See("tally", "Every entity", strconv.FormatUint(tallySeed, 10), strconv.FormatUint(tallySeed+1, 10))
}

func TestAStepThatPanicsIsSaidNotToBeVerified(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, climbGame(func(*core.Step) { panic("a loose rock") }), round)
	w.Click("Not verified")
	w.See("a loose rock")
}

func TestAClipSaysWhyItCannotBeVerifiedOnlyWhenAsked(t *testing.T) {
	_, clip := recordClimb(t)
	w, _ := watch(t, climbGame(nudge), clip)
	lacks(t, w, "erif", "differ")
	w.Press(ebiten.KeyD)
	w.See("The recording cannot be verified")
}
