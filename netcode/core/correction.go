package core

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Cause says why a prediction was wrong. Each but CauseUnexplained rests on evidence.
type Cause uint8

// The causes.
const (
	CauseInput       Cause = iota + 1 // the server lacked the player's input
	CauseContact                      // a body that the avatar touched, or a prop of the player's own, was not as predicted
	CauseServer                       // the rules acted: a hit, a gate, a gift, or the server stalled
	CauseUnexplained                  // none of those, so the shared step is not the same on both sides
)

func (c Cause) String() string {
	if c < CauseInput || c > CauseUnexplained {
		return "none"
	}
	return [...]string{"input", "contact", "server", "unexplained"}[c-1]
}

// Correction is a mistake in the prediction of the player's own avatar, or likewise of a contested prop: where the
// player was shown for a tick, against where the server had them on that same tick.
//
// One surprise spoils every prediction made before news of it arrives, about a round trip's worth. They count as
// one correction, which grows while their snapshots come in and keeps the tick on which the error was largest.
//
// The way from one life to the next, as at a respawn or a kick-off, is a move and no correction.
type Correction struct {
	ID                       uint64 // counts a client's corrections
	First                    schema.Tick
	Tick                     schema.Tick
	Predicted, Authoritative Point
	Cause                    Cause
	Culprit                  Culprit
	Snapped                  bool // the picture jumped rather than eased
	Partner                  bool // it is of the avatar of Status.Partner
}

// Culprit is the entity that the evidence for a cause points to: for CauseContact the body that was touched, and for
// CauseServer what the rules had changed. It is zero if the evidence names none.
type Culprit struct {
	Kind  string      // the name of its kind
	Owner schema.Seat // may be zero
}

// Size returns the distance between the predicted and the authoritative position.
func (c Correction) Size() float64 { return c.Predicted.Dist(c.Authoritative) }

// IsMove reports whether a correction that the frame has brought is only the jump to a new life, which older recordings
// list. owner is the seat of the corrected avatar, or zero for the contested prop.
func (f *Frame) IsMove(c Correction, owner schema.Seat) bool {
	if !c.Snapped || c.Size() == 0 {
		return c.Snapped
	}
	guess := f.Guess.Unpack()
	if guess == nil || f.Truth == nil {
		return false
	}
	return slices.ContainsFunc(f.Truth.Entities, func(is schema.Entity) bool {
		was := guess.Find(is.ID)
		return is.Owner == owner && was != nil && was.Kind == is.Kind && was.Life != is.Life
	})
}
