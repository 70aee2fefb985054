package netcode

import (
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Event is something that happened on one tick, such as a kill. It travels reliably for as long as the connection
// lasts, but is not repeated after a resume: keep what must survive that in the state, or use [Room.Repeat].
type Event struct {
	ID   uint64 // counts a room's events; zero on a client, as the gaps would count what is hidden from it
	Tick schema.Tick
	Kind uint8       // the game's own
	Seat schema.Seat // whose doing it is, if anyone's
	// Subject, unless zero, keeps the event from those who cannot see that entity.
	Subject schema.ID
	// To, unless zero, is the only seat that is told.
	To   schema.Seat
	Args [6]int32
	Text string // at most 96 bytes

	shared   bool // Move emitted it, so a client may have predicted it
	repeated bool // it has been sent before, so a client may have it
}

func (e *Event) code(c *wire.Coder) {
	wire.Uint(c, &e.Tick, 16)
	wire.Uint(c, &e.Kind, 2)
	wire.Ranged(c, &e.Seat, 0, schema.MaxSeat)
	wire.Ranged(c, &e.Subject, 0, schema.MaxID)
	wire.Ranged(c, &e.To, 0, schema.MaxSeat)
	for i := range e.Args {
		wire.Int(c, &e.Args[i], 2)
	}
	codeText(c, &e.Text, protocol.MaxText)
	wire.Bool(c, &e.shared)
	wire.Bool(c, &e.repeated)
}

// Repeat sends again, at the end of the tick, an event that was emitted for one seat on an earlier tick: for a player
// who may have missed it while away. A client that has had that seat's event of that tick and kind drops the repeat.
func (r *Room) Repeat(e Event, emitted schema.Tick) {
	if e.To != 0 {
		e.Tick, e.repeated = emitted, true
		r.repeats = append(r.repeats, e)
	}
}

// Player is a line of a room's roster.
type Player struct {
	Seat schema.Seat
	Name string // printable, and unique in the room
	Bot  bool
	Away bool // their link has been down lately, one way or both
	Ping time.Duration
}

type roster []Player

func (r *roster) code(c *wire.Coder) {
	wire.Len(c, (*[]Player)(r), int(schema.MaxSeat))
	for i := range *r {
		p := &(*r)[i]
		wire.Ranged(c, &p.Seat, 1, schema.MaxSeat)
		codeText(c, &p.Name, protocol.MaxName)
		wire.Bool(c, &p.Bot)
		wire.Bool(c, &p.Away)
		ms := uint16(min(p.Ping.Milliseconds(), 9999))
		wire.Uint(c, &ms, 5)
		if c.Reading() {
			p.Ping = time.Duration(ms) * time.Millisecond
		}
	}
}

// codeText codes text that will be shown, so that even a hostile server can send only printable characters.
func codeText(c *wire.Coder, s *string, limit int) {
	text := words.Printable(*s, limit)
	wire.String(c, &text, limit)
	if c.Reading() {
		*s = words.Printable(text, limit)
	}
}
