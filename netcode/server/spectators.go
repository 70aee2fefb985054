package server

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file follows a spectator from arriving to leaving.

// spectator is someone who watches without a seat. Like a seat, that outlives connections.
type spectator struct {
	token         tokenHash
	name, account string
	presence      presence
	viewpoint     viewpoint // on the spectator buffer's history, for the seat whose view they have
	viewer        *viewer   // nil between connections
}

func (s *spectator) member() Member {
	return Member{Name: s.name, Account: s.account, Addr: s.presence.addr}
}

// Spectators returns who is watching, in order of joining.
func (r *Room) Spectators() (members []Member) {
	for _, s := range r.spectatorBuffer.list() {
		members = append(members, s.member())
	}
	return members
}

// KickSpectators is [Room.Kick] for each spectator of whom which reports true. It returns how many those are.
func (r *Room) KickSpectators(which func(Member) bool, why string) (n int) {
	for _, s := range r.spectatorBuffer.list() {
		if which(s.member()) {
			s.presence.kicked = new(r.shared.farewell(why))
			n++
		}
	}
	return n
}

// SetSpectatorDelay takes the place of Config.SpectatorDelay in this room. It is held to between zero and a minute.
func (r *Room) SetSpectatorDelay(delay time.Duration) {
	r.spectatorDelay = min(max(delay, 0), protocol.MaxDelay)
}

// HoldSpectators keeps this tick from counting toward the spectators' delay. Call it from Rules.Tick on every tick on which
// the world stands still with something hidden, as in a pause. Their picture then stands still too, and cannot catch up.
// The room does that itself for a stall. Spectators who have no picture yet get one without the players: it has only what
// every seat can see.
func (r *Room) HoldSpectators() {
	if r.spectatorBuffer != nil {
		r.spectatorBuffer.held = true
	}
}

// Disclose says that nothing which has happened so far is a secret any longer, as when a round is over. The spectators
// still get it late, but [Room.HoldSpectators] does not stop them from watching it.
func (r *Room) Disclose() {
	if r.spectatorBuffer != nil {
		r.spectatorBuffer.disclosed = r.spectatorBuffer.played
	}
}

func (r *Room) streamOf(s *spectator) stream {
	return stream{r.spectatorBuffer.shown.setup, s.viewpoint.seat, r.spectatorDelay}
}

// isLeaving reports whether they have said goodbye, perhaps to take a seat on this very turn.
func (s *spectator) isLeaving() bool { return s.viewer != nil && hasQuit(s.viewer.conn) }

func (r *Room) addSpectator(token tokenHash, who Member) *spectator {
	if r.spectatorBuffer == nil {
		r.spectatorBuffer = newSpectatorBuffer(&r.shared.config, &r.sim)
		r.seats.changed = true
	}
	s := &spectator{token: token, name: r.names().forSpectator(who), account: who.Account, viewpoint: newViewpoint(&r.sim, 0)}
	s.viewpoint.history = &r.spectatorBuffer.history
	r.spectatorBuffer.spectators = append(r.spectatorBuffer.spectators, s)
	return s
}

func (r *Room) admitSpectator(a *arrival) {
	i := slices.IndexFunc(r.spectatorBuffer.list(), func(s *spectator) bool { return s.token == a.token })
	resumed := i >= 0
	if !resumed {
		i = len(r.spectatorBuffer.list())
		who := Member{Name: a.join.Name, Account: a.account, Addr: a.conn.Addr()}
		r.addSpectator(a.token, who).presence.savedBy = r.writer.hurry()
	}
	g := r.spectatorBuffer
	s := g.spectators[i]
	if reason := s.presence.mayResume(r.now, a.conn); reason != 0 {
		r.shared.refuse(r.now, a.conn, refusal{reason: reason})
		return
	}
	s.disconnect(r.now, core.ErrReplaced)
	s.follow(a.join.Watch)
	s.viewer = newViewer(a, 0, &s.viewpoint)
	s.presence.connect(r.now, a)
	r.welcome(s.viewer, r.streamOf(s), protocol.Welcome{Resumed: resumed, Grace: r.shared.config.graceFor(a.join.Sleeps)})
	s.viewer.write(r.now, g.roster.whole)
	s.viewer.write(r.now, g.roster.pings)
	r.Log().Info("watching", "name", s.name, "conn", a.conn.Serial(), "addr", a.conn.Addr(), "resumed", resumed)
}

func (s *spectator) follow(seat schema.Seat) {
	if seat != s.viewpoint.seat {
		s.viewpoint.seat = seat
		s.viewpoint.sets.clear()
		if s.viewer != nil {
			s.viewer.stream = stream{} // its baselines are gone, even if it changes back at once
		}
	}
}

func (s *spectator) disconnect(now time.Time, reason core.Reason) {
	if s.viewer != nil {
		s.viewer.conn.Close(now, byte(reason))
		s.viewer = nil
	}
}

// attendSpectators handles what they have sent, and notices who has gone.
func (r *Room) attendSpectators() {
	g, config := r.spectatorBuffer, &r.shared.config
	if g == nil {
		return
	}
	g.spectators = slices.DeleteFunc(g.spectators, func(s *spectator) bool {
		if why := s.presence.kicked; why != nil {
			r.directory.evict(s.token, *why)
			if s.viewer != nil {
				s.viewer.conn.CloseSaying(r.now, byte(core.ErrRemoved), *why)
			}
			r.Log().Info("stopped watching", "name", s.name, "conn", s.presence.serial, "reason", core.ErrRemoved.Name())
			return true
		}
		r.listenToSpectator(s)
		reason, silence := s.presence.follow(r.now, s.viewer, &r.sim.stall, config)
		if reason != 0 {
			s.disconnect(r.now, reason)
		}
		// They have no body that must stay for a while.
		gone := (!s.presence.quitted.IsZero() || silence > config.graceFor(s.presence.sleeps)) && r.directory.release(s.token)
		if gone {
			s.disconnect(r.now, core.ErrSeatExpired)
			r.Log().Info("stopped watching", "name", s.name, "conn", s.presence.serial)
		}
		return gone
	})
	if len(g.spectators) == 0 {
		r.spectatorBuffer = nil
	}
}

func (r *Room) listenToSpectator(s *spectator) {
	if s.viewer != nil {
		if reason := r.receiveUploads(s.viewer); reason != 0 {
			s.disconnect(r.now, reason)
		}
	}
	for n := 0; n < maxMessagesPerTurn && s.viewer != nil; n++ {
		m, ok := s.viewer.conn.Read()
		if !ok {
			return
		}
		reason := core.ErrMalformed
		switch kind, c := protocol.Open(m.Data); {
		case kind == protocol.TypeInputs:
			reason = r.receiveAcks(s.viewer, c, false)
		case kind == protocol.TypeWatch && m.Reliable:
			var seat protocol.Watch
			seat.Code(c)
			if !s.viewer.desk.limits.allow(r.now, 0) {
				reason = core.ErrFlood
			} else if c.Finish() == nil {
				reason = 0
				s.follow(schema.Seat(seat))
			}
		}
		if reason != 0 {
			s.disconnect(r.now, reason)
		}
	}
}
