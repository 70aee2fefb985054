package core

import (
	"github.com/hindsight/hindsight/netcode/schema"
)

// Reasons that this package gives for a trigger pull that fired nothing. A game adds its own with [Step.Refuse].
const (
	RefusedDead    = "dead"    // the seat had no avatar
	RefusedLate    = "late"    // the input came after its tick
	RefusedStalled = "stalled" // the server skipped its tick
)

// Clamp says why a shot was not judged at the time that it claimed. It is no accusation: honest players on bad
// links are clamped.
type Clamp uint8

// The clamps.
const (
	NotClamped     Clamp = iota
	ClampedHistory       // the claim is older than the room rewinds
	ClampedLag           // the claim is older than this player's connection accounts for
	ClampedFuture        // the claim has not happened yet
)

func (c Clamp) String() string { return [...]string{"none", "history", "lag", "future"}[c&3] }

// Verdict is the server's account of one trigger pull. Every pull that reaches it in time gets one.
type Verdict struct {
	ID      uint64 // counts a room's shots, impacts and rulings; zero if nothing was fired
	Shooter schema.Seat
	Tick    schema.Tick // of the input
	Input   schema.Input
	Refusal string // why nothing was fired; empty if something was

	// Claimed is the tick that the shooter says their interpolated timeline showed, and Judged the one that was used.
	Claimed, Judged float64
	Clamp           Clamp
	Timeline        Timeline

	Trace Trace // set by the rules

	// Projectile is the entity that the pull launched, if the rules set no trace. What becomes of that gets a verdict of its
	// own, with Impact set: see [Step.Hit]. Its Tick is that of the impact, and the room sets its trace.
	Projectile schema.ID
	Impact     bool
	// Ruling is the rules' own sentence on something that no shot decided, such as a goal: see the server's Room.Rule.
	Ruling string

	// What the room found by casting the shot through other pictures, if the model is a Tracer. [Verdict.Why] sums it up.
	ViewKnown bool      // the result in the shooter's own view is known
	SeenHit   bool      // that was a hit on a player
	Target    schema.ID // the player or contested prop that it hit there; zero if none, or the reader may not know of it
	Upset     Why       // what made the result differ from that view, if it did; or WhyKicked or WhyPast
}

// Rewind returns how many ticks before the state that the input acted on the shot was judged.
func (v *Verdict) Rewind() float64 { return float64(v.Tick-1) - v.Judged }

// Asked returns how many ticks of rewind the shot claimed.
func (v *Verdict) Asked() float64 { return float64(v.Tick-1) - v.Claimed }
