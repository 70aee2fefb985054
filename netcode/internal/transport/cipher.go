package transport

import (
	"crypto/cipher"
	"encoding/binary"
	"sync"

	"github.com/flynn/noise"
	"golang.org/x/crypto/chacha20poly1305"
)

// newCipher returns the cipher of one direction. It is the one that package noise would use, which allocates a nonce for
// every packet.
//
// AES-GCM is quicker only while its larger keys are in the cache. For packets of this size that is worth under 100 ns in a
// full room and nothing in a small one, which does not pay for a second handshake.
func newCipher(state *noise.CipherState) cipher.AEAD {
	key := state.UnsafeKey()
	aead, _ := chacha20poly1305.New(key[:]) // any 32 bytes are a key
	return aead
}

// scratch is memory for one packet. Connections share it, so it stays in the cache, and an idle one holds none.
type scratch struct {
	nonce    [chacha20poly1305.NonceSize]byte
	packet   []byte
	segments []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// nonceOf returns the nonce of the packet with a counter, as Noise lays it out. It is valid until the next call.
func (s *scratch) nonceOf(counter int64) []byte {
	binary.LittleEndian.PutUint64(s.nonce[4:], uint64(counter))
	return s.nonce[:]
}
