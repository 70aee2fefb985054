package client

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestPullThatTheServerHadOnlyQueuedIsSentAgainAfterAResume(t *testing.T) {
	trigger := &schema.Schema{Controls: []schema.Control{{Name: "fire", Max: 1, Mode: schema.Trigger}}}
	in := inputSender{game: &core.Game{Schema: trigger}}
	fire := schema.Input{1}
	in.unacked = []protocol.Command{{Tick: 100, Input: fire}, {Tick: 110}, {Tick: 120, Input: fire}, {Tick: 130}}
	in.acknowledge(&protocol.Snapshot{Tick: 105, Input: 125})
	in.reconnect()
	var got []schema.Tick
	for _, c := range in.unacked {
		got = append(got, c.Tick)
	}
	if want := []schema.Tick{120, 130}; !slices.Equal(got, want) {
		t.Errorf("the inputs of ticks %v are due again, want %v", got, want)
	}
}
