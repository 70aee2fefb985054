// Package protocol lays out the messages that travel inside a connection. Each starts with its Type; its Code
// method gives the rest, in order, for reading and writing alike.
package protocol

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// Type is what a message starts with. A snapshot's takes one bit, that of inputs two, and any other a byte.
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
	TypeTransfer // a Fragment
	TypeScene
	TypeSetup
	TypeWatch // spectator to server
	TypeProof // both ways, before a join or an order
	TypeOrder // admin to server, in place of a join
	TypeAnswer
	TypePings // in place of a roster in which nothing else has changed
	TypeUnsaved
	TypeReceipt // player to server

	// Only a connection with two players has these.
	TypePartnerWish    // player to server
	TypePartner        // the answer to that, or word that the partner has gone
	TypePartnerInputs  // a PartnerInputs, in place of TypeInputs
	TypePartnerRequest // player to server
	TypePartnerOutcome

	TypeUpload // a Fragment, from a player or a spectator
	NumTypes
)

func (t Type) String() string {
	if t == 0 || t >= NumTypes {
		return "unknown"
	}
	return typeNames[t]
}

var typeNames = [NumTypes]string{
	TypeJoin:     "join",
	TypeInputs:   "inputs",
	TypeRequest:  "request",
	TypeWelcome:  "welcome",
	TypeSnapshot: "snapshot",
	TypeRoster:   "roster",
	TypeEvent:    "event",
	TypeVerdict:  "verdict",
	TypeOutcome:  "outcome",
	TypeTransfer: "parcel",
	TypeScene:    "scene",
	TypeSetup:    "setup",
	TypeWatch:    "watch",
	TypeProof:    "proof",
	TypeOrder:    "order",
	TypeAnswer:   "answer",
	TypePings:    "pings",
	TypeUnsaved:  "unsaved",
	TypeReceipt:  "receipt",

	TypePartnerWish:    "partner wish",
	TypePartner:        "partner",
	TypePartnerInputs:  "partner inputs",
	TypePartnerRequest: "partner request",
	TypePartnerOutcome: "partner outcome",

	TypeUpload: "upload",
}

// GoesUp reports whether a client sends messages of the type.
func (t Type) GoesUp() bool {
	switch t {
	case TypeJoin, TypeInputs, TypeRequest, TypeWatch, TypeProof, TypeOrder, TypeReceipt, TypeUpload:
		return true
	case TypePartnerWish, TypePartnerInputs, TypePartnerRequest:
		return true
	}
	return false
}

// OfPartner reports whether only a connection with two players has messages of the type.
func (t Type) OfPartner() bool { return t >= TypePartnerWish && t <= TypePartnerOutcome }

// GoesDown reports whether a server does.
func (t Type) GoesDown() bool { return t == TypeProof || !t.GoesUp() }

// Size limits, in bytes.
const (
	MaxDatagram   = 1170 // a message that is not sent reliably: what a packet holds inside its header and seal
	MaxUp         = 2304 // a reliable message from a client
	MaxSetup      = 256 << 10
	MaxDown       = MaxSetup + 16<<10 // a reliable message from a server
	MaxName       = 192
	MaxText       = 192  // a refusal
	MaxData       = 2176 // of a request or an event
	MaxCredential = 1024
	MaxRuling     = 200
	MaxAnswer     = 16 << 10
	MaxFarewell   = 256 // the words that come with a close
)

// Reasons for closing that the transport itself gives. Its callers number theirs from FirstReason.
const (
	ReasonMalformed byte = iota + 1 // the peer broke the framing
	ReasonBacklog                   // the peer does not read
	FirstReason

	ReasonLargePackets byte = 32 // they never arrive, though small ones do
)

// Encode has a writer replace its last message, and returns the new one. It fails if code gives a value that the reader
// would refuse or misread, and the message must then not be sent.
func Encode(c *wire.Coder, t Type, code func(*wire.Coder)) ([]byte, error) {
	c.Reset()
	codeType(c, t)
	code(c)
	if c.Finish() != nil {
		return c.Bytes(), fmt.Errorf("the %v holds a value that is out of range or no number", t)
	}
	return c.Bytes(), nil
}

// Forge writes a message whatever it holds, as a modified peer would.
func Forge(t Type, code func(*wire.Coder)) []byte {
	message, _ := Encode(new(wire.Coder), t, code)
	return message
}

// Open returns a message's type, and a reader of the rest.
func Open(message []byte) (Type, *wire.Coder) {
	c := wire.Reader(message)
	return codeType(c, 0), c
}

func codeType(c *wire.Coder, t Type) Type {
	switch {
	case c.Flag(t == TypeSnapshot):
		return TypeSnapshot
	case c.Flag(t == TypeInputs):
		return TypeInputs
	}
	return Type(c.Bits(uint64(t), 6))
}
