package game_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestLegacyLayoutIsThatOfTheFirstRelease(t *testing.T) {
	const want = 0x36fa14cc707cae0b
	if got := game.New().Schema.Legacy.Schema.Fingerprint(); got != want {
		t.Errorf("its schema has the fingerprint %#x, want %#x", got, uint64(want))
	}
}

// firstEvents returns the first event of each kind in a recording.
func firstEvents(t *testing.T, path string) map[uint8]*netcode.Event {
	t.Helper()
	r, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	first := map[uint8]*netcode.Event{}
	for _, m := range slices.Backward(r.Marks()) {
		if m.Event != nil {
			first[m.Event.Kind] = m.Event
		}
	}
	if notice := r.Info().Notice; strings.Contains(notice, "changed") {
		t.Errorf("%s has the notice %q, want nothing lost", path, notice)
	}
	return first
}

// The first release wrote the fixtures, and read from them what this test wants. They are never written again.
func TestEventsOfTheFirstReleaseAreRead(t *testing.T) {
	teams := firstEvents(t, "testdata/teams-v2.replay")
	goal := firstEvents(t, "testdata/football-v2.replay")[game.EventGoal]
	place := func(e *netcode.Event) string { return fmt.Sprintf("%.3f", game.PlaceOf(e)) }
	scorched := game.BeamOf(teams[game.EventScorched])
	for _, c := range []struct {
		what      string
		got, want any
	}{
		{"a spawn", place(teams[game.EventSpawn]), "{5.600 13.600}"},
		{"a pickup", place(teams[game.EventPickup]), "{35.000 2.600}"},
		{"a throw", place(teams[game.EventThrown]), "{16.277 5.090}"},
		{"a blast", place(teams[game.EventBlast]), "{14.480 0.945}"},
		{"a beam's end", place(teams[game.EventBeam]), "{23.092 0.000}"},
		{"a blast's reach", fmt.Sprintf("%.3f %d %d", scorched.From, scorched.Victim, scorched.Damage), "{15.818 2.377} 4 42"},
		{"a kill's place", place(teams[game.EventKill]), "{10.604 5.732}"},
		{"a kill's victim", game.VictimOf(teams[game.EventKill]), schema.Seat(4)},
		{"a goal's place", place(goal), "{1.639 13.059}"},
		{"a goal", game.GoalOf(goal), game.Goal{For: game.Blue, Scorer: 2, Assist: 4}},
		{"who joined", game.NameOf(teams[game.EventJoined]), "Ada"},
		{"who left", game.NameOf(teams[game.EventLeft]), "Bo"},
		{"chat", game.ChatOf(teams[game.EventChat]), game.Chat{Name: "Ada", Text: "good luck, Bo"}},
		{
			"a ballot", strings.Join(game.BallotOf(teams[game.EventBallot]), ", "),
			"Free-for-all on Sluice, Football on Stadium, Teams on Sluice",
		},
		{
			"a result", game.ResultOf(teams[game.EventResult]),
			game.Result{Round: 1, Winner: "Orange", WinnerKills: 3, Place: 1, Of: 6, Kills: 1, Mode: game.Teams},
		},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.what, c.got, c.want)
		}
	}
}

// grownArena returns the game with another name and reach, and with a new field, kind and control.
func grownArena() *netcode.Game {
	g := game.New()
	grown := *g.Schema
	grown.Kinds = append(slices.Clone(grown.Kinds), schema.Kind{Name: "weather", IDs: schema.IDRange{First: schema.MaxID, Count: 1}})
	grown.Kinds[0].Fields = append(slices.Clone(grown.Kinds[0].Fields), schema.Field{Name: "wind", Max: 9})
	grown.Controls = append(slices.Clone(grown.Controls), schema.Control{Name: "duck", Max: 1})
	g.Name = "hindsight-arena/999"
	g.Schema = &grown
	g.Reach++
	return g
}

func TestCheckpointOfVersion1IsRestoredAfterTheArenaHasGrown(t *testing.T) {
	wantFootballRestored(t, "match/testdata/football-v1.checkpoint", 2, 0)
}

func TestCheckpointOfVersion2IsRestoredAfterTheArenaHasGrown(t *testing.T) {
	wantFootballRestored(t, "testdata/football-v2.checkpoint", 0, 1)
}

// wantFootballRestored restores a fixture of four players into the grown arena, and checks its score.
func wantFootballRestored(t *testing.T, fixture string, orange, blue int) {
	t.Helper()
	file, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	folder := t.TempDir()
	server := netcode.ServerConfig{Checkpoints: folder, Log: slog.New(slog.NewTextHandler(&log, nil))}
	arenatest.Play(t, arenatest.Setup{Server: server}, func(t *testing.T, a *arenatest.Arena) {
		a.Enter("Ada", "lan").Crash()
		a.Crash()
		paths, _ := filepath.Glob(filepath.Join(folder, "*", "*.checkpoint"))
		if err := os.WriteFile(paths[0], file, 0o600); err != nil {
			t.Fatal(err)
		}
		time.Sleep(20 * time.Second) // the fixture is from that far into a test
		config := a.Config()
		config.Game = grownArena()
		a.Restart(config)
		a.Run(100 * time.Millisecond)
		if !strings.Contains(log.String(), "room restored") || strings.Contains(log.String(), "lost=") {
			t.Fatalf("got the log\n%s\nwant the room restored whole", &log)
		}
		scene := a.Truth()
		round := scene.Round
		if scene.Football == nil || len(scene.Scores) != 4 || round.Score(game.Orange) != orange || round.Score(game.Blue) != blue {
			t.Errorf("got the round %+v with %d scores, want football with four players at %d to %d", round, len(scene.Scores), orange, blue)
		}
	})
}
