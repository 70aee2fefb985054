// Package transport is the encrypted connection under a game: a handshake, then a datagram channel and two reliable
// ones (KCP) in the same packets, within a budget that follows what the path carries. It owns no socket, goroutine or timer.
//
// Packets, with sizes in bytes and numbers big-endian:
//
//	hello    1 | nonce 8 | magic 4 | version 2 | padding to 64     client to server
//	cookie   2 | nonce 8 | cookie 16                               server to client
//	version  3 | nonce 8 | version 2                               server to client, in place of a cookie
//	init     4 | nonce 8 | cookie 16 | Noise message 32 | padding to 128
//	accept   5 | nonce 8 | Noise message 96, sealing a connection id 1
//	data     kind 1 | counter 2 | sealed payload | tag 16
//
// A data packet's first byte is 128, plus 8 times its connection id, plus its flags. An id need only tell apart the
// connections of one address, since one never changes that. The payload:
//
//	feedback, unless bare | datagram length as a varint, if both follow | datagram | KCP segments
//	feedback | reason 1 | words                                     with the close flag
//	feedback: ack 2 | ack delay 1 | arrival 2 | loss 1 and largest packet 1, if the ack's lowest bit is set
package transport

import (
	"bytes"
	"crypto/ecdh"
	"crypto/rand"
	"net/netip"

	"github.com/flynn/noise"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// Version is the version of the wire protocol. The hello and version packets are the same in every one.
const Version = 4

const (
	typeHello byte = iota + 1
	typeCookie
	typeVersion
	typeInit
	typeAccept

	typeData byte = 128 // and above
)

// ids is how many the connections of one address can have.
const ids = 16

const (
	flagDatagram byte = 1 << iota
	flagKCP
	flagClose

	// flagBare, beside either of the first two, says that the feedback is left out.
	flagBare = flagClose
	flagBits = 3
)

// dataKind returns the first byte of a data packet.
func dataKind(id, flags byte) byte { return typeData | id<<flagBits | flags }

func idOf(packet []byte) byte    { return packet[0] &^ typeData >> flagBits }
func flagsOf(packet []byte) byte { return packet[0] & (1<<flagBits - 1) }

const (
	magic      = "HNDS"
	nonceEnd   = 1 + 8
	cookieSize = 16
	helloSize  = 64  // no smaller than any answer, so that a forged source address gains no bytes
	initSize   = 128 // likewise
	noiseInit  = 32
	acceptSize = nonceEnd + 96 + 1
	headerSize = 1 + 2
	tagSize    = 16
	sealSize   = headerSize + mostFeedback + tagSize // all of a packet but its messages

	// MaxPacket is the largest packet, small enough for any path without fragmenting.
	MaxPacket = sealSize + MaxDatagram
	// MaxDatagram is the largest message on the datagram channel.
	MaxDatagram = protocol.MaxDatagram
)

// Send hands a packet to the network. It must not keep the slice. A packet that cannot be sent is simply lost.
type Send func(to netip.AddrPort, packet []byte)

// Key is an X25519 key, private or public.
type Key [32]byte

// NewKey returns a random private key.
func NewKey() (k Key) {
	_, _ = rand.Read(k[:]) // never fails
	return k
}

// Public returns the public key of a private one.
func (k Key) Public() Key { return Key(keyPair(k).Public) }

func keyPair(private Key) noise.DHKey {
	k, _ := ecdh.X25519().NewPrivateKey(private[:]) // any 32 bytes are a key
	return noise.DHKey{Private: private[:], Public: k.PublicKey().Bytes()}
}

func newHandshake(initiator bool, static noise.DHKey, ephemeral Key) (*noise.HandshakeState, error) {
	return noise.NewHandshakeState(noise.Config{
		Random:        bytes.NewReader(ephemeral[:]),
		CipherSuite:   noise.NewCipherSuite(noise.DH25519, noise.CipherChaChaPoly, noise.HashSHA256),
		Pattern:       noise.HandshakeNX,
		Initiator:     initiator,
		Prologue:      []byte{magic[0], magic[1], magic[2], magic[3], 0, Version},
		StaticKeypair: static,
	})
}

// HeaderBytes returns the size of the IP and UDP headers on a packet to or from addr.
func HeaderBytes(addr netip.AddrPort) int {
	if addr.Addr().Unmap().Is4() {
		return 20 + 8
	}
	return 40 + 8
}

func hasPacketSize(packet []byte) bool { return len(packet) >= headerSize && len(packet) <= MaxPacket }

func padded(packet []byte, size int) []byte { return append(packet, make([]byte, size-len(packet))...) }

// IsHandshake reports whether a packet claims to be part of a handshake.
func IsHandshake(packet []byte) bool {
	return len(packet) > 0 && packet[0] >= typeHello && packet[0] <= typeAccept
}
