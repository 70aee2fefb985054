// Package protocol lays out the messages that travel inside a connection. Each starts with a Type byte; its Code
// method gives the rest, in order, for reading and writing alike.
package protocol

import "github.com/hindsight/hindsight/netcode/internal/wire"

// Type is a message's first byte.
type Type uint8

// The messages. Inputs and snapshots are datagrams unless the client asks for everything over KCP.
const (
	TypeJoin     Type = iota + 1 // client to server
	TypeInputs                   // client to server
	TypeRequest                  // client to server
	TypeWelcome                  // server to client, like all that follow
	TypeSnapshot                 // a Snapshot, then a delta
	TypeRoster
	TypeEvent
	TypeVerdict
	TypeOutcome
	TypeParcel // a Piece
	NumTypes
)

func (t Type) String() string {
	if t == 0 || t >= NumTypes {
		return "unknown"
	}
	return [...]string{"join", "inputs", "request", "welcome", "snapshot", "roster", "event", "verdict", "outcome", "parcel"}[t-1]
}

// Size limits, in bytes.
const (
	MaxUp       = 1024 // a reliable message from a client
	MaxSetup    = 256 << 10
	MaxDown     = MaxSetup + 16<<10 // a reliable message from a server
	MaxName     = 96
	MaxPassword = 128
	MaxText     = 96 // a refusal, or an event's text
)

// Encode writes a message over buf, and returns it. code must give values in their ranges.
func Encode(buf []byte, t Type, code func(*wire.Coder)) []byte {
	c := wire.Writer(buf)
	c.Bits(uint64(t), 8)
	code(c)
	return c.Bytes()
}

// Open returns a message's type, and a reader of the rest.
func Open(message []byte) (Type, *wire.Coder) {
	c := wire.Reader(message)
	return Type(c.Bits(0, 8)), c
}
