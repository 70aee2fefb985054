package viewer_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
)

func TestAnUnchangedGameIsSaidToGiveTheSame(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, climbGame(nil), round)
	lacks(t, w, "Verified", "Today's step", "recording alone")
	w.Click("Verify")
	w.See("Verified", "Today's step gives the same as this recording")
}

func TestOpeningARecordingRunsNoStep(t *testing.T) {
	round, _ := recordClimb(t)
	var steps atomic.Int64
	game := climbGame(func(*core.Step) { steps.Add(1) })
	w, _ := watch(t, game, round)
	w.Press(ebiten.KeyEnd, ebiten.KeyV, ebiten.KeyI)
	if got := steps.Load(); got != 0 {
		t.Errorf("Move ran %d times before anyone asked, want 0", got)
	}
	w.Press(ebiten.KeyD)
	w.See("Verified")
	if steps.Load() == 0 {
		t.Error("Move has not run after D")
	}
}

func TestARecordingThatIsCutShortIsPartlyVerified(t *testing.T) {
	round, _ := recordClimb(t)
	stat, err := os.Stat(round)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(round, stat.Size()-1); err != nil {
		t.Fatal(err)
	}
	w, _ := watch(t, climbGame(nil), round)
	w.Press(ebiten.KeyD)
	w.See("Partly verified: no difference")
	w.Click("Partly verified")
	lacks(t, w, "Verified")
}

func TestTheFirstDifferenceIsShownInBothPlacesWithBothValues(t *testing.T) {
	round, _ := recordClimb(t)
	game := climbGame(nudge)
	w, v := watch(t, game, round)
	result, err := v.State().Recording.Verify(t.Context(), game.Server.Game)
	if err != nil || result.First == nil {
		t.Fatalf("got %+v, %v; want a difference", result, err)
	}
	w.Press(ebiten.KeyD)
	w.See("First difference")
	main := v.State().Main
	if tick := main.Frame().Truth.Tick; tick != plantTick {
		t.Errorf("the picture is of tick %d, want %d", tick, plantTick)
	}
	d := result.First
	w.See("first differs on tick 150", "climber 1, Ada", d.Recorded, d.Today, d.String())
	for label, it := range map[string]*core.Item{"recorded": d.RecordedItem, "today": d.TodayItem} {
		near := func(l paint.Label) bool {
			_, distance := l.Box.Centre().Toward(main.At(it.At()))
			return strings.HasPrefix(l.Text, label) && distance < 3*main.Camera.Zoom
		}
		if !slices.ContainsFunc(w.Env().UI.Labels(), near) {
			t.Errorf("got the labels %v, want %q near %v", w.Env().UI.Labels(), label, main.At(it.At()))
		}
	}
	w.Press(ebiten.KeyPeriod)
	lacks(t, w, "first differs")
	w.Click("First difference")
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
	w.Click("Verify")
	w.See("Not verified", "a loose rock")
}

func TestAClipSaysWhyItCannotBeVerifiedOnlyWhenAsked(t *testing.T) {
	_, clip := recordClimb(t)
	w, _ := watch(t, climbGame(nudge), clip)
	lacks(t, w, "erif", "differ")
	w.Press(ebiten.KeyD)
	w.See("The recording cannot be verified")
}

func TestOutlinesThatCoincideAreLabelledWithTheirValues(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, climbGame(func(step *core.Step) { step.State.Find(1).Fields[2]++ }), round)
	w.Press(ebiten.KeyD)
	w.See("recorded: vx = ", "today: vx = ")
}
