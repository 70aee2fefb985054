package main

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
)

func TestAKeySwingsTheSwordAndASecondPlayerHasTheirOwn(t *testing.T) {
	w := shelltest.Open(t, ledge(), nil)
	w.Click("Play")
	match := w.Match()
	w.See("Round 1", "First to 5", "sword")
	w.Press(ebiten.KeyF2)
	w.Until("a second player", func() bool { return match.History.Last().Status.Partner != 0 })
	w.See("←", "K", "L")
	status := match.History.Last().Status
	for key, seat := range map[ebiten.Key]schema.Seat{ebiten.KeyF: status.Seat, ebiten.KeyK: status.Partner} {
		w.Until("a swing by "+key.String(), func() bool {
			w.Press(key)
			f, _ := game.Fighters.Read(match.History.Last().Item(game.Fighters.ID(seat)))
			return f.Recover > 0
		})
	}
}

func TestAFallAfterTheRoundIsNotInTheNews(t *testing.T) {
	for fall, want := range map[game.Fall]string{{}: "Somebody slipped", {AfterRound: true}: ""} {
		e, err := game.Falls.Make(netcode.Event{Seat: 1}, fall)
		if err != nil {
			t.Fatal(err)
		}
		if got := describe(&netcode.Frame{}, &e); got != want {
			t.Errorf("%+v is told as %q, want %q", fall, got, want)
		}
	}
}

func TestThumbsRunJumpSwingAndDrop(t *testing.T) {
	w := shelltest.Open(t, ledge(), nil)
	w.AsPhone(750, 340)
	w.Touch("Play")
	match := w.Match()
	w.See("Move", "Jump", "Sword", "Grab")
	me := func() game.Fighter {
		frame := match.History.Last()
		f, _ := game.Fighters.Read(frame.Item(game.Fighters.ID(frame.Status.Seat)))
		return f
	}
	w.Until("a swing", func() bool {
		w.Touch("Sword")
		return me().Recover > 0
	})

	thumb := w.Land(w.Find("Move"))
	w.Land(w.Find("Jump"))
	player := &controls.Player{Controls: &w.Env().Controls}
	for _, step := range []struct {
		dx, dy float64
		want   game.Input
	}{
		{-40, 0, game.Input{GoX: -1, HoldJump: true, LetGo: true}},
		{40, 40, game.Input{Drop: true, HoldJump: true, LetGo: true}},
	} {
		thumb.Slide(step.dx, step.dy)
		if got, want := readInput(player), game.Def.Pack(step.want); got != want {
			t.Errorf("the input is %v, want %v", got, want)
		}
	}
}

func TestTheHelpAndTheListOfKeysSayThatAFighterRuns(t *testing.T) {
	w := shelltest.Open(t, ledge(), nil)
	w.Press(ebiten.KeyF1)
	w.See("Run left", "Run right")
	w.Press(ebiten.KeyEscape)
	w.Click("Settings", "Keys")
	w.See("Choose an action", "Run left", "Run right")
	if text := w.Text(); strings.Contains(text, "Move") {
		t.Errorf("the list of keys says %q, want no Move", text)
	}
}
