package protocol

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// CachedSetups is how many of the setups that a connection has last used its client is sure to have.
const CachedSetups = 16

// MaxDelay is the longest by which spectators are held back.
const MaxDelay = time.Minute

// Scene says what the snapshots that follow are of. A new one starts them afresh, without a baseline.
type Scene struct {
	Serial uint8       // counts a connection's scenes, and is in each snapshot that has no baseline
	Reader schema.Seat // whose view it is; zero for a spectator who sees everything
	// Partner, unless zero, is a second seat whose view it is too.
	Partner schema.Seat
	Delay   time.Duration
	Hash    uint64 // of the setup; unless the client has that, it comes next
}

// Code reads or writes the message.
func (m *Scene) Code(c *wire.Coder) {
	wire.Ranged(c, &m.Serial, 0, 255)
	wire.Ranged(c, &m.Reader, 0, schema.MaxSeat)
	if c.Flag(m.Partner != 0) {
		wire.Ranged(c, &m.Partner, 1, schema.MaxSeat)
	}
	wire.Uint(c, &m.Delay, 0)
	c.Require(m.Delay >= 0 && m.Delay <= MaxDelay)
	wire.Uint64(c, &m.Hash)
}

// Setup is one from PackSetup.
type Setup []byte

// Code reads or writes the message.
func (m *Setup) Code(c *wire.Coder) {
	wire.Blob(c, (*[]byte)(m), MaxSetup+1024) // what does not compress grows a little
}

// Watch asks for a player's view, or for everything if it is zero.
type Watch schema.Seat

// Code reads or writes the message.
func (m *Watch) Code(c *wire.Coder) { wire.Ranged(c, m, 0, Watch(schema.MaxSeat)) }

// SetupHash names a setup, so that a resuming client need not fetch it again.
func SetupHash(setup []byte) uint64 {
	sum := sha256.Sum256(setup)
	return binary.BigEndian.Uint64(sum[:]) | 1
}

// PackSetup compresses a setup. A map in text takes a tenth of the time to send.
func PackSetup(setup []byte) []byte {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestCompression) // the level is valid
	_, _ = w.Write(setup)                                   // a buffer never fails
	_ = w.Close()
	return packed.Bytes()
}

// UnpackSetup reports false if packed is damaged, or of a setup beyond the limit.
func UnpackSetup(packed []byte) (setup []byte, ok bool) {
	setup, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), MaxSetup+1))
	return setup, err == nil && len(setup) <= MaxSetup
}
