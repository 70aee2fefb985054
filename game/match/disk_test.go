package match_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// This file tests checkpoints on a disk that is slow, or fails.

func checkpointFailing(a *arena) bool { return a.Server.Status(time.Now()).Rooms[0].CheckpointFailing }

func TestCheckpointOlderThanWhatAPlayerWasToldIsNotPlayedOn(t *testing.T) {
	for name, c := range map[string]struct {
		delay, lasts time.Duration
		fault        error
	}{
		"read-only for a moment": {fault: syscall.EROFS},
		"read-only for long":     {fault: syscall.EROFS, lasts: 24 * time.Second},
		"silent":                 {delay: time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			setup, log := arenatest.WithCheckpoints(t, arenatest.Field())
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
				arenatest.Rich(t, a, ada, bo)
				if checkpointFailing(a) {
					t.Error("the status says that checkpoints fail, before they do")
				}
				a.SetDisk(c.delay, c.fault)
				a.AwaitAnswer(ada, game.Give(bo.Seat()))
				a.Run(c.lasts)
				if !checkpointFailing(a) {
					t.Error("the status does not say that checkpoints fail")
				}
				a.Crash()
				a.SetDisk(0, nil)
				a.Revive()
				a.Run(3 * time.Second)
				for _, p := range []*player{ada, bo} {
					if err := p.View.Status.Err; !errors.Is(err, netcode.ErrRestarted) {
						t.Errorf("a player is told %v, want that the server has restarted", err)
					}
				}
				if aside := arenatest.Checkpoints(setup, "*.set-aside"); len(aside) != 1 || !strings.Contains(log.String(), "older than what a player was told") {
					t.Errorf("got the files %q set aside, want one with its cause in the log:\n%s", aside, log)
				}
			})
		})
	}
}

func TestMatchSurvivesACrashOnceTheDiskHasRecovered(t *testing.T) {
	setup, log := arenatest.WithCheckpoints(t, arenatest.Field())
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		a.SetDisk(0, syscall.ENOSPC)
		if answer := a.Order("bots 2"); !strings.Contains(answer, "a crash would undo") {
			t.Errorf("an order is answered %q, want word that it was not saved", answer)
		}
		a.Run(5 * time.Second)
		a.SetDisk(0, nil)
		a.Await("checkpoints to work", 2*time.Second, func() bool { return !checkpointFailing(a) })
		if failed, recovered := strings.Count(log.String(), "checkpoints are failing"), strings.Count(log.String(), "work again"); failed != 1 || recovered != 1 {
			t.Errorf("the log has %d lines of failure and %d of recovery, want one of each", failed, recovered)
		}
		a.Revive()
		a.Await("the player to resume", 3*time.Second, func() bool { return p.Live() && p.Scene.Round.Paused })
	})
}

func TestChatIsHeardOnceWheneverTheCrashComes(t *testing.T) {
	for after := time.Duration(0); after < 400*ms; after += 40 * ms {
		t.Run(fmt.Sprint(after), func(t *testing.T) {
			setup, _ := arenatest.WithCheckpoints(t, arenatest.Field())
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
				a.SetDisk(100*ms, nil)
				for _, line := range []string{"gg", "gg"} {
					if _, err := ada.Client.Request(game.Chat{Text: line}.Request()); err != nil {
						t.Fatal(err)
					}
				}
				a.Run(after)
				a.Crash()
				a.Run(time.Second)
				ada.Link.SetUnplugged(true) // so that Bo is back in time to hear it
				a.Revive()
				a.Run(time.Second)
				ada.Link.SetUnplugged(false)
				a.Run(3 * time.Second)
				if got, want := bo.Heard(), []string{"gg", "gg"}; !slices.Equal(got, want) {
					t.Errorf("Bo has heard %q, want %q", got, want)
				}
			})
		})
	}
}
