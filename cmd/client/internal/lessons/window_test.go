package lessons_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/arena"
	"github.com/hindsight/hindsight/cmd/client/internal/lessons"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
	"github.com/hindsight/hindsight/overlay/widget"
)

func openLab(t *testing.T) *windowtest.Window {
	return windowtest.Open(t, func(o *shell.Options) { o.Lab = true })
}

// playOn lets a lesson play until it waits at a caption.
func playOn(w *windowtest.Window) {
	w.Until("a caption", func() bool {
		w.Pass(time.Second)
		return !strings.Contains(w.Text(), "playing…")
	})
}

func TestTheLabOpensFromTheMenuHearsItsKeysAndLeadsBack(t *testing.T) {
	w := windowtest.Open(t, nil)
	w.Click("Lab")
	w.See("Ada's screen", "The server's truth", "Bo's screen", "Resimulated path")
	w.Press(ebiten.KeyF5)
	w.See("Go on (F5)")
	w.Press(ebiten.KeyDigit1)
	w.See("The lesson is steering both players")
	w.Press(ebiten.KeyEscape)
	w.See("Host a game")
}

func TestCaptionsTurnBothWaysByKeyAndByButton(t *testing.T) {
	w := openLab(t)
	w.Press(ebiten.KeyDigit1)
	playOn(w)
	first := w.Text()
	w.Press(ebiten.KeyEnter)
	playOn(w)
	second := w.Text()
	if first == second {
		t.Errorf("the screen still says %q, want a second caption", second)
	}
	w.Press(ebiten.KeyBackspace)
	if got := w.Text(); got != first {
		t.Errorf("after Backspace the screen says %q, want the first caption again, %q", got, first)
	}
	w.Press(ebiten.KeyEnter)
	if got := w.Text(); got != second {
		t.Errorf("after Enter the screen says %q, want the second caption again, %q", got, second)
	}
	w.Click("‹ Back")
	if got := w.Text(); got != first {
		t.Errorf("after the button the screen says %q, want the first caption again, %q", got, first)
	}
}

func TestTheSwitchLabelsBothRunsOrSaysWhyThereIsOne(t *testing.T) {
	w := openLab(t)
	w.Press(ebiten.KeyC)
	w.See("Prediction OFF", "Prediction ON")
	w.Press(ebiten.KeyV)
	w.See("Smoothing OFF", "Smoothing ON")
	w.Click("Jitter buffer")
	w.See("Jitter buffer OFF")
	w.Press(ebiten.KeyDigit5)
	w.See("Lag compensation OFF")
	w.Press(ebiten.KeyDigit8)
	w.See("The budget cannot be turned off")
	if text := w.Text(); strings.Contains(text, "OFF") {
		t.Errorf("the screen says %q, want no pane marked OFF", text)
	}
	w.Click("Compare: off beside on (C)")
	if text := w.Text(); strings.Contains(text, "cannot be turned off") {
		t.Errorf("the screen says %q, want the comparison ended", text)
	}
}

func TestFreePlayKeepsTheGateAndThePlayersThroughAComparison(t *testing.T) {
	var stage *lab.Stage
	arenas := arena.Game()
	prepare := arenas.Lab.Prepare
	arenas.Lab.Prepare = func(s *lab.Stage, before *lab.Record) {
		stage = s
		prepare(s, before)
	}
	w := shelltest.Open(t, arenas, func(o *shell.Options) { o.Lab = true })
	ada, bo := stage.OnServer(lab.Ada), stage.OnServer(lab.Bo)
	w.Press(ebiten.KeyEnter, ebiten.KeyG)
	w.Pass(4 * time.Second)
	w.See("Open the gate (G)")
	expect.Equal(t, "Ada's place after Bo's dash", stage.OnServer(lab.Ada), ada)
	expect.Above(t, "metres that Bo has dashed", stage.OnServer(lab.Bo).Dist(bo), 0.5)
	bo = stage.OnServer(lab.Bo)
	w.Press(ebiten.KeyC)
	w.Pass(time.Second)
	w.See("Prediction OFF", "Open the gate (G)")
	for _, run := range []*lab.Record{stage.Record, stage.Off} {
		expect.Below(t, "metres that Bo moved as the comparison began", run.OnServer(lab.Bo).Dist(bo), 0.02)
		truth := run.Truth.Last()
		var scene game.Scene
		scene.Read(truth.Model.(*game.World), 0, truth.Items)
		expect.Equal(t, "the gate is shut", scene.Gates.Shut(0), true)
	}
}

// legible checks that the terms are defined, and that no text is cut short or runs into other text of the same size.
// The labels inside the panes and on the timeline come and go above one another, and are smaller than a caption.
func legible(t *testing.T, w *windowtest.Window) {
	t.Helper()
	for _, definition := range []string{"A tick  is one step of the game", "A snapshot  is the server's message"} {
		if text := w.Text(); !strings.Contains(text, definition) {
			t.Errorf("the screen says %q, want %q in it", text, definition)
		}
	}
	labels := w.Env().UI.Labels()
	for i, l := range labels {
		if strings.HasSuffix(l.Text, "…") && !strings.HasSuffix(l.Text, "playing…") {
			t.Errorf("%q is cut short", l.Text)
		}
		for _, other := range labels[i+1:] {
			if l.Style.Size >= 14 && overlap(l.Box, other.Box) {
				t.Errorf("%q runs into %q", l.Text, other.Text)
			}
		}
	}
}

func overlap(a, b paint.Rect) bool { return a.Inset(1-b.W/2, 1-b.H/2).Holds(b.Centre()) }

func TestEveryCaptionIsLegibleAtBothSizes(t *testing.T) {
	w := openLab(t)
	legibleAtBothSizes := func() {
		t.Helper()
		for _, size := range []paint.Point{{X: 800, Y: 600}, {X: 1280, Y: 720}} {
			w.LayoutF(size.X, size.Y)
			w.Step(widget.Input{})
			legible(t, w)
		}
	}
	legibleAtBothSizes()
	w.Press(ebiten.KeyDigit1)
	captions := 0
	for !strings.Contains(w.Text(), "Unplug Ada") {
		playOn(w)
		captions++
		for range 2 { // with the comparison and without
			legibleAtBothSizes()
			w.Press(ebiten.KeyC)
		}
		w.Press(ebiten.KeyEnter)
	}
	if least := 3 * len(lessons.Config().Lessons); captions < least {
		t.Errorf("Enter led through %d captions to free play, want at least %d", captions, least)
	}
}
