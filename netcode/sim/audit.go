package sim

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// Auditable is rules that can check invariants of their own. An Audit calls it after every tick.
type Auditable interface {
	Audit() error
}

const (
	maxViolations = 20
	sentMemory    = 1024 // ticks
)

// Audit watches a server and its clients from the inside, and notes whatever must never happen. The zero value is
// ready to use, and safe for concurrent use.
type Audit struct {
	mu         sync.Mutex
	game       *core.Game
	schema     *schema.Schema
	rules      map[*server.Room]server.Rules
	seats      map[seatKey]*seatRecord
	steps      stepAudit
	violations []string
}

type seatKey struct {
	room string
	seat schema.Seat
}

type seatRecord struct {
	room        *server.Room
	sent        [sentMemory]sentView // by remainder of the tick
	fog         [sentMemory]fog      // by remainder of the tick
	newest      schema.Tick
	lastRequest uint64
	partners    schema.Group // all who have shared its connection; zero if nobody has
}

type sentView struct {
	tick schema.Tick
	sum  uint64
}

// Violations returns the first few things that went wrong.
func (a *Audit) Violations() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return append([]string{}, a.violations...)
}

func (a *Audit) note(room string, tick schema.Tick, what string) {
	if len(a.violations) < maxViolations {
		a.violations = append(a.violations, fmt.Sprintf("room %s, tick %d: %s", room, tick, what))
	}
}

// WatchServer adds the audit to a server's config. It takes the hooks Moved, Sent and Handled.
func (a *Audit) WatchServer(config *server.Config) {
	a.schema = config.Game.Schema
	a.rules = map[*server.Room]server.Rules{}
	if a.seats == nil {
		a.seats = map[seatKey]*seatRecord{}
	}
	a.steps.setups = map[*server.Room][]byte{}
	a.steps.models = map[*server.Room][]*core.Stepper{}
	a.game = config.Game
	newRules := config.NewRules
	config.NewRules = func(room *server.Room) server.Rules {
		rules := newRules(room)
		a.mu.Lock()
		defer a.mu.Unlock()
		a.rules[room] = rules
		return rules
	}
	config.Hooks.Moved = a.moved
	config.Hooks.Sent = a.sent
	config.Hooks.Handled = a.handled
	observe := func(room *server.Room) server.Observer { return roomAudit{a, room} }
	config.Observers = append(slices.Clip(config.Observers), observe)
}

// roomAudit is the audit as the observer of one room.
type roomAudit struct {
	audit *Audit
	room  *server.Room
}

func (r roomAudit) Ticked() { r.audit.ticked(r.room) }
func (r roomAudit) Closed() { r.audit.closed(r.room, r.room.Fault()) }

// WatchClient adds the audit to the config of a client of the watched server. It takes the Snapshot, Event and Verdict
// hooks. From then on, every tick of the server is run again with a model of the client's Game, and must come out the same.
func (a *Audit) WatchClient(config *client.Config) {
	config.Hooks.Event = a.heard
	if config.Spectate { // who may see anything but what is private
		return
	}
	config.Hooks.Snapshot = a.decoded
	config.Hooks.Verdict = a.told
	a.mu.Lock()
	defer a.mu.Unlock()
	// A client of another game is turned away, and its model may not even run on the server's state.
	game := cmp.Or(config.Game, a.game)
	if game.Validate() != nil || a.game != nil && game.Fingerprint() != a.game.Fingerprint() {
		return
	}
	if !slices.Contains(a.steps.games, game) {
		a.steps.games = append(a.steps.games, game)
	}
}

func (a *Audit) record(room *server.Room, seat schema.Seat) *seatRecord {
	key := seatKey{room.Name(), seat}
	r := a.seats[key]
	if r == nil || r.room != room && r.newest >= room.CurrentTick() {
		a.seats[key] = &seatRecord{room: room}
	} else if r.room != room { // it has been restored, and what the old one sent may still be on its way
		r.room = room
		r.lastRequest = 0
	}
	return a.seats[key]
}

func (a *Audit) ticked(room *server.Room) {
	a.mu.Lock()
	defer a.mu.Unlock()
	state := room.State()
	if rules, ok := a.rules[room].(Auditable); ok {
		if err := rules.Audit(); err != nil {
			a.note(room.Name(), state.Tick, err.Error())
		}
	}
	var allowed [256]int
	for _, p := range room.Players() {
		allowed[p.Seat] = 1
		if !p.Bot {
			who, _ := room.Member(p.Seat)
			a.record(room, p.Seat).noteFog(a.schema, a.rules[room], p.Seat, who.Partner, state)
		}
	}
	for key, r := range a.seats {
		if r.room == room && allowed[key.seat] == 0 {
			r.lastRequest = 0 // the next holder of this number starts anew
		}
	}
	for i := range state.Entities {
		e := &state.Entities[i]
		if a.schema.Kinds[e.Kind].Role == schema.Avatar {
			allowed[e.Owner]--
			if allowed[e.Owner] < 0 {
				a.note(room.Name(), state.Tick, fmt.Sprintf("seat %d has a body too many", e.Owner))
			}
		}
	}
}

func (a *Audit) handled(room *server.Room, seat schema.Seat, request core.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	r := a.record(room, seat)
	if request.ID <= r.lastRequest {
		a.note(room.Name(), room.State().Tick, fmt.Sprintf("request %d of seat %d took effect twice", request.ID, seat))
	}
	r.lastRequest = max(r.lastRequest, request.ID)
}

func (a *Audit) sent(room *server.Room, seat schema.Seat, view *schema.State) {
	a.mu.Lock()
	defer a.mu.Unlock()
	r := a.record(room, seat)
	r.newest = view.Tick
	r.sent[view.Tick%sentMemory] = sentView{view.Tick, checksum(view)}
}

func (a *Audit) decoded(room string, seat schema.Seat, view *schema.State) {
	a.mu.Lock()
	defer a.mu.Unlock()
	r := a.seats[seatKey{room, seat}]
	if r != nil && view.Tick <= r.newest-sentMemory {
		return // it waited in a frozen client's socket for longer than the audit remembers
	}
	if r == nil || r.sent[view.Tick%sentMemory].tick != view.Tick {
		a.note(room, view.Tick, fmt.Sprintf("seat %d decoded a snapshot that was never sent", seat))
		return
	}
	s := &r.sent[view.Tick%sentMemory]
	if s.sum != checksum(view) {
		a.note(room, view.Tick, fmt.Sprintf("seat %d decoded a snapshot that differs from the server's", seat))
	}
	for i := range view.Entities {
		e := &view.Entities[i]
		kind := &a.schema.Kinds[e.Kind]
		if r.hidden(view.Tick, e.ID) != nil {
			a.note(room, view.Tick, fmt.Sprintf("hidden %s %d reached seat %d", kind.Name, e.ID, seat))
		}
		owned := e.Owner == seat || e.Owner != 0 && e.Owner == r.fog[view.Tick%sentMemory].partner
		for j, field := range kind.Fields {
			if !owned && field.OwnerOnly && e.Fields[j] != 0 {
				a.note(room, view.Tick, fmt.Sprintf("hidden field %s of %s %d reached seat %d", field.Name, kind.Name, e.ID, seat))
			}
		}
	}
}

func (a *Audit) closed(room *server.Room, fault error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.rules, room)
	delete(a.steps.models, room)
	delete(a.steps.setups, room)
	if fault != nil {
		a.note(room.Name(), room.State().Tick, "the room failed: "+fault.Error())
	}
}

var checksumSeed = maphash.MakeSeed()

func checksum(s *schema.State) (sum uint64) {
	for i := range s.Entities {
		sum = sum*31 + maphash.Comparable(checksumSeed, s.Entities[i])
	}
	return sum
}
