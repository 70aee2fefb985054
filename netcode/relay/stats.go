package relay

import (
	"sync/atomic"

	"github.com/hindsight/hindsight/internal/signalling"
)

// Stats are a relay's figures: gauges first, then counts since it started.
type Stats struct {
	Hosts, Guests, Allocations int

	Registrations, Calls int64
	Packets, Bytes       int64 // that have been carried
	// Packets that were over a guest's rate, that found the way ahead blocked, and that were not for the other end of their call.
	DroppedForRate, DroppedForQueue, DroppedForPeer int64
	// Refusals counts hosts and guests by the code that they were given. It has every code.
	Refusals map[string]int64
}

var codes = [...]signalling.Code{
	signalling.UnknownHost, signalling.Full, signalling.Busy, signalling.WrongPassword,
	signalling.Replaced, signalling.HungUp, signalling.Proxy, signalling.Malformed,
}

type counters struct {
	registrations, calls       atomic.Int64
	allocations                atomic.Int64
	packets, bytes             atomic.Int64
	overRate, blocked, strayed atomic.Int64
	refusals                   [len(codes)]atomic.Int64
}

// Stats returns a reading of the relay.
func (r *Relay) Stats() Stats {
	c := &r.counters
	s := Stats{
		Allocations:     int(c.allocations.Load()),
		Registrations:   c.registrations.Load(),
		Calls:           c.calls.Load(),
		Packets:         c.packets.Load(),
		Bytes:           c.bytes.Load(),
		DroppedForRate:  c.overRate.Load(),
		DroppedForQueue: c.blocked.Load(),
		DroppedForPeer:  c.strayed.Load(),
		Refusals:        map[string]int64{},
	}
	s.Hosts, s.Guests = r.board.count()
	for i, code := range codes {
		s.Refusals[string(code)] = c.refusals[i].Load()
	}
	return s
}
