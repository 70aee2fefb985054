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

// VerdictKind says what a verdict is about.
type VerdictKind uint8

// The kinds of verdict. The first three answer a trigger pull.
const (
	VerdictRay     VerdictKind = iota // a shot of any Form that takes effect at once; the rules set its Trace
	VerdictLaunch                     // a projectile was fired or thrown
	VerdictRefusal                    // nothing was fired
	VerdictImpact                     // a projectile reached a body, or ended without one: see [Step.Hit]
	VerdictRuling                     // the rules decided something that was no shot: see the server's Room.Rule
)

// String returns a fixed word.
func (k VerdictKind) String() string {
	if k > VerdictRuling {
		return ""
	}
	return [...]string{"ray", "launch", "refusal", "impact", "ruling"}[k]
}

// Verdict is the server's account of a trigger pull, of a projectile's impact, or of a ruling. [Verdict.Kind] says which.
// Every pull that reaches the server in time gets one.
type Verdict struct {
	ID      uint64 // counts a room's verdicts; zero for a refusal
	Shooter schema.Seat
	Tick    schema.Tick // of the input, the impact or the ruling
	Input   schema.Input
	Refusal string // why nothing was fired; empty if something was

	// Claimed is the tick that the shooter says their interpolated timeline showed, and Judged the one that was used.
	Claimed, Judged float64
	Clamp           Clamp
	Timeline        Timeline

	// Trace is set by the rules for a ray, and by the room for the other kinds. In a ruling it is the line, and its Hit is
	// the body that was ruled on.
	Trace Trace

	Projectile schema.ID // the entity of a launch or an impact
	Impact     bool      // the kind is VerdictImpact
	Ruling     string    // the sentence of a ruling, in the game's own words

	// What the room found by casting the shot through other pictures, if the model is a Tracer. [Verdict.Why] sums it up.
	// A trace that is no ray has these in each pose, and Target and Upset are those of its first lost hit, if it has one.
	ViewKnown bool      // the result in the shooter's own view is known; never if the server's idea of it differs from their word
	SeenHit   bool      // that was a hit on a player
	Target    schema.ID // the player or contested prop that it hit there; zero if none, or the reader may not know of it
	Upset     Why       // what made the result differ from that view, if it did; WhyPropHit or WhyPropMissed; or WhyRefused on a hit in a trade
}

// Kind returns what the verdict is about. A pull is a launch if Move spawned a body for the shooter on that tick, and the
// model's [Tracer], if it has one, gives no ray for the input. Rules that set the Trace of a launch make it a ray.
func (v *Verdict) Kind() VerdictKind {
	switch {
	case v.Refusal != "":
		return VerdictRefusal
	case v.Ruling != "":
		return VerdictRuling
	case v.Impact:
		return VerdictImpact
	case v.Projectile != 0:
		return VerdictLaunch
	}
	return VerdictRay
}

// AnswersPull reports whether the verdict is that of a trigger pull, and so has an Input and a claimed time.
func (v *Verdict) AnswersPull() bool { return v.Kind() <= VerdictRefusal }

// Rewind returns how many ticks before the state that the input acted on the shot was judged.
func (v *Verdict) Rewind() float64 { return float64(v.Tick-1) - v.Judged }

// Asked returns how many ticks of rewind the shot claimed.
func (v *Verdict) Asked() float64 { return float64(v.Tick-1) - v.Claimed }
