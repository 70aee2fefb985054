package protocol

import "github.com/hindsight/hindsight/netcode/internal/wire"

// Limits of a transfer.
const (
	TransferKinds = 8
	MaxTransfer   = 64 << 20 // bytes
	MaxFragment   = 1024     // bytes, so that a fragment fits one KCP segment
	// UploadFragment is the size of those that a client sends. An input waits for a larger one too long on a narrow link.
	UploadFragment = 100
)

// Fragment is a part of a transfer. Those of one kind come in order, and one at offset zero starts a new transfer.
type Fragment struct {
	Kind         uint8
	Tag          uint64
	Size, Offset int // of the whole transfer, and of this fragment in it
	Data         []byte
}

// Code reads or writes the message.
func (m *Fragment) Code(c *wire.Coder) {
	wire.Ranged(c, &m.Kind, 0, TransferKinds-1)
	wire.Uint(c, &m.Tag, 4)
	wire.Ranged(c, &m.Size, 1, MaxTransfer)
	wire.Ranged(c, &m.Offset, 0, MaxTransfer-1)
	wire.Blob(c, &m.Data, MaxFragment)
	c.Require(len(m.Data) > 0 && m.Offset+len(m.Data) <= m.Size)
}
