package recorder_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
)

// playEventfully has an outage, a stall, a leave, a crash, orders and a change of map. It ends the server.
func playEventfully(t *testing.T, a *arena, dir string) {
	t.Helper()
	pilots := a.Pilots(2, netcode.ClientConfig{}, "mobile")
	thrower := a.Enter("Thrower", "wifi")
	a.Run(4 * time.Second)
	thrower.Press(game.Input{Use: game.Grenade, Target: vec(20, 10)})
	a.Run(time.Second)
	thrower.Outage(2 * time.Second)
	pilots[0].Quit()
	a.Order("bots 9")
	a.Run(2 * time.Second)
	kill(t, a, dir)
	a.Flags.Hitches = nil
	a.Run(time.Second)
	a.Revive()
	a.Run(3 * time.Second)
	a.Order("rotate ffa, teams")
	a.Order("map temple")
	a.Run(2 * time.Second)
	a.Server.Close(time.Now())
}

func TestArenaVerifiesInEveryModeWhateverHappens(t *testing.T) {
	for _, mode := range []game.Mode{game.FreeForAll, game.Teams, game.Football} {
		for seed := range testlength.Choose[uint64](1, 7) {
			t.Run(fmt.Sprint(mode, " seed ", seed), func(t *testing.T) {
				setup := arenatest.Setup{Seed: seed, Rotation: arenatest.Stages(t, mode), Bots: 6, Fog: true, Record: t.TempDir()}
				setup.Server.Hitches = []link.Outage{{Start: 2 * time.Second, Length: time.Second}}
				setup, _ = arenatest.WithCheckpoints(t, setup)
				arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
					playEventfully(t, a, setup.Record)
					wantVerified(t, filesIn(setup.Record), mode != game.Football)
				})
			})
		}
	}
}

// wantVerified checks the two files of an eventful match, and their shared copies.
func wantVerified(t *testing.T, paths []string, armed bool) {
	t.Helper()
	if len(paths) != 2 {
		t.Fatalf("got the files %q, want one for each map", paths)
	}
	gaps, grenades := 0, 0
	for _, path := range paths {
		data, err := match.UsualGame().SharedCopy(path, "", core.MaxTransfer)
		if err != nil {
			t.Fatal(err)
		}
		shared := readRecording(t, data)
		ticks := nettest.Verify(t, game.New(), path)
		if all := shared.Info().Ticks; ticks < all-1 { // the map may change on one
			t.Errorf("%d of %d ticks were compared", ticks, all)
		}
		got, err := shared.Verify(t.Context(), game.New())
		if err != nil || got.First != nil || got.Ticks != ticks {
			t.Errorf("the shared copy gives %d ticks, %v and %v, want %d ticks and no difference", got.Ticks, got.First, err, ticks)
		}
		for _, m := range shared.Marks() {
			if m.Kind == replay.MarkGap {
				gaps++
			}
		}
		grenades += len(slices.DeleteFunc(slices.Clone(shared.Shots()), func(s replay.Shot) bool { return !s.Verdict.Impact }))
	}
	if gaps < 2 || armed && grenades == 0 {
		t.Errorf("the match had %d gaps and %d grenades, want a stall, a crash and a grenade", gaps, grenades)
	}
}

// mostCoinsInSteps returns the most that anyone has before or after a Move.
func mostCoinsInSteps(r *replay.Recording) (most float64) {
	kinds := r.Info().Game.Schema.Kinds
	for rec := range r.Records() {
		for _, e := range slices.Concat(rec.Step.Before, rec.Step.After) {
			coins, _ := kinds[e.Kind].Value(&e, "coins")
			most = max(most, coins)
		}
	}
	return most
}
