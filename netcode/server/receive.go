package server

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// This file hands each message from a player to the part that it is for.

// maxMessagesPerTurn bounds the work that one connection can cause. The rest waits, in bounded queues.
const maxMessagesPerTurn = 96

// listen handles what a player's connection has received.
func (r *Room) listen(p *player) {
	if p.viewer != nil && p.presence.kicked == nil {
		if reason := r.receiveUploads(p.viewer); reason != 0 {
			r.disconnect(p, reason)
		}
	}
	for n := 0; n < maxMessagesPerTurn && p.viewer != nil && p.presence.kicked == nil; n++ {
		m, ok := p.viewer.conn.Read()
		if !ok {
			return
		}
		reason := core.ErrMalformed
		switch kind, c := protocol.Open(m.Data); {
		case kind == protocol.TypeInputs || kind == protocol.TypePartnerInputs:
			reason = r.receiveInputs(p, c, m.At, kind.OfPartner())
		case kind == protocol.TypeRequest && m.Reliable:
			reason = r.receiveRequest(p, c)
		case kind == protocol.TypePartnerRequest && m.Reliable:
			reason = r.receivePartnerRequest(p, c)
		case kind == protocol.TypePartnerWish && m.Reliable:
			reason = r.receiveWish(p, c)
		case kind == protocol.TypeReceipt && m.Reliable:
			reason = r.receiveReceipt(p, c)
		}
		if reason != 0 {
			r.disconnect(p, reason)
		}
	}
}

// receiveAcks reads a message of inputs, and takes what it says of snapshots. It returns why the connection is to be
// closed, or zero.
func (r *Room) receiveAcks(v *viewer, c *wire.Coder, withPartner bool) core.Reason {
	m := &r.inputs
	m.Code(c, r.sim.game.Schema, r.sim.state.Tick)
	if withPartner {
		r.partner.Code(c, r.sim.game.Schema, r.sim.state.Tick)
	}
	if c.Finish() != nil {
		return core.ErrMalformed
	}
	v.reliable, v.probes = m.Reliable, m.Probes
	v.replicator.acknowledge(m.Snapshot, m.Taken)
	return 0
}

// receiveInputs returns why the connection is to be closed, or zero.
func (r *Room) receiveInputs(p *player, c *wire.Coder, at time.Time, withPartner bool) core.Reason {
	if reason := r.receiveAcks(p.viewer, c, withPartner); reason != 0 {
		return reason
	}
	m := &r.inputs
	p.presence.attend(r.now, !m.Away)
	r.queueInputs(p, m, at)
	if withPartner && r.partner.Seat == p.besideSeat() { // or else that partner has just gone
		r.queueInputs(p.partner, &protocol.Inputs{Away: m.Away, Commands: r.partner.Commands}, at)
	}
	return 0
}

func (r *Room) queueInputs(p *player, m *protocol.Inputs, at time.Time) {
	for i := 0; m.Away && i < len(m.Commands); i++ { // nobody may be away and play too
		m.Commands[i].Input = protocol.FallbackInput(r.sim.game.Schema, m.Commands[i].Input, false)
	}
	if missed := p.inputs.receive(m, r.shared.epoch.tickAt(at), r.sim.state.Tick, r.now); missed != 0 {
		p.evidence.missed = max(p.evidence.missed, missed)
		r.shared.totals.missedInputs.Add(1)
	}
}

// receiveRequest returns why the connection is to be closed, or zero.
func (r *Room) receiveRequest(p *player, c *wire.Coder) core.Reason {
	var m protocol.Request
	m.Code(c)
	if c.Finish() != nil {
		return core.ErrMalformed
	}
	return r.takeRequest(p, m)
}

// receivePartnerRequest returns why the connection is to be closed, or zero.
func (r *Room) receivePartnerRequest(first *player, c *wire.Coder) core.Reason {
	var m protocol.PartnerRequest
	m.Code(c)
	switch {
	case c.Finish() != nil:
		return core.ErrMalformed
	case m.Seat != first.besideSeat() || first.partner.presence.kicked != nil:
		return 0 // that partner has just gone
	}
	return r.takeRequest(first.partner, m.Request)
}

// takeRequest returns why the connection is to be closed, or zero.
func (r *Room) takeRequest(p *player, m protocol.Request) core.Reason {
	desk := p.desk()
	if !desk.limits.allow(r.now, m.Kind) {
		return core.ErrFlood
	}
	outcome, known := p.requests.recall(m.ID)
	if !known {
		first := cmp.Or(p.first, p)
		first.presence.contact = r.now // a request may be the first word after a silence
		first.presence.attend(r.now, true)
		r.setAway(p, false)
		refusal := r.handle(p, core.Request(m))
		if len(refusal) > core.MaxText {
			cause := fmt.Errorf("the refusal of a request of kind %d is %d bytes long, and the limit is %d", m.Kind, len(refusal), core.MaxText)
			r.mistake("a refusal was cut short", cause)
		}
		outcome = p.requests.settle(refusal)
		r.writer.urgent = r.writer.urgent || refusal == ""
		r.playerLog(p).Debug("request", "id", m.ID, "kind", m.Kind, "refusal", outcome.Refusal)
		if hook := r.shared.config.Hooks.Handled; hook != nil {
			hook(r, p.id, core.Request(m))
		}
	}
	desk.outcomes = append(desk.outcomes, outcome)
	return 0
}

// handle has the rules carry out a request. If the server crashes before a checkpoint has it, the next server carries it
// out again. So the events that come of it get keys, and a client that has had them from this server drops them then.
func (r *Room) handle(p *player, request core.Request) (refusal string) {
	first := len(r.events.notes)
	r.rule(func() { refusal = r.rules.Handle(p.id, request) })
	if r.writer.folder == nil {
		return refusal
	}
	for i := first; i < len(r.events.notes); i++ {
		if note := &r.events.notes[i]; note.key == 0 {
			note.key = eventKey(p.token, request, i-first)
		}
	}
	return refusal
}

// receiveReceipt returns why the connection is to be closed, or zero.
func (r *Room) receiveReceipt(p *player, c *wire.Coder) core.Reason {
	var m protocol.Receipt
	m.Code(c)
	if c.Finish() != nil {
		return core.ErrMalformed
	}
	if p.takeReceipt(m) {
		r.writer.urgent = true
	}
	if p.partner != nil {
		if p.partner.takeReceipt(m) {
			r.writer.urgent = true
		}
	}
	return 0
}
