// Package shelltest runs a game's real window and its screens without a display, for tests.
package shelltest

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// Window is the real screens without a display. No test may choose Find games in it, which would broadcast.
type Window struct {
	*shell.Window
	Pad controls.PadState // held from frame to frame
	// SecondPad, unless it is nil, is another gamepad.
	SecondPad *controls.PadState

	t       *testing.T
	mouse   paint.Point
	clicked screen.Screen // the last that Click has clicked on
	offset  time.Duration // added to the real time, for screens that have no connection

	fingers    []*Finger
	lastFinger int
}

// Open marks a test as parallel, and gives it a window that hosts on loopback only. change may be nil.
func Open(t *testing.T, game shell.Game, change func(*shell.Options)) *Window {
	t.Parallel()
	o := shell.Options{Settings: game.SettingsFormat().Defaults(), Stderr: t.Output()}
	o.Data = t.TempDir()
	o.HostAt = "127.0.0.1"
	o.Client.Log = slog.New(slog.DiscardHandler)
	if change != nil {
		change(&o)
	}
	window, err := shell.NewWindow(t.Context(), game, o)
	if err != nil {
		t.Fatal(err)
	}
	w := &Window{Window: window, t: t}
	t.Cleanup(w.Close)
	w.Step(widget.Input{})
	return w
}

// Step runs a frame with an input, and one without to show what came of it.
func (w *Window) Step(in widget.Input) {
	for _, in := range []widget.Input{in, {}} {
		in.Mouse = w.mouse
		in.Touches = w.touches()
		if w.Screen() != nil {
			w.Frame(time.Now().Add(w.offset), in, w.pads()...)
		}
	}
}

func (w *Window) pads() []controls.PadState {
	pads := []controls.PadState{w.Pad}
	if w.SecondPad != nil {
		pads = append(pads, *w.SecondPad)
		pads[1].ID = w.Pad.ID + 1
	}
	return pads
}

// Pass lets time go by in a replay or the lab, in frames of 100 ms.
func (w *Window) Pass(d time.Duration) {
	const frame = 100 * time.Millisecond
	for ; d > 0 && w.Screen() != nil; d -= frame {
		w.offset += frame
		w.Frame(time.Now().Add(w.offset), widget.Input{Mouse: w.mouse, Touches: w.touches()}, w.pads()...)
	}
}

// Press presses keys, one after another.
func (w *Window) Press(keys ...ebiten.Key) {
	for _, key := range keys {
		w.Step(widget.Input{Keys: []ebiten.Key{key}})
	}
}

// TypeText types into whatever has the focus.
func (w *Window) TypeText(text string) { w.Step(widget.Input{Chars: []rune(text)}) }

// Tap presses and releases buttons of the gamepad, one after another.
func (w *Window) Tap(buttons ...ebiten.StandardGamepadButton) {
	for _, b := range buttons {
		for _, down := range []bool{true, false} {
			w.Pad.Down[b] = down
			w.Step(widget.Input{})
		}
	}
}

// Lean pushes the left stick some way a number of times.
func (w *Window) Lean(x, y float64, times int) {
	for range times {
		for _, way := range []physics.Vec{{X: x, Y: y}, {}} {
			w.Pad.Left = way
			w.Step(widget.Input{})
		}
	}
}

// Text returns all that is written on the screen.
func (w *Window) Text() string {
	var lines []string
	for _, l := range w.Env().UI.Labels() {
		lines = append(lines, l.Text)
	}
	return strings.Join(lines, " ")
}

// Find returns the middle of a label. Of several with one text it takes the last drawn, which is on top.
func (w *Window) Find(text string) paint.Point {
	w.t.Helper()
	for _, label := range slices.Backward(w.Env().UI.Labels()) {
		if label.Text == text {
			return label.Box.Centre()
		}
	}
	w.t.Fatalf("%q is not on the screen: %s", text, w.Text())
	return paint.Point{}
}

// Click clicks on labels, one after another.
func (w *Window) Click(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		at := w.Find(text)
		if w.Screen() != w.clicked { // a hand moves between two clicks, or they would be a double click
			w.mouse = paint.Point{}
			w.Step(widget.Input{})
		}
		w.clicked = w.Screen()
		w.mouse = at
		w.Step(widget.Input{})
		w.Step(widget.Input{Pressed: true, Down: true})
	}
}

// DoubleClick clicks on a label, and at once again on whatever is there by then.
func (w *Window) DoubleClick(text string) {
	w.t.Helper()
	w.Click(text)
	w.Step(widget.Input{Pressed: true, Down: true})
}

// Until runs frames while real sockets and goroutines do their part. The limit only ends a test that has failed.
func (w *Window) Until(what string, done func() bool) {
	w.t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for !done() {
		w.Step(widget.Input{})
		if time.Now().After(deadline) {
			w.t.Fatalf("waited in vain for %s: %s", what, w.Text())
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// See waits for texts to be on the screen.
func (w *Window) See(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		w.Until(text, func() bool { return strings.Contains(w.Text(), text) })
	}
}

// Saved returns what the settings file holds.
func (w *Window) Saved() settings.Settings {
	w.t.Helper()
	s, err := w.Env().Game.Settings.Load(w.Env().Data)
	if err != nil {
		w.t.Fatal(err)
	}
	return s
}

// Wait runs frames for a stretch of real time.
func (w *Window) Wait(d time.Duration) {
	end := time.Now().Add(d)
	w.Until("time to pass", func() bool { return time.Now().After(end) })
}

// Match waits until the window is in a match whose screen is the stock one, and has drawn the player's avatar.
func (w *Window) Match() *play.Screen {
	w.t.Helper()
	var match *play.Screen
	w.Until("a match", func() bool {
		match, _ = w.Screen().(*play.Screen)
		if match == nil {
			return false
		}
		frame := match.History.Last()
		return frame.Avatar(w.Env().Game.Server.Game.Schema, frame.Status.Seat) != nil
	})
	return match
}
