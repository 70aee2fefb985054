package scene

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// window is the real screens without a display. No test may choose Find games in it, which would broadcast.
type window struct {
	*app
	t      *testing.T
	pad    input.PadState // held from frame to frame
	mouse  paint.Point
	offset time.Duration // added to the real time, for screens that have no connection
}

func open(t *testing.T, change func(*Options)) *window {
	t.Parallel()
	o := Options{Settings: settings.Defaults(), Data: t.TempDir(), Stderr: t.Output(), hostAt: "127.0.0.1"}
	o.Client.Log = slog.New(slog.DiscardHandler)
	if change != nil {
		change(&o)
	}
	w := &window{app: newApp(t.Context(), o), t: t}
	w.size = paint.Pt(designWidth, designHeight)
	t.Cleanup(func() {
		if w.screen != nil {
			w.screen.close()
		}
		w.jobs.Wait()
	})
	w.step(widget.Input{})
	return w
}

// step runs a frame with an input, and one without to show what came of it.
func (w *window) step(in widget.Input) {
	for _, in := range []widget.Input{in, {}} {
		in.Mouse = w.mouse
		if w.screen != nil {
			w.frame(time.Now().Add(w.offset), in, w.pad)
		}
	}
}

// pass lets time go by in a replay.
func (w *window) pass(d time.Duration) {
	for ; d > 0; d -= 100 * time.Millisecond {
		w.offset += 100 * time.Millisecond
		w.step(widget.Input{})
	}
}

func (w *window) press(keys ...ebiten.Key) {
	for _, key := range keys {
		w.step(widget.Input{Keys: []ebiten.Key{key}})
	}
}

func (w *window) typeText(text string) { w.step(widget.Input{Chars: []rune(text)}) }

func (w *window) tap(buttons ...ebiten.StandardGamepadButton) {
	for _, b := range buttons {
		for _, down := range []bool{true, false} {
			w.pad.Down[b] = down
			w.step(widget.Input{})
		}
	}
}

// lean pushes the left stick some way a number of times.
func (w *window) lean(x, y float64, times int) {
	for range times {
		for _, way := range []physics.Vec{{X: x, Y: y}, {}} {
			w.pad.Left = way
			w.step(widget.Input{})
		}
	}
}

func (w *window) text() string {
	var lines []string
	for _, l := range w.ui.Labels() {
		lines = append(lines, l.Text)
	}
	return strings.Join(lines, " ")
}

func (w *window) click(labels ...string) {
	w.t.Helper()
	for _, label := range labels {
		i := slices.IndexFunc(w.ui.Labels(), func(l paint.Label) bool { return l.Text == label })
		if i < 0 {
			w.t.Fatalf("%q is not on the screen: %s", label, w.text())
		}
		w.mouse = w.ui.Labels()[i].Box.Centre()
		w.step(widget.Input{})
		w.step(widget.Input{Pressed: true, Down: true})
	}
}

// until runs frames while real sockets and goroutines do their part. The limit only ends a test that has failed.
func (w *window) until(what string, done func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		w.step(widget.Input{})
		if time.Now().After(deadline) {
			w.t.Fatalf("waited in vain for %s: %s", what, w.text())
		}
	}
}

func (w *window) see(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		w.until(text, func() bool { return strings.Contains(w.text(), text) })
	}
}

func (w *window) want(ok bool, what string) {
	w.t.Helper()
	if !ok {
		w.t.Errorf("want %s", what)
	}
}

// playing waits until the player is alive in a match.
func (w *window) playing() (p *play) {
	w.t.Helper()
	w.until("a match", func() bool {
		p, _ = w.screen.(*play)
		return p != nil && p.live.Me() != nil
	})
	return p
}

func (w *window) saved() settings.Settings {
	w.t.Helper()
	s, err := settings.Load(w.Data)
	if err != nil {
		w.t.Fatal(err)
	}
	return s
}
