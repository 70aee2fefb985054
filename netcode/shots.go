package netcode

import "github.com/hindsight/hindsight/netcode/core"

type (
	// Tracer is a Model that can tell where a shot goes. See [core.Tracer].
	Tracer = core.Tracer
	// Trace is a ray, or a hit of another shape, and what it met. See [core.Trace].
	Trace = core.Trace
	// Pose is where a body was when a shot was cast at it. See [core.Pose].
	Pose = core.Pose
	// Verdict is the server's account of a trigger pull, an impact or a ruling. See [core.Verdict].
	Verdict = core.Verdict
	// VerdictKind says what a verdict is about. See [core.VerdictKind].
	VerdictKind = core.VerdictKind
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
