package recorder_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
)

// recordingsOf returns the files of a round, read whole.
func recordingsOf(t *testing.T, dir string, round int) (all []*replay.Recording) {
	t.Helper()
	for _, path := range filesIn(dir) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// The round that is running may have no chunk yet.
		if r, err := replay.Read(bytes.NewReader(data), int64(len(data))); err == nil && r.Info().Round == round {
			all = append(all, r)
		}
	}
	return all
}

func filesIn(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*")) // the pattern is sound
	return paths
}

func recordedEvents(r *replay.Recording, kind uint8) (all []netcode.Event) {
	for _, m := range r.Marks() {
		if m.Kind == replay.MarkEvent && m.Event.Kind == kind {
			all = append(all, *m.Event)
		}
	}
	return all
}

// kill crashes the server, and takes from its recordings what a killed process would not have written yet.
func kill(t *testing.T, a *arena, dir string) {
	t.Helper()
	killAsOf(t, a, sizesIn(dir))
}

func sizesIn(dir string) map[string]int64 {
	before := map[string]int64{}
	for _, path := range filesIn(dir) {
		if stat, err := os.Stat(path); err == nil {
			before[path] = stat.Size()
		}
	}
	return before
}

// killAsOf crashes the server, and cuts its recordings back to sizes that they had.
func killAsOf(t *testing.T, a *arena, sizes map[string]int64) {
	t.Helper()
	a.Crash()
	for path, size := range sizes {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRoundStaysOneFileThroughAnyNumberOfCrashes(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 4, Round: 10 * time.Second, Record: t.TempDir()})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		for _, up := range []time.Duration{300 * ms, 500 * ms, 6 * time.Second, 100 * ms, 7 * time.Second} {
			a.Run(up)
			kill(t, a, setup.Record)
			a.Run(time.Second)
			a.Revive()
		}
		a.Await("the intermission's end", time.Minute, func() bool { return p.Scene.Round.Over && p.Scene.Round.Seconds == 1 })

		// The last crash comes after the second round has its file, and before a checkpoint holds that round.
		path := arenatest.Checkpoints(setup, "*.checkpoint")[0]
		earlier, err := os.ReadFile(path)
		a.Await("the next round", time.Minute, func() bool { return a.Truth().Round.Number == 2 })
		synctest.Wait()
		kill(t, a, setup.Record)
		if err := errors.Join(err, os.WriteFile(path, earlier, 0o600)); err != nil {
			t.Fatal(err)
		}
		a.Revive()
		a.Await("the second result", time.Minute, func() bool { return a.Truth().Round.Number == 2 && a.Truth().Round.Over })
		a.Run(time.Second)
		if files := filesIn(setup.Record); len(files) != 2 {
			t.Errorf("two rounds have the files %q, want one each", files)
		}
		if first := recordingsOf(t, setup.Record, 1); len(first) != 1 || first[0].Info().Notice != "" {
			t.Errorf("the first round has %d recordings, want one that is whole", len(first))
		}
	})
}

func TestRecordingEndsOnceAsPlayersWereToldWheneverTheCrashComes(t *testing.T) {
	every := []time.Duration{0, 5 * ms, 20 * ms, 100 * ms, 1500 * ms}
	for _, after := range testlength.Choose([]time.Duration{0, 100 * ms}, every) {
		t.Run(fmt.Sprint(after), func(t *testing.T) {
			setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 2, Bots: 6, Round: 10500 * ms, Record: t.TempDir()})
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				p := a.Enter("Ada", "lan")
				a.Await("the last second", time.Minute, func() bool { return a.Truth().Round.Seconds == 1 })
				sizes := sizesIn(setup.Record)
				a.Await("the whistle", time.Minute, func() bool { return a.Truth().Round.Over })
				if after > 0 { // at zero, the checkpoint is quicker than the recording
					a.Run(after)
					sizes = sizesIn(setup.Record)
				}
				killAsOf(t, a, sizes)
				a.Run(2 * time.Second)
				a.Revive()
				a.Await("the next round", time.Minute, func() bool { return p.Scene.Round.Number == 2 })

				recordings := recordingsOf(t, setup.Record, 1)
				if len(recordings) != 1 || recordings[0].Info().Truncated {
					t.Fatalf("the round has %d recordings, want one that is finished", len(recordings))
				}
				told := p.EventsOf(game.EventResult)
				recorded := slices.DeleteFunc(recordedEvents(recordings[0], game.EventResult), func(e netcode.Event) bool { return e.Among.Only() != p.Seat() })
				if len(recorded) != 1 || len(told) != 1 || game.ResultOf(&recorded[0]) != game.ResultOf(&told[0]) {
					t.Errorf("the recording has the results %+v, want the one that the player was told: %+v", recorded, told)
				}
				d := recorder.AskForRound(p.Client)
				a.Await("the download", 5*time.Second, func() bool { return d.Poll(p.View) })
				if d.Err != nil || d.Info.Round != 1 {
					t.Errorf("after the crash the download gives round %d and %v, want round 1", d.Info.Round, d.Err)
				}
			})
		})
	}
}

func TestRoundIsNotHandedOutBeforeACheckpointHoldsItsEnd(t *testing.T) {
	for _, restarted := range []bool{false, true} {
		setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Round: 5500 * ms, Record: t.TempDir()})
		finished := func() bool {
			synctest.Wait() // for the recorder
			for range (&replay.Archive{Dir: setup.Record}).Finished("") {
				return true
			}
			return false
		}
		early := false
		nettest.OnTick(&setup.Server, func(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
			early = early || !room.Committed() && finished()
		})
		arenatest.Play(t, setup, func(_ *testing.T, a *arena) {
			a.Enter("Ada", "lan")
			a.Run(4500 * ms)
			if restarted {
				a.Server.Visit(func(netcode.Rules) { a.Rules.Restart() })
			}
			a.Await("the finished file", 5*time.Second, finished)
		})
		if early {
			t.Errorf("restarted=%t: the file was finished while the room waited for its checkpoint, want it to wait too", restarted)
		}
	}
}
