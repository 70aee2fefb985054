package lab

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
)

// record is what has lately happened in a rig. Everything that the lab draws or quotes is read from one.
type record struct {
	now      time.Duration      // the rig's clock
	screens  [2]overlay.History // each player's frames
	truth    overlay.History    // the server's state after each tick
	messages []*Message         // in the order in which they were sent
	world    *game.World
	seats    [2]schema.Seat
}

// keep returns a copy that stays as it is while the rig runs on.
func (r *record) keep() *record {
	kept := *r
	kept.truth = slices.Clone(r.truth)
	kept.messages = make([]*Message, len(r.messages))
	for p, h := range r.screens {
		kept.screens[p] = slices.Clone(h)
	}
	for i, m := range r.messages {
		kept.messages[i] = new(*m)
	}
	return &kept
}

// read returns the scene in the last frame of one of the record's histories.
func (r *record) read(h overlay.History) *game.Scene {
	var s game.Scene
	s.Read(r.world, h.Last().Status.Seat, h.Last().Items)
	return &s
}
