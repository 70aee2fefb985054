package server

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is what follows Room.End: the players go once they have their results, and the room stays until its spectators have seen the end.

// lastLook is for how long the last tick stays on show. In that time a poor link can repeat what it has lost.
const lastLook = 2 * time.Second

// mayFinish reports whether the last tick has been run, and there is no more reason to wait for the disk or the players.
func (r *Room) mayFinish() bool {
	if r.endedAt.IsZero() || !r.Committed() {
		return false
	}
	owed := slices.ContainsFunc(r.seats.players, func(p *player) bool { return p.viewer != nil && len(p.announcements) > 0 })
	return !owed || r.now.Sub(r.endedAt) >= lastLook
}

// finish ends the match. Unless someone is watching, that closes the room.
func (r *Room) finish() {
	if r.spectatorBuffer == nil {
		r.close(r.now, core.ErrShutdown, nil)
		return
	}
	r.dropCheckpoint(nil)
	r.writer.folder = nil
	r.finished.Store(true)
	r.board.postPlayers(nil)
	for _, p := range r.seats.players {
		r.disconnect(p, core.ErrShutdown)
		r.directory.release(p.token) // whoever is arriving again is released there
	}
	r.Log().Info("the match has ended, and its spectators have yet to see that")
}

// playOut takes the place of a turn in a room that has finished. No tick is simulated, and the rules are not called.
func (r *Room) playOut(due schema.Tick) {
	for _, a := range r.mailbox.take() {
		if a.join.Spectate {
			r.admit(&a)
			continue
		}
		r.shared.refuse(r.now, a.conn, refusal{core.ErrShutdown, "the match has ended"})
		r.directory.release(a.token)
	}
	r.attendSpectators()
	g, game, before := r.spectatorBuffer, r.sim.game, r.sim.state.Tick
	if g == nil || game.Duration(float64(g.played-g.newest().played)) > r.spectatorDelay+lastLook {
		r.close(r.now, core.ErrShutdown, nil)
		return
	}
	r.sim.state.Tick = due
	g.played += min(due-before, schema.Tick(game.Ticks(core.MaxCatchUp))) // a stall must not make them miss the end
	r.broadcast(before)
	r.board.post(due, len(g.spectators), false)
}
