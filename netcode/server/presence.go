package server

import (
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// This file follows a person from arriving, through being away, to leaving.

// Each resume costs the room a welcome, perhaps with the setup, and everyone a roster. A client tries once a second.
const (
	resumeRate  = 2 // a second, for one seat
	resumeBurst = 10
)

// presence is how a person has been in touch, over all their connections.
type presence struct {
	serial  uint64         // of the newest connection
	addr    netip.AddrPort // likewise
	contact time.Time      // when both directions last worked
	away    bool
	sleeps  bool      // their client has said that it may be put to sleep
	absent  time.Time // since when the client has said that nobody is at its controls; zero if it does not
	quitted time.Time // zero unless the player has quit
	savedBy uint64    // the write of the checkpoint that first has their place, or zero if a restore gave them that
	resumes *rate.Limiter
	kicked  *string // why; nil unless the rules have asked for that
}

// silence returns for how long the person has been out of touch, not counting a stall that nobody had noticed before.
func (p *presence) silence(now time.Time, last *stall) time.Duration {
	if !p.away && p.contact.Before(last.ended) {
		return now.Sub(last.ended)
	}
	return now.Sub(p.contact)
}

// attend notes whether the client says that someone is at its controls.
func (p *presence) attend(now time.Time, present bool) {
	if present {
		p.absent = time.Time{}
	} else if p.absent.IsZero() {
		p.absent = now
	}
}

// connect notes a new connection.
func (p *presence) connect(now time.Time, a *arrival) {
	p.serial = a.conn.Serial()
	p.addr = a.conn.Addr()
	p.sleeps = a.join.Sleeps
	p.contact = now
	p.quitted = time.Time{}
	p.attend(now, true)
}

// mayResume returns why a connection may not take the place of the last, or zero.
func (p *presence) mayResume(now time.Time, conn *transport.Conn) core.Reason {
	if p.resumes == nil {
		p.resumes = rate.NewLimiter(resumeRate, resumeBurst)
	}
	switch {
	case conn.Serial() < p.serial: // a delayed join from an attempt that the client gave up
		return core.ErrReplaced
	case !p.resumes.AllowN(now, 1):
		return core.ErrFlood
	}
	return 0
}

// follow takes word from a viewer, which may be nil. It returns why that is to be disconnected, or zero, and for how long
// the person has been out of touch.
func (p *presence) follow(now time.Time, v *viewer, last *stall, config *Config) (reason core.Reason, silence time.Duration) {
	if v != nil {
		if contact := v.conn.Stats().Contact(); contact.After(p.contact) {
			p.contact = contact
		}
		code, _ := v.conn.Closed()
		reason = core.Reason(code)
		if reason == core.ErrQuit {
			p.quitted = now
		}
	}
	silence = p.silence(now, last)
	if reason == 0 && silence > config.Timeout {
		reason = core.ErrTimeout
	}
	return reason, silence
}

// lapsed returns why the seat is to be given up, or zero.
func (p *presence) lapsed(now time.Time, silence time.Duration, config *Config) core.Reason {
	switch quit := !p.quitted.IsZero(); {
	case quit && now.Sub(p.quitted) >= config.Linger:
		return core.ErrQuit
	case !quit && silence > config.graceFor(p.sleeps):
		return core.ErrSeatExpired
	}
	return 0
}

func (r *Room) playerLog(p *player) *slog.Logger {
	return r.Log().With("seat", p.id, "name", p.name, "conn", p.presence.serial, "input", p.inputs.newest)
}

// admit gives a connection its seat, old or new.
func (r *Room) admit(a *arrival) {
	r.handOverSeats()
	switch p, no := r.seats.holder(a.token), r.directory.lost(r.now, a.token); {
	case no.reason != 0: // the rules have removed them while they were arriving
		r.shared.refuse(r.now, a.conn, no)
	case a.join.Spectate:
		r.admitSpectator(a)
	case p != nil:
		r.resume(p, a)
	default:
		r.join(a)
	}
}

// handOverSeats does what the directory has decided about seats that are taken.
func (r *Room) handOverSeats() {
	for _, h := range r.mailbox.takeHandovers() {
		p := r.seats.holder(h.from)
		switch {
		case p == nil: // the seat has been given up meanwhile
		case h.idle:
			p.presence.kicked = new(idleFarewell)
			r.expel(p)
		default:
			p.token = h.to
			p.activity = activity{}
			r.writer.urgent = true
		}
	}
}

func (r *Room) join(a *arrival) {
	p := r.seats.add(seat{name: r.names().unique(a.join.Name, "Player"), token: a.token, account: a.account}, &r.sim)
	if p == nil {
		r.shared.refuse(r.now, a.conn, refusal{reason: core.ErrFull})
		r.directory.release(a.token)
		return
	}
	p.presence.savedBy = r.writer.hurry()
	r.connect(p, a, false)
	r.playerLog(p).Info("joined", "addr", a.conn.Addr())
	r.rule(func() { r.rules.Join(p.id) })
}

func (r *Room) resume(p *player, a *arrival) {
	if reason := p.presence.mayResume(r.now, a.conn); reason != 0 {
		r.shared.refuse(r.now, a.conn, refusal{reason: reason})
		return
	}
	r.disconnect(p, core.ErrReplaced)
	r.setAway(p, true)
	r.names().reclaim(p)
	r.connect(p, a, true)
	r.courier.repeatNews(r.now, p)
	if p.pair != nil {
		r.courier.repeatNews(r.now, p.partner)
	}
	r.shared.totals.resumes.Add(1)
	r.playerLog(p).Info("resumed", "addr", a.conn.Addr())
	r.setAway(p, false)
}

// connect gives a player a new viewer, and welcomes that.
func (r *Room) connect(p *player, a *arrival, resumed bool) {
	p.viewer = newViewer(a, p.id, &p.viewpoint)
	r.viewers = append(r.viewers, p.viewer)
	p.presence.connect(r.now, a)
	p.inputs.reconnect()
	if p.partner != nil {
		p.shareViewer()
	}
	r.seats.changed = true
	r.welcome(p.viewer, stream{setup: r.sim.setup, reader: p.id}, protocol.Welcome{
		Seat: p.id, Resumed: resumed, NextRequest: p.requests.next, Outcomes: r.writer.confirmed(p), Partner: p.partnerNews(0),
		Grace: r.shared.config.graceFor(a.join.Sleeps),
	})
}

// watch notices that a person has fallen silent, come back, or gone.
func (r *Room) watch(p *player) {
	reason, silence := p.presence.follow(r.now, p.viewer, &r.sim.stall, &r.shared.config)
	if reason != 0 {
		r.disconnect(p, reason)
	}
	// Saying so is no quicker than pulling the cable, or it would be a way to dodge.
	absent := !p.presence.absent.IsZero() && r.now.Sub(p.presence.absent) >= protocol.AwayAfter
	r.setAway(p, p.viewer == nil || silence >= protocol.AwayAfter || absent)
	if p.partner != nil {
		r.watchPartner(p)
	}
	r.watchActivity(p)

	if reason := p.presence.lapsed(r.now, silence, &r.shared.config); reason != 0 && r.directory.release(p.token) {
		r.leave(p, reason)
	}
}

func (r *Room) leave(p *player, reason core.Reason) {
	r.disconnect(p, reason)
	if p.partner != nil {
		r.leavePartner(p.partner, refusal{reason: reason})
	}
	r.playerLog(p).Info("left", "reason", reason.Name())
	r.seats.remove(p)
	r.writer.urgent = true
	r.rule(func() { r.rules.Leave(p.id) })
}

func (r *Room) setAway(p *player, away bool) {
	if p.presence.away == away {
		return
	}
	p.presence.away, r.seats.changed = away, true
	if away {
		r.playerLog(p).Info("away")
		r.rule(func() { r.rules.Away(p.id) })
	} else {
		r.playerLog(p).Info("back")
		r.rule(func() { r.rules.Resume(p.id) })
	}
}

// disconnect ends a player's connection, if they have one. The seat stays. A partner has none of their own.
func (r *Room) disconnect(p *player, reason core.Reason) {
	if p.viewer != nil && !p.isPartner() {
		p.viewer.conn.Close(r.now, byte(reason))
		r.viewers = slices.DeleteFunc(r.viewers, func(v *viewer) bool { return v == p.viewer })
		p.viewer = nil
		if p.partner != nil {
			p.shareViewer()
		}
		r.playerLog(p).Info("disconnected", "reason", reason.Name())
	}
}
