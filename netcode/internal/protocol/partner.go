package protocol

import (
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file has the messages of a connection that holds a second seat: the partner's.

// A server takes WishRate wishes a second from one connection, in bursts of WishBurst.
const (
	WishRate  = 4
	WishBurst = 20
)

// PartnerWish says whether a client wants a second seat. Saying so twice changes nothing.
type PartnerWish struct {
	Serial     uint64 // counts a client's wishes, from 1
	Wanted     bool
	Name       string
	Credential string
}

// Code reads or writes the message.
func (m *PartnerWish) Code(c *wire.Coder) {
	wire.Uint(c, &m.Serial, 2)
	wire.Bool(c, &m.Wanted)
	wire.String(c, &m.Name, MaxName)
	wire.String(c, &m.Credential, MaxCredential)
}

// Partner says which second seat a connection has, or why it has none.
type Partner struct {
	Serial      uint64      // of the wish that it answers; zero if it answers none
	Seat        schema.Seat // zero if there is none
	NextRequest uint64      // of that seat
	Reason      byte        // why there is none, as in a close; zero if that was the client's wish
	Words       string
}

// Code reads or writes the message.
func (m *Partner) Code(c *wire.Coder) {
	wire.Uint(c, &m.Serial, 2)
	wire.Ranged(c, &m.Seat, 0, schema.MaxSeat)
	wire.Uint(c, &m.NextRequest, 4)
	wire.Ranged(c, &m.Reason, 0, 255)
	wire.String(c, &m.Words, MaxFarewell)
}

// PartnerInputs is what follows Inputs while a client has a partner.
type PartnerInputs struct {
	// Seat keeps the last inputs of one partner from moving the next.
	Seat     schema.Seat
	Commands []Command
}

// Code reads or writes them. A reader widens ticks to the ones nearest to near.
func (m *PartnerInputs) Code(c *wire.Coder, s *schema.Schema, near schema.Tick) {
	wire.Ranged(c, &m.Seat, 1, schema.MaxSeat)
	codeCommands(c, s, &m.Commands, near, 0)
}

// PartnerRequest is a request of the partner in a seat.
type PartnerRequest struct {
	Seat    schema.Seat
	Request Request
}

// Code reads or writes the message.
func (m *PartnerRequest) Code(c *wire.Coder) {
	wire.Ranged(c, &m.Seat, 1, schema.MaxSeat)
	m.Request.Code(c)
}

// PartnerOutcome answers a PartnerRequest.
type PartnerOutcome struct {
	Seat    schema.Seat
	Outcome Outcome
}

// Code reads or writes the message.
func (m *PartnerOutcome) Code(c *wire.Coder) {
	wire.Ranged(c, &m.Seat, 1, schema.MaxSeat)
	m.Outcome.Code(c)
}

// CodePartner reads or writes what follows the header in a scene that has a partner: their newest input, and the
// evidence for their corrections. The rest of their header is the same as m.
func (m *Snapshot) CodePartner(c *wire.Coder, partner *Snapshot) {
	partner.Tick = m.Tick
	partner.Baseline = m.Baseline
	m.relative(c, &partner.Input, 2)
	if c.Flag(partner.Missed != 0 || partner.Ruled != 0 || len(partner.Touches) > 0) {
		partner.codeAvatarEvidence(c)
	}
}
