package protocol

import (
	"time"

	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Join asks for a seat, new or old. It is a client's first message.
type Join struct {
	Game     uint64 // sums up the game's name, schema and tick rate
	Token    [16]byte
	Instance uint64   // the server run that gave the seat; zero if any seat will do
	Setups   []uint64 // the SetupHash of each that the client has, the last used first
	Name     string
	Room     string
	Reliable bool // snapshots are to come over KCP
	Sleeps   bool // the client's device may stop it without warning

	Credential string
	Spectate   bool
	Watch      schema.Seat
	Unsaved    Unsaved // the latest that the client was sent
}

// Code reads or writes the message.
func (m *Join) Code(c *wire.Coder) {
	wire.Uint64(c, &m.Game)
	wire.Array(c, m.Token[:])
	wire.Uint64(c, &m.Instance)
	wire.Len(c, &m.Setups, CachedSetups)
	for i := range m.Setups {
		wire.Uint64(c, &m.Setups[i])
	}
	wire.String(c, &m.Name, MaxName)
	wire.String(c, &m.Room, MaxName)
	wire.Bool(c, &m.Reliable)
	wire.Bool(c, &m.Sleeps)
	wire.String(c, &m.Credential, MaxCredential)
	wire.Bool(c, &m.Spectate)
	wire.Ranged(c, &m.Watch, 0, schema.MaxSeat)
	if c.Flag(m.Unsaved != Unsaved{}) {
		m.Unsaved.Code(c)
	}
}

// RequestWindow is how many outcomes a seat remembers.
const RequestWindow = 64

// maxTick is centuries of uptime. Far beyond it, a client's clocks would have no precision left for fractions of a tick.
const maxTick = 1 << 40

// Welcome gives a client its seat.
type Welcome struct {
	Instance      uint64 // random for each run of the server
	Conn          uint64 // the server's number for this connection, so that the logs of both ends can be matched
	Room          string
	Seat          schema.Seat // zero for a spectator
	Scene         Scene
	Resumed       bool
	Tick          schema.Tick
	SnapshotEvery int // ticks
	Grace         time.Duration
	MaxRewind     time.Duration
	NextRequest   uint64
	Outcomes      []Outcome // of the requests before NextRequest
	Partner       Partner   // zero if the seat has none, and has lost none
	HasSetup      bool
	Setup         []byte // from PackSetup
}

// Code reads or writes the message.
func (m *Welcome) Code(c *wire.Coder) {
	wire.Uint64(c, &m.Instance)
	wire.Uint(c, &m.Conn, 4)
	wire.String(c, &m.Room, MaxName)
	wire.Ranged(c, &m.Seat, 0, schema.MaxSeat)
	m.Scene.Code(c)
	wire.Bool(c, &m.Resumed)
	wire.Uint(c, &m.Tick, 16)
	c.Require(m.Tick < maxTick)
	wire.Ranged(c, &m.SnapshotEvery, 1, 60)
	wire.Uint(c, &m.Grace, 32)
	wire.Uint(c, &m.MaxRewind, 28)
	wire.Uint(c, &m.NextRequest, 4)
	wire.Len(c, &m.Outcomes, RequestWindow)
	for i := range m.Outcomes {
		m.Outcomes[i].Code(c)
	}
	if c.Flag(m.Partner != Partner{}) {
		m.Partner.Code(c)
	}
	wire.Bool(c, &m.HasSetup)
	(*Setup)(&m.Setup).Code(c)
}

// Request asks for something that must happen at most once.
type Request struct {
	ID   uint64
	Kind uint8
	Data string
}

// Code reads or writes the message.
func (m *Request) Code(c *wire.Coder) {
	wire.Uint(c, &m.ID, 4)
	wire.Uint(c, &m.Kind, 2)
	wire.String(c, &m.Data, MaxData)
}

// Outcome answers a request.
type Outcome struct {
	ID      uint64
	Refusal string // empty if it was done
}

// Code reads or writes the message.
func (m *Outcome) Code(c *wire.Coder) {
	wire.Uint(c, &m.ID, 4)
	wire.String(c, &m.Refusal, MaxText)
}
