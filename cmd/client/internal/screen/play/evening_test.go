package play_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestTypingAtTheGameChatsAndDoesNothingElse(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) {
		o.Play = true
		o.Settings.Name = "Ada"
	})
	p := w.Playing()
	for _, letter := range "thi you up, mob" {
		key := ebiten.KeyA + ebiten.Key(letter-'a')
		if letter < 'a' {
			key = ebiten.KeySpace
		}
		w.Step(widget.Input{Keys: []ebiten.Key{key}, Chars: []rune{letter}})
	}
	w.Press(ebiten.KeyEnter)
	w.See("hi you up, mob Ada:")
	if sheet, requests := p.Covered(), len(p.Last().Tickets); sheet || requests != 1 {
		t.Errorf("a sheet is open: %t, with %d requests made; want no sheet and one request", sheet, requests)
	}
	if w.Saved().FullScreen {
		t.Errorf("typing saved %+v, want no full screen", w.Saved())
	}
	if text := w.Text(); strings.Contains(text, "thi you") {
		t.Errorf("the screen says %q, want the line without the key that opened it", text)
	}
}

func TestAHostChangesTheModeMutesAndKicksAndFindsTheChoiceAgain(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) { o.Settings.Name = "Host" })
	w.Show(w.Env().Go.Join(screen.Venue{Hosted: true, Match: prefs.Defaults().Host}))
	p := w.Playing()
	friend, err := netcode.Dial(t.Context(), p.Session.Server.Addr().String(), netcode.ClientConfig{Game: game.New(), Name: "Bo"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer friend.Close()
	w.See("Bo has joined")
	w.Press(ebiten.KeyF9, ebiten.KeyEscape)
	w.Click("Match and players", "Mode, map and bots", "Free-for-all", "Teams", "Apply")
	w.Until("football", func() bool { return p.Live().Football != nil && friend.Status().Phase == netcode.Live })
	w.See("Saved the recording", "● Recording", "Bo has joined")
	if modes, resumes := prefs.Of(w.Saved()).Host.Modes, friend.Stats().Resumes; modes != "football" || resumes != 0 {
		t.Errorf("saved the modes %q, and the friend resumed %d times; want football and 0", modes, resumes)
	}

	say := func(text string) {
		if _, err := friend.Request(game.Chat{Text: text}.Request()); err != nil {
			t.Fatal(err)
		}
	}
	say("first words")
	w.See("first words")
	w.Press(ebiten.KeyEscape)
	w.Click("Match and players", "Players")
	w.Press(ebiten.KeyEnter)
	w.Click("Mute their chat")
	say("last words")
	w.Until("their answer", func() bool {
		tickets := friend.Render(time.Now()).Tickets
		return len(tickets) == 2 && tickets[1].Settled
	})
	w.Press(ebiten.KeyEnter)
	w.Click("Kick")
	w.See("Bo has left")
	if text := w.Text(); strings.Contains(text, "last words") {
		t.Errorf("the screen says %q, want nothing from someone who is muted", text)
	}
	w.Until("the friend to be told", func() bool { return errors.Is(friend.Status().Err, netcode.ErrRemoved) })
	files, _ := filepath.Glob(filepath.Join(w.Env().Data, "replays", "recording*"))
	if len(files) != 2 {
		t.Errorf("the recordings are %q, want one for each of two maps", files)
	}
}

func TestASpectatorFollowsAPlayerAndThenJoins(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) { o.Settings.Name = "Cy" })
	server := windowtest.Serve(t, netcode.ServerConfig{MaxSpectators: 1})
	player, err := netcode.Dial(t.Context(), server.Addr().String(), netcode.ClientConfig{Game: game.New(), Name: "Bo"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer player.Close()
	w.Show(w.Env().Go.Join(screen.Venue{Address: server.Addr().String(), Spectate: true}))
	w.See("The camera chooses", "Bo")
	w.Step(widget.Input{Pressed: true})
	w.Press(ebiten.KeyE)
	w.See("Following Bo, as they see it")
	w.Press(ebiten.KeyR)
	w.Until("a seat", func() bool {
		p, ok := w.Screen().(*play.Screen)
		return ok && p.Status().Seat != 0
	})
}

func TestTheLobbyGivesWayToTheGoalAndTheHostPausesByAKey(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) { o.Settings.Name = "Host" })
	chosen := prefs.Defaults().Host
	chosen.Modes = "teams"
	chosen.ScoreLimit = 7
	w.Show(w.Env().Go.Join(screen.Venue{Hosted: true, Match: chosen}))
	p := w.Playing()
	friend, err := netcode.Dial(t.Context(), p.Session.Server.Addr().String(), netcode.ClientConfig{Game: game.New(), Name: "Bo"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer friend.Close()
	w.See("Lobby: 0 of 2 ready", "Orange", "Blue", "5 rounds", "first to 7 kills")
	w.Press(ebiten.KeyR)
	w.See("Lobby: 1 of 2 ready", "Waiting for the others")
	if _, err := friend.Request(game.Ready(true)); err != nil {
		t.Fatal(err)
	}
	w.See("Shoot the other team: the first to 7 kills wins.")
	w.Press(ebiten.KeyP)
	w.See("P resumes the match")
	if text := w.Text(); strings.Contains(text, "Lobby") || strings.Contains(text, "Shoot the other team") {
		t.Errorf("the screen says %q, want the pause's banner alone", text)
	}
	w.Press(ebiten.KeyEscape)
	w.See("The match is paused.")
	w.Press(ebiten.KeyEscape)
	w.Press(ebiten.KeyP)
	w.Until("play to go on", func() bool { return !p.Live().Evening.Paused })
}
