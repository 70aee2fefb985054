package server

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// This file decides whether a player may have a partner. A partner passes every check that a newcomer does but that of
// the password, which their connection has proved.

var noPartners = refusal{core.ErrRefused, "this game takes one player for each connection"}

// partnerApplication is a wish for a partner, while Config.Bar and Config.Admit think about it.
type partnerApplication struct {
	first *player
	name  string
	addr  netip.AddrPort
	since time.Time
	// viewer is the connection that waits for the answer to a wish. It is nil once that is withdrawn or answered.
	viewer *viewer
	wish   uint64

	cancel context.CancelFunc
	answer chan admission // it has room for the one answer
}

// admission is what the hooks have said of someone.
type admission struct {
	account string
	err     error
}

// receiveWish returns why the connection is to be closed, or zero.
func (r *Room) receiveWish(p *player, c *wire.Coder) core.Reason {
	var m protocol.PartnerWish
	m.Code(c)
	if c.Finish() != nil {
		return core.ErrMalformed
	}
	v := p.viewer
	if v.wishes == nil {
		v.wishes = rate.NewLimiter(protocol.WishRate, protocol.WishBurst)
	}
	if !v.wishes.AllowN(r.now, 1) {
		return core.ErrFlood
	}
	for _, a := range r.applications {
		if a.first == p {
			a.viewer = nil // the newer wish stands
		}
	}
	switch {
	case !m.Wanted:
		r.quitPartner(p)
		r.answerWish(p, m.Serial, refusal{})
	case p.pair != nil:
		r.answerWish(p, m.Serial, refusal{})
	case !r.sim.game.AllowPartner:
		r.answerWish(p, m.Serial, noPartners)
	default:
		r.apply(p, &m)
	}
	return 0
}

// answerWish tells a player's client which partner it has, or why it has none.
func (r *Room) answerWish(p *player, wish uint64, no refusal) {
	p.partnerGone = no
	r.courier.write(r.now, p.viewer, protocol.TypePartner, new(p.partnerNews(wish)).Code)
	if no.reason != 0 && r.shared.refusals.AllowN(r.now, 1) {
		r.playerLog(p).Info("partner refused", "reason", no.reason.Name())
	}
}

// apply asks the hooks about a wish, if the lobby has space for it. They run on a goroutine of their own, since they are not
// written for a room's.
func (r *Room) apply(p *player, m *protocol.PartnerWish) {
	who := Applicant{
		Name:       words.CutName(m.Name, core.MaxNameLength),
		Room:       r.name,
		Credential: m.Credential,
		Addr:       p.presence.addr,
		Partner:    true,
		Beside:     p.account,
	}
	ctx, cancel := context.WithTimeout(context.Background(), admitTimeout)
	a := &partnerApplication{
		first: p, name: who.Name, addr: who.Addr, since: r.now, viewer: p.viewer, wish: m.Serial,
		cancel: cancel, answer: make(chan admission, 1),
	}
	if !r.shared.lobby.addPartner(a) {
		cancel()
		r.answerWish(p, m.Serial, busy)
		return
	}
	r.applications = append(r.applications, a)
	go func() {
		defer cancel()
		answer := r.shared.vetPartner(ctx, who)
		r.shared.lobby.removePartner(a)
		a.answer <- answer
	}()
}

func (s *shared) vetPartner(ctx context.Context, who Applicant) admission {
	err := s.askBar(who)
	if err != nil || s.config.Admit == nil {
		return admission{err: err}
	}
	account, err := s.ask(ctx, who)
	return admission{account, err}
}

// admitPartners acts on the answers that have come. An application whose hook has not returned keeps its place.
func (r *Room) admitPartners() {
	r.applications = slices.DeleteFunc(r.applications, func(a *partnerApplication) (done bool) {
		answer := admission{err: context.DeadlineExceeded}
		select {
		case answer = <-a.answer:
			done = true
		default:
		}
		awaited := a.viewer != nil && a.viewer == a.first.viewer
		if !awaited {
			a.cancel()
		}
		if awaited && (done || r.now.Sub(a.since) > admitTimeout) {
			a.viewer = nil
			r.admitPartner(a, answer)
		}
		return done
	})
}

func (r *Room) admitPartner(a *partnerApplication, answer admission) {
	first := a.first
	told, isRefusal := errors.AsType[Refusal](answer.err)
	switch {
	case isRefusal:
		r.answerWish(first, a.wish, refusal{core.ErrRefused, r.shared.farewell(string(told))})
	case answer.err != nil:
		r.playerLog(first).Error("the admission hook failed", "error", answer.err.Error())
		r.answerWish(first, a.wish, unchecked)
	case first.partner == nil:
		r.joinPartner(a, answer.account)
	case first.partner.account != answer.account:
		r.answerWish(first, a.wish, refusal{core.ErrRefused, "the last player's seat is still kept, so try again in a moment"})
	default:
		r.resumePartner(a)
	}
}

// joinPartner gives a partner a new seat, if there is one.
func (r *Room) joinPartner(a *partnerApplication, account string) {
	first := a.first
	token := tokenHash(core.NewToken()) // nobody holds a token with this hash, so the seat is reached only through the first
	first.activity = activity{}
	no := r.directory.placePartner(first.token, token, a.name, account)
	r.handOverSeats()
	if no.reason != 0 {
		r.answerWish(first, a.wish, no)
		return
	}
	p := r.seats.add(seat{name: r.names().unique(a.name, "Player"), token: token, account: account}, &r.sim)
	if p == nil {
		r.directory.release(token)
		r.answerWish(first, a.wish, refusal{reason: core.ErrFull})
		return
	}
	p.first = first
	first.partner = p
	r.pairUp(first)
	r.writer.urgent = true
	r.answerWish(first, a.wish, refusal{})
	r.playerLog(p).Info("joined", "addr", p.presence.addr, "beside", first.id)
	r.rule(func() { r.rules.Join(p.id) })
}

// resumePartner gives a partner the seat that they have quit, which lingers.
func (r *Room) resumePartner(a *partnerApplication) {
	p := a.first.partner
	p.presence.quitted = time.Time{}
	p.activity.last = r.now
	r.pairUp(a.first)
	r.writer.urgent = true
	r.answerWish(a.first, a.wish, refusal{})
	r.courier.repeatAnnouncements(r.now, p)
}

// placePartner gives a token a place beside another's, or returns why there is none.
func (d *directory) placePartner(first, token tokenHash, name, account string) refusal {
	d.mu.Lock()
	defer d.mu.Unlock()
	beside := d.places[first]
	l := beside.listing
	if l == nil {
		return refusal{reason: core.ErrFull} // the first player's own seat has just gone to a newcomer
	}
	delete(l.idleSince, first) // they must not make way for their own partner
	switch {
	case d.shared.draining.Load():
		return drainingRefusal
	case d.holdsItsShare(beside.host, d.hasDefaultShare(l.conns[first].Addr()), false):
		return refusal{reason: core.ErrHostFull}
	}
	if !d.hasSpace(l, false) {
		d.makeWay(l.name)
	}
	if !d.hasSpace(l, false) {
		return refusal{reason: core.ErrFull}
	}
	l.people++
	d.places[token] = place{listing: l, host: beside.host, name: name, account: account}
	return refusal{}
}
