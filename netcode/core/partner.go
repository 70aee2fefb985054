package core

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is about two players at one screen. Each is the other's partner.

// IsLocal reports whether a seat is played at this screen.
func (s Status) IsLocal(seat schema.Seat) bool {
	return seat != 0 && (seat == s.Seat || seat == s.Partner)
}

// AsPartner returns the status with the two players' places exchanged. Without a partner its Seat is zero.
func (s Status) AsPartner() Status {
	s.Seat, s.Partner = s.Partner, s.Seat
	return s
}

// AsPartner returns the same picture with the two players' places exchanged. So code that is written for one player
// finds the partner's seat in Status.Seat, and their requests in Tickets. The result shares memory with v.
func (v *View) AsPartner() *View {
	other := *v
	other.Status = v.Status.AsPartner()
	other.Tickets, other.PartnerTickets = v.PartnerTickets, v.Tickets
	other.Shots = slices.Clone(v.Shots)
	for i := range other.Shots {
		s := &other.Shots[i]
		s.Partner = s.Own && !s.Partner
	}
	other.Corrections = slices.Clone(v.Corrections)
	for i := range other.Corrections {
		c := &other.Corrections[i]
		c.Partner = !c.Partner
	}
	return &other
}

// AsPartner is [View.AsPartner] for a frame. The result has no Path.
func (f *Frame) AsPartner() *Frame {
	other := *f
	other.View = *f.View.AsPartner()
	other.Path = nil
	return &other
}
