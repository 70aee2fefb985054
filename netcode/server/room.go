package server

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/edit"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Room is one match on a server. Use its methods only from its [Rules] and the server's hooks; another goroutine gets
// there through [Server.Visit].
type Room struct {
	shared    *shared
	directory *directory
	name      string

	// Other goroutines reach these, which guard themselves.
	mailbox  *mailbox
	board    statusBoard
	finished atomic.Bool // the match has ended, and only its spectators are left

	mu             sync.Mutex // held for each turn
	closed, ending bool
	endedAt        time.Time // when its last tick was run; zero until then
	now            time.Time
	log            *slog.Logger // nil until it is needed
	rules          Rules        // nil until the room is opened

	observers []Observer
	fault     error // that has ended it

	sim             simulation
	seats           seatTable
	viewers         []*viewer
	applications    []*partnerApplication
	shots           lagCompensator
	events          eventQueue
	prop            propEvidence
	shoves          shoves
	belongings      belongings
	courier         courier
	checker         stepChecker
	snapshots       snapshotEncoder
	recorder        recorder
	writer          checkpointWriter
	sent            schema.Tick      // the newest tick that has been broadcast
	health          protocol.Health  // the worst since the last report
	spectatorBuffer *spectatorBuffer // nil while nobody watches
	spectatorDelay  time.Duration
	idleHeld        bool          // see HoldIdle
	warnings        *rate.Limiter // of log lines about the game's mistakes

	// What waits for the rules to return.
	depth  int // of calls into them
	edits  edit.List
	newMap bool

	// Scratch.
	view    schema.State
	inputs  protocol.Inputs
	partner protocol.PartnerInputs
}

func newRoom(s *shared, d *directory, name string, arrivals *mailbox, now time.Time) *Room {
	r := &Room{
		shared:    s,
		directory: d,
		name:      name,
		mailbox:   arrivals,
		now:       now,
		writer:    checkpointWriter{folder: s.checkpoints},
		warnings:  rate.NewLimiter(1, 10),
	}
	r.sim = simulation{game: s.config.Game, setup: s.setup, state: schema.State{Tick: max(schema.Tick(s.epoch.tickAt(now))-1, 1)}}
	r.spectatorDelay = s.config.SpectatorDelay
	if s.config.Strict {
		r.sim.made = r.check
	}
	r.courier = courier{schema: s.config.Game.Schema, warn: r.warn}
	r.shots = lagCompensator{config: &s.config}
	r.snapshots = newSnapshotEncoder(&s.config)
	r.board.status = RoomStatus{Name: name, Title: s.config.Title, Tick: r.sim.state.Tick}
	return r
}

// Name returns the room's name.
func (r *Room) Name() string { return r.name }

// State returns the live state, which the rules may change.
func (r *Room) State() *schema.State { return &r.sim.state }

// Model returns what Game.NewModel made for this room.
func (r *Room) Model() core.Model { return r.sim.model }

// MaxRewind returns the oldest that a shot's view may be.
func (r *Room) MaxRewind() time.Duration { return r.shared.config.MaxRewind }

// Log returns a logger whose lines name the room and the tick.
func (r *Room) Log() *slog.Logger {
	if r.log == nil {
		r.log = r.shared.config.Log.With("room", r.name)
	}
	return r.log.With("tick", r.sim.state.Tick)
}

// Players returns the roster, in order of joining.
func (r *Room) Players() []core.Player { return r.seats.roster() }

// CurrentTick implements [core.World].
func (r *Room) CurrentTick() schema.Tick { return r.sim.state.Tick }

// Spawn implements [core.World].
func (r *Room) Spawn(e schema.Entity) { r.edits.Spawn(e) }

// Remove implements [core.World].
func (r *Room) Remove(id schema.ID) { r.edits.Remove(id) }

// Find implements [core.World].
func (r *Room) Find(id schema.ID) *schema.Entity { return r.edits.Find(&r.sim.state, id) }

// rule calls into the rules, and then does what they have left waiting.
func (r *Room) rule(call func()) {
	r.depth++
	call()
	r.depth--
	if r.depth == 0 {
		r.settle()
	}
}

func (r *Room) settle() {
	r.edits.Apply(&r.sim.state)
	if r.shared.config.Strict {
		r.check(&r.sim.state)
	}
	if r.newMap {
		r.forgetOldMap()
	}
}

// Tell sends an event to everyone who may know of it, at the end of the tick. One that is too long is not sent: that is a
// mistake, which is logged as well as returned.
func (r *Room) Tell(e core.Event) error {
	if err := e.Validate(); err != nil {
		r.warn("an event was not sent", err)
		return err
	}
	r.events.emit(e, &r.sim.state)
	return nil
}

// Send starts a transfer on its way to a seat, in place of any of its kind that has not arrived. It reports false if
// the seat is not connected, or the transfer is beyond the limits. Two seats on one connection share their transfers.
func (r *Room) Send(to schema.Seat, p core.Transfer) bool {
	receiver := r.seats.find(to)
	return receiver != nil && receiver.viewer != nil && receiver.viewer.transfers.Start(p)
}

// SendAll is Send for every player, and for the spectators once their delay has passed.
func (r *Room) SendAll(p core.Transfer) {
	for _, v := range r.viewers {
		v.transfers.Start(p)
	}
	if r.spectatorBuffer != nil && p.Kind < core.TransferKinds {
		r.spectatorBuffer.transfers[p.Kind] = &p
	}
}

// Title returns Config.Title, or what [Room.SetTitle] has put in its place.
func (r *Room) Title() string { return r.board.title() }

// SetTitle takes the place of Config.Title for this room: in its status and, if it is the first, for those who look for games.
func (r *Room) SetTitle(title string) { r.board.retitle(words.Printable(title, protocol.MaxName)) }

// Rewind returns the world as the shooter of v saw it, rebuilt from recorded states at the judged time, with hidden
// bodies in it too. A shooter who has since been pushed by something that they could not yet see is where they would
// have been without that. It leaves the live state alone. Call it from Rules.Tick before changing the state; the items
// are valid until the next call.
func (r *Room) Rewind(v *core.Verdict) []core.Item { return r.shots.rewind(v, &r.sim) }

// View fills a state with what a seat could see after the last complete tick, as a client in that seat would be sent it.
// The state has no entities if the seat is empty.
func (r *Room) View(view *schema.State, seat schema.Seat) {
	view.Entities = view.Entities[:0]
	if p := r.seats.find(seat); p != nil {
		p.viewpoint.witness().View(view, r.sim.history.newest)
	}
}

// AppendView appends the entities of [Room.View] as items.
func (r *Room) AppendView(items []core.Item, seat schema.Seat) []core.Item {
	r.View(&r.view, seat)
	return picture.At(&r.view).AppendItems(items, r.sim.game.Schema)
}

// AppendItems appends every entity of [Room.State] as an item.
func (r *Room) AppendItems(items []core.Item) []core.Item {
	return picture.At(r.State()).AppendItems(items, r.sim.game.Schema)
}

// Record returns the tick that has just ended. Call it from Observer.Ticked, on every tick. All who do get the same record.
func (r *Room) Record() *core.PackedRecord {
	return r.recorder.record(&r.shared.config, &r.sim, &r.seats, &r.events, r.shots.pulls)
}

// Told returns a shot of this tick's record as a seat was told of it, and reports false if the seat was not.
func (r *Room) Told(seat schema.Seat, shot core.ShotRecord) (core.ShotRecord, bool) {
	p := r.seats.find(seat)
	if p == nil {
		return shot, false
	}
	return p.viewpoint.witness().Shot(shot, r.sim.state.Tick)
}

// maxBots leaves a seat number for every person.
const maxBots = int(schema.MaxSeat) - maxPeople

// AddBot seats a player that the rules steer with [Room.Steer], and calls Rules.Join. Bots do not count toward
// MaxPlayers. It returns zero if the room has 31 already, or NewRules has not returned yet.
func (r *Room) AddBot(name string) schema.Seat {
	if r.seats.bots() == maxBots || r.rules == nil {
		return 0
	}
	p := r.seats.add(seat{name: r.names().unique(name, "Player"), bot: true}, &r.sim)
	if p == nil {
		return 0
	}
	r.rule(func() { r.rules.Join(p.id) })
	return p.id
}

// RemoveBot gives up a bot's seat, and calls Rules.Leave.
func (r *Room) RemoveBot(seat schema.Seat) {
	if p := r.seats.find(seat); p != nil && p.bot {
		r.seats.remove(p)
		r.rule(func() { r.rules.Leave(seat) })
	}
}

// Steer sets a bot's input for the next tick. Its shots are judged without rewinding.
func (r *Room) Steer(bot schema.Seat, input schema.Input) {
	if p := r.seats.find(bot); p != nil && p.bot {
		p.inputs.steer(r.sim.state.Tick+1, input)
	}
}
