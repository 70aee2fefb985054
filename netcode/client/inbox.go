package client

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// inbox holds what has come reliably, until the game asks for it or the picture reaches it.
type inbox struct {
	roster    []core.Player
	tickets   tickets
	events    eventQueue
	shots     shotList
	transfers transfers
}

// transfers puts together the newest of each kind.
type transfers [core.TransferKinds]struct {
	core.Transfer     // its Data is what has come
	size          int // zero if there is none
}

// add reports false if a fragment does not follow on from the last of its kind.
func (ps *transfers) add(f *protocol.Fragment) bool {
	p := &ps[f.Kind]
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

func (ps *transfers) collect(kind uint8) (core.Transfer, int) {
	if kind >= core.TransferKinds {
		return core.Transfer{}, 0
	}
	p := ps[kind]
	if len(p.Data) == p.size {
		clear(ps[kind : kind+1])
	}
	return p.Transfer, p.size
}

// dropPartial forgets those that were still on their way over a connection that is gone.
func (ps *transfers) dropPartial() {
	for kind := range ps {
		if len(ps[kind].Data) < ps[kind].size {
			clear(ps[kind : kind+1])
		}
	}
}
