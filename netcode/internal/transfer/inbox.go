package transfer

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// Inbox puts together the newest transfer of each kind.
type Inbox [core.TransferKinds]incoming

type incoming struct {
	core.Transfer     // its Data is what has come
	size          int // zero if there is none
}

// Add reports false if a fragment does not follow on from the last of its kind.
func (in *Inbox) Add(f *protocol.Fragment) bool {
	p := &in[f.Kind]
	if f.Offset == 0 {
		p.Transfer = core.Transfer{Kind: f.Kind, Tag: f.Tag}
		p.size = f.Size
	}
	if f.Tag != p.Tag || f.Size != p.size || f.Offset != len(p.Data) {
		return false
	}
	p.Data = append(p.Data, f.Data...)
	return true
}

// Collect returns the transfer of a kind as far as it has come, and its full size. It forgets one that is whole.
func (in *Inbox) Collect(kind uint8) (core.Transfer, int) {
	if kind >= core.TransferKinds {
		return core.Transfer{}, 0
	}
	p := in[kind]
	if len(p.Data) == p.size {
		in[kind] = incoming{}
	}
	return p.Transfer, p.size
}

// DropPartial forgets those that were still on their way over a connection that is gone.
func (in *Inbox) DropPartial() {
	for kind := range in {
		if len(in[kind].Data) < in[kind].size {
			in[kind] = incoming{}
		}
	}
}
