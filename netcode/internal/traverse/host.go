//go:build !js

package traverse

import (
	"context"
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/passwords"
)

const (
	// Pauses between tries double from firstPause. They stay short for as long as a relayed guest's seat may be waiting.
	firstPause = 250 * time.Millisecond
	shortPause = 1500 * time.Millisecond
	longPause  = 10 * time.Second
	hurryFor   = time.Minute

	registerTimeout = 10 * time.Second
)

// HostConfig configures a [Host].
type HostConfig struct {
	Relay    Relay
	Password string   // the relay's
	Key      [32]byte // the server's private key, from which its id at the relay follows
	// Changed, if set, hears when Registered or Err has changed. It must not block.
	Changed func(HostStatus)
	// Pages, if set, answers each call from a browser on a goroutine of its own. The context is done once the call has ended.
	Pages func(context.Context, signalling.Introduction)
	// Banned, if set, reports whether the server will refuse an address. It is called on any goroutine.
	Banned func(netip.Addr) bool
	// IdleTime is for how long a call may carry nothing to its guest. The default suits a game.
	IdleTime time.Duration
}

// HostStatus is package host's RelayStatus.
type HostStatus struct {
	Address, HostID string

	Registered bool
	Err        error
	Seen       netip.Addr
	Guests     int
	PageGame   string
}

// Host is a server's socket that also has the packets of relayed guests. Each of those has their real IP address, with a port
// for which [hosts.Introduced] holds.
type Host struct {
	*mux
	config HostConfig
	key    ed25519.PrivateKey

	lock     sync.Mutex
	status   HostStatus
	lastPort uint16 // that a guest was given, less the first
}

// NewHost takes over a socket from server.Bind. It contacts nobody until Start is called.
func NewHost(udp link.Socket, config HostConfig) *Host {
	// Each relay sees another key, so none can pass a host's signature on to a second.
	seed, _ := hkdf.Key(sha256.New, config.Key[:], nil, "hindsight host at "+config.Relay.String(), ed25519.SeedSize) // never fails
	h := &Host{mux: newMux(udp, isRelayedGuest), config: config, key: ed25519.NewKeyFromSeed(seed)}
	h.status = HostStatus{Address: config.Relay.String(), HostID: signalling.HostID(h.publicKey())}
	return h
}

func isRelayedGuest(addr netip.AddrPort) bool {
	return addr.Port() >= hosts.FirstRelayedPort && addr.Port() < hosts.PortLimit
}

func (h *Host) publicKey() ed25519.PublicKey { return h.key.Public().(ed25519.PublicKey) }

// Start has the host register, and register again whenever that has failed or ended, until it is closed.
func (h *Host) Start() { h.workers.Go(h.stayRegistered) }

// Status returns how the host stands with its relay.
func (h *Host) Status() HostStatus {
	h.lock.Lock()
	defer h.lock.Unlock()
	return h.status
}

// HasProbed reports whether the host has sent a probe to a computer, which opens routers and firewalls to that one alone. After very
// many it may say so of others too.
func (h *Host) HasProbed(addr netip.Addr) bool { return h.stun.hasProbed(addr) }

// update changes the status, and tells the hook if that is news.
func (h *Host) update(change func(*HostStatus)) {
	h.lock.Lock()
	old := h.status
	change(&h.status)
	status := h.status
	h.lock.Unlock()
	isNews := status.Registered != old.Registered || fmt.Sprint(status.Err) != fmt.Sprint(old.Err)
	if isNews && h.config.Changed != nil {
		h.config.Changed(status)
	}
}

func (h *Host) stayRegistered() {
	pause, lost := firstPause, time.Now()
	yield := false // so that two servers with one key do not take turns
	for {
		c, err := h.register(yield)
		if err == nil {
			err = h.answerCalls(c)
			pause, lost, yield = firstPause, time.Now(), false
		}
		if h.ctx.Err() != nil {
			return
		}
		h.update(func(s *HostStatus) {
			s.Registered = false
			s.Err = err
		})
		no, refused := errors.AsType[*refusal](err)
		yield = yield || refused && no.code == signalling.Replaced
		_, spent := errors.AsType[spentGuess](err)
		if spent || time.Since(lost) > hurryFor {
			pause = longPause
		}
		if !sleep(h.ctx, jittered(pause)) {
			return
		}
		pause = min(2*pause, shortPause)
	}
}

// jittered cuts a pause by up to half, so that all who have lost a relay do not come back at once.
func jittered(pause time.Duration) time.Duration { return pause - rand.N(pause/2) }

// spentGuess is a failure after the password's proof has gone out. Each lets an impostor try one guess, so the next must wait.
type spentGuess struct{ error }

func (e spentGuess) Unwrap() error { return e.error }

// register returns a line on which the host is registered.
func (h *Host) register(yield bool) (*contact, error) {
	c, err := h.config.Relay.connect(h.ctx, signalling.HostRoute, signalling.HostPatience)
	if err != nil {
		return nil, err
	}
	timeout := time.AfterFunc(registerTimeout, c.Close)
	defer timeout.Stop()
	welcome, err := h.prove(c, yield)
	if err != nil {
		c.Close()
		return nil, err
	}
	h.update(func(s *HostStatus) {
		s.Registered = true
		s.Err = nil
		s.Seen = welcome.Addr
		s.PageGame = printable(welcome.PageGame)
	})
	return c, nil
}

// prove shows the relay the host's key and the password, and has it prove the password in turn.
func (h *Host) prove(c *contact, yield bool) (welcome signalling.Message, err error) {
	hello, err := c.expect(signalling.Hello)
	if err != nil {
		return welcome, err
	}
	if hello.Version != signalling.Version {
		const advice = "the relay at %s speaks version %d and this server version %d: upgrade the older"
		return welcome, fmt.Errorf(advice, c.relay, hello.Version, signalling.Version)
	}
	binding := signalling.Binding(hello.Nonce, h.publicKey())
	prover, opening := passwords.NewProver(h.config.Password, binding)
	c.Send(signalling.Message{
		Type: signalling.Register, Key: h.publicKey(), Signature: ed25519.Sign(h.key, binding), Proof: []byte(opening), Yield: yield,
	})
	challenge, err := c.expect(signalling.Challenge)
	if err != nil {
		return welcome, err
	}
	proof, ok := prover.Step(string(challenge.Proof))
	if !ok {
		return welcome, c.senseless()
	}
	c.Send(signalling.Message{Type: signalling.Response, Proof: []byte(proof)})
	welcome, err = c.expect(signalling.Registered)
	if err != nil {
		return welcome, spentGuess{err}
	}
	_, ok = prover.Step(string(welcome.Proof))
	if !ok {
		return welcome, spentGuess{fmt.Errorf("what answers at %s does not know the relay's password, so it is not that relay", c.relay)}
	}
	return welcome, nil
}

// standIn gives a relayed guest an address until ctx is done, or reports false. Ports are given in turn, so that a new guest
// does not get what the server still sends to an old one.
func (h *Host) standIn(ctx context.Context, guest netip.Addr, peer relayedPeer) (netip.AddrPort, bool) {
	const ports = hosts.PortLimit - hosts.FirstRelayedPort
	h.lock.Lock()
	defer h.lock.Unlock()
	for range ports {
		h.lastPort = (h.lastPort + 1) % ports
		addr := netip.AddrPortFrom(guest, hosts.FirstRelayedPort+h.lastPort)
		if h.attach(ctx, addr, peer) {
			return addr, true
		}
	}
	return netip.AddrPort{}, false
}
