package proof

import (
	"errors"
	"math/big"
	"net/netip"
	"sync"
	"time"

	"github.com/1Password/srp"

	"github.com/hindsight/hindsight/netcode/core"
)

var (
	// ErrNoPassword says that the server has none for that role.
	ErrNoPassword = errors.New("there is no such password")
	// ErrBusy says that the host, or all hosts together, have asked for too much work. It passes in a moment.
	ErrBusy = errors.New("too many passwords are being checked")
)

// Checker is the server's side. It keeps no password, and bounds both the guesses and the work of strangers. It takes the
// time as an argument, owns no goroutine, and is safe for concurrent use.
type Checker struct {
	verifiers map[Role]*big.Int
	limits    *limits
	working   sync.Mutex // held for the arithmetic, so that strangers never have more than one core
}

// NewChecker takes a password for each role. An empty one is none.
func NewChecker(passwords map[Role]string) (*Checker, error) {
	c := &Checker{verifiers: map[Role]*big.Int{}, limits: newLimits()}
	for role, password := range passwords {
		err := Validate(role, password)
		if err == nil && password != "" {
			c.verifiers[role], err = newClient(role, password).Verifier()
		}
		if err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Exchange is the server's side of one proof. Call Challenge once, and then Confirm.
type Exchange struct {
	checker *Checker
	host    netip.Addr
	role    Role
	opening string
	side    *srp.SRP // set between Challenge and Confirm
}

// Begin takes an opening from a host, which is an address that stands for all of that machine's. It is quick. The error
// is [ErrNoPassword], [ErrBusy], [core.ErrMalformed] or [core.ErrGuessing].
func (c *Checker) Begin(now time.Time, host netip.Addr, role Role, opening string) (*Exchange, error) {
	if c.verifiers[role] == nil {
		return nil, ErrNoPassword
	}
	if len(opening) != publicSize {
		return nil, core.ErrMalformed
	}
	if err := c.limits.enqueue(now, host, role); err != nil {
		return nil, err
	}
	return &Exchange{checker: c, host: host, role: role, opening: opening}, nil
}

// Challenge waits for its turn, and then does all of the exchange's arithmetic, which takes milliseconds. The error is
// [core.ErrMalformed].
func (x *Exchange) Challenge() (string, error) {
	c := x.checker
	defer c.limits.dequeue(x.host)
	c.working.Lock()
	defer c.working.Unlock()
	side := srp.NewSRPServer(group, c.verifiers[x.role], nil)
	if !agree(side, x.opening) {
		return "", core.ErrMalformed
	}
	x.side = side
	return public(side), nil
}

// Confirm judges the client's proof, and returns the confirmation. It is quick, and judges only one. The error is
// [core.ErrWrongPassword], [core.ErrGuessing] or [core.ErrMalformed].
func (x *Exchange) Confirm(now time.Time, binding []byte, proof string) (string, error) {
	side := x.side
	if side == nil {
		return "", core.ErrMalformed
	}
	x.side = nil
	right := side.GoodServerProof(salt(binding), string(x.role), []byte(proof)) // in constant time
	if err := x.checker.limits.judge(now, x.host, x.role, right); err != nil {
		return "", err
	}
	confirmation, err := side.ClientProof()
	if err != nil {
		return "", core.ErrMalformed
	}
	return string(confirmation), nil
}
