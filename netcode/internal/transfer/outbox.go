// Package transfer cuts transfers into fragments, and puts them together again. Both ends of a connection do both.
package transfer

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// Outbox holds the transfers that are on their way over one connection: at most one of each kind.
type Outbox struct {
	waiting   int // how many of the transfers; it is asked on every tick, and they take several cache lines
	transfers [core.TransferKinds]outgoing
	coder     wire.Coder
}

type outgoing struct {
	core.Transfer
	sent int
}

// Start puts a transfer in the place of any of its kind. It reports false if the transfer is beyond the limits.
func (o *Outbox) Start(p core.Transfer) bool {
	if p.Kind >= core.TransferKinds || len(p.Data) == 0 || len(p.Data) > core.MaxTransfer {
		return false
	}
	if !o.Holds(p.Kind) {
		o.waiting++
	}
	o.transfers[p.Kind] = outgoing{Transfer: p}
	return true
}

// first returns the most urgent, or nil.
func (o *Outbox) first() *outgoing {
	for kind := range o.transfers {
		if o.transfers[kind].Data != nil {
			return &o.transfers[kind]
		}
	}
	return nil
}

// Waiting reports whether any fragment has yet to go.
func (o *Outbox) Waiting() bool { return o.waiting > 0 }

// Holds reports whether any fragment of a kind has yet to go.
func (o *Outbox) Holds(kind uint8) bool {
	return kind < core.TransferKinds && o.transfers[kind].Data != nil
}

// Next returns the message for the next fragment, of at most a size. One must be waiting. The message is valid until the
// next call.
func (o *Outbox) Next(as protocol.Type, size int) []byte {
	t := o.first()
	end := min(t.sent+size, len(t.Data))
	fragment := protocol.Fragment{Kind: t.Kind, Tag: t.Tag, Size: len(t.Data), Offset: t.sent, Data: t.Data[t.sent:end]}
	message, _ := protocol.Encode(&o.coder, as, fragment.Code) // Start has checked the limits
	t.sent = end
	if end == len(t.Data) {
		*t = outgoing{}
		o.waiting--
	}
	return message
}
