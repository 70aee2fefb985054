package core

import (
	"github.com/hindsight/hindsight/netcode/schema"
)

// Reasons that this package gives for refusing a request.
const (
	RefusedTooOld    = "too old"     // its outcome is no longer remembered
	RefusedOutOfTurn = "out of turn" // an earlier id has not been used
)

// Request asks the rules for something that must happen at most once, such as a purchase. Its id counts a seat's
// requests and is the same on every connection, so a retry gets the first outcome.
type Request struct {
	ID   uint64
	Kind uint8  // the game's own
	Data string // the game's own: any bytes, at most MaxData
}

// Ticket follows a request on the client.
type Ticket struct {
	Request
	Settled bool
	Refusal string      // empty if it was done
	Tick    schema.Tick // the client's, when it was made or settled
}

// Limits of a Transfer.
const (
	TransferKinds = 8
	MaxTransfer   = 64 << 20 // bytes
	MaxUpload     = 96 << 10 // bytes, of a transfer from a client
	UploadRate    = 6 << 10  // bytes a second, at most
)

// Transfer is bulk data from the rules to one client, such as a recording, or an upload the other way. It travels reliably,
// in what room the connection has to spare after snapshots, inputs and events, and is lost if the connection is.
type Transfer struct {
	Kind uint8  // the game's own, below TransferKinds; a lower kind goes first
	Tag  uint64 // the game's own, such as the id of the request that it answers
	Data []byte // 1 to MaxTransfer bytes, which must not change
}
