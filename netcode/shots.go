package netcode

import "github.com/hindsight/hindsight/netcode/core"

type (
	// Tracer is a Model that can tell where a shot goes. See [core.Tracer].
	Tracer = core.Tracer
	// Trace is a ray and what it met. See [core.Trace].
	Trace = core.Trace
	// Pose is where a body was when a ray was cast at it. See [core.Pose].
	Pose = core.Pose
	// Verdict is the server's account of a trigger pull, an impact or a ruling. See [core.Verdict].
	Verdict = core.Verdict
	// VerdictKind says what a verdict is about. See [core.VerdictKind].
	VerdictKind = core.VerdictKind
	// Clamp says why a shot was not judged at the time that it claimed. See [core.Clamp].
	Clamp = core.Clamp
	// Why is the reason for the result of a trigger pull. See [core.Why].
	Why = core.Why
	// Shot is a trigger pull as a client knows it. See [core.Shot].
	Shot = core.Shot
)

// The kinds of verdict. [core.VerdictKind] says what each means.
const (
	VerdictRay     = core.VerdictRay
	VerdictLaunch  = core.VerdictLaunch
	VerdictRefusal = core.VerdictRefusal
	VerdictImpact  = core.VerdictImpact
	VerdictRuling  = core.VerdictRuling
)

// The clamps. [core.Clamp] says what each means.
const (
	NotClamped     = core.NotClamped
	ClampedHistory = core.ClampedHistory
	ClampedLag     = core.ClampedLag
	ClampedFuture  = core.ClampedFuture
)

// Reasons that the netcode gives for a trigger pull that fired nothing. A game adds its own with Step.Refuse.
const (
	RefusedDead    = core.RefusedDead
	RefusedLate    = core.RefusedLate
	RefusedStalled = core.RefusedStalled
)

// The reasons for a result. [core.Why] says what each means.
const (
	WhyUnknown     = core.WhyUnknown
	WhyHit         = core.WhyHit
	WhyWide        = core.WhyWide
	WhyWall        = core.WhyWall
	WhyBlocked     = core.WhyBlocked
	WhyRewindLimit = core.WhyRewindLimit
	WhyDodged      = core.WhyDodged
	WhyKnocked     = core.WhyKnocked
	WhyGone        = core.WhyGone
	WhyRefused     = core.WhyRefused
	WhyLaunched    = core.WhyLaunched
	WhySpent       = core.WhySpent
	WhyRuling      = core.WhyRuling
	WhyPropHit     = core.WhyPropHit
	WhyPropMissed  = core.WhyPropMissed
)
