package server_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

func TestRejoiningAtOnceKeepsNameAndStandings(t *testing.T) {
	for _, gap := range []time.Duration{0, 2 * time.Second, 2990 * ms, 4 * time.Second} {
		t.Run(gap.String(), func(t *testing.T) {
			setup := arenatest.Field()
			setup.Round = 5 * time.Second
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				ada := a.ComeFrom("198.51.100.1", "Ada")
				bo := a.ComeFrom("198.51.100.2", "Bo")
				a.Rules.Kill(ada.Seat(), bo.Seat())
				a.Await("the end", 10*time.Second, func() bool { return a.Rules.Round().Over })
				a.Run(200 * ms)
				want := a.Truth().Score(bo.Seat()).Points

				bo.Quit()
				a.Run(gap)
				back := a.ComeFrom("198.51.100.2", "Bo")
				a.Run(3 * time.Second)
				who, _ := ada.View.Player(back.Seat())
				got := a.Truth().Score(back.Seat()).Points
				if who.Name != "Bo" || got != want || want == 0 {
					t.Errorf("Bo is back as %q with %d points, want Bo with %d, and more than none", who.Name, got, want)
				}
			})
		})
	}
}

func TestQuittingAndRejoiningIsNoEscapeFromAShot(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		ada := a.EnterBehind("lan", vec(10, 10))
		bo := a.ComeFrom("198.51.100.2", "Bo")
		a.Place(bo, vec(20, 10))
		a.Run(3 * time.Second) // a new life is shielded at first
		seat := bo.Seat()
		bo.Quit()
		back := a.ComeFrom("198.51.100.2", "Bo")
		ada.Press(game.Input{Fire: true, Target: vec(20, 10)})
		a.Run(time.Second)
		if health := a.Body(back).Health; back.Seat() != seat || health >= game.MaxHealth {
			t.Errorf("Bo is in seat %d with %v health, want seat %d and to have been hit", back.Seat(), health, seat)
		}
	})
}

func TestIdlePlayersMakeWayOnAFullServer(t *testing.T) {
	setup := arenatest.Field()
	setup.Round = time.Minute
	setup.Server.MaxPlayers = 2
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		talker := a.ComeFrom("198.51.100.1", "Talker")
		asleep := a.ComeFrom("198.51.100.2", "Asleep")
		talker.FrameRate = 10
		asleep.FrameRate = 10
		a.Run(2 * time.Minute)
		if _, err := talker.Client.Request(game.Chat{Text: "anyone?"}.Request()); err != nil {
			t.Fatal(err)
		}
		a.Run(70 * time.Second)
		if !asleep.Live() {
			t.Fatalf("with nobody waiting, the idle player has the error %v, want none", asleep.View.Status.Err)
		}

		keen := a.ComeFrom("198.51.100.3", "Keen")
		a.Run(time.Second)
		if !keen.Live() {
			t.Errorf("the newcomer has the error %v, want a seat", keen.View.Status.Err)
		}
		if err := asleep.View.Status.Err; !errors.Is(err, netcode.ErrRemoved) || !strings.Contains(err.Error(), "idle") {
			t.Errorf("the idle player is told %v, want that they were removed as idle", err)
		}
		if err := a.ComeFrom("198.51.100.4", "Late").View.Status.Err; !errors.Is(err, netcode.ErrFull) {
			t.Errorf("with only a player who chats left to displace, a newcomer gets %v, want %v", err, netcode.ErrFull)
		}
	})
}
