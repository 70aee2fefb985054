// Package passwords is for a program that reads the players' password itself, or guards something besides the game's port
// with it, such as downloads over HTTP. It is the proof that the game's port uses, with the same limits.
//
// The client sends the opening of a [Prover]. The server calls [Checker.Begin] and sends [Exchange.Challenge]. The client
// answers that with [Prover.Step], and the server judges the answer with [Exchange.Confirm].
package passwords

import (
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/proof"
)

// MaxLength is the most characters that a password may have.
const MaxLength = proof.MaxLength

type (
	// Prover is the client's side of one proof.
	Prover = proof.Prover
	// Exchange is the server's side of one proof.
	Exchange = proof.Exchange
)

// ErrBusy says that a host, or all hosts together, have asked for too much work. It passes in a moment.
var ErrBusy = proof.ErrBusy

// Normalize returns the form in which passwords are compared. The blanks around a password make no difference, and nor
// does the way in which a keyboard or an editor has spelt its letters. Letter case does.
func Normalize(password string) string { return proof.Normalize(password) }

// Validate reports why a server cannot have a password. An empty one stands for none, and is valid.
func Validate(password string) error { return proof.Validate(proof.Player, password) }

// NewProver returns one with its opening. The binding says what the proof is for, and the server must give the same.
func NewProver(password string, binding []byte) (p *Prover, opening string) {
	return proof.NewProver(proof.Player, password, binding)
}

// Checker checks proofs of one password, and bounds the guesses and the work of each host. It is safe for concurrent use.
type Checker struct{ checker *proof.Checker }

// NewChecker fails where [Validate] does.
func NewChecker(password string) (Checker, error) {
	checker, err := proof.NewChecker(map[proof.Role]string{proof.Player: password})
	return Checker{checker}, err
}

// Begin takes an opening from a host, which is an address that stands for all of that machine's. The error may be
// [ErrBusy], netcode.ErrGuessing or core.ErrMalformed.
func (c Checker) Begin(now time.Time, host netip.Addr, opening string) (*Exchange, error) {
	return c.checker.Begin(now, host, proof.Player, opening)
}
