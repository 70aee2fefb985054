package play_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/screen"
)

func TestTheMenuIsShortAndItsPagesHoldTheRest(t *testing.T) {
	w := openAt(t, screen.Venue{Address: serve(t, host.Options{}).Addr().String()})
	match := w.Match()
	w.Press(ebiten.KeyEscape)
	for page, entries := range map[string][]string{
		"Match and players": {"Give up my seat, and watch", "Players"},
		"Netcode and clips": {"Show the netcode overlay", "Unplug the network", "Freeze and inspect",
			"Save the last 30 s as a clip", "Start recording", "Download a recording"},
	} {
		for _, entry := range entries {
			if strings.Contains(w.Text(), entry) {
				t.Errorf("the front page has %q, want it only under %q", entry, page)
			}
		}
		w.Click(page)
		for _, entry := range entries {
			w.Find(entry)
		}
		w.Press(ebiten.KeyEscape)
	}
	w.Click("Settings")
	w.Find("Full screen")
	w.Press(ebiten.KeyEscape, ebiten.KeyEscape)
	if match.Covered() {
		t.Errorf("the screen has %q, want the game", w.Text())
	}
}

func TestAGamepadGoesBackThroughTheMenuTheWayThatItCame(t *testing.T) {
	w := openAt(t, screen.Venue{Address: serve(t, host.Options{}).Addr().String()})
	match := w.Match()
	w.Tap(controls.PadStart)
	w.Lean(0, 1, 1)
	w.Tap(controls.PadA)
	w.Lean(0, -1, 2)
	w.Tap(controls.PadA)
	if text := w.Text(); strings.Contains(text, "Give up my seat") {
		t.Fatalf("the screen has %q, want the list of players", text)
	}
	for _, label := range []string{"Give up my seat, and watch", "Leave the match"} {
		w.Tap(controls.PadB)
		w.Find(label)
	}
	w.Tap(controls.PadB)
	if match.Covered() {
		t.Errorf("the screen has %q, want the game", w.Text())
	}
}
