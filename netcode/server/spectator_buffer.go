package server

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// maxHeldEvents is how many events, and how many verdicts, are kept of a time in which the world stands still.
const maxHeldEvents = 256

// spectatorBuffer is the match as spectators get it: each tick is held back for the delay, and then shown under the number of the
// present one. So a spectator's clocks need not know of the delay. A nil spectator buffer has nobody in it.
//
// The delay counts only ticks of play. While the world stands still, as in a stall or a pause, the picture does too:
// otherwise it would catch up, and show where everyone is.
type spectatorBuffer struct {
	spectators []*spectator
	played     schema.Tick // ticks of play so far
	held       bool        // the tick in progress is not one: see Room.HoldSpectators
	disclosed  schema.Tick // what was played before this is no secret any longer: see Room.Disclose
	gained     schema.Tick // held ticks in which the picture has gone on through what is no secret
	waiting    []*moment   // oldest first
	spare      []*moment
	shown      *moment
	started    bool                               // shown is no longer the empty moment that the buffer began with
	roster     rosterMessages                     // up to shown
	transfers  [core.TransferKinds]*core.Transfer // for the next moment
	history    history
	snapshots  snapshotEncoder
}

// moment is one tick, with all that a spectator may be told of it. A run of held ticks is one moment, with the last
// state and all of the news.
type moment struct {
	played    schema.Tick // the spectator buffer's, with this moment
	held      bool
	setup     *setup
	state     schema.State
	views     []seatView
	events    []message.Event
	verdicts  []pull
	transfers [core.TransferKinds]*core.Transfer
	roster    rosterMessages
}

// rosterMessages are the last whole roster, and the last pings since then. Either may be nil.
type rosterMessages struct{ whole, pings []byte }

// add takes the next message of either kind, or nil.
func (r *rosterMessages) add(message []byte) {
	switch kind, _ := protocol.Open(message); kind {
	case protocol.TypeRoster:
		*r = rosterMessages{whole: message}
	case protocol.TypePings:
		r.pings = message
	}
}

type seatView struct {
	seat schema.Seat
	ids  delta.Set
}

func newSpectatorBuffer(config *Config, sim *simulation) *spectatorBuffer {
	return &spectatorBuffer{
		shown: &moment{setup: sim.setup}, snapshots: newSnapshotEncoder(config),
		history: history{states: make(ring.Ticks[schema.State], len(sim.history.states))},
	}
}

func (g *spectatorBuffer) list() []*spectator {
	if g == nil {
		return nil
	}
	return g.spectators
}

// add takes the tick that has just ended.
func (g *spectatorBuffer) add(sim *simulation, seats *seatTable, events *eventQueue, pulls []*pull) {
	if g == nil {
		return
	}
	m := g.nextMoment(sim)
	m.state.CopyFrom(&sim.state)
	visibility.StripOwned(sim.game.Schema, &m.state)
	m.views = m.views[:0]
	for _, p := range seats.players {
		m.views = append(m.views, seatView{p.id, p.viewpoint.at(sim.state.Tick).ids})
	}
	for kind, p := range g.transfers {
		m.transfers[kind] = cmp.Or(p, m.transfers[kind])
	}
	clear(g.transfers[:])
	for i, e := range events.events {
		m.events = append(m.events, message.Event{Event: e, Key: events.message(i).Key})
	}
	for _, v := range pulls {
		m.verdicts = append(m.verdicts, pull{Verdict: v.Verdict, sources: v.sources})
	}
}

// nextMoment returns the waiting moment to which the tick that has just ended belongs.
func (g *spectatorBuffer) nextMoment(sim *simulation) *moment {
	held := g.held
	g.held = false
	if held {
		g.gained++
	} else {
		g.played++
	}
	if last := g.newest(); held && last.held && len(g.waiting) > 0 {
		last.setup = sim.setup
		last.events = slices.Delete(last.events, 0, max(len(last.events)-maxHeldEvents, 0))
		last.verdicts = slices.Delete(last.verdicts, 0, max(len(last.verdicts)-maxHeldEvents, 0))
		return last
	}
	m := &moment{}
	if n := len(g.spare); n > 0 {
		m = g.spare[n-1]
		g.spare = g.spare[:n-1]
	}
	*m = moment{
		played:   g.played,
		held:     held,
		setup:    sim.setup,
		state:    m.state,
		views:    m.views,
		events:   m.events[:0],
		verdicts: m.verdicts[:0],
	}
	g.waiting = append(g.waiting, m)
	return m
}

// newest returns the last moment that has been added, whether it is waiting or on show.
func (g *spectatorBuffer) newest() *moment {
	if n := len(g.waiting); n > 0 {
		return g.waiting[n-1]
	}
	return g.shown
}

// visible returns what is seen of a moment with a seat's view. Without a player there, that is everything.
func (m *moment) visible(seat schema.Seat) delta.Set {
	if i := slices.IndexFunc(m.views, func(v seatView) bool { return v.seat == seat }); i >= 0 {
		return m.views[i].ids
	}
	return visibility.Everything(&m.state)
}

// reach returns the newest tick of play that may be shown under a delay.
func (g *spectatorBuffer) reach(delay schema.Tick) schema.Tick {
	reached, lastOpen := g.played-delay, g.disclosed-1
	if reached >= lastOpen {
		g.gained = 0
		return reached
	}
	return min(reached+g.gained, lastOpen)
}

// advance moves the spectators on to the newest moment that has waited long enough. roster is the message that the
// players have just been sent, or nil.
func (g *spectatorBuffer) advance(now time.Time, sim *simulation, delay time.Duration, roster []byte, c *courier) {
	if g == nil {
		return
	}
	tick := sim.state.Tick
	g.newest().roster.add(roster)
	reached := g.reach(schema.Tick(math.Ceil(sim.game.Ticks(delay))))
	n := sort.Search(len(g.waiting), func(i int) bool { return g.waiting[i].played > reached })
	due, last := g.waiting[:n], g.shown
	if n > 0 {
		g.shown = due[n-1]
		g.started = true
	} else if !g.started && g.newest().held {
		g.showPreview(now, sim.game.Schema)
	}
	state := g.history.states.At(tick)
	state.CopyFrom(&g.shown.state)
	state.Tick = tick
	g.history.newest = tick
	for _, s := range g.spectators {
		ids := g.shown.visible(s.viewpoint.seat)
		s.viewpoint.sets.add(tick, &ids)
	}
	for _, m := range due {
		g.tell(now, sim, m, c)
	}
	if n > 0 {
		g.spare = append(g.spare, last)
		g.spare = append(g.spare, due[:n-1]...)
	}
	g.waiting = g.waiting[n:]
}

// tell sends what happened in a moment, as if it had happened on the present tick.
func (g *spectatorBuffer) tell(now time.Time, sim *simulation, m *moment, c *courier) {
	tick := sim.state.Tick
	later := tick - m.state.Tick
	g.roster.add(m.roster.whole)
	g.roster.add(m.roster.pings)
	passedOver := g.shown.played-m.played > schema.Tick(sim.game.Rate()) // the delay has been shortened
	for _, s := range g.spectators {
		if s.viewer == nil {
			continue
		}
		s.viewer.write(now, m.roster.whole)
		s.viewer.write(now, m.roster.pings)
		if passedOver {
			continue
		}
		for _, p := range m.transfers {
			if p != nil {
				s.viewer.transfers.Start(*p)
			}
		}
		witness := s.viewpoint.witness()
		for _, e := range m.events {
			e.Tick = max(e.Tick, m.state.Tick-1) + later // those of a long hold are news, too
			if witness.SpectatorHears(&e.Event, tick) {
				c.write(now, s.viewer, protocol.TypeEvent, e.Code)
			}
		}
		for _, v := range m.verdicts {
			v.Tick += later
			v.Claimed += float64(later)
			v.Judged += float64(later)
			for _, span := range [...]*visibility.Span{&v.sources.Past, &v.sources.Ahead} {
				span.From, span.To = span.From+later, span.To+later
			}
			if told, ok := witness.SpectatorsVerdict(&v.Verdict, v.sources, tick); ok {
				c.writeVerdict(now, s.viewer, &told)
			}
		}
	}
}
