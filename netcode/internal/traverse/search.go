//go:build !js

package traverse

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/pion/ice/v4"

	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
)

const (
	// searchTime is how long one search for a direct path lasts.
	searchTime = 5 * time.Second
	// maxCandidates is how many of the addresses that a peer claims are tried in one search.
	maxCandidates = 8
)

// note is the data of a signal between a host and a guest who is no browser. Each has some of these.
type note struct {
	// Search numbers the guest's searches for a direct path, from 1. The next three belong to that search.
	Search     int              `json:"search,omitzero"`
	User       string           `json:"user,omitzero"` // of ICE
	Password   string           `json:"password,omitzero"`
	Candidates []netip.AddrPort `json:"candidates,omitzero"`

	Relayed netip.AddrPort `json:"relayed,omitzero"` // the host's allocation
	TCP     bool           `json:"tcp,omitzero"`     // which it has over TCP
}

// parseNote reads one, and reports whether it is sound.
func parseNote(data []byte) (n note, ok bool) {
	const maxCredential = 256
	if json.Unmarshal(data, &n) != nil || len(n.User) > maxCredential || len(n.Password) > maxCredential {
		return note{}, false
	}
	for i, addr := range n.Candidates {
		n.Candidates[i] = netip.AddrPortFrom(addr.Addr().Unmap().WithZone(""), addr.Port())
	}
	n.Candidates = slices.DeleteFunc(n.Candidates, func(addr netip.AddrPort) bool { return addr.Port() == 0 })
	return n, !n.Relayed.IsValid() || n.Relayed.Addr() == signalling.RelayedIP
}

// call is what the two ends of one have in common.
type call struct {
	mux     *mux
	contact *contact
	ctx     context.Context // done once it has ended
	number  uint64          // zero at the guest's end
	ticket  signalling.Ticket
}

// Send passes a value to the other end.
func (c *call) Send(value any) {
	data, err := json.Marshal(value)
	if err == nil && len(data) <= signalling.MaxData { // the relay would end the line, and every call on it
		c.contact.Send(signalling.Message{Type: signalling.Signal, Call: c.number, Data: data})
	}
}

// search is one run of ICE over the game's socket. One goroutine calls its methods.
type search struct {
	searchConfig
	agent   *ice.Agent
	end     context.CancelFunc
	started bool
	claimed []netip.AddrPort
}

type searchConfig struct {
	number      int
	peer        netip.Addr // as the relay sees them, if that is known
	tellPrivate bool       // the peer may learn this computer's private addresses
	mayProbe    func(netip.Addr) bool
	// found is told the peer's address on a path that works both ways. The guest, who chooses among them, sets it.
	found func(netip.AddrPort)
}

// startSearch tells the peer where this end may be reached, and has the search end by itself.
func (c *call) startSearch(config searchConfig) (*search, error) {
	ctx, cancel := context.WithTimeout(c.ctx, searchTime)
	p := c.mux.newProber(ctx, config.peer)
	password := rand.Text()
	agent, err := newAgent(p, password)
	if err != nil {
		cancel()
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = agent.Close() }) // it holds nothing of the system's
	if config.found != nil {
		_ = agent.OnSelectedCandidatePairChange(func(_, remote ice.Candidate) { // it never fails
			addr, err := netip.ParseAddr(remote.Address())
			if err == nil {
				config.found(netip.AddrPortFrom(addr, uint16(remote.Port())))
			}
		})
	}
	c.Send(note{Search: config.number, User: p.user, Password: password, Candidates: c.mux.ownAddrs(config.tellPrivate)})
	go func() {
		for _, server := range c.contact.udpServers(c.ticket) {
			go func() {
				addr, err := c.mux.mapped(ctx, server)
				if err == nil {
					c.Send(note{Search: config.number, Candidates: []netip.AddrPort{addr}})
				}
			}()
		}
	}()
	return &search{searchConfig: config, agent: agent, end: cancel}, nil
}

// bases stand for the game's socket in each IP family. An agent needs its candidates to have addresses, and these go nowhere.
var bases = []netip.AddrPort{netip.MustParseAddrPort("192.0.0.8:9"), netip.MustParseAddrPort("[100::1]:9")}

// newAgent returns one that gathers nothing, opens no socket, and sends only through a prober.
func newAgent(p *prober, password string) (*ice.Agent, error) {
	agent, err := ice.NewAgentWithOptions(
		ice.WithLocalCredentials(p.user, password),
		ice.WithLoggerFactory(packets.Silent),
		ice.WithMulticastDNSMode(ice.MulticastDNSModeDisabled),
		ice.WithNetworkTypes([]ice.NetworkType{ice.NetworkTypeUDP4, ice.NetworkTypeUDP6}),
		ice.WithCheckInterval(probeInterval),
		ice.WithMaxBindingRequests(maxUnanswered-3), // it sends one more, and two are kept for a peer whose own come late
		ice.WithPrflxAcceptanceMinWait(0),
		ice.WithKeepaliveInterval(0),
	)
	if err != nil {
		return nil, err
	}
	for _, base := range bases {
		candidate, err := newCandidate(base)
		if err == nil {
			err = agent.AddVirtualCandidate(candidate, p.conn(base))
		}
		if err != nil {
			return nil, errors.Join(err, agent.Close())
		}
	}
	return agent, nil
}

func newCandidate(addr netip.AddrPort) (ice.Candidate, error) {
	return ice.NewCandidateHost(&ice.CandidateHostConfig{
		Network: "udp", Address: addr.Addr().String(), Port: int(addr.Port()), Component: ice.ComponentRTP,
	})
}

// take acts on a note from the peer. What is unsound in it only keeps the search from finding a path.
func (s *search) take(n note) {
	if n.Search != s.number {
		return
	}
	if !s.started && n.User != "" {
		s.started = true
		start := s.agent.StartAccept
		if s.found != nil {
			start = s.agent.StartDial
		}
		_, _ = start(n.User, n.Password)
	}
	for _, addr := range n.Candidates {
		if len(s.claimed) < maxCandidates && s.mayProbe(addr.Addr()) && !slices.Contains(s.claimed, addr) {
			s.claimed = append(s.claimed, addr)
			s.try(addr)
		}
	}
}

// try adds an address at which the peer may be.
func (s *search) try(addr netip.AddrPort) {
	candidate, err := newCandidate(addr)
	if err == nil {
		_ = s.agent.AddRemoteCandidate(candidate) // it fails only for a name
	}
}
