package server

import (
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file gives each connection what it may know of a tick.

const healthEvery = 6 // ticks

func (r *Room) sendEvents() {
	state := &r.sim.state
	for i := range r.events.events {
		if e := &r.events.events[i]; e.Validate() != nil {
			r.mistake("an event was cut short", e.Validate())
			e.Data = e.Data[:core.MaxData]
		}
		e := r.events.events[i]
		m := r.events.message(i)
		subject, fleeting := r.events.fleeting(i, &r.sim)
		if subject == nil {
			if fleeting {
				cause := fmt.Errorf("its kind is %d, and its subject, entity %d, was not there when it was emitted", e.Kind, e.Subject)
				r.warn("an event reaches only the seats that it names", cause)
			}
			r.courier.sendEvent(r.now, r.seats.players, m, func(w visibility.Witness) bool { return w.Hears(&e, state.Tick) })
			continue
		}
		// The rules are only ever asked about what is in the state, so the subject is put back meanwhile.
		subject = state.Put(*subject)
		r.sim.game.Schema.Clamp(state)
		r.courier.sendEvent(r.now, r.seats.players, m, func(w visibility.Witness) bool { return w.HearsFleeting(&e, subject, r.rules) })
		state.Remove(e.Subject)
	}
}

// closeVerdicts completes each once the rules have run.
func (r *Room) closeVerdicts() {
	game := r.sim.game
	for _, v := range r.shots.pulls {
		if err := message.Mend(game.Schema, &v.Trace); err != nil {
			r.mistake("the trace of a shot had to be mended", fmt.Errorf("shot %d by seat %d: %w", v.ID, v.Shooter, err))
		}
		v.conclude(&r.sim)
		if p := r.seats.find(v.Shooter); p != nil && v.Clamp != core.NotClamped {
			r.Log().Info("shot clamped", "seat", p.id, "conn", p.presence.serial, "input", v.Tick, "shot", v.ID, "clamp", v.Clamp.String(),
				"asked", game.Duration(min(max(v.Asked(), -1e6), 1e6)).Round(time.Millisecond),
				"judged", game.Duration(v.Rewind()).Round(time.Millisecond))
		}
	}
}

// broadcast sends each connection what has come of the ticks after before.
func (r *Room) broadcast(before schema.Tick) {
	passed := func(every schema.Tick) bool { return r.sim.state.Tick/every > before/every }
	every := r.shared.config.snapshotEvery()
	snapshots, health := passed(every), passed(every*((healthEvery+every-1)/every))
	var roster []byte
	if players, whole := r.seats.dueRoster(r.now); whole {
		roster = slices.Clone(r.courier.encode(protocol.TypeRoster, players.Code))
	} else if players != nil {
		roster = slices.Clone(r.courier.encode(protocol.TypePings, players.CodePings))
	}
	send := func(v *viewer, s stream, x *snapshotEncoder) {
		if health {
			v.noteHealth(r.health)
		}
		var snapshot []byte
		if r.courier.show(r.now, v, s) && snapshots {
			snapshot = r.snapshot(v, x)
		}
		v.flush(r.now, snapshot)
	}
	for _, p := range r.seats.players {
		if p.viewer == nil || p.isPartner() {
			continue
		}
		p.viewer.write(r.now, roster)
		if r.writer.placeIsFinal(r.now, &p.presence) {
			send(p.viewer, stream{setup: r.sim.setup, reader: p.id}, &r.snapshots)
		}
	}
	r.spectatorBuffer.advance(r.now, &r.sim, r.spectatorDelay, roster, &r.courier)
	for _, s := range r.spectatorBuffer.list() {
		if s.viewer != nil && r.writer.placeIsFinal(r.now, &s.presence) {
			send(s.viewer, r.streamOf(s), &r.spectatorBuffer.snapshots)
		}
	}
	if health {
		r.health = protocol.Health{}
	}
}

// snapshot returns a viewer's next, or nil if its budget has no room for one yet.
func (r *Room) snapshot(v *viewer, x *snapshotEncoder) []byte {
	allowed, due := v.allowance(r.now)
	if !due {
		return nil
	}
	order := snapshotOrder{header: v.header(r.sim.state.Tick), evidence: &noEvidence, allowed: allowed, conn: v.conn}
	if p := r.seats.find(v.seat); p != nil {
		order.priorities, _ = r.rules.(Prioritizer)
		p.inputs.report(&order.header)
		order.evidence = &p.evidence
		if v.probeDue(r.sim.state.Tick, r.sim.game) {
			order.probe = &probe{stepper: r.sim.trialStepper(), input: p.inputs.takeSample()}
		}
		if p.pair != nil {
			order.addPartner(p.partner)
		}
	}
	snapshot, rate, err := v.replicator.snapshot(x, &order)
	if err != nil {
		panic(err) // nobody can play on
	}
	v.pacer.Spend(r.now, allowed.Overhead+len(snapshot), rate)
	if hook := r.shared.config.Hooks.Sent; hook != nil && v.seat != 0 {
		v.replicator.told(&r.view)
		hook(r, v.seat, &r.view)
	}
	return snapshot
}
