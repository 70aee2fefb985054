package client

import (
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is how an input sender saves packets. Headers are most of each, so it rests on every other tick whose input the
// server would guess anyway. Any other input leaves at once, and again on the next tick.

const (
	// cleanFor is how long a link must lose nothing. Where packets are lost, each one's repeat of the last is needed in time.
	cleanFor = 10 * time.Second
	// firstClean takes its place on a new connection.
	firstClean = 2 * time.Second
)

type rest struct {
	from time.Time   // when it may next begin
	tick schema.Tick // on which the server has been told to expect nothing
}

// unchanged reports whether the input of a tick is the one that would stand in for it, but for unhurried controls. It
// returns that one.
func (in *inputSender) unchanged(tick schema.Tick, input schema.Input) (standIn schema.Input, same bool) {
	standIn = protocol.FallbackInput(in.game.Schema, in.sent.at(tick-1), true)
	for _, i := range in.game.Unhurried {
		input[i] = standIn[i]
	}
	return standIn, input == standIn
}

// settled returns the input that a tick gets, given the player's.
func (in *inputSender) settled(tick schema.Tick, input schema.Input) schema.Input {
	standIn, same := in.unchanged(tick, input)
	if same && tick == in.rest.tick {
		return standIn
	}
	return input
}

// resting reports whether the newest input need not be sent.
func (in *inputSender) resting() bool {
	_, same := in.unchanged(in.committed, in.sent.at(in.committed))
	return same && in.committed == in.rest.tick
}

// announceRest has a message say so, if the sender may rest on the next tick.
func (in *inputSender) announceRest(m *protocol.Inputs, now time.Time, path transport.Stats) {
	if in.rest.from.IsZero() {
		in.rest.from = now.Add(firstClean)
	}
	if path.LossOut > 0 || path.LossIn > 0 {
		in.rest.from = now.Add(cleanFor)
	}
	_, same := in.unchanged(in.committed, in.sent.at(in.committed))
	if same && !in.resting() && !m.Reliable && !in.shared && now.After(in.rest.from) {
		m.Rests = true
		in.rest.tick = in.committed + 1
	}
}

// unrested returns a tick that the server may have taken for a resting one, as of a snapshot, although it was none; or zero.
func (in controls) unrested(s *schema.Schema, h *protocol.Snapshot) schema.Tick {
	next := h.Input + 1
	if next <= h.Tick && in.history.at(next) != protocol.FallbackInput(s, in.history.at(h.Input), true) {
		return next
	}
	return 0
}
