package netcode

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// maxCatchUp is how much lost time a room makes up by running ticks back to back. After a longer stall it skips tick
// numbers instead, so that they keep to the wall clock and no client's clock is wrong.
const maxCatchUp = 250 * time.Millisecond

// Room is one match on a server. Use its methods only from its [Rules] and the server's hooks.
type Room struct {
	server *Server
	config *ServerConfig
	game   *Game
	name   string
	log    *slog.Logger

	// Guarded by server.mu, which may be taken while holding mu but not the other way round.
	arrivals []arrival
	people   int
	status   RoomStatus

	mu      sync.Mutex
	closed  bool
	now     time.Time
	model   Model
	rules   Rules // nil until the first advance
	state   schema.State
	history history
	step    Step
	tap     *tap // nil until the first Record

	seats       []*seat // in order of joining
	lastSeat    schema.Seat
	rosterDue   time.Time
	stallEnded  time.Time   // silence before this is not the players' fault
	skippedFrom schema.Tick // the last run of skipped ticks
	skippedTo   schema.Tick

	events    []Event
	repeats   []Event
	verdicts  []*Verdict
	lastEvent uint64
	lastShot  uint64
	health    protocol.Health // the worst since the last report
	scratch   roomScratch
}

type roomScratch struct {
	inputs       protocol.Inputs
	deltas       delta.Encoder
	view         schema.State
	nothing      schema.State // the baseline of a full snapshot
	past, ahead  []Item
	items        []Item
	island       []schema.ID
	fired        []*Verdict
	touches      []protocol.Touch
	message, aux []byte
}

func newRoom(s *Server, name string, now time.Time) *Room {
	r := &Room{server: s, config: &s.config, game: s.config.Game, name: name, log: s.config.Log.With("room", name)}
	r.scratch.deltas.Schema = r.game.Schema
	r.state.Tick = max(schema.Tick(r.clock(now))-1, 1)
	r.status = RoomStatus{Name: name, Tick: r.state.Tick}
	return r
}

// Name returns the room's name.
func (r *Room) Name() string { return r.name }

// State returns the live state, which the rules may change.
func (r *Room) State() *schema.State { return &r.state }

// Model returns what Game.NewModel made for this room.
func (r *Room) Model() Model { return r.model }

// MaxRewind returns the oldest that a shot's view may be.
func (r *Room) MaxRewind() time.Duration { return r.config.MaxRewind }

// Log returns a logger whose lines name the room and the tick.
func (r *Room) Log() *slog.Logger { return r.log.With("tick", r.state.Tick) }

// Emit sends an event to everyone who may know of it, at the end of the tick.
func (r *Room) Emit(e Event) {
	r.lastEvent++
	e.ID, e.Tick = r.lastEvent, r.state.Tick
	r.events = append(r.events, e)
}

// clock returns the tick that is due at a time, with its fraction.
func (r *Room) clock(at time.Time) float64 { return 1 + r.game.Ticks(at.Sub(r.server.start)) }

// timeOf returns when a tick is due. The microsecond keeps rounding on the right side after years of uptime.
func (r *Room) timeOf(t schema.Tick) time.Time {
	return r.server.start.Add(r.game.Duration(float64(t-1)) + time.Microsecond)
}

// advance runs the ticks that are due. It returns when to call it next, and whether the room is still open.
func (r *Room) advance(now time.Time) (next time.Time, open bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() {
		if p := recover(); p != nil {
			r.close(now, ErrRoomFailed, fmt.Errorf("%v\n%s", p, debug.Stack()))
			next, open = now, false
		}
	}()
	due, age := schema.Tick(r.clock(now)), now.Sub(r.server.start)
	stalled := slices.ContainsFunc(r.config.Hitches, func(h link.Outage) bool { return age >= h.Start && age-h.Start < h.Length })
	if !r.closed && !stalled && due > r.state.Tick {
		r.now = now
		r.runUntil(due)
		if r.server.retire(r, false) {
			r.close(now, ErrShutdown, nil)
		}
	}
	return r.timeOf(due + 1), !r.closed
}

func (r *Room) runUntil(due schema.Tick) {
	began := time.Now() // to measure work, which takes no virtual time
	if r.rules == nil {
		r.open()
	}
	late := r.now.Sub(r.timeOf(r.state.Tick + 1))
	if late > maxCatchUp {
		r.skipTo(due-1, late)
	}
	for _, a := range r.server.takeArrivals(r) {
		r.admit(a)
	}
	for _, s := range slices.Clone(r.seats) {
		if !s.bot {
			r.listen(s)
			r.watch(s)
		}
	}
	before := r.state.Tick
	for r.state.Tick < due {
		r.tick()
	}
	r.health.LateMillis = max(r.health.LateMillis, late.Milliseconds())
	r.broadcast(before)
	r.publish()
	took := time.Since(began)
	r.health.WorkMicros = max(r.health.WorkMicros, took.Microseconds())
	if hook := r.config.Hooks.Worked; hook != nil {
		hook(r, took)
	}
}

func (r *Room) open() {
	var err error
	if r.model, err = r.game.NewModel(r.config.Setup); err != nil {
		panic(err) // NewServer has built a model from this very setup
	}
	r.history.init(r.state.Tick, int(r.game.Ticks(r.config.MaxRewind)))
	r.Log().Info("room opened")
	r.rules = r.config.NewRules(r)
	r.game.Schema.Clamp(&r.state)
	r.history.record(&r.state)
}

// skipTo lets ticks pass without simulating them.
func (r *Room) skipTo(tick schema.Tick, stall time.Duration) {
	r.Log().Warn("room stalled", "for", stall.Round(time.Millisecond), "skipped", tick-r.state.Tick)
	r.skippedFrom, r.skippedTo, r.stallEnded = r.state.Tick+1, tick, r.now
	for t := max(r.state.Tick+1, tick-schema.Tick(len(r.history.states))); t <= tick; t++ {
		r.state.Tick = t
		r.history.record(&r.state)
	}
	for _, s := range r.seats {
		s.ruled = tick
	}
}

func (r *Room) tick() {
	next, previous := r.state.Tick+1, r.history.at(r.state.Tick)
	r.step.inputs = r.step.inputs[:0]
	for _, s := range r.seats {
		r.step.inputs = append(r.step.inputs, seatInput{seat: s.id, input: r.takeInput(s, next)})
		s.noteRuling(next, r.game.Schema.Avatar(previous, s.id), r.game.Schema.Avatar(&r.state, s.id))
	}
	r.step.run(r.game, r.model, &r.state)
	for _, e := range r.step.events {
		r.Emit(e)
	}
	for _, s := range r.seats {
		r.noteMove(s)
	}

	r.rules.Tick(r.firedShots())
	r.game.Schema.Clamp(&r.state)
	r.history.record(&r.state)

	for _, v := range r.verdicts {
		r.finish(v)
	}
	for _, s := range r.seats {
		s.noteRuling(next, s.moved, r.game.Schema.Avatar(&r.state, s.id))
		r.look(s)
		r.tell(s)
	}
	if o, ok := r.rules.(Observer); ok {
		o.Ticked()
	}
	if hook := r.config.Hooks.Ticked; hook != nil {
		hook(r, r.events, r.verdicts)
	}
	r.events, r.repeats, r.verdicts = r.events[:0], r.repeats[:0], r.verdicts[:0]
}

// close ends the room and its connections.
func (r *Room) close(now time.Time, reason Reason, fault error) {
	if r.closed {
		return
	}
	r.closed, r.now = true, now
	r.server.retire(r, true)
	for _, a := range r.server.takeArrivals(r) {
		a.conn.Close(now, byte(reason))
	}
	for _, s := range r.seats {
		r.disconnect(s, reason)
	}
	if fault != nil {
		r.Log().Error("room failed", "fault", fault.Error())
	} else {
		r.Log().Info("room closed")
	}
	if o, ok := r.rules.(Observer); ok {
		r.contain(o.Closed)
	}
	if hook := r.config.Hooks.Closed; hook != nil {
		r.contain(func() { hook(r, fault) })
	}
}

// contain keeps a panic to the room while that closes. Code that has failed once may well fail again.
func (r *Room) contain(f func()) {
	defer func() {
		if p := recover(); p != nil {
			r.Log().Error("room failed while closing", "fault", fmt.Sprintf("%v\n%s", p, debug.Stack()))
		}
	}()
	f()
}

// history holds a room's recent states, for baselines and for rewinding.
type history struct {
	states []schema.State // by remainder of the tick
	first  schema.Tick
}

func (h *history) init(first schema.Tick, rewindTicks int) {
	h.states, h.first = make([]schema.State, max(protocol.MaxBaselineAge, rewindTicks+maxSightSpan)+2), first
}

func (h *history) record(s *schema.State) { h.states[int(s.Tick)%len(h.states)].CopyFrom(s) }

// at returns the state of a recent tick, or the first one for a tick before the room opened.
func (h *history) at(t schema.Tick) *schema.State {
	return &h.states[int(max(t, h.first))%len(h.states)]
}
