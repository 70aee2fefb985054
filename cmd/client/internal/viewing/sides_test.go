package viewing_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/viewer"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

func TestBothSidesAndTheServerAreInStepOnOneShot(t *testing.T) {
	d := arenatest.RecordDispute(t, 8)
	w, v := open(t, d.Bo, d.Server, d.Ada)
	w.Press(ebiten.KeyN, ebiten.KeyN, ebiten.KeyN)
	w.See("Shooter: Ada", "The server's truth", "Target: Bo", "Ada's shot hit Bo on Ada's screen, but missed by")
	if n := strings.Count(w.Text(), "really seen"); n != 2 {
		t.Errorf("%d panes are called really seen, want 2: %s", n, w.Text())
	}
	shot := v.State().Shots[v.State().Chosen]
	seen := shot.SeenHit()
	bo := func(p overlay.Picture) physics.Vec { return sceneOf(p).Player(seen.Owner).At }
	if off := bo(v.State().Sides[0]).Dist(physics.Vec(seen.At)); off > 0.02 {
		t.Errorf("the shooter's pane has Bo %.3f m from where Ada aimed at him", off)
	}
	if off, dodge := bo(v.State().Sides[1]).Dist(bo(v.State().Main)), bo(v.State().Sides[0]).Dist(bo(v.State().Main)); off > 0.02 || dodge < 1 {
		t.Errorf("from the server's truth, Bo's own screen is %.3f m off and Ada's %.3f m; want none, and over 1 m", off, dodge)
	}

	w.Press(ebiten.KeyDigit3) // before either clip begins
	if text := w.Text(); strings.Count(text, "a reconstruction") != 2 {
		t.Errorf("the screen says %q, want two panes called a reconstruction", text)
	}
}

func TestEachSideLabelsOnlyThePlacesOfItsOwnPicture(t *testing.T) {
	d := arenatest.RecordDispute(t, 8)
	w, v := open(t, d.Bo, d.Server, d.Ada)
	w.Press(ebiten.KeyN, ebiten.KeyN, ebiten.KeyN)
	state := v.State()
	for name, c := range map[string]struct {
		pane overlay.Picture
		want []string
	}{
		"Ada's":        {state.Sides[0], []string{"Bo on Ada's screen"}},
		"the server's": {state.Main, []string{"Bo as judged"}},
		"Bo's":         {state.Sides[1], []string{"Bo as judged", "Bo on this screen"}},
	} {
		var got []string
		for _, l := range w.Env().UI.Labels() {
			isPlace := strings.HasPrefix(l.Text, "Bo on") || strings.HasPrefix(l.Text, "Bo as")
			if isPlace && c.pane.Area.Holds(l.Box.Centre()) {
				got = append(got, l.Text)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s pane has the labels %q, want %q", name, got, c.want)
		}
	}
}

func TestACorrectionHasItsFullSizeFromTheFrameThatTheViewerJumpsTo(t *testing.T) {
	w, v := watch(t, "client-v1.replay")
	w.Press(ebiten.KeyC)
	r := v.State().Recording
	first := r.Frames(v.State().At, 0, 0)[0].Corrections
	early := first[len(first)-1]
	later := r.Frames(v.State().At+time.Second, 0, 0)[0].Corrections
	full := later[slices.IndexFunc(later, func(c core.Correction) bool { return c.ID == early.ID })]
	if core.Length(full.Size()) == core.Length(early.Size()) {
		t.Fatalf("the correction stays at %s, want one that grows", core.Length(early.Size()))
	}
	w.See("Pilot 1 was shown " + core.Length(full.Size()))
}

func TestViewerOffersTheRecordingsOfTheSameRoundOnly(t *testing.T) {
	d, other := arenatest.RecordDispute(t, 8), arenatest.RecordDispute(t, 9)
	if err := os.Rename(other.Bo, d.Bo); err != nil {
		t.Fatal(err)
	}
	w, _ := open(t, d.Ada)
	w.See("Another recording of this round is here too")
	w.Click("Both sides")
	w.Press(ebiten.KeyN)
	w.See("Shooter: Ada", "really seen", "The server's truth", "Target: Bo", "a reconstruction")
}

func TestLoneClipSaysWhatBothSidesNeed(t *testing.T) {
	alone := filepath.Join(t.TempDir(), "clip.replay")
	if err := os.Rename(arenatest.RecordDispute(t, 8).Ada, alone); err != nil {
		t.Fatal(err)
	}
	w, _ := open(t, alone)
	w.Press(ebiten.KeyS)
	w.See("Both sides need the server's recording")
}

func TestListFiltersByPlayerResultAndReason(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	w.Press(ebiten.KeyI)
	listed := func(what string, fits func(*replay.Shot) bool) {
		t.Helper()
		var want, got []int
		for i := range v.State().Shots {
			if fits(&v.State().Shots[i]) {
				want = append(want, i)
			}
		}
		w.Press(ebiten.KeyHome)
		for range len(want) + 1 {
			w.Press(ebiten.KeyN)
			got = append(got, v.State().Chosen)
		}
		if len(want) == 0 || !slices.Equal(slices.Compact(got), want) {
			t.Errorf("for %s the keys go through %v, want %v", what, got, want)
		}
		w.See(fmt.Sprintf("%d of %d verdicts", len(want), len(v.State().Shots)))
	}
	// The rows of the list have the same words, and come after the filter.
	stepFrom := func(values ...string) {
		t.Helper()
		for _, value := range values {
			labels := w.Env().UI.Labels()
			i := slices.IndexFunc(labels, func(l paint.Label) bool { return l.Text == value })
			if i < 0 {
				t.Fatalf("the screen says %q, want the filter to be on %q", w.Text(), value)
			}
			at := labels[i].Box.Centre()
			w.Frame(w.Env().Now, widget.Input{Mouse: at, Pressed: true, Down: true}, w.Pad)
			w.Step(widget.Input{})
		}
	}
	stepFrom("any result")
	listed("hits", func(s *replay.Shot) bool { return s.Verdict.Why() == core.WhyHit })
	stepFrom("hits", "any reason", "hit", "off target")
	listed("misses at a wall", func(s *replay.Shot) bool { return s.Verdict.Why() == core.WhyWall })
	stepFrom("misses", "misses that looked like hits", "not fired", "rulings")
	stepFrom("in cover", "blocked", "too much lag", "dodged", "shooter moved", "already gone", "not allowed")
	stepFrom("launched", "hit no one", "ruling", "kicked", "past the ball", "out of reach")
	stepFrom("anyone")
	first := v.State().Recording.Info().Players[0]
	listed(first.Name, func(s *replay.Shot) bool {
		target := cmp.Or(cmp.Or(s.Target()), &netcode.Pose{})
		return s.Verdict.Shooter == first.Seat || target.Owner == first.Seat
	})
	w.See(" → ")
}

func TestKeysGoToEachKillAndEachCorrection(t *testing.T) {
	w, v := watch(t, "client-v1.replay")
	corrections := 0
	for _, m := range v.State().Recording.Marks() {
		if m.Kind == replay.MarkCorrection {
			corrections++
			w.Press(ebiten.KeyC)
			if zoom := v.State().Main.Camera.Zoom; v.State().At != m.At || !(zoom > 60) {
				t.Errorf("got %v at a zoom of %g, want the correction at %v and a zoom over 60", v.State().At, zoom, m.At)
			}
		}
	}
	w.Press(ebiten.KeyC)
	w.See("There is no later correction.")
	if corrections == 0 {
		t.Errorf("got no correction among %d marks, want some", len(v.State().Recording.Marks()))
	}
}

func TestKeyGoesToTheShotOfEachKill(t *testing.T) {
	w, v := watch(t, "server-v1.replay")
	kills := 0
	for _, m := range v.State().Recording.Marks() {
		if m.Kind == replay.MarkEvent && m.Event.Kind == game.EventKill {
			kills++
			w.Press(ebiten.KeyX)
			if shot := v.State().Shots[v.State().Chosen]; shot.Tick != m.Event.Tick || shot.Verdict.Shooter != m.Event.Seat {
				t.Errorf("for the kill by %d on tick %d it chose the shot by %d on tick %d",
					m.Event.Seat, m.Event.Tick, shot.Verdict.Shooter, shot.Tick)
			}
		}
	}
	w.Press(ebiten.KeyX)
	w.See("There is no later kill, goal or capture.")
	if kills <= 2 {
		t.Errorf("got %d kills, want more than 2", kills)
	}
}

func TestADisputeKeepsBothPlayersInThePictureBeforeItsShot(t *testing.T) {
	d := arenatest.RecordDispute(t, 25)
	truth, err := replay.Open(d.Server)
	if err != nil {
		t.Fatal(err)
	}
	far, near := &truth.Shots()[1], &truth.Shots()[2] // Bo stands 25 m from Ada for the one, and beside her for the other
	seats := [2]schema.Seat{far.Verdict.Shooter, cmp.Or(far.Target()).Owner}
	w := windowtest.Open(t, nil)
	v := viewer.Dispute(w.Env(), viewer.Config{}, &dispute.Moment{Truth: truth, Shot: near, Seats: seats})
	defer v.Close()
	for _, at := range []time.Duration{far.At, near.At} {
		v.Seek(at)
		v.Update(w.Env())
		state := v.State()
		for _, pane := range []overlay.Picture{state.Sides[0], state.Main, state.Sides[1]} {
			for _, who := range sceneOf(pane).Players {
				if drawn := pane.Camera.ToCanvas(who.At.X, who.At.Y); !pane.Camera.Area.Inset(10, 10).Holds(drawn) {
					t.Errorf("at %v seat %d is drawn at %v, want it well within %v", at, who.Seat, drawn, pane.Camera.Area)
				}
			}
		}
	}
	if span := v.State().Focus.Span; span.X > 15 {
		t.Errorf("at its shot the dispute shows %v m, want it to have come close again", span)
	}
}
