package core

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Event is something that happened on one tick, such as a kill. It travels reliably for as long as the connection
// lasts, but is not repeated after a resume: keep what must survive that in the state, or use the server's Room.Announce.
type Event struct {
	ID   uint64 // counts a room's events; zero on a client, as the gaps would count what is hidden from it
	Tick schema.Tick
	Kind uint8       // the game's own
	Seat schema.Seat // whose doing it is, if anyone's
	// Subject, unless zero, keeps the event from those who cannot see that entity. One that is made and removed
	// within a tick is judged as it was when the event was emitted, so emit before you remove it. A killcam, or a
	// recording watched as one player, has such an event only if it names that player.
	Subject schema.ID
	// Among, unless zero, is the only seats that are told. That holds in killcams too, and in a recording that is
	// watched as one player. Start from schema.GroupOf(), or a group that nobody is put into means everyone.
	Among schema.Group
	// OffRecord keeps the event out of every recording, the server's and the clients' alike.
	OffRecord bool
	// Data is the game's own: any bytes, at most MaxData. Package typed fills it from a struct.
	Data string
}

// Limits, in bytes.
const (
	MaxText = 192  // of a refusal
	MaxData = 2176 // of an event or a request
)

// Validate returns an error if the event is too long.
func (e *Event) Validate() error {
	if len(e.Data) > MaxData {
		return fmt.Errorf("the data of an event of kind %d is %d bytes long, and the limit is %d", e.Kind, len(e.Data), MaxData)
	}
	return nil
}

// Player is a line of a room's roster.
type Player struct {
	Seat schema.Seat
	Name string // printable, and unique in the room
	Bot  bool
	Away bool // their link has been down lately, one way or both
	Ping time.Duration
}

// MaxNameLength is the most characters, as a reader counts them, in the name of a player or a room.
const MaxNameLength = 16
