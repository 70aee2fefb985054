package protocol_test

import (
	"testing"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestSnapshotsTicksAreReadRightWhileTheReadersGuessIsNear(t *testing.T) {
	for _, tick := range []schema.Tick{100, 1<<12 - 1, 1 << 12, 1<<16 + 3, 1 << 35} {
		for baseline, reach := range map[schema.Tick]schema.Tick{0: 32767, tick - 1: 2047, tick - protocol.MaxBaselineAge: 2047} {
			sent := protocol.Forge(protocol.TypeSnapshot, func(c *wire.Coder) { (&protocol.Snapshot{Tick: tick, Baseline: baseline}).Code(c, tick) })
			for _, near := range []schema.Tick{tick - reach, tick, tick + reach} {
				var got protocol.Snapshot
				_, r := protocol.Open(sent)
				got.Code(r, near)
				if r.Finish() != nil || got.Tick != tick || got.Baseline != baseline {
					t.Errorf("tick %d against %d was read near %d as %d against %d", tick, baseline, near, got.Tick, got.Baseline)
				}
			}
		}
	}
}
