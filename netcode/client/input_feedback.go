package client

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
)

// This file is what an input sender learns from snapshots.

// acknowledge takes the server's word on which inputs it has.
func (in *inputSender) acknowledge(h *protocol.Snapshot) {
	for _, c := range in.unacked {
		if c.Tick <= h.Input && in.game.Schema.Fires(c.Input) {
			c.Seen = protocol.Account{} // a message holds only a few
			in.queuedPulls = ring.Append(in.queuedPulls, protocol.MaxCommands, c)
		}
	}
	in.queuedPulls = slices.DeleteFunc(in.queuedPulls, func(c protocol.Command) bool { return c.Tick <= h.Tick })
	in.unacked = slices.DeleteFunc(in.unacked, func(c protocol.Command) bool { return c.Tick <= h.Input })
	// Only a message from after the reset can have named such a baseline, so the server has by now had those before it.
	if in.resetBy != 0 && h.Baseline >= in.resetBy {
		in.preempted = min(in.preempted, h.Input)
		in.resetBy = 0
	}
}

// noteArrival takes the server's word on how many ticks early an input came, and returns that if it is of any use.
func (in *inputSender) noteArrival(a protocol.Arrival, rtt time.Duration, reliable bool) (early float64, ok bool) {
	if a.Input <= 0 || in.sent[a.Input%inputMemory].tick != a.Input {
		return 0, false
	}
	early = float64(a.Early) * protocol.EarlyUnit
	// Over KCP, inputs that an outage held up all arrive in the end. Their lateness says nothing about the path.
	if math.Abs(early) > 2*inputMemory || reliable && -early > in.game.Ticks(rtt)+protocol.LossCover {
		return 0, false
	}
	offset := float64(a.Input) - in.sent[a.Input%inputMemory].local - early
	in.need(offset)
	if in.sent[(a.Input-1)%inputMemory].rested {
		in.need(offset) // it stands for two ticks, or the clock would follow the path half as quickly
	}
	return early, true
}

// strayed reports whether the clock must be set afresh, going by a new snapshot and when the one before it came.
func (in *inputSender) strayed(now time.Time, h *protocol.Snapshot, previous time.Time, rtt time.Duration) bool {
	ahead := float64(in.committed - h.Tick)
	if h.Arrival.Input != 0 && float64(h.Arrival.Early)*protocol.EarlyUnit < in.game.Ticks(protocol.MaxEarly/2) {
		ahead = 0 // the server was taking inputs when it sent this, so the snapshot is only old
	}
	return in.running() && in.inputClock.strayed(now, ahead, previous, rtt)
}
