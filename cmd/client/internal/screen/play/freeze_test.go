package play_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

func TestFreezeIsTheInspectorAndOutlastsTheSeat(t *testing.T) {
	server := windowtest.Serve(t, netcode.ServerConfig{})
	w := windowtest.Open(t, func(o *shell.Options) { o.Connect = server.Addr().String() })
	p := w.Playing()
	w.Wait(200 * time.Millisecond)
	w.Pad.Right = physics.Vec{X: 1}
	w.Tap(controls.PadRT)
	w.Until("a verdict", func() bool {
		shots := p.Last().Shots
		return len(shots) == 1 && shots[0].Verdict != nil
	})
	w.Tap(controls.PadX)
	w.See("Cannot buy a shield")

	w.Press(ebiten.KeyF5)
	w.See("The match goes on behind this picture")
	if text := w.Text(); strings.Contains(text, "Cannot buy a shield") {
		t.Errorf("the screen says %q, want no message of the game's in a freeze", text)
	}
	w.Until("the shot", func() bool {
		w.Press(ebiten.KeyB)
		return strings.Contains(w.Text(), "screen was behind by")
	})
	w.See("Your shot ", "1 verdict")

	w.Press(ebiten.KeyF4)
	w.See("The link is down")
	w.Press(ebiten.KeyF4)
	w.See("The match goes on behind this picture")
	if err := server.Close(); err != nil {
		t.Fatal(err)
	}
	w.See("Disconnected", "This freeze stays until you leave it", "screen was behind by")
	w.Press(ebiten.KeyF8)
	w.See("Saved the clip")
	w.Press(ebiten.KeyEscape)
	w.Until("the menu", func() bool { return w.Screen() != p })
}

func TestMessagesStayOutOfTheArena(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) { o.Connect = windowtest.Serve(t, netcode.ServerConfig{}).Addr().String() })
	p := w.Playing()
	outside := func(text string) {
		t.Helper()
		w.See(text)
		for _, l := range w.Env().UI.Labels() {
			if strings.Contains(l.Text, text) && l.Box.Y+l.Box.H > p.Camera().Area.Y {
				t.Errorf("%q is at %v, and the arena at %v", l.Text, l.Box, p.Camera().Area)
			}
		}
	}
	w.Tap(controls.PadX)
	outside("Cannot buy a shield")
	w.Press(ebiten.KeyF4)
	outside("F4 plugs the network back in")
	w.Press(ebiten.KeyF8)
	outside("Saved the clip")
}

func TestOverlayFollowsThePlayerClosely(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) {
		o.Connect = windowtest.Serve(t, netcode.ServerConfig{}).Addr().String()
		o.Overlay = true
	})
	p := w.Playing()
	w.Click("Follow me closely")
	w.See("20 cm")
	me, camera := p.Live().Me().At, p.Camera()
	if 0.2*camera.Zoom < 15 || !camera.Area.Holds(camera.ToCanvas(me.X, me.Y)) {
		t.Errorf("the camera is %+v, and the player at %v", camera, me)
	}
}

// The overlay holds the only freeze, so its own way of starting one leads to the inspector too.
func TestAClickOnAPlotOpensTheInspectorAndEscReturnsToPlay(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) {
		o.Connect = windowtest.Serve(t, netcode.ServerConfig{}).Addr().String()
		o.Overlay = true
	})
	p := w.Playing()
	w.Wait(300 * time.Millisecond)
	w.See("Round trip, ms")
	var title paint.Rect
	for _, l := range w.Env().UI.Labels() {
		if l.Text == "Round trip, ms" {
			title = l.Box
		}
	}
	present := title.At(0, 0).Add(230, 40) // the right end of that plot
	w.Frame(time.Now(), widget.Input{Mouse: present, Down: true, Pressed: true}, w.Pad)
	w.See("The match goes on behind this picture", "Shot inspector")

	w.Press(ebiten.KeyEscape)
	if text := w.Text(); strings.Contains(text, "Back to play") || p.Covered() {
		t.Errorf("after Esc the screen says %q, want the match with no freeze and no menu", text)
	}
}
