package client

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is the order in which a client does its work.

// update does all that is due by the client's time. Nothing else predicts or reconciles.
func (c *Client) update() {
	if c.exchange() {
		c.predict()
	}
}

// exchange keeps the connection up, and sends the input of each tick that has ended. It reports whether the client has
// begun to play, and not stopped.
func (c *Client) exchange() (playing bool) {
	s := c.session
	in := &c.inputs
	s.supervise(c.now)
	c.followSession()
	if s.status.Phase != core.Live || c.now.Sub(s.contact) > protocol.AwayAfter*2/3 {
		c.inbox.shots.cutOffAt = c.now
	}
	if s.status.Phase == core.Closed {
		return false
	}
	if !in.running() {
		s.flush(c.now)
		return false
	}
	live := s.status.Phase == core.Live && !c.away
	committed := in.commit(c.now, c.local(), c.snapshots.header.Tick, s.rtt, live)
	c.adjustDelay()
	if committed {
		if c.partner != nil {
			c.partner.inputs.commitUpTo(in.committed, c.now, c.local(), live)
		}
		s.noteInput(in.committed)
		c.sendInputs()
		c.uploads.send(c.now, s)
	}
	return true
}

// sendInputs sends those that the server has not acknowledged, if there is a connection and its budget has room.
func (c *Client) sendInputs() {
	m := protocol.Inputs{Reliable: c.settings.Reliable, Probes: !c.config.Thin, Away: c.away}
	allowed, connected := c.session.allowance(c.now, m.Reliable)
	if !connected || allowed.Unsent == 0 && c.inputs.resting() {
		return
	}
	copies := c.inputs.copies()
	if c.partner != nil {
		copies = max(copies, c.partner.inputs.copies())
	}
	if !c.inputs.due(copies, c.now, allowed.Blocked) {
		if allowed.Blocked {
			c.session.flush(c.now)
		}
		return
	}
	m.Commands = c.inputs.fill(m.Reliable)
	if m.Reliable {
		copies = 1
	}
	c.inputs.announceRest(&m, c.now, c.session.conn.Stats())
	c.snapshots.acknowledge(&m)
	if c.config.Spectate {
		m.Commands = nil
	}
	kind := protocol.TypeInputs
	var partners *protocol.PartnerInputs
	if c.partner != nil {
		kind = protocol.TypePartnerInputs
		partners = &protocol.PartnerInputs{Seat: c.partner.seat, Commands: c.partner.inputs.fill(m.Reliable)}
	}
	code := func(w *wire.Coder) {
		m.Code(w, c.game.Schema, 0)
		if partners != nil {
			partners.Code(w, c.game.Schema, 0)
		}
	}
	size := c.session.sendUpdate(c.now, kind, code, m.Reliable, copies)
	c.inputs.pacer.Spend(c.now, copies*(allowed.Overhead+size), allowed.Rate)
}

// controls returns what the predictor needs of the inputs at this screen.
func (c *Client) controls() controls {
	in := c.inputs.controls()
	c.delay.apply(&in)
	if c.partner != nil {
		in.partner = &partnerControls{controls: c.partner.inputs.controls(), header: c.partner.header}
	}
	return in
}

// predict brings the prediction in line with the newest snapshot and the newest input, and passes on what came of it.
func (c *Client) predict() {
	p := c.predictor
	newest := &c.snapshots.snapshots.newest().Current
	c.presenter.fader.confirm(newest)
	easeLead := c.noteLead()
	heeded := newest
	if c.settings.NoWindUps {
		heeded = c.windUps.withoutOthers(c.game, newest, &c.session.status)
	}
	u := p.update(heeded, c.snapshots.header, c.controls())
	switch {
	case u.restarted:
		c.presenter.restart()
	case u.reconciled:
		c.stats.Resimulated = u.resimulated
		if u.resimulated > 0 {
			snapped := c.presenter.absorb(c.now, &c.settings, u.before, u.after)
			p.noteSnap(snapped, u.head)
		}
	}
	c.passOnPredictions()
	easeLead()
}

// passOnPredictions takes what the predictor has found since the last call.
func (c *Client) passOnPredictions() {
	found := c.predictor.takeFindings()
	for _, e := range found.events {
		if e.Among.Has(c.predictor.seat) || e.Among.Has(c.predictor.partner) {
			c.inbox.events.predict(e)
		}
	}
	for i := range found.hits {
		c.presenter.fader.noteHit(c.game.Schema, &found.hits[i])
	}
	for _, pull := range found.pulls {
		c.inbox.shots.expect(pull.tick, pull.partner, pull.fired)
	}
	hook := c.config.Hooks.Corrected
	for _, k := range found.propCorrections {
		if hook != nil {
			hook(schema.Prop, k)
		}
	}
	for _, k := range found.corrections {
		c.stats.Corrections++
		metres := math.Round(1000*k.Size()) / 1000
		log := c.session.log
		if k.Partner {
			log = log.With("partner", true)
		}
		log.Info("correction", "tick", k.Tick, "metres", metres, "cause", k.Cause.String(), "snapped", k.Snapped)
		if hook != nil {
			hook(schema.Avatar, k)
		}
	}
}

// followSession lets the other parts know that the session has lost its connection, or ended.
func (c *Client) followSession() {
	if c.session.conn == nil {
		c.dropTransfers()
	}
	if c.session.status.Phase == core.Closed && c.predictor != nil {
		c.predictor.stop()
		c.passOnPredictions()
	}
}

// dropTransfers forgets what was on its way, in either direction, over a connection that is gone.
func (c *Client) dropTransfers() {
	c.inbox.transfers.DropPartial()
	c.uploads = uploads{}
}

// Advance does what is due at now: it retries, takes the player's input for each new tick and sends it. It returns
// when to call it next.
func (c *Client) Advance(now time.Time) time.Time {
	c.lockAt(now)
	defer c.mu.Unlock()
	c.update()
	wait := 1.0
	if c.inputs.running() && c.session.status.Phase != core.Closed {
		wait = c.inputs.untilNext()
	}
	return c.now.Add(c.game.Duration(wait))
}

// SetInput gives the state of the player's controls at now. Call it every frame, before Render. Pulses and triggers
// are kept until a tick takes them, and a trigger pull names the picture that Render last returned. If the calls
// stop, held controls go neutral. Input is ignored unless the client is live.
func (c *Client) SetInput(now time.Time, input schema.Input) {
	c.lockAt(now)
	defer c.mu.Unlock()
	c.exchange() // the ticks that have ended keep the input that they had
	if c.session.status.Phase != core.Live || c.config.Spectate || c.away {
		return
	}
	in, seat := &c.inputs, c.session.status.Seat
	if c.second {
		if c.partner == nil {
			return
		}
		in, seat = &c.partner.inputs, c.partner.seat
	}
	input = c.withSighting(protocol.ClampInput(c.game.Schema, input), seat)
	shown := &c.presenter
	tick, pulled := in.set(c.now, input, shown.viewTime, shown.view.Predicted)
	if pulled {
		var seen core.Trace
		if tracer, ok := shown.view.Model.(core.Tracer); ok {
			seen = tracer.Trace(shown.view.Items, seat, input)
			_ = message.Mend(c.game.Schema, &seen) // the server logs such a fault
		}
		in.account(&seen, shown.view.Items, seat)
		c.inbox.shots.pull(c.now, tick, c.second, seen)
	}
}

// SetAway says whether the player has left the controls, as by hiding the window. Meanwhile input is ignored, and the
// room treats them as it does someone who has fallen silent. But the connection stays, and the seat does not expire.
func (c *Client) SetAway(away bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.away = away
	if away {
		c.inputs.pending.Input = protocol.FallbackInput(c.game.Schema, c.inputs.pending.Input, false)
	}
	if away && c.partner != nil {
		pending := &c.partner.inputs.pending
		pending.Input = protocol.FallbackInput(c.game.Schema, pending.Input, false)
	}
}

// Render returns the picture for now. Call it once for each frame, at any rate, from one goroutine. The view is valid
// until the next call, and must not be changed.
func (c *Client) Render(now time.Time) *core.View {
	c.lockAt(now)
	defer c.mu.Unlock()
	if c.second {
		return c.presenter.view.AsPartner()
	}
	c.update()
	v := c.presenter.begin(c.now)
	status := c.session.currentStatus(c.now, c.snapshots.receivedAt)
	shown := c.levels.shown()
	v.Setup = shown.setup
	v.Model = shown.model
	if c.inputs.running() && c.predictor.base != 0 && status.Phase != core.Closed {
		t := c.interpolate(status.Phase == core.Live)
		t.ahead, t.predicted = c.predictor.peek(c.controls())
		c.passOnPredictions()
		t.at = c.between
		t.newest = &c.snapshots.snapshots.newest().Current
		c.presenter.present(t, status.Seat, &c.settings, c.config.Thin)
		showWindUps(c.game, v.Items, c.predictor.pressed)
		v.Events = c.inbox.events.appendDue(v.Events, v.Interpolated, &status)
		v.Corrections = c.predictor.appendCorrections(v.Corrections[:0])
		v.PropCorrections = append(v.PropCorrections[:0], c.predictor.props.recent...)
	}
	v.Status = status
	v.Players = c.inbox.roster
	v.Stats = c.currentStats()
	v.Tickets = append(v.Tickets[:0], c.inbox.tickets.recent...)
	v.PartnerTickets = v.PartnerTickets[:0]
	if c.partner != nil {
		v.PartnerTickets = append(v.PartnerTickets, c.partner.tickets.recent...)
	}
	v.Shots = c.inbox.shots.appendTo(v.Shots[:0])
	return v
}

// between returns the world at any tick from the interpolated one up to the newest prediction.
func (c *Client) between(tick float64) picture.Moment {
	m, _ := c.predictor.momentAt(tick, c.snapshots.snapshots)
	return m
}

// interpolate reads the interpolated timeline, and keeps the figures on it.
func (c *Client) interpolate(live bool) timelines {
	past, margin := c.interpolator.read(c.snapshots.snapshots, c.local(), c.game.Ticks(c.settings.Delay), c.settings.NoInterpolation)
	c.stats.Delay = c.game.Duration(c.interpolator.delay())
	c.stats.DelayMargin = c.game.Duration(margin)
	if live {
		c.stats.Frames++
		if margin < 0 {
			c.stats.FramesStarved++
		}
	}
	t := timelines{past: past, interpolated: c.interpolator.shown}
	if led := c.lead(); led > t.interpolated {
		t.past, t.guessed = c.predictor.momentAt(led, c.snapshots.snapshots)
		t.interpolated = led
	}
	c.stats.Lead = c.game.Duration(t.interpolated - c.interpolator.shown)
	if !t.guessed {
		t.deferred = c.snapshots.deferred(t.past)
	}
	return t
}
