package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/pion/ice/v4"

	"github.com/hindsight/hindsight/internal/signalling"
)

// This file takes the calls of pages that a relay introduces. bundle/page/carriers.js is their side. A page places one call for a
// direct channel, and another for a relayed one if that is slow to open.

// pageSignal is what a page sends: first an offer, and then each address at which the relay has seen it.
type pageSignal struct {
	ID        string `json:"id"`
	Relayed   bool   `json:"relayed"`
	Offer     string `json:"offer"`
	Candidate string `json:"candidate"`
}

// hostSignal is the one reply.
type hostSignal struct {
	Answer string `json:"answer,omitzero"`
	Error  string `json:"error,omitzero"`
}

// TakeCall answers a page that a relay has introduced, and returns when the call ends. A direct channel outlives that.
func (g *Gateway) TakeCall(ctx context.Context, call signalling.Introduction) {
	const offerTime = 5 * time.Second
	offering, cancel := context.WithTimeout(ctx, offerTime)
	defer cancel()
	var first pageSignal
	if call.Receive(offering, &first) != nil {
		return
	}
	answer, err := g.answerCall(ctx, call, first)
	if err != nil {
		call.Send(hostSignal{Error: "the host has refused this page: " + err.Error()})
	} else {
		call.Send(hostSignal{Answer: answer})
	}
	for {
		var next pageSignal
		if call.Receive(ctx, &next) != nil {
			return
		}
		addr, ok := candidateAddress(next.Candidate)
		if ok && err == nil && !first.Relayed {
			call.Punch([]netip.AddrPort{addr})
		}
	}
}

// answerCall returns the answer to a page's offer, with the addresses that the page is to try.
func (g *Gateway) answerCall(ctx context.Context, call signalling.Introduction, s pageSignal) (string, error) {
	if !IsID(s.ID) {
		return "", errors.New("its id must be 16 to 64 random characters")
	}
	who := Guest{Addr: call.Addr(), ID: s.ID, introduced: true}
	answer, err := g.Answer(ctx, who, s.Offer)
	if err != nil {
		return "", err
	}
	bare := keepCandidates(answer, func(netip.Addr) bool { return false })
	if s.Relayed {
		allocation, err := call.Relayed(ctx)
		if err != nil {
			return "", errors.New("it cannot send packets through the relay") // the details may hold the host's addresses
		}
		return withCandidate(bare, allocation), nil
	}
	switch call.Disclosure() {
	case signalling.NoAddresses:
		return bare, nil
	case signalling.PublicAddresses:
		answer = WithoutPrivateAddresses(answer)
	}
	mapped, err := call.Mapped(ctx)
	if err == nil {
		answer = withCandidate(answer, mapped)
	}
	return answer, nil
}

// withCandidate adds an address to an answer. It comes after the host's own, which are nearer if they work at all.
func withCandidate(answer string, addr netip.AddrPort) string {
	const end = "a=end-of-candidates\r\n"
	line := fmt.Sprintf("a=candidate:0 1 udp 1694498815 %v %d typ host\r\n", addr.Addr().Unmap(), addr.Port())
	return strings.ReplaceAll(answer, end, "") + line + end
}

// candidateAddress returns the address in a candidate, unless that has only a name.
func candidateAddress(candidate string) (netip.AddrPort, bool) {
	parsed, err := ice.UnmarshalCandidate(strings.TrimSpace(candidate))
	if err != nil {
		return netip.AddrPort{}, false
	}
	addr, err := netip.ParseAddr(parsed.Address())
	return netip.AddrPortFrom(addr, uint16(parsed.Port())), err == nil
}
