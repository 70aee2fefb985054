package play_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
)

const (
	realScreen = "their screen, by their own account"
	standIn    = "a reconstruction: no screen came"
)

// playOn joins a server of its own, and plays for long enough to have something to dispute.
func playOn(t *testing.T, o host.Options) *shelltest.Window {
	o.Record = t.TempDir()
	w := openAt(t, screen.Venue{Address: serve(t, o).Addr().String()})
	w.Match()
	w.Wait(time.Second)
	return w
}

func TestAPlayerWhoKeepsTheirScreenGetsALabelledReconstructionUntilTheyRelent(t *testing.T) {
	w := playOn(t, host.Options{})
	w.Press(ebiten.KeyF6)
	w.See("You dispute that", "Watch the dispute")
	w.Press(ebiten.KeyF7)
	w.Click("Keep it to myself")
	w.See("Player disputes this", "The server's truth", standIn)
	w.Until("the answer to be saved", func() bool { return w.Saved().SendScreen == settings.No })

	w.Press(ebiten.KeyEscape, ebiten.KeyF7)
	if text := w.Text(); strings.Contains(text, "Send your screen") || !strings.Contains(text, "by Player, watched") {
		t.Fatalf("the screen has %q, want the list and no second question", text)
	}
	w.Env().Change(func(s *settings.Settings) { s.SendScreen = settings.Yes })
	w.Click("A moment of Player's")
	w.See(realScreen)
}

func TestADisputeIsMarkedAnsweredAndWatchedByTouch(t *testing.T) {
	w := playOn(t, host.Options{})
	w.AsPhone(390, 760)
	w.Touch("Dispute")
	w.See("Watch the dispute")
	w.Touch("Watch the dispute", "Send my screen")
	w.See("The server's truth", realScreen)
	w.Touch("Back")
	w.Find("Dispute")
}

func TestAServerThatSharesNothingSaysSoAtAMark(t *testing.T) {
	w := playOn(t, host.Options{NoSharing: true})
	w.Press(ebiten.KeyEscape)
	w.Click("Netcode and clips", "Dispute that")
	w.See("Not disputed", "This server does not share its recordings.")
}

func TestAPrivateMatchAsksNothingAndStandsStillUnderADispute(t *testing.T) {
	w := openAt(t, screen.Venue{})
	match := w.Match()
	w.Wait(time.Second)
	w.Press(ebiten.KeyF6)
	w.See("Watch the dispute")
	w.Press(ebiten.KeyF7)
	w.See(realScreen, "The match is paused.")
	if strings.Contains(w.Text(), "Verify") {
		t.Error("the viewer offers to verify a dispute, which has no steps")
	}
	before := match.History.Last().Predicted
	w.Wait(200 * time.Millisecond)
	if after := match.History.Last().Predicted; after != before || w.Env().Settings.SendScreen != settings.Unasked {
		t.Errorf("the match went from tick %g to %g, and the answer is %q", before, after, w.Env().Settings.SendScreen)
	}
}
