package server

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is about two players on one connection. The first has the token, and the second is their partner.
//
// To the rest of the room a partner is a player like any other. They share the first player's viewer, are away whenever
// the first is, and leave when the first does.

// pair is what two players share while both are at the screen. It outlives connections.
type pair struct {
	first, partner *player
	viewpoint      viewpoint     // what either could see
	lastAt         [2]core.Point // where each has, or last had, their avatar
}

// isPartner reports whether the player came on another's connection.
func (p *player) isPartner() bool { return p.first != nil }

// beside returns the other player at p's screen, or nil.
func (p *player) beside() *player {
	switch {
	case p.pair == nil:
		return nil
	case p.isPartner():
		return p.first
	}
	return p.partner
}

// besideSeat returns the seat of the other player at p's screen, or zero.
func (p *player) besideSeat() schema.Seat {
	if p.pair == nil {
		return 0
	}
	return p.beside().id
}

// screenViewpoint returns the one that the player's connection is shown.
func (p *player) screenViewpoint() *viewpoint {
	if p.pair != nil {
		return &p.pair.viewpoint
	}
	return &p.viewpoint
}

// placeOf returns where one of the two has, or last had, their avatar.
func (pr *pair) placeOf(p *player) core.Point {
	if p == pr.first {
		return pr.lastAt[0]
	}
	return pr.lastAt[1]
}

// update follows that of the two players' own viewpoints.
func (pr *pair) update(sim *simulation) {
	tick := sim.state.Tick
	ids := pr.first.viewpoint.at(tick).ids
	ids.Include(&pr.partner.viewpoint.at(tick).ids)
	pr.viewpoint.sets.add(tick, &ids)
	for i, p := range [...]*player{pr.first, pr.partner} {
		avatar := sim.avatar(p.id)
		if avatar != nil {
			pr.lastAt[i] = picture.Place(sim.game.Schema, avatar)
		}
	}
}

// pairUp puts a player's partner at their screen.
func (r *Room) pairUp(first *player) {
	partner := first.partner
	pr := &pair{first: first, partner: partner, viewpoint: first.viewpoint}
	pr.viewpoint.partner = partner.id
	pr.viewpoint.sets = first.viewpoint.sets.clone()
	first.pair = pr
	partner.pair = pr
	first.partnerGone = refusal{}
	first.shareViewer()
}

// unpair takes a player's partner away from their screen, and tells the client why unless that is zero. The seat stays.
func (r *Room) unpair(first *player, why refusal) {
	if first.pair == nil {
		return
	}
	first.pair = nil
	first.partner.pair = nil
	first.partnerGone = why
	first.shareViewer()
	if why.reason != 0 {
		r.courier.write(r.now, first.viewer, protocol.TypePartner, new(first.partnerNews(0)).Code)
	}
}

// shareViewer follows any change in the connection, or in the pair, of a first player who has a partner.
func (p *player) shareViewer() {
	partner, v := p.partner, p.viewer
	partner.viewer = nil
	if v == nil {
		return
	}
	v.viewpoint = p.screenViewpoint()
	v.stream = stream{} // its baselines are of another view
	v.partnerDesk.outcomes = nil
	if p.pair != nil {
		partner.viewer = v
		partner.presence.serial = p.presence.serial
		partner.presence.addr = p.presence.addr
		partner.inputs.reconnect()
	}
}

// partnerNews returns what a player's client is told of its partner, in answer to a wish or to none.
func (p *player) partnerNews(wish uint64) protocol.Partner {
	if p.pair == nil {
		return protocol.Partner{Serial: wish, Reason: byte(p.partnerGone.reason), Words: p.partnerGone.words}
	}
	return protocol.Partner{Serial: wish, Seat: p.partner.id, NextRequest: p.partner.requests.next}
}

// quitPartner has a player's partner quit. Like any seat that is quit, theirs lingers, so that quitting is no way to dodge.
func (r *Room) quitPartner(first *player) {
	if first.pair != nil {
		first.partner.presence.quitted = r.now
		r.unpair(first, refusal{})
		r.writer.urgent = true
	}
}

// watchPartner is Room.watch for a player's partner.
func (r *Room) watchPartner(first *player) {
	p := first.partner
	if r.expel(p) {
		return
	}
	if !first.presence.quitted.IsZero() {
		r.quitPartner(first)
	}
	r.setAway(p, p.pair == nil || first.presence.away)
	r.watchActivity(p)
	if p.presence.lapsed(r.now, 0, &r.shared.config) != 0 {
		r.leavePartner(p, refusal{reason: core.ErrQuit})
	}
}

// leavePartner gives up a partner's seat.
func (r *Room) leavePartner(p *player, why refusal) {
	r.directory.release(p.token)
	r.unpair(p.first, why)
	p.first.partner = nil
	r.leave(p, why.reason)
}

// restorePartner makes a restored player the partner of an earlier one.
func (r *Room) restorePartner(p, first *player) {
	p.first = first
	first.partner = p
	if !r.sim.game.AllowPartner {
		p.presence.quitted = r.now
		first.partnerGone = noPartners
	}
	if p.presence.quitted.IsZero() {
		r.pairUp(first)
	}
}

// verdictFor returns the one account of a shot that the pair's connection is sent, and reports whether either is told.
// It is the shooter's if one of them is that. If both are told, it has the bodies of both.
func (pr *pair) verdictFor(v *pull, tick schema.Tick) (told core.Verdict, ok bool) {
	one, other := pr.first, pr.partner
	if other.id == v.Shooter {
		one, other = other, one
	}
	told, ok = one.viewpoint.witness().Verdict(&v.Verdict, v.sources, tick)
	others, otherIsTold := other.viewpoint.witness().Verdict(&v.Verdict, v.sources, tick)
	if !otherIsTold {
		return told, ok
	}
	if !ok {
		return others, true
	}
	trace := &told.Trace
	for _, p := range others.Trace.Poses {
		if p.Owner == other.id && trace.Pose(p.ID) == nil && len(trace.Poses) < core.MaxPoses {
			trace.Poses = append(slices.Clip(trace.Poses), p)
			trace.Rank()
		}
	}
	return told, true
}
