package match_test

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
)

func TestMatchGoesOnAfterACrashInEveryMode(t *testing.T) {
	for _, mode := range testlength.Choose([]game.Mode{game.Football}, game.Modes()) {
		t.Run(mode.String(), func(t *testing.T) {
			setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 3, Bots: 8, Fog: true, Round: 30 * time.Second, Record: t.TempDir()})
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				a.Order("mode " + mode.String())
				players := a.Pilots(3, netcode.ClientConfig{}, "mobile")
				watcher := a.Start(netcode.ClientConfig{Spectate: true}, "lan")
				var before []*game.Scene // every 10 ms
				a.Run(time.Second)
				a.Each = func() {
					if time.Now().UnixMilli()%10 == 0 {
						before = append(before, a.Truth())
					}
				}
				a.Run(17300 * ms)
				a.Each = nil
				seat := players[0].Seat()
				a.Crash()
				a.Run(8 * time.Second)
				a.Revive()
				a.Run(50 * ms)
				after := a.Truth()
				if !slices.ContainsFunc(before[len(before)-105:], func(s *game.Scene) bool {
					return slices.Equal(s.Scores, after.Scores) && slices.Equal(s.Props, after.Props) && s.Round.Seconds == after.Round.Seconds && s.Round.Phase == after.Round.Phase
				}) || after.Round.Mode != mode || !after.Round.Paused {
					t.Fatalf("nothing in the last second was like %+v", after)
				}
				a.Await("everyone's countdown", 2*time.Second, func() bool {
					return watcher.Live() && !slices.ContainsFunc(players, func(p *player) bool { return !p.Live() || !p.Scene.Round.Paused || p.Scene.Round.Hold != 3 })
				})
				a.Run(2 * time.Second)
				if players[0].Seat() != seat || !slices.Equal(a.Truth().Props, after.Props) || a.Truth().Round.Seconds != after.Round.Seconds {
					t.Errorf("play has gone on during the countdown: %+v", a.Truth())
				}
				a.Await("the result", 2*time.Minute, func() bool { return len(players[0].EventsOf(game.EventResult)) > 0 })
				if r := a.Report(); len(r.Violations) > 0 {
					t.Error(r.Violations)
				}
			})
			files, _ := filepath.Glob(filepath.Join(setup.Record, "*"))
			r, err := replay.Open(files[0])
			if err != nil {
				t.Fatal(err)
			}
			defer r.Close()
			gaps := slices.DeleteFunc(slices.Clone(r.Marks()), func(m replay.Mark) bool { return m.Kind != replay.MarkGap })
			if info := r.Info(); len(files) != 1 || len(gaps) != 1 || (gaps[0].Until-gaps[0].At-8550*ms).Abs() > 550*ms || info.Duration < 38*time.Second || info.Notice != "" {
				t.Errorf("the recordings are %q, with the gaps %+v: %v, %q", files, gaps, info.Duration, info.Notice)
			}
		})
	}
}

func TestRequestIsNeitherLostNorDoubledWheneverTheCrashComes(t *testing.T) {
	step := testlength.Choose(39*ms, 13*ms)
	for delay := time.Duration(0); delay < 300*ms; delay += step {
		t.Run(fmt.Sprint(delay), func(t *testing.T) {
			setup, _ := arenatest.WithCheckpoints(t, arenatest.Field())
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				ada, bo := a.Enter("Ada", "rtt=40ms"), a.Enter("Bo", "lan")
				arenatest.Rich(t, a, ada, bo)
				for _, kind := range []uint8{game.RequestGive, game.RequestReady, game.RequestGive, game.RequestReady} { // being ready is refused
					if _, err := ada.Client.Request(arenatest.Request(kind, int32(bo.Seat()))); err != nil {
						t.Fatal(err)
					}
					a.Run(delay / 4)
				}
				a.Crash()
				a.Run(time.Second)
				a.Revive()
				a.Run(3 * time.Second)
				refusal := a.AwaitAnswer(ada, game.Give(bo.Seat()))
				if mine, theirs := a.Truth().Score(ada.Seat()).Coins, a.Truth().Score(bo.Seat()).Coins; mine != 1 || theirs != 3 || refusal != "" {
					t.Errorf("the coins are %d and %d after three gifts: %+v", mine, theirs, ada.View.Tickets)
				}
			})
		})
	}
}

func TestSuspendingLosesNothingAndStoresNoSecret(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 6})
	setup.Server.Password = "barley sugar"
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		tokens := nettest.Tokens{}
		p := a.Start(netcode.ClientConfig{Password: "barley sugar", Credential: "a ticket", Tokens: tokens}, "mobile")
		a.Run(9500 * ms)
		before := a.Truth()
		a.Server.Suspend(time.Now())
		file, _ := os.ReadFile(arenatest.Checkpoints(setup, "*.checkpoint")[0])
		for _, token := range tokens {
			for _, secret := range [][]byte{token[:], []byte("barley sugar"), []byte("a ticket")} {
				for _, form := range []string{string(secret), hex.EncodeToString(secret), base64.RawStdEncoding.EncodeToString(secret[:6])} {
					if bytes.Contains(file, []byte(form)) {
						t.Errorf("the checkpoint holds %q", form)
					}
				}
			}
		}
		a.Run(2 * time.Second)
		a.Revive()
		a.Await("the player", 2*time.Second, p.Live)
		if after := a.Truth(); len(tokens) != 1 || !slices.Equal(after.Scores, before.Scores) || !slices.Equal(after.Props, before.Props) ||
			!slices.EqualFunc(after.Players, before.Players, func(a, b game.Player) bool { return a.At == b.At && a.Health == b.Health }) {
			t.Errorf("it was %+v, and is %+v", before, after)
		}
		a.Server.Close(time.Now())
		if len(arenatest.Checkpoints(setup, "*.checkpoint")) > 0 {
			t.Error("a match that was ended would come back")
		}
	})
}

func TestUnfitCheckpointIsSetAsideAndTheServerStartsClean(t *testing.T) {
	rewrite := func(old, now string) func(*arena, []byte) []byte {
		return func(_ *arena, file []byte) []byte {
			_, body, _ := bytes.Cut(bytes.Replace(file, []byte(old), []byte(now), 1), []byte("\n"))
			return fmt.Appendf(nil, "hindsight checkpoint 2 %08x\n%s", crc32.ChecksumIEEE(body), body)
		}
	}
	for cause, spoil := range map[string]func(a *arena, file []byte) []byte{
		"its checksum is wrong": func(_ *arena, file []byte) []byte { return file[:len(file)/2] },
		"not a checkpoint":      func(*arena, []byte) []byte { return nil },
		"in format 3":           func(_ *arena, file []byte) []byte { return bytes.Replace(file, []byte("2"), []byte("3"), 1) },
		"seats are kept for":    func(a *arena, file []byte) []byte { a.Run(42 * time.Second); return file },
		"it is of the game":     rewrite(`"hindsight-arena/`, `"chess/`),
		"is out of place":       rewrite(`"entities":[`, `"entities":[[900],`),
		"its room has failed":   rewrite(`"rules":"`, `"rules":"AAAA`),
		"crashed soon after":    rewrite(`"restores":0`, `"restores":8`),
	} {
		t.Run(cause, func(t *testing.T) {
			setup, log := arenatest.WithCheckpoints(t, arenatest.Field())
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				a.ExpectFaults = true
				p := a.Enter("Ada", "lan")
				a.Crash()
				path := arenatest.Checkpoints(setup, "*.checkpoint")[0]
				file, _ := os.ReadFile(path)
				lines := bytes.SplitAfter(file, []byte("\n"))
				first := slices.Concat(lines[0], lines[1]) // the damage of a later one would leave this to go by
				if err := os.WriteFile(path, spoil(a, first), 0o600); err != nil {
					t.Fatal(err)
				}
				a.Revive()
				a.Run(3 * time.Second)
				err := p.View.Status.Err
				if !strings.Contains(log.String(), cause) || len(arenatest.Checkpoints(setup, "*.set-aside")) != 1 || !errors.Is(err, netcode.ErrRestarted) && !errors.Is(err, netcode.ErrSeatExpired) {
					t.Errorf("the player is told %v, and the log is\n%s", err, log)
				}
				if failed := a.TakeViolations(); (len(failed) > 0) != (cause == "its room has failed") {
					t.Error(failed)
				}
				p.Relaunch()
				a.Await("a new match", time.Second, p.Live)
			})
		})
	}
}

func TestRoomThatKeepsCrashingItsServerIsGivenUp(t *testing.T) {
	setup, log := arenatest.WithCheckpoints(t, arenatest.Field())
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Enter("Ada", "lan")
		for range 9 {
			a.Revive()
			a.Run(2 * time.Second)
		}
		if strings.Count(log.String(), "room restored") != 8 || !strings.Contains(log.String(), "set aside") {
			t.Error(log)
		}
	})
}

func TestDiskThatFailsCostsOnlyTheCheckpoint(t *testing.T) {
	setup, log := arenatest.WithCheckpoints(t, arenatest.Field())
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		// Folders in the places of the file and of its draft make both an append and a new file fail.
		path := arenatest.Checkpoints(setup, "*.checkpoint")[0]
		blocked := path + ".new"
		if err := errors.Join(os.Remove(path), os.Mkdir(path, 0o700), os.MkdirAll(filepath.Join(blocked, "in the way"), 0o700)); err != nil {
			t.Fatal(err)
		}
		a.AwaitAnswer(p, game.Chat{Text: "still here"}.Request())
		a.Run(5 * time.Second)
		if strings.Count(log.String(), "checkpoints are failing") != 1 || len(arenatest.Checkpoints(setup, "*.checkpoint")) > 0 || !p.Live() {
			t.Errorf("an old checkpoint would undo what was confirmed, or the log is wrong:\n%s", log)
		}
		_ = os.RemoveAll(blocked)
		a.Await("a checkpoint", 2*time.Second, func() bool { return strings.Contains(log.String(), "checkpoints work again") })
	})
}

func TestDrainingFinishesTheRoundAndTakesNobodyNew(t *testing.T) {
	setup := arenatest.Field()
	setup.Round = 20 * time.Second
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		a.Server.Drain()
		late := a.Start(netcode.ClientConfig{}, "lan")
		p.Relaunch()
		took := a.Await("the room to close", time.Minute, func() bool { return len(a.Server.Status(time.Now()).Rooms) == 0 })
		a.Run(time.Second)
		if took < 20*time.Second || len(p.EventsOf(game.EventResult)) != 1 || !errors.Is(p.View.Status.Err, netcode.ErrShutdown) || !errors.Is(late.View.Status.Err, netcode.ErrShutdown) {
			t.Errorf("after %v the player has %v, and the latecomer %v", took, p.View.Status.Err, late.View.Status.Err)
		}
	})
}

// The fixture is from 20 s into a match of football, on the clock of a test. It is never written again.
func TestCheckpointOfVersion1IsRestored(t *testing.T) {
	const fixture = "testdata/football-v1.checkpoint"
	setup, log := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 4})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		a.Order("mode football")
		a.Pilots(1, netcode.ClientConfig{}, "lan")
		a.Run(20 * time.Second)
		a.Server.Suspend(time.Now())
		file, err := os.ReadFile(fixture)
		if err := cmp.Or(err, os.WriteFile(arenatest.Checkpoints(setup, "*.checkpoint")[0], file, 0o600)); err != nil {
			t.Fatal(err)
		}
		a.Revive()
		a.Run(100 * ms)
		if s := a.Truth(); !strings.Contains(log.String(), "room restored") || !s.Round.Paused || s.Football == nil || len(s.Scores) != 4 || s.Round.Score(game.Orange)+s.Round.Score(game.Blue) == 0 {
			t.Errorf("the round is %+v, and the log\n%s", s.Round, log)
		}
	})
}

func TestOnlyTheSettingsThatOrdersChangedOutlastAnUpgrade(t *testing.T) {
	setup, _ := arenatest.WithCheckpoints(t, arenatest.Setup{Seed: 1, Bots: 2, Rotation: arenatest.Stages(t, game.FreeForAll, game.Teams)})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.Enter("Ada", "lan")
		a.Order("bots 4")
		a.Order("mode football")
		a.Run(time.Second)
		a.Server.Suspend(time.Now())
		a.Revive(func(o *match.Options) { o.Round, o.Bots = 7*time.Minute, 10 })
		a.Run(6 * time.Second)
		a.Order("restart")
		a.Run(time.Second)
		if s := &p.Scene; len(s.Scores) != 4 || s.Round.Seconds < 6*60 || s.Round.Seconds > 7*60 {
			t.Errorf("%d players have %d s left, want the 4 of the order and the 7 min of the flag", len(s.Scores), s.Round.Seconds)
		}
		p.Quit()
		a.Run(5 * time.Second)
		if got := a.Order("status"); !strings.Contains(got, "opens with Football") {
			t.Errorf("the status is %q", got)
		}
	})
}
