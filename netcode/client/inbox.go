package client

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// inbox holds what has come reliably, until the game asks for it or the picture reaches it.
type inbox struct {
	roster  []core.Player
	tickets tickets
	events  eventQueue
	shots   shotList
	parcels parcels
}

// parcels puts together the newest of each kind.
type parcels [core.ParcelKinds]struct {
	core.Parcel     // its Data is what has come
	size        int // zero if there is none
}

// add reports false if a fragment does not follow on from the last of its kind.
func (ps *parcels) add(f *protocol.Fragment) bool {
	p := &ps[f.Kind]
	if f.Offset == 0 {
		p.Parcel = core.Parcel{Kind: f.Kind, Tag: f.Tag}
		p.size = f.Size
	}
	if f.Tag != p.Tag || f.Size != p.size || f.Offset != len(p.Data) {
		return false
	}
	p.Data = append(p.Data, f.Data...)
	return true
}

func (ps *parcels) collect(kind uint8) (core.Parcel, int) {
	if kind >= core.ParcelKinds {
		return core.Parcel{}, 0
	}
	p := ps[kind]
	if len(p.Data) == p.size {
		clear(ps[kind : kind+1])
	}
	return p.Parcel, p.size
}

// dropPartial forgets those that were still on their way over a connection that is gone.
func (ps *parcels) dropPartial() {
	for kind := range ps {
		if len(ps[kind].Data) < ps[kind].size {
			clear(ps[kind : kind+1])
		}
	}
}
