package match

import "time"

// This file makes room in the break for watching a round's disputes.

const (
	// disputedBreak is the least that is left of a break once it has a dispute, and each further one adds timeForDispute.
	disputedBreak  = 20 * time.Second
	timeForDispute = 10 * time.Second
)

// Disputed implements host.DisputeListener.
func (h *hosted) Disputed() {
	if h.Round().Over {
		h.LengthenBreak(disputedBreak)
	} else {
		h.disputes++
	}
}

// allowForDisputes lengthens a break that has just begun, if its round was disputed.
func (h *hosted) allowForDisputes() {
	if h.disputes > 0 && h.Round().Over {
		h.LengthenBreak(disputedBreak + time.Duration(h.disputes-1)*timeForDispute)
		h.disputes = 0
	}
}
