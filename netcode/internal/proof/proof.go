// Package proof lets each end of a connection show that it knows a password, without sending that or anything against
// which guesses could be tried. An impostor at either end gets one guess for each exchange, and an eavesdropper none.
//
// It is SRP-6a, in four messages:
//
//	opening       client to server  A
//	challenge     server to client  B
//	proof         client to server  a hash of the role, the binding, A, B and the key that they give
//	confirmation  server to client  a hash of A, the proof and the key
//
// The binding names the channel, as the hash of a Noise handshake does, so someone in the middle cannot pass a proof on.
// The group and the hash are fixed, so a peer chooses nothing but its own A or B.
//
// The client must prove first: whoever has sent an opening could try guesses offline against a hash of the server's key.
// The srp library names its methods for the opposite order. Its "server proof" M is our proof, and its "client proof" is
// our confirmation.
package proof

import (
	"crypto/sha256"
	"math/big"

	"github.com/1Password/srp"
)

// Role is whose password is proved.
type Role string

// The roles.
const (
	Player Role = "player"
	Admin  Role = "admin"
)

// publicSize is the size of an opening and of a challenge, in bytes.
const publicSize = 3072 / 8

var group = srp.KnownGroups[srp.RFC5054Group3072]

// newClient returns the side of SRP that knows the password. Its secret is neither salted nor stretched, since those
// protect a stored verifier, and a server stores none.
func newClient(role Role, password string) *srp.SRP {
	secret := sha256.Sum256([]byte("hindsight " + string(role) + ":" + Normalize(password)))
	return srp.NewSRPClient(group, new(big.Int).SetBytes(secret[:]), nil)
}

// public returns a side's opening or challenge.
func public(side *srp.SRP) string {
	return string(side.EphemeralPublic().FillBytes(make([]byte, publicSize)))
}

// agree works out the key from the peer's opening or challenge, and reports whether that was sound. The library refuses
// a multiple of the modulus, which would fix the key, but takes a number of any size.
func agree(side *srp.SRP, peers string) bool {
	if len(peers) != publicSize || side.SetOthersPublic(new(big.Int).SetBytes([]byte(peers))) != nil {
		return false
	}
	_, err := side.Key()
	return err == nil
}

// salt gives a binding the fixed size that it needs among the other inputs of the proof's hash.
func salt(binding []byte) []byte {
	sum := sha256.Sum256(binding)
	return sum[:]
}

// Prover is the client's side of one exchange.
type Prover struct {
	side  *srp.SRP
	role  Role
	salt  []byte
	steps int
}

// NewProver returns one with its opening.
func NewProver(role Role, password string, binding []byte) (p *Prover, opening string) {
	p = &Prover{side: newClient(role, password), role: role, salt: salt(binding)}
	return p, public(p.side)
}

// Step takes the challenge and returns the proof, and then takes the confirmation and returns nothing. It reports false
// if the server's message is unsound, or shows that the server does not know the password.
func (p *Prover) Step(message string) (reply string, ok bool) {
	p.steps++
	if p.steps > 1 {
		return "", p.steps == 2 && p.side.GoodClientProof([]byte(message))
	}
	if !agree(p.side, message) {
		return "", false
	}
	proof, err := p.side.M(p.salt, string(p.role))
	if err != nil {
		return "", false
	}
	// The library checks a confirmation only once it has accepted a proof, so it is shown our own.
	return string(proof), p.side.GoodServerProof(p.salt, string(p.role), proof)
}
