package viewer_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
)

func TestAGameWithTheZeroLookPlaysListsItsPlayersAndFreezes(t *testing.T) {
	game := climbGame(nil)
	game.Look.Score = func(f *core.Frame, seat schema.Seat) string {
		c, _ := climbers.Read(f.Item(climbers.ID(seat)))
		return fmt.Sprint(c.Purse, " in the purse")
	}
	w := shelltest.Open(t, game, func(o *shell.Options) {
		o.Play = true
		o.Overlay = true
		o.Settings.Name = "Ada"
	})
	w.Match()
	w.See("Ada", "701 in the purse", "1 player", "help", "Round trip, ms", "bell_rang (times")
	w.Pad.Down[controls.PadBack] = true
	w.See("Players")
	w.Pad.Down[controls.PadBack] = false
	w.Press(ebiten.KeyF5)
	w.See("Frozen", "Shot inspector", "What Ada really saw")
	lacks(t, w, "help", "recording alone", "Players")
}

func TestTheClockEndsOnTheLength(t *testing.T) {
	round, _ := recordClimb(t)
	w, _ := watch(t, climbGame(nil), round)
	w.Press(ebiten.KeyEnd)
	reading := regexp.MustCompile(`(\d+:[\d.]+) / (\d+:[\d.]+)`).FindStringSubmatch(w.Text())
	if reading == nil || reading[1] != reading[2] {
		t.Errorf("at the end the clock reads %q, want the same time twice", reading)
	}
}
