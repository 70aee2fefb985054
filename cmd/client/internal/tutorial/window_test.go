package tutorial_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/physics"
)

// fromFile has a window start as the program does, with the settings that its data folder holds. Without a text it has none.
func fromFile(t *testing.T, text string) func(*shell.Options) {
	return func(o *shell.Options) {
		if text != "" {
			if err := os.WriteFile(filepath.Join(o.Data, "settings.json"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		var err error
		o.Settings, err = prefs.Format().Load(o.Data)
		if err != nil {
			t.Fatal(err)
		}
	}
}

func inLesson(w *windowtest.Window) bool { return w.Playing().Live().World.Level.Name == "Practice" }

func awaitRealMatch(w *windowtest.Window) {
	w.Until("a match against bots", func() bool {
		p, _ := w.Screen().(*play.Screen)
		return p != nil && len(p.Live().Scores) == prefs.Defaults().Solo.Bots
	})
}

func TestANewcomerCanSkipTheLessonAndGetsItAgainOnlyByAsking(t *testing.T) {
	w := windowtest.Open(t, fromFile(t, ""))
	w.Press(ebiten.KeyEnter)
	w.See("Fly to the green circle", "Hold W A S D", "Skip (Enter)")
	first := w.Screen()
	w.Until("Enter to skip it", func() bool {
		w.Press(ebiten.KeyEnter)
		return w.Screen() != first
	})
	if recorded, _ := filepath.Glob(filepath.Join(host.ReplayDir(w.Env().Data), "*")); len(recorded) > 1 {
		t.Errorf("the recordings are %q, want none of the lesson", recorded)
	}
	awaitRealMatch(w)
	w.See("Shoot everyone else: the most kills win.")
	if prefs.Of(w.Saved()).Newcomer {
		t.Error("the file still has a newcomer, want the next run to skip the lesson")
	}
	w.Show(w.Env().Go.Menu())
	w.Press(ebiten.KeyEnter)
	if inLesson(w) {
		t.Error("Play starts the lesson a second time")
	}
	w.Show(w.Env().Go.Menu())
	w.See("Learn to play")
	w.Click("Learn to play")
	w.See("Fly to the green circle")
	w.Press(ebiten.KeyEscape)
	w.Click("Skip the lesson")
	awaitRealMatch(w)
}

func TestANewcomerWhoFirstChangesASettingIsStillOneOnTheNextRun(t *testing.T) {
	w := windowtest.Open(t, fromFile(t, ""))
	prefs.Change(w.Env(), func(p *prefs.Prefs) { p.Volume = 10 })
	if saved := prefs.Of(w.Saved()); !saved.Newcomer || saved.Volume != 10 {
		t.Errorf("saved %+v, want a newcomer with a volume of 10", saved)
	}
}

func TestSettingsFromAReleaseAreNoNewcomers(t *testing.T) {
	released, err := os.ReadFile("../../../../test/compat/testdata/release1/data/settings.json")
	if err != nil {
		t.Fatal(err)
	}
	w := windowtest.Open(t, fromFile(t, string(released)))
	w.Press(ebiten.KeyEnter)
	if inLesson(w) {
		t.Error("Play starts the lesson, want the match")
	}
}

func TestAFlagThatNamesAMatchSkipsTheLesson(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) {
		fromFile(t, "")(o)
		o.Play = true
	})
	if inLesson(w) {
		t.Error("-play starts the lesson, want the match")
	}
}

func TestTheLessonNamesThePlayersOwnKeysAndDevice(t *testing.T) {
	w := windowtest.Open(t, fromFile(t, `{"newcomer": true, "keys": {"up": ["I"]}}`))
	w.Press(ebiten.KeyEnter)
	w.See("Hold I A S D")
	w.Pad.Left = physics.Vec{X: -1}
	w.See("Push the left stick", "Skip (Y)")
	w.Pad.Left = physics.Vec{}
	w.AsPhone(390, 844)
	w.Land(w.Env().UI.Bounds().Centre()).Lift()
	w.See("Drag your left thumb")
	w.Wait(time.Second)
	w.Touch("Skip")
	awaitRealMatch(w)
}

// The whole lesson, with its bad link, is played in virtual time in lesson_test.go.
func TestAGamepadFliesFiresAndDashesThroughTheCards(t *testing.T) {
	testlength.SkipUnlessLong(t)
	w := windowtest.Open(t, fromFile(t, ""))
	w.Tap(controls.PadA)
	scene := w.Playing().Live()
	shows := func(text string) bool { return strings.Contains(w.Text(), text) }
	w.Until("the circle", func() bool {
		w.Pad.Left = physics.Vec{X: 14, Y: 5.5}.Sub(scene.Eye).Unit()
		return shows("Aim with the right stick, and fire with RT or RB")
	})
	w.Pad.Left = physics.Vec{}
	w.Until("the kill", func() bool {
		if dummy := scene.Neighbour(100); dummy != nil && scene.Me().Reload == 0 {
			w.Pad.Right = dummy.At.Sub(scene.Eye).Unit()
			w.Tap(controls.PadRT)
		}
		return shows("Press A or LB")
	})
	w.Until("the dash", func() bool {
		w.Pad.Left = physics.Vec{X: -1}
		w.Tap(controls.PadA)
		return shows("Now feel a bad connection")
	})
	w.Pad.Left = physics.Vec{}
	w.See("Press Start, choose Netcode and clips")
	w.Tap(controls.PadStart)
	w.Click("Netcode and clips", "Show the netcode overlay")
	w.See("This is why", "Packets are being lost")
	w.Tap(controls.PadY)
	awaitRealMatch(w)
}

func TestOnlyANewcomerWhoJoinsARunningRoundIsShownTheControls(t *testing.T) {
	for name, newcomer := range map[string]bool{"a newcomer": true, "an old hand": false} {
		t.Run(name, func(t *testing.T) {
			server := windowtest.Serve(t, netcode.ServerConfig{Log: slog.New(slog.DiscardHandler)})
			w := windowtest.Open(t, func(o *shell.Options) {
				fromFile(t, fmt.Sprintf(`{"newcomer": %t}`, newcomer))(o)
				o.Connect = server.Addr().String()
			})
			w.Playing()
			w.See("the most kills win")
			if text := w.Text(); strings.Contains(text, "Fly with W A S D") != newcomer {
				t.Errorf("the screen says %q; want the controls in it: %t", text, newcomer)
			}
		})
	}
}

func TestTheHostsPauseKeyDoesNothingInTheLesson(t *testing.T) {
	w := windowtest.Open(t, fromFile(t, ""))
	w.Press(ebiten.KeyEnter)
	w.Playing()
	w.Press(ebiten.KeyP)
	w.Wait(200 * time.Millisecond)
	if text := strings.ToLower(w.Text()); strings.Contains(text, "order") || strings.Contains(text, "pause") {
		t.Errorf("the screen says %q, want nothing of an order or a pause", text)
	}
}
