// Package beacon is how a server is found: a query, its answer, and the limits on answering. It owns no socket.
//
// Packets, with sizes in bytes and numbers big-endian. They share the game's port, so their types follow on from
// the transport's.
//
//	query   7 | magic 4 | nonce 8 | padding to 320
//	answer  8 | magic 4 | nonce 8 | version 2 | game 8 | server 8 | players 2 | seats 2 | flags 1 | name | title
//
// Each text follows its length, 1. Every version of the protocol keeps this much, and may add to the end of an
// answer, so that a server of another version is listed rather than missed.
package beacon

import (
	"encoding/binary"

	"github.com/hindsight/hindsight/netcode/internal/words"
)

// The longest texts, in bytes.
const (
	MaxName  = 128
	MaxTitle = 96
)

const (
	queryPrefix  = "\x07HNDS"
	answerPrefix = "\x08HNDS"
	nonceEnd     = len(queryPrefix) + len(Nonce{})
	textStart    = nonceEnd + 2 + 8 + 8 + 2 + 2 + 1
	querySize    = 320 // no smaller than any answer, so that a forged source address gains no bytes

	flagPassword = 1
)

// Nonce ties an answer to its query.
type Nonce [8]byte

// Query returns the packet that asks servers to describe themselves.
func Query(nonce Nonce) []byte {
	packet := make([]byte, querySize)
	copy(packet, queryPrefix)
	copy(packet[len(queryPrefix):], nonce[:])
	return packet
}

// ReadQuery returns the nonce of a packet, if that is a query.
func ReadQuery(packet []byte) (nonce Nonce, ok bool) {
	if len(packet) < querySize || string(packet[:len(queryPrefix)]) != queryPrefix {
		return nonce, false
	}
	return Nonce(packet[len(queryPrefix):]), true
}

// Answer is what a server says of itself.
type Answer struct {
	Nonce          Nonce
	Version        uint16 // of the protocol
	Game           uint64 // its fingerprint
	Server         uint64 // the same at each of the server's addresses
	Players, Seats uint16
	Password       bool
	Name, Title    string
}

// Packet encodes the answer, with its texts cut to length.
func (a Answer) Packet() []byte {
	be := binary.BigEndian
	p := append([]byte(answerPrefix), a.Nonce[:]...)
	p = be.AppendUint16(p, a.Version)
	p = be.AppendUint64(p, a.Game)
	p = be.AppendUint64(p, a.Server)
	p = be.AppendUint16(p, a.Players)
	p = be.AppendUint16(p, a.Seats)
	var flags byte
	if a.Password {
		flags |= flagPassword
	}
	p = append(p, flags)
	for _, text := range [...]string{words.Printable(a.Name, MaxName), words.Printable(a.Title, MaxTitle)} {
		p = append(p, byte(len(text)))
		p = append(p, text...)
	}
	return p
}

// ReadAnswer decodes a packet, if that is an answer. Its texts are fit to be shown.
func ReadAnswer(packet []byte) (a Answer, ok bool) {
	if len(packet) < textStart || string(packet[:len(answerPrefix)]) != answerPrefix {
		return a, false
	}
	be := binary.BigEndian
	p := packet[nonceEnd:]
	a = Answer{
		Nonce:    Nonce(packet[len(answerPrefix):]),
		Version:  be.Uint16(p),
		Game:     be.Uint64(p[2:]),
		Server:   be.Uint64(p[10:]),
		Players:  be.Uint16(p[18:]),
		Seats:    be.Uint16(p[20:]),
		Password: p[22]&flagPassword != 0,
	}
	a.Name, p, ok = readText(packet[textStart:], MaxName)
	if ok {
		a.Title, _, ok = readText(p, MaxTitle)
	}
	return a, ok
}

func readText(p []byte, limit int) (text string, rest []byte, ok bool) {
	if len(p) == 0 || int(p[0]) > min(limit, len(p)-1) {
		return "", nil, false
	}
	end := 1 + int(p[0])
	return words.Printable(string(p[1:end]), limit), p[end:], true
}
