package protocol

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Receipt says that a client has the announced event with that key.
type Receipt uint64

// Code reads or writes the message.
func (m *Receipt) Code(c *wire.Coder) { wire.Uint64(c, (*uint64)(m)) }

// Unsaved says that a room has told its players of a tick while its checkpoints were failing. A client keeps the latest,
// and hands it back when it resumes. The zero value is none.
type Unsaved struct {
	Tick schema.Tick
	Seal [8]byte // by which the server knows it for its own
}

// Code reads or writes the message.
func (m *Unsaved) Code(c *wire.Coder) {
	wire.Uint(c, &m.Tick, 16)
	wire.Array(c, m.Seal[:])
}
