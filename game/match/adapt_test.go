package match_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/recordtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// oldRecording has one player, in a game with that name whose players had other fields, and were its only kind.
func oldRecording(t *testing.T, name string) *replay.Recording {
	t.Helper()
	fields := []schema.Field{{Name: "x", Max: 999, Scale: 0.5}, {Name: "y", Max: 999, Scale: 0.5}, {Name: "mood", Max: 9}, {Name: "health", Max: 200}}
	old := &netcode.Game{Name: name, Schema: &schema.Schema{Kinds: []schema.Kind{{Name: "player", Role: schema.Avatar, Fields: fields}}}}
	record := &core.Record{
		State: schema.State{Tick: 1, Entities: []schema.Entity{{ID: 79, Owner: 1, Fields: [schema.MaxFields]int32{21, 8, 7, 60}}}},
		Seats: []core.SeatRecord{{Seat: 1}},
	}
	var file bytes.Buffer
	if err := replay.Excerpt(&file, replay.Meta{Game: old, Setup: match.Defaults().Rotation[0].Map.Setup()}, recordtest.Pack(record), 1, 1); err != nil {
		t.Fatal(err)
	}
	r, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRecordingFromAnArenaWithOtherFieldsIsShown(t *testing.T) {
	r := oldRecording(t, "hindsight-arena/0")
	world, err := match.WorldOf(r.Info())
	if err != nil {
		t.Fatal(err)
	}
	var scene game.Scene
	scene.Read(world, 1, r.Frames(time.Second, 0, 0)[0].Items)
	if p := scene.Player(1); p == nil || p.At != vec(10.5, 4) || p.Health != 60 || p.Shield != 0 {
		t.Errorf("the player is shown as %+v", p)
	}
}

func TestRecordingOfAnotherGameIsRefused(t *testing.T) {
	if _, err := match.WorldOf(oldRecording(t, "chess/1").Info()); err == nil {
		t.Error("it was accepted")
	}
}
