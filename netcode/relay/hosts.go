package relay

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/passwords"
)

// This file is the relay's side of a host's line.

var (
	wrongPassword = &refusal{signalling.WrongPassword, "the relay wants a different password"}
	guessing      = &refusal{signalling.WrongPassword, "too many wrong passwords have come from your address"}
)

func (r *Relay) serveHost(line *signalling.Line, from netip.Addr, _ *http.Request) error {
	h, err := r.register(line, from)
	if err != nil {
		return err
	}
	log := r.config.Log.With("host", hex.EncodeToString([]byte(h.id)), "addr", from)
	log.Info("host registered")
	defer log.Info("host left")
	defer r.board.unregister(h)

	messages := rate.NewLimiter(signalling.SignalRate*rate.Limit(r.config.MaxPerHost), signalling.SignalBurst*r.config.MaxPerHost)
	for {
		m, err := line.Receive()
		if err != nil {
			return err
		}
		if !messages.Allow() {
			return busy
		}
		c := r.board.callOf(h, m.Call)
		switch {
		case c == nil: // the guest has just gone
		case m.Type == signalling.HangUp:
			c.cancel(hungUp)
		case m.Type == signalling.Signal && c.host.signals.Allow():
			c.line.Send(signalling.Message{Type: signalling.Signal, Data: m.Data})
		case m.Type == signalling.Signal:
			c.cancel(busy)
		}
	}
}

// register has a host prove its key and the password, and then enters it.
func (r *Relay) register(line *signalling.Line, from netip.Addr) (*registration, error) {
	timeout := time.AfterFunc(strangerTime, line.Close)
	defer timeout.Stop()

	nonce := []byte(rand.Text())
	line.Send(signalling.Message{Type: signalling.Hello, Version: signalling.Version, Nonce: nonce})
	request, err := expect(line, signalling.Register)
	if err != nil {
		return nil, err
	}
	binding := signalling.Binding(nonce, request.Key)
	if len(request.Key) != ed25519.PublicKeySize || !ed25519.Verify(request.Key, binding, request.Signature) {
		return nil, malformed
	}
	confirmation, err := r.checkPassword(line, from, request.Proof, binding)
	if err != nil {
		return nil, err
	}

	h := &registration{
		id:      signalling.HostID(request.Key),
		addr:    from,
		line:    line,
		signals: rate.NewLimiter(hostSignalRate, hostSignalBurst),
		calls:   map[uint64]*call{},
	}
	welcome := signalling.Message{Type: signalling.Registered, Proof: confirmation, Addr: from, PageGame: r.config.PageGame}
	old, err := r.board.register(h, request.Yield, welcome)
	if err != nil {
		return nil, err
	}
	r.counters.registrations.Add(1)
	if old != nil {
		r.board.unregister(old)
		r.refuse(old.line, old.addr, replaced)
	}
	return h, nil
}

// checkPassword takes the opening of a proof through to its end, and returns the relay's own proof.
func (r *Relay) checkPassword(line *signalling.Line, from netip.Addr, opening, binding []byte) ([]byte, error) {
	exchange, err := r.checker.Begin(time.Now(), hosts.Of(from).Addr(), string(opening))
	if err != nil {
		return nil, refusalOfProof(err)
	}
	challenge, err := exchange.Challenge()
	if err != nil {
		return nil, refusalOfProof(err)
	}
	line.Send(signalling.Message{Type: signalling.Challenge, Proof: []byte(challenge)})
	response, err := expect(line, signalling.Response)
	if err != nil {
		return nil, err
	}
	confirmation, err := exchange.Confirm(time.Now(), binding, string(response.Proof))
	if err != nil {
		return nil, refusalOfProof(err)
	}
	return []byte(confirmation), nil
}

func refusalOfProof(err error) *refusal {
	switch {
	case errors.Is(err, core.ErrWrongPassword):
		return wrongPassword
	case errors.Is(err, core.ErrGuessing):
		return guessing
	case errors.Is(err, passwords.ErrBusy):
		return busy
	}
	return malformed
}

// expect returns the next message, which must be of a type.
func expect(line *signalling.Line, kind signalling.Type) (signalling.Message, error) {
	m, err := line.Receive()
	if err == nil && m.Type != kind {
		return m, malformed
	}
	return m, err
}
