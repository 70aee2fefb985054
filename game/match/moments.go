package match

import (
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/killcam"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps a clip of each of the evening's best moments, and hands them out on the podium.

// clipKey is the id of a moment's clip. A clip can hold several highlights, so its key has the tick and the seat of the one that
// is meant, below the moment's own id.
type clipKey uint64

const seatBits, tickBits = 8, 32

func clipKeyOf(m game.Moment) clipKey {
	return clipKey(m.ID<<(tickBits+seatBits) | uint64(uint32(m.Tick))<<seatBits | uint64(m.Seat))
}

func (k clipKey) momentID() uint64 { return uint64(k) >> (tickBits + seatBits) }

// means reports whether an event is the moment itself.
func (k clipKey) means(e *netcode.Event) bool {
	return isHighlight(e) && uint32(e.Tick) == uint32(k>>seatBits) && uint8(e.Seat) == uint8(k)
}

// keepMoments follows each tick.
func (h *hosted) keepMoments() {
	best := h.Moments()
	h.killcams.KeepOnly(func(id uint64) bool {
		return slices.ContainsFunc(best, func(m game.Moment) bool { return clipKeyOf(m) == clipKey(id) })
	})
	for _, m := range best {
		if m.ID > h.newestMoment {
			h.killcams.Keep(uint64(clipKeyOf(m)), m.Seat)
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
		key := clipKey(id)
		rerun := rerunOf(r, key.means)
		if err == nil && rerun != nil {
			clips[key.momentID()] = MomentClip{rerun, world}
		}
	}
	return clips
}
