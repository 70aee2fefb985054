package play_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/physics"
)

func TestEnterStartsASoloGameThatEscPauses(t *testing.T) {
	w := windowtest.Open(t, nil)
	w.Press(ebiten.KeyEnter)
	p := w.Playing()
	w.Press(ebiten.KeyEscape)
	w.See("Paused")
	tick := p.Last().Predicted
	w.Wait(1500 * time.Millisecond)
	if got, stale := p.Last().Predicted, p.Status().Stale; got != tick || stale {
		t.Errorf("after a pause the tick is %g and stale is %t, want %g and false", got, stale, tick)
	}
	w.Press(ebiten.KeyEscape)
	w.Until("play to go on", func() bool { return p.Last().Predicted > tick+10 })
	if got := p.Last().Stats.Resumes; got != 0 {
		t.Errorf("got %d resumes, want the same connection", got)
	}
}

func TestSpaceDashes(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) { o.Connect = windowtest.Serve(t, netcode.ServerConfig{}).Addr().String() })
	p := w.Playing()
	if got := p.Live().Me().DashWait; got != 0 {
		t.Errorf("the dash's wait is %g before the press, want 0", got)
	}
	w.Press(ebiten.KeySpace)
	w.Until("a dash", func() bool { return p.Live().Me().DashWait > 0 })
}

func TestTwinSticksMoveAimFireAndDash(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) { o.Connect = windowtest.Serve(t, netcode.ServerConfig{}).Addr().String() })
	p := w.Playing()
	way := physics.Heading(math.Pi / 8) // between two of the keyboard's directions
	w.Pad.Left, w.Pad.Right = way.Scale(0.8), physics.Vec{X: -1}
	w.Until("thrust and aim", func() bool {
		me := p.Live().Me()
		return me.Thrust.Dist(way) < 0.01 && math.Cos(me.Aim) < -0.99
	})
	w.Tap(controls.PadRT)
	w.Until("a verdict", func() bool {
		shots := p.Last().Shots
		return len(shots) == 1 && shots[0].Verdict != nil
	})
	ray := p.Last().Shots[0].Seen
	if left := ray.To.X < ray.From.X && math.Abs(ray.To.Y-ray.From.Y) < 0.1; !left {
		t.Errorf("the shot goes from %v to %v, want it straight to the left", ray.From, ray.To)
	}
	w.Tap(controls.PadLB)
	w.Until("a dash", func() bool { return p.Live().Me().DashWait > 0 })
	w.Tap(controls.PadX)
	w.See("Cannot buy a shield: it costs 3 coins")
	w.Tap(controls.PadStart)
	w.See("The match goes on behind this menu.")
	w.Tap(controls.PadB)
	if sheet, requests := p.Covered(), len(p.Last().Tickets); sheet || requests != 1 {
		t.Errorf("a sheet is open: %t, with %d requests made; want B to close the menu and add none to the one", sheet, requests)
	}
}

func TestAHostRestartsTheRoundAndIsWarnedBeforeLeavingFriends(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) { o.Settings.Name = "Host" })
	w.Click("Host a game", "Each in turn", "Canyon", "Citadel", "Foundry", "usual for the mode", "Start")
	p := w.Playing()
	w.See("Hosting at 127.0.0.1:74", "Rink", "Lobby: 0 of 1 ready")
	w.Press(ebiten.KeyR)
	w.Until("the minute that was chosen", func() bool { return p.Live().Round.Seconds == 60 })
	friend, err := netcode.Dial(t.Context(), p.Session.Server.Addr().String(), netcode.ClientConfig{Game: game.New()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer friend.Close()
	isFriend := func(who netcode.Player) bool { return !who.Bot && who.Seat != p.Status().Seat }
	w.Until("the friend", func() bool { return slices.ContainsFunc(p.Last().Players, isFriend) })
	w.Press(ebiten.KeyEscape)
	abandoned := p.Live().Round.Number
	w.Click("Match and players", "Restart the round")
	w.Until("a fresh round", func() bool { return p.Live().Round.Number > abandoned })
	w.See("Round 1 of 5")

	w.Env().Closing = true
	w.See("End the match for everyone?")
	if w.Env().Closing {
		t.Errorf("the window is closing at %q, want it to stay open", w.Text())
	}
	w.Click("Keep playing")
	w.Press(ebiten.KeyEscape)
	w.Click("Leave the match", "End the match")
	w.See("Find games")
	w.Until("the friend to be told", func() bool { return friend.Status().Phase == netcode.Closed })
}

func TestAVictimWatchesTheKillcamSkipsItAndFindsTheClipInTheList(t *testing.T) {
	chosen := prefs.Match{Modes: "ffa", Skill: "normal", Map: filepath.Join(t.TempDir(), "open.tmj")}
	if err := os.WriteFile(chosen.Map, arenatest.Map(40, 12, arenatest.Object{Class: "spawn", X: 5, Y: 2}), 0o600); err != nil {
		t.Fatal(err)
	}
	w := windowtest.Open(t, func(o *shell.Options) { o.Settings.Name = "Victim" })
	w.Show(w.Env().Go.Join(screen.Venue{Hosted: true, Match: chosen}))
	p := w.Playing()
	w.Press(ebiten.KeyR)
	w.Until("the round", func() bool { return p.Live().Round.Phase == game.Playing && p.Live().Round.Hold == 0 })
	killer, err := netcode.Dial(t.Context(), p.Session.Server.Addr().String(), netcode.ClientConfig{Game: game.New(), Name: "Sharp"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer killer.Close()
	var scene game.Scene
	w.Until("the killcam", func() bool {
		var in schema.Input
		if match.Read(&scene, killer.Render(time.Now())) && scene.Me() != nil && scene.Me().Reload == 0 {
			if target := scene.Neighbour(100); target != nil && !target.Guarded {
				in = game.Input{Fire: true, Target: target.At}.Pack()
			}
		}
		killer.SetInput(time.Now(), in)
		return p.Killcam() != nil
	})
	w.See("Through Sharp's eyes")
	slowed := p.KillcamMoment(play.KillcamLead+400*time.Millisecond) - p.KillcamMoment(play.KillcamLead)
	if slowed != 100*time.Millisecond {
		t.Errorf("400 ms of the killcam show %v, want 100ms", slowed)
	}
	if got := p.Killcam().Shot.Explain(game.New()); !strings.HasPrefix(got, "Sharp's shot hit Victim") {
		t.Errorf("the killcam's shot is %q, want a hit on Victim", got)
	}
	w.See("Sharp got you with the rail")
	if text := w.Text(); strings.Contains(text, "server") || strings.Contains(text, "shot hit") {
		t.Errorf("the killcam says %q, want nothing of the netcode", text)
	}
	w.Until("a skip to work", func() bool {
		w.Press(ebiten.KeySpace)
		return p.Killcam() == nil
	})

	w.Press(ebiten.KeyF8)
	w.See("Saved the clip as clip-Victim-")
	w.Press(ebiten.KeyEscape)
	w.Click("Leave the match", "End the match", "Replays")
	w.See("Round 1", "2: Victim, Sharp")
	w.Click("Victim's screen")
	w.See("What Victim really saw")
	w.Press(ebiten.KeyEnd)
	w.Until("the shot that killed", func() bool {
		w.Press(ebiten.KeyB)
		return strings.Contains(w.Text(), "Sharp's shot hit Victim")
	})
}

func TestAnUnwritableFolderIsReportedAndTheMatchGoesOn(t *testing.T) {
	w := windowtest.Open(t, func(o *shell.Options) {
		o.Play = true
		if err := os.WriteFile(filepath.Join(o.Data, "replays"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	})
	p := w.Playing()
	w.See("This round is not being recorded")
	w.Press(ebiten.KeyF9)
	w.See("Cannot record")
	w.Press(ebiten.KeyF8)
	w.See("The clip could not be saved")
	if phase := p.Status().Phase; w.Screen() != p || phase != netcode.Live {
		t.Errorf("got the screen %T in the phase %v, want the same match, live", w.Screen(), phase)
	}
}
