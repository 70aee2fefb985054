package server

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/schema"
)

type stillModel struct{}

func (stillModel) Move(*core.Step) {}

func stillGame() *core.Game {
	return &core.Game{
		Name:     "still",
		Schema:   &schema.Schema{Kinds: []schema.Kind{{Name: "marker"}}},
		NewModel: func([]byte) (core.Model, error) { return stillModel{}, nil },
	}
}

func TestStartFailsIfCheckpointsAreAskedOfRulesThatHaveNone(t *testing.T) {
	config := Config{Game: stillGame(), NewRules: func(*Room) Rules { return BaseRules{} }, Checkpoints: t.TempDir()}
	_, err := New(config, time.Now(), func(netip.AddrPort, []byte) {})
	if err == nil || !strings.Contains(err.Error(), "Checkpointer") {
		t.Errorf("got %v, want an error that names the Checkpointer", err)
	}
}

func TestOnlyTheServersOwnWordShowsACheckpointStale(t *testing.T) {
	r := &Room{name: "attic", shared: &shared{instance: 7, config: Config{Key: NewKey()}}}
	r.writer.lost = []checkpoint.Span{{After: 100, Until: 200}}
	for tick, want := range map[schema.Tick]bool{100: false, 101: true, 200: true, 201: false} {
		if got := r.stale(r.unsaved(tick)); got != want {
			t.Errorf("word of tick %d: got stale %v, want %v", tick, got, want)
		}
	}
	invented := r.unsaved(50)
	invented.Tick = 150
	if r.stale(invented) {
		t.Error("word that a client has altered makes the room stale, want it ignored")
	}
}
