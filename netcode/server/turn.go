package server

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is the order in which a room does its work. A turn is one tick, or several while the room catches up.

// turn receives, runs the ticks up to the one that is due, and sends.
func (r *Room) turn(due schema.Tick) {
	began := time.Now() // to measure work, which takes no virtual time
	before := r.sim.state.Tick
	late := r.now.Sub(r.shared.epoch.timeOf(before + 1))
	if r.rules == nil {
		r.open(nil)
	}
	if late > core.MaxCatchUp && r.endedAt.IsZero() {
		r.skipTo(due-1, late)
	}

	arrivals := r.mailbox.take()
	if slices.ContainsFunc(arrivals, func(a arrival) bool { return r.stale(a.join.Unsaved) }) {
		r.abandon(arrivals)
		return
	}
	for _, a := range arrivals {
		r.admit(&a)
	}
	r.admitPartners()
	for _, p := range r.seats.people() {
		r.listen(p)
		if !r.expel(p) {
			r.watch(p)
		}
	}
	r.attendSpectators()

	for r.sim.state.Tick < due && r.endedAt.IsZero() {
		r.tick()
		if r.ending {
			r.endedAt = r.now
		}
	}

	r.health.LateMillis = max(r.health.LateMillis, late.Milliseconds())
	r.settle() // an observer or a hook may have changed the map
	r.keep()
	if r.seats.changed || due/healthEvery > before/healthEvery {
		r.board.postPlayers(r.seats.players)
	}
	if r.Committed() {
		r.broadcast(r.sent)
		r.sent = r.sim.state.Tick
	}
	r.board.post(due, len(r.spectatorBuffer.list()), r.checkpointsFail())

	took := time.Since(began)
	r.health.WorkMicros = max(r.health.WorkMicros, took.Microseconds())
	if hook := r.shared.config.Hooks.Worked; hook != nil {
		hook(r, took)
	}
}

// tick makes the next state, and queues what each player may know of it.
func (r *Room) tick() {
	sim, next := &r.sim, r.sim.state.Tick+1
	r.settle() // a test may have called the room directly

	// Each seat gives exactly one input, and each trigger pull among them opens a verdict.
	var count inputCount
	for _, p := range r.seats.players {
		for _, command := range p.inputs.takePulls(next) {
			r.shots.open(command, next, p.shooter(r.now, &sim.stall), &sim.stall)
		}
		p.takeInput(next, &count)
	}
	r.shared.totals.addInputs(count)
	for _, p := range r.seats.players {
		sim.stepper.SetInput(p.id, r.shots.vouch(p, sim))
		p.evidence.beforeMove(sim, p.id)
	}

	// The half that clients predict.
	r.events.noteNewcomers(sim)
	r.prop.look(sim, next)
	r.belongings.beforeMove(sim, &r.seats)
	r.shoves.beforeMove(sim, &r.seats)
	r.move()
	r.shoves.afterMove(sim)
	r.belongings.afterMove(sim)
	r.prop.afterMove(sim)
	r.events.takeFromStep(sim)
	for _, p := range r.seats.players {
		p.evidence.afterMove(sim, p.id, p.bot, &r.shoves)
	}

	// The half that only the server runs.
	r.shots.followProjectiles(sim)
	fired := r.shots.fired(sim)
	r.shots.inquire(sim, &r.prop)
	r.shots.inquireIntoSights(sim)
	r.rule(func() { r.rules.Tick(fired) })
	sim.commit()

	// Who may know what.
	r.closeVerdicts()
	r.belongings.afterRules(sim, &r.seats)
	r.prop.look(sim, next)
	survey := visibility.NewSurvey(sim.game, &sim.state)
	for _, p := range r.seats.players {
		p.evidence.prop = r.prop
		p.evidence.afterRules(sim, p.id)
		p.viewpoint.update(&survey, r.rules)
		if p.pair != nil && p.isPartner() { // they come after the first player
			p.pair.update(sim)
		}
	}
	r.sendEvents()
	r.courier.sendVerdicts(r.now, r.seats.players, r.shots.pulls, next)
	r.spectatorBuffer.add(sim, &r.seats, &r.events, r.shots.pulls)

	for _, o := range r.observers {
		o.Ticked()
	}
	r.events.clear()
	r.shots.clear()
}

func (r *Room) move() {
	sim, hook := &r.sim, r.shared.config.Hooks.Moved
	if hook != nil || r.shared.config.Strict {
		r.checker.before.CopyFrom(&sim.state)
	}
	r.recorder.beforeMove(sim, &r.seats)
	sim.stepper.Run(&sim.state)
	r.recorder.afterMove(sim)
	if r.shared.config.Strict {
		failOn(r.checker.check(sim, r.seats.players))
	}
	if hook != nil {
		hook(r, &r.checker.before, func(seat schema.Seat) (schema.Input, bool) {
			if p := r.seats.find(seat); p != nil {
				return p.inputs.applied, true
			}
			return schema.Input{}, false
		})
	}
}

// skipTo lets ticks pass without simulating them.
func (r *Room) skipTo(tick schema.Tick, late time.Duration) {
	r.Log().Warn("room stalled", "for", late.Round(time.Millisecond), "skipped", tick-r.sim.state.Tick)
	r.sim.skipTo(tick, r.now)
	r.prop.ruled = tick
	for _, p := range r.seats.players {
		p.evidence.ruled = tick
	}
}
