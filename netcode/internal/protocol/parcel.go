package protocol

import "github.com/hindsight/hindsight/netcode/internal/wire"

// Limits of a parcel.
const (
	ParcelKinds = 4
	MaxParcel   = 64 << 20 // bytes
	MaxPiece    = 1024     // bytes, so that a piece fits one KCP segment
)

// Piece is a part of a parcel. Those of one kind come in order, and one at offset zero starts a new parcel.
type Piece struct {
	Kind         uint8
	Tag          uint64
	Size, Offset int // of the whole parcel, and of this piece in it
	Data         []byte
}

// Code reads or writes the message.
func (m *Piece) Code(c *wire.Coder) {
	wire.Ranged(c, &m.Kind, 0, ParcelKinds-1)
	wire.Uint(c, &m.Tag, 4)
	wire.Ranged(c, &m.Size, 1, MaxParcel)
	wire.Ranged(c, &m.Offset, 0, MaxParcel-1)
	wire.Blob(c, &m.Data, MaxPiece)
	c.Require(len(m.Data) > 0 && m.Offset+len(m.Data) <= m.Size)
}
