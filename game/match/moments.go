package match

import (
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/killcam"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps a clip of each of the evening's best moments, and hands them out on the podium.

// keepMoments follows each tick.
func (h *hosted) keepMoments() {
	best := h.Moments()
	h.killcams.KeepOnly(func(id uint64) bool {
		return slices.ContainsFunc(best, func(m game.Moment) bool { return m.ID == id })
	})
	for _, m := range best {
		if m.ID > h.newestMoment {
			h.killcams.Keep(m.ID, m.Seat)
		}
	}
	h.noteNewestMoment()
	switch {
	case !h.Evening().Podium:
		h.momentsShared = false
	case !h.momentsShared:
		h.momentsShared = true
		h.killcams.ShareKeepsakes(0)
	}
}

func (h *hosted) noteNewestMoment() {
	for _, m := range h.Moments() {
		h.newestMoment = max(h.newestMoment, m.ID)
	}
}

// shareMomentsWith gives the clips to a player who comes, or comes back, during the podium.
func (h *hosted) shareMomentsWith(seat schema.Seat) {
	if h.momentsShared {
		h.killcams.ShareKeepsakes(seat)
	}
}

// MomentClip is one of the evening's best moments, with the world in which to draw it.
type MomentClip struct {
	*Rerun
	World *game.World
}

// TakeMoments returns the clips that have arrived since the last call, by the ids of their moments, or nil. Call it once a frame.
func TakeMoments(client *netcode.Client) map[uint64]MomentClip {
	arrived := killcam.TakeKeepsakes(client, arena())
	if arrived == nil {
		return nil
	}
	clips := map[uint64]MomentClip{}
	for id, r := range arrived {
		world, err := WorldOf(r.Info())
		rerun := rerunOf(r)
		if err == nil && rerun != nil {
			clips[id] = MomentClip{rerun, world}
		}
	}
	return clips
}
