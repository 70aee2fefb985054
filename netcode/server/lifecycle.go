package server

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is how other goroutines enter a room, and how that opens, fails and closes.

// advance takes a turn if one is due. It returns when to call it next, and whether the room is still open.
func (r *Room) advance(now time.Time) (next time.Time, open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	epoch := &r.shared.epoch
	due, age := schema.Tick(epoch.tickAt(now)), now.Sub(r.shared.started)
	stalled := slices.ContainsFunc(r.shared.config.Hitches, func(h link.Outage) bool { return age >= h.Start && age-h.Start < h.Length })
	if !r.closed && !stalled && due > r.sim.state.Tick {
		r.now = now
		r.guard(now, func() {
			if r.finished.Load() {
				r.playOut(due)
				return
			}
			r.turn(due)
			if r.mayFinish() {
				r.finish()
			} else if r.seats.bots() == len(r.seats.players) && r.spectatorBuffer == nil && r.vacant() {
				r.close(now, core.ErrShutdown, nil)
			}
		})
	}
	return epoch.timeOf(due + 1), !r.closed
}

// guard runs the game's code, and ends the room if that panics.
func (r *Room) guard(now time.Time, f func()) {
	defer func() {
		if p := recover(); p != nil {
			r.fail(now, p)
		}
	}()
	f()
}

func (r *Room) visit(f func(Rules)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed && r.rules != nil {
		defer func() {
			r.depth = 0
			p := recover()
			if _, named := p.(mistake); named {
				r.fail(r.now, p)
			} else if p != nil {
				panic(p) // it is the caller's own
			}
		}()
		r.rule(func() { f(r.rules) })
	}
}

// fail ends the room after a panic. Call it from the deferred function that has recovered.
func (r *Room) fail(now time.Time, p any) {
	if m, named := p.(mistake); named {
		r.close(now, core.ErrRoomFailed, m.error)
	} else {
		r.close(now, core.ErrRoomFailed, fmt.Errorf("%v\n%s", p, debug.Stack()))
	}
}

// vacant takes a room that has no people off the server, unless someone is arriving. Its checkpoint goes first, since a
// new room may take its name at once.
func (r *Room) vacant() bool {
	r.dropCheckpoint(nil)
	if !r.directory.retire(r, false) {
		return false
	}
	r.writer.folder = nil
	return true
}

// shutDown ends the room for its players, or with ErrSuspended keeps it for the next server if it can.
func (r *Room) shutDown(now time.Time, reason core.Reason) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.closed || reason != core.ErrSuspended:
	case r.writer.folder == nil:
		reason = core.ErrShutdown
	default:
		if r.rules != nil {
			r.now = now
			r.contain(r.lastCheckpoint)
		}
		r.writer.folder, r.writer.suspended = nil, true
	}
	r.close(now, reason, nil)
}

// Draining reports whether the server is waiting to stop: see [Server.Drain].
func (r *Room) Draining() bool { return r.shared.draining.Load() }

// Suspended reports whether the room is closing only to go on under the next server: see [Server.Suspend].
func (r *Room) Suspended() bool { return r.writer.suspended }

// End ends the match after this tick. Its players are told that the server has shut down, once they have what was announced
// to them or two seconds have passed. The room closes then, or once its spectators have seen that tick; meanwhile it takes
// nobody new, and counts toward Config.MaxRooms.
func (r *Room) End() { r.ending = true }

// open starts the game in the room: afresh, or from a checkpoint unless that is nil.
func (r *Room) open(saved *checkpoint.Room) {
	for _, observe := range r.shared.config.Observers {
		r.observers = append(r.observers, observe(r))
	}
	r.Log().Info("room opened")
	r.makeRules()
	if saved != nil {
		r.restore(saved)
	}
	r.sim.commit()
}

func (r *Room) makeRules() {
	config := &r.shared.config
	model, err := config.Game.NewModel(config.Setup)
	if err != nil {
		panic(err) // New has built a model from this very setup
	}
	r.sim.start(model, config.MaxRewind)
	r.rule(func() { r.rules = config.NewRules(r) })
	if o, ok := r.rules.(Observer); ok {
		r.observers = slices.Insert(r.observers, 0, o)
	}
}

// close ends the room and its connections.
func (r *Room) close(now time.Time, reason core.Reason, fault error) {
	if r.closed {
		return
	}
	r.closed = true
	r.now = now
	r.fault = fault
	if fault == nil {
		r.dropCheckpoint(nil)
	} else {
		r.dropCheckpoint(errors.New("its room has failed"))
	}
	r.dismiss(now, reason)
	if fault != nil {
		r.Log().Error("room failed", "fault", fault.Error())
	} else {
		r.Log().Info("room closed")
	}
	for _, o := range r.observers {
		r.contain(o.Closed)
	}
}

// dismiss takes the room off the server, and tells its people.
func (r *Room) dismiss(now time.Time, reason core.Reason) {
	r.shared.dismissing.RLock()
	defer r.shared.dismissing.RUnlock()
	r.directory.retire(r, true)
	for _, a := range r.mailbox.take() {
		a.conn.Close(now, byte(reason))
	}
	for _, p := range r.seats.players {
		r.disconnect(p, reason)
	}
	for _, s := range r.spectatorBuffer.list() {
		s.disconnect(now, reason)
	}
}

// contain keeps a panic to the room while that closes. Code that has failed once may well fail again.
func (r *Room) contain(f func()) {
	defer func() {
		if p := recover(); p != nil {
			r.Log().Error("room failed while closing", "fault", fmt.Sprintf("%v\n%s", p, debug.Stack()))
		}
	}()
	f()
}
