package client

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file hands each message from the server to the part that it is for.

// Receive takes a packet that arrived at now. It does not keep the slice.
func (c *Client) Receive(now time.Time, packet []byte) {
	conn := c.receive(now, packet)
	if conn == nil {
		return
	}
	token := fetchToken(&c.config, conn.ServerKey()) // it may wait for a disk, so it runs without the lock
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session.joinFirst(c.now, conn, token)
}

// receive returns the connection, if the packet has completed one to a server for which there is no token yet.
func (c *Client) receive(now time.Time, packet []byte) (tokenless *transport.Conn) {
	c.lockAt(now)
	defer c.mu.Unlock()
	s := c.session
	if s.status.Phase == core.Closed {
		return nil
	}
	tokenless, welcome := s.receive(c.now, packet)
	if welcome != nil {
		c.takeSeat(welcome)
	}
	for {
		m, ok := s.read()
		if !ok {
			break
		}
		if !c.handle(m) {
			s.end(c.now, core.ErrMalformed, nil)
		}
	}
	s.superviseConn(c.now)
	c.followSession()
	return tokenless
}

// takeSeat starts to play over the connection that a welcome has come on.
func (c *Client) takeSeat(w *protocol.Welcome) {
	current := &c.levels.current
	err := c.levels.announce(c.game, w.Scene)
	if err == nil && w.HasSetup {
		err = c.levels.supply(c.game, w.Setup)
	} else if err == nil && c.levels.next.model == nil {
		err = errBadLevel
	}
	c.noteLevel(err)
	if err != nil {
		return
	}
	c.levels.next.continues = current.model != nil && current.Hash == w.Scene.Hash && current.Reader == w.Scene.Reader
	if w.Resumed {
		c.stats.Resumes++
	}
	c.session.takeSeat(c.now, w)
	c.snapshots.reconnect(w.Tick, c.now)
	c.inputs.reconnect()
	c.dropTransfers()
	watch := c.session.join.Watch
	if c.config.Spectate && watch != w.Scene.Reader { // it has changed since the join left
		c.session.write(c.now, protocol.TypeWatch, new(protocol.Watch(watch)).Code)
	}

	// What the server completed while the client could not hear is settled, and the rest is asked again.
	for _, outcome := range w.Outcomes {
		c.settle(&c.inbox.tickets, outcome)
	}
	for _, request := range c.inbox.tickets.resume(w.NextRequest) {
		c.session.write(c.now, protocol.TypeRequest, request.Code)
	}
	c.resumePartner(w.Partner)
}

// handle takes one message, and reports whether it made sense.
func (c *Client) handle(m transport.Message) bool {
	kind, r := protocol.Open(m.Data)
	switch {
	case kind == protocol.TypeSnapshot:
		return c.receiveSnapshot(r, m)
	case !m.Reliable:
		return false
	case kind == protocol.TypeRoster:
		return decode(r, (*message.Roster).Code, func(roster *message.Roster) { c.inbox.roster = *roster })
	case kind == protocol.TypePings:
		c.inbox.roster = slices.Clone(c.inbox.roster) // frames share the old one
		message.Roster(c.inbox.roster).CodePings(r)
		return r.Finish() == nil
	case kind == protocol.TypeEvent:
		return decode(r, (*message.Event).Code, c.receiveEvent)
	case kind == protocol.TypeVerdict:
		code := func(v *core.Verdict, r *wire.Coder) { message.Verdict{Verdict: v, Schema: c.game.Schema}.Code(r) }
		return decode(r, code, c.receiveVerdict)
	case kind == protocol.TypeOutcome:
		return decode(r, (*protocol.Outcome).Code, func(o *protocol.Outcome) { c.settle(&c.inbox.tickets, *o) })
	case kind == protocol.TypePartnerOutcome:
		return decode(r, (*protocol.PartnerOutcome).Code, func(o *protocol.PartnerOutcome) {
			if o.Seat == c.session.status.Partner { // the seat of an outcome is never zero
				c.settle(&c.partner.tickets, o.Outcome)
			}
		})
	case kind == protocol.TypePartner:
		return decode(r, (*protocol.Partner).Code, func(m *protocol.Partner) {
			if r.Require(c.session.mayHavePartner(c.session.status.Seat, m.Seat)) {
				c.takePartner(m)
			}
		})
	case kind == protocol.TypeUnsaved:
		return decode(r, (*protocol.Unsaved).Code, func(u *protocol.Unsaved) { c.session.join.Unsaved = *u })
	case kind == protocol.TypeScene:
		return decode(r, (*protocol.Scene).Code, c.receiveScene)
	case kind == protocol.TypeSetup:
		return decode(r, (*protocol.Setup).Code, func(packed *protocol.Setup) { c.noteLevel(c.levels.supply(c.game, *packed)) })
	case kind == protocol.TypeTransfer:
		return decode(r, (*protocol.Fragment).Code, func(f *protocol.Fragment) { r.Require(c.inbox.transfers.Add(f)) })
	}
	return false
}

// decode reads a message and, if it is sound, has it taken. It reports whether it is still sound after that.
func decode[M any](r *wire.Coder, code func(*M, *wire.Coder), take func(*M)) bool {
	var m M
	code(&m, r)
	if r.Finish() == nil {
		take(&m)
	}
	return r.Finish() == nil
}

func (c *Client) receiveSnapshot(r *wire.Coder, m transport.Message) (sound bool) {
	s := c.session
	in := &c.inputs
	h := c.snapshots.readHeader(r, c.now)
	of := &c.levels.current
	if c.levels.begins(&h) {
		of = c.levels.next
	} else if c.levels.next != nil || h.Baseline == 0 && h.Scene != of.Serial || h.Tick < of.since {
		return r.Require(true) // it is of a level that is over, or has overtaken the word of its own
	}
	var partners protocol.Snapshot
	if of.Partner != 0 {
		h.CodePartner(r, &partners)
	}
	snapshot, sound := c.snapshots.decode(r, &h, &of.Scene)
	if snapshot == nil || of == c.levels.next && h.Tick < c.snapshots.header.Tick {
		return sound
	}
	if of == c.levels.next {
		c.enterLevel(h.Tick)
	}
	c.stats.Snapshots++
	c.arrivals.add(c.now)
	c.stats.SnapshotBytes += int64(len(m.Data))
	if hook := c.config.Hooks.Snapshot; hook != nil {
		hook(s.status.Room, s.status.Seat, c.snapshots.exact(snapshot))
	}
	if h.Probed && !c.config.Thin {
		c.checkStep(&snapshot.Current)
	}
	previous := c.snapshots.header.Tick
	if c.strayed(&h, m.Reliable) {
		c.forgetTime(h.Tick)
	}
	c.snapshots.add(snapshot, &h, c.now)
	c.interpolator.noteArrival(h.Tick, previous, s.welcome.SnapshotEvery, c.local())
	if early, ok := in.noteArrival(h.Arrival, s.rtt, c.settings.Reliable); ok {
		c.stats.InputMargin = c.game.Duration(early)
	}
	if h.Tick < previous {
		return true
	}
	in.acknowledge(&h)
	if !in.running() {
		path := s.conn.Stats()
		in.start(c.local(), &h, path.RTT+2*path.Jitter)
		s.noteInput(in.committed)
		if c.partner != nil {
			c.partner.inputs.committed = in.committed
		}
	}
	if c.partner != nil && c.partner.seat == of.Partner {
		c.partner.takeHeader(&partners)
	}
	if h.HasHealth {
		takeHealth(&c.stats, &h.Health)
		c.fullDown = h.Health.Full
		if c.fullDown {
			c.interpolator.noteFull(c.local())
		}
	}
	c.stats.Deferred = snapshot.Deferred.Len()
	s.synced()
	return true
}

// takeHealth copies the server's figures from a snapshot.
func takeHealth(stats *core.Stats, h *protocol.Health) {
	stats.Inputs = h.Inputs
	stats.InputsMissed = h.Missed
	stats.ServerWork = time.Duration(min(h.WorkMicros, 1e9)) * time.Microsecond
	stats.ServerLate = time.Duration(min(h.LateMillis, 1e6)) * time.Millisecond
	stats.Budget = 1000 * min(h.BudgetKbits, 1e9)
	stats.Queue = time.Duration(min(h.QueueMillis, 1e6)) * time.Millisecond
}

// checkStep compares the client's step with the server's, on a snapshot that has come with a probe.
func (c *Client) checkStep(from *schema.State) {
	d, checked := c.checker.check(c.now, c.session.status.Seat, c.levels.current.Partner, from, &c.snapshots.probe)
	if checked {
		c.stats.StepsChecked++
	}
	if d.Tick == 0 {
		return
	}
	c.stats.Desyncs++
	if c.stats.Desyncs == 1 {
		c.stats.Desync = d
		c.session.log.Error("the step is not the server's", "detail", d.Describe(c.game.Schema))
	}
}

func (c *Client) receiveEvent(e *message.Event) {
	if e.Announced {
		c.session.write(c.now, protocol.TypeReceipt, new(protocol.Receipt(e.Key)).Code)
	}
	if c.inbox.events.repeated(e) {
		return
	}
	if hook := c.config.Hooks.Event; hook != nil {
		hook(c.session.status.Room, c.session.status.Seat, &e.Event)
	}
	c.inbox.events.hear(e)
}

func (c *Client) receiveVerdict(v *core.Verdict) {
	seat := c.session.status.Seat
	if hook := c.config.Hooks.Verdict; hook != nil {
		hook(c.session.status.Room, seat, v)
	}
	s := c.inbox.shots.judge(v, &c.session.status, c.snapshots.snapshots.before(v.Tick))
	if s == nil {
		return
	}
	if s.Own && (v.Clamp != core.NotClamped || v.Refusal != "" && s.Expected) {
		c.session.log.Info("shot not judged as seen", "shot", v.ID, "input", v.Tick, "clamp", v.Clamp.String(), "refusal", v.Refusal)
	}
	partner := c.session.status.Partner
	involved := seat != 0 && (s.Own || v.Trace.StrikesSeat(seat)) || partner != 0 && v.Trace.StrikesSeat(partner)
	if hook := c.config.Hooks.Judged; hook != nil && involved {
		hook(*s)
	}
}

func (c *Client) settle(of *tickets, o protocol.Outcome) {
	if t := of.settle(o, c.inputs.committed); t != nil {
		c.session.log.Info("request settled", "id", t.ID, "kind", t.Kind, "refusal", t.Refusal)
	}
}
