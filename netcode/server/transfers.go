package server

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// transfers are the transfers on their way over one connection: at most one of each kind.
type transfers struct {
	transfers [core.TransferKinds]transfer
	message   []byte
}

type transfer struct {
	core.Transfer
	sent int
}

// start reports false if the transfer is beyond the limits.
func (ts *transfers) start(p core.Transfer) bool {
	if p.Kind >= core.TransferKinds || len(p.Data) == 0 || len(p.Data) > core.MaxTransfer {
		return false
	}
	ts.transfers[p.Kind] = transfer{Transfer: p}
	return true
}

// first returns the most urgent, or nil.
func (ts *transfers) first() *transfer {
	for kind := range ts.transfers {
		if ts.transfers[kind].Data != nil {
			return &ts.transfers[kind]
		}
	}
	return nil
}

func (ts *transfers) waiting() bool { return ts.first() != nil }

// next returns the message for the next fragment. One must be waiting.
func (ts *transfers) next() []byte {
	t := ts.first()
	end := min(t.sent+protocol.MaxFragment, len(t.Data))
	fragment := protocol.Fragment{Kind: t.Kind, Tag: t.Tag, Size: len(t.Data), Offset: t.sent, Data: t.Data[t.sent:end]}
	ts.message, _ = protocol.Encode(ts.message, protocol.TypeTransfer, fragment.Code) // start has checked the limits
	t.sent = end
	if end == len(t.Data) {
		*t = transfer{}
	}
	return ts.message
}
