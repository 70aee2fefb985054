package netcode

import (
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Limits of a Parcel.
const (
	ParcelKinds = protocol.ParcelKinds
	MaxParcel   = protocol.MaxParcel // bytes
)

// piecesPerFlush paces parcels: at most 1 Mbit/s to one connection, at 60 ticks a second.
const piecesPerFlush = 2

// Parcel is bulk data from the rules to one client, such as a recording. It travels reliably, in what room the
// connection has to spare after snapshots and events, and is lost if the connection is.
type Parcel struct {
	Kind uint8  // the game's own, below ParcelKinds; a lower kind goes first
	Tag  uint64 // the game's own, such as the id of the request that it answers
	Data []byte // 1 to MaxParcel bytes, which must not change
}

// transfer is a parcel on its way. A connection has at most one of each kind.
type transfer struct {
	Parcel
	size int // on a client, where Data is what has come
	sent int // on the server
}

// Send starts a parcel on its way to a seat, in place of any of its kind that has not arrived. It reports false if
// the seat is not connected, or the parcel is beyond the limits.
func (r *Room) Send(to schema.Seat, p Parcel) bool {
	s := r.seat(to)
	if s == nil || s.peer == nil || p.Kind >= ParcelKinds || len(p.Data) == 0 || len(p.Data) > MaxParcel {
		return false
	}
	s.peer.parcels[p.Kind] = transfer{Parcel: p}
	return true
}

func (r *Room) sendPieces(s *seat) {
	pieces := 0
	for kind := range s.peer.parcels {
		for t := &s.peer.parcels[kind]; t.Data != nil && pieces < piecesPerFlush && s.peer.conn.Spare(); pieces++ {
			end := min(t.sent+protocol.MaxPiece, len(t.Data))
			piece := protocol.Piece{Kind: t.Kind, Tag: t.Tag, Size: len(t.Data), Offset: t.sent, Data: t.Data[t.sent:end]}
			r.write(s, protocol.TypeParcel, piece.Code)
			t.sent = end
			if end == len(t.Data) {
				*t = transfer{}
			}
		}
	}
}

func (c *Client) receivePiece(r *wire.Coder) {
	var piece protocol.Piece
	piece.Code(r)
	if r.Finish() != nil {
		return
	}
	t := &c.parcels[piece.Kind]
	if piece.Offset == 0 {
		*t = transfer{Parcel: Parcel{Kind: piece.Kind, Tag: piece.Tag}, size: piece.Size}
	}
	if r.Require(piece.Tag == t.Tag && piece.Size == t.size && piece.Offset == len(t.Data)) {
		t.Data = append(t.Data, piece.Data...)
	}
}

// Collect returns the newest parcel of a kind as far as it has come, and its full size, which is zero if there is
// none. Once Data is that long the parcel is whole, and the client forgets it.
func (c *Client) Collect(kind uint8) (p Parcel, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if kind >= ParcelKinds {
		return p, 0
	}
	t := c.parcels[kind]
	if len(t.Data) == t.size {
		c.parcels[kind] = transfer{}
	}
	return t.Parcel, t.size
}
