package core

import (
	"math"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// MaxSnapshotSize is the largest [Game.SnapshotSize] at which a view is sure to be sent whole, over a link with room for it.
const MaxSnapshotSize = 1172

// SnapshotSize returns the most bytes that a full snapshot of a state takes, for any seat that sees all of it. It
// depends on the kinds and owners of the entities, and not on their values.
func (g *Game) SnapshotSize(state *schema.State) (size int) {
	header := fullestHeader()
	var writer wire.Coder
	for seat := schema.Seat(1); seat <= schema.MaxSeat; seat++ {
		message, _ := protocol.Encode(&writer, protocol.TypeSnapshot, func(c *wire.Coder) {
			header.Code(c, header.Tick)
			delta.Codec{Schema: g.Schema, Reader: seat}.Write(c, &schema.State{}, state)
		}) // a value out of range takes as many bits as any other
		size = max(size, len(message)+MaxSnapshotSize-protocol.MaxDatagram)
	}
	return size
}

// fullestHeader has all the evidence that a header holds, each piece as old as it can be, from a seat of long standing.
func fullestHeader() protocol.Snapshot {
	const tick, longAgo = 1 << 30, 1 << 16
	const oldest = tick - 2*protocol.MaxBaselineAge
	h := protocol.Snapshot{
		Tick: tick, Input: tick - longAgo, Arrival: protocol.Arrival{Input: tick - longAgo, Early: -longAgo / protocol.EarlyUnit},
		Missed: oldest, Ruled: oldest,
		HasHealth: true, Health: protocol.Health{
			Inputs:      math.MaxInt32,
			Missed:      math.MaxInt32,
			WorkMicros:  1e7,
			LateMillis:  1e7,
			BudgetKbits: 1e7,
			QueueMillis: 1e4,
		},
	}
	for range protocol.MaxTouches {
		h.Touches = append(h.Touches, protocol.Touch{Tick: oldest})
	}
	return h
}
