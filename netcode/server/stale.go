package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file keeps a stale checkpoint from being played on. A disk that has turned read-only keeps the old checkpoint, and
// cannot be told that it is out of date. So the clients are told, and they tell the next server when they resume.

// warnUnsaved tells a client that the room has got to this tick without the disk.
func (r *Room) warnUnsaved(v *viewer) {
	v.warnedAt = r.now
	r.courier.write(r.now, v, protocol.TypeUnsaved, new(r.unsaved(r.sim.state.Tick)).Code)
}

// unsaved returns that word for a tick. It is sealed, or any player could end a restored match by inventing it.
func (r *Room) unsaved(tick schema.Tick) protocol.Unsaved {
	mac := hmac.New(sha256.New, r.shared.config.Key[:])
	fmt.Fprintln(mac, "hindsight unsaved", r.shared.instance, tick, r.name)
	word := protocol.Unsaved{Tick: tick}
	copy(word.Seal[:], mac.Sum(nil))
	return word
}

// stale reports whether what a resuming client says shows that the room was restored to before what that client was told.
func (r *Room) stale(word protocol.Unsaved) bool {
	lost := slices.ContainsFunc(r.writer.lost, func(s checkpoint.Span) bool { return s.After < word.Tick && word.Tick <= s.Until })
	if !lost {
		return false
	}
	genuine := r.unsaved(word.Tick)
	return hmac.Equal(word.Seal[:], genuine.Seal[:])
}

// abandon gives up a room that was restored from a stale checkpoint. Its players are told that their seats are gone.
func (r *Room) abandon(arrivals []arrival) {
	for _, a := range arrivals {
		r.shared.refuse(r.now, a.conn, refusal{reason: core.ErrRestarted})
	}
	r.dropCheckpoint(errors.New("it is older than what a player was told, so playing on would undo that"))
	r.writer.folder = nil
	r.close(r.now, core.ErrRestarted, nil)
}
