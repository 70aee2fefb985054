package core

import (
	"math"

	"github.com/hindsight/hindsight/netcode/schema"
)

// MaxPoses is how many poses of a Trace reach a client.
const MaxPoses = 12

// Pose is where a body was when a shot was cast at it.
type Pose struct {
	ID     schema.ID
	Kind   uint8
	Owner  schema.Seat
	Life   uint8
	At     Point
	Angle  float64
	Weight float64 // as in Item

	// In a verdict, the room fills in what had become of the body by the tick of the shot.
	Now  Point
	Gone bool // it had died or been removed

	// The rest is only for a trace that is no ray, where each body has an outcome of its own. [Verdict.WhyFor] sums it up.
	Avatar  bool      // its kind has that role
	Hits    uint8     // 1 for a victim, or how many rays of a spread struck it; zero if it was not struck
	Spared  Why       // why it was not: WhyShort, WhyWide, WhyWall or WhyBlocked
	SeenHit bool      // in a verdict: it was struck in the shooter's own view
	Upset   Why       // in a verdict: why that hit did not count, if it did not
	Blocker schema.ID // for WhyBlocked, the body that was in the way
	Miss    float64   // for WhyShort and WhyWide, the distance between the two outlines
}

// Trace is a ray, or a hit of another [Form], and what it met.
type Trace struct {
	From, To Point     // a ray ends where it was stopped
	Hit      schema.ID // what stopped a ray, or the first of the Victims; zero for a wall or nothing
	Nearest  schema.ID // the avatar that it hit, or came closest to; zero if none was near
	Miss     float64   // by how much it missed Nearest or, if there is none, the contested prop that it was meant for
	Poses    []Pose    // the bodies that matter, most important first; that includes a player in line beyond To
	Walled   bool      // a wall stopped it, rather than a body or the end of its range

	Form  Form
	Width float64 // an angle or a length, as the Form says
	Rays  []Ray   // of a spread

	// Fault says why nothing was traced, if the shape made no sense. The room reports it as a mistake, and does not send it.
	Fault error
}

// Pose returns the pose of the body with that id, or nil.
func (t *Trace) Pose(id schema.ID) *Pose {
	for i := range t.Poses {
		if t.Poses[i].ID == id {
			return &t.Poses[i]
		}
	}
	return nil
}

// HitAvatar reports whether a player was struck, rather than only a prop, a wall or nothing.
func (t *Trace) HitAvatar() bool { return t.Hit != 0 && t.Hit == t.Nearest }

// Censor leaves out the poses that keep rejects, and makes Nearest and Miss what they would be had those bodies not
// been there: a gap in their place would give a hidden player away. For a ray, it takes the avatars to be the poses of
// Nearest's kind, and to be round and of one size. The trace gets new slices, and the old ones are not changed.
func (t *Trace) Censor(keep func(*Pose) bool) {
	whole := *t
	t.Poses = nil
	for i := range whole.Poses {
		if keep(&whole.Poses[i]) {
			t.Poses = append(t.Poses, whole.Poses[i])
		}
	}
	if t.Form != FormRay {
		t.Rank()
		return
	}
	if t.Pose(t.Nearest) != nil || t.Nearest == 0 && len(t.Poses) == len(whole.Poses) {
		return
	}
	t.Nearest = 0
	t.Miss = 0
	gone := whole.Pose(whole.Nearest)
	if gone == nil {
		return
	}
	radius := whole.radius()
	for _, p := range t.Poses {
		miss := max(t.Gap(p.At)-radius, 0)
		if p.Kind == gone.Kind && (t.Nearest == 0 || miss < t.Miss) {
			t.Nearest = p.ID
			t.Miss = miss
		}
	}
}

// Gap returns how far a point is from the nearest part of the ray.
func (t *Trace) Gap(p Point) float64 {
	dx, dy := t.To.X-t.From.X, t.To.Y-t.From.Y
	square := dx*dx + dy*dy
	share := 0.0 // of the ray, up to its nearest part
	if square > 0 {
		share = ((p.X-t.From.X)*dx + (p.Y-t.From.Y)*dy) / square
		share = min(max(share, 0), 1)
	}
	return math.Hypot(t.From.X+share*dx-p.X, t.From.Y+share*dy-p.Y)
}

// nearMiss is how close a ray must pass to a player for it to count as meant for them.
const nearMiss = 1.0

// radius returns that of an avatar, taking all to be round and like the nearest. There must be one.
func (t *Trace) radius() float64 { return t.Gap(t.Pose(t.Nearest).At) - t.Miss }

// along returns how far along the ray's line a point lies.
func (t *Trace) along(p Point) float64 {
	return ((p.X-t.From.X)*(t.To.X-t.From.X) + (p.Y-t.From.Y)*(t.To.Y-t.From.Y)) / max(t.From.Dist(t.To), 1e-9)
}

// across returns how far to one side of the ray's line a point lies. It is negative on the other side.
func (t *Trace) across(p Point) float64 {
	return ((p.Y-t.From.Y)*(t.To.X-t.From.X) - (p.X-t.From.X)*(t.To.Y-t.From.Y)) / max(t.From.Dist(t.To), 1e-9)
}

// aside returns how far a point is from the ray's line.
func (t *Trace) aside(p Point) float64 { return math.Abs(t.across(p)) }

// missed returns the player whom a ray that hit none is taken to be about, or nil. If it hit a prop, that is only one
// whom it nearly hit.
func (t *Trace) missed() *Pose {
	if t.Hit != 0 && t.Miss >= nearMiss {
		return nil
	}
	return t.Pose(t.Nearest)
}

// cutOff returns the player whom the ray was aimed at and was stopped short of, or nil, and by how much it would have
// missed them had it gone on, which is zero for a hit.
func (t *Trace) cutOff() (target *Pose, wide float64) {
	nearest := t.Pose(t.Nearest)
	stopped := t.Hit != 0 || t.Walled
	if t.Form != FormRay || nearest == nil || !stopped || t.HitAvatar() {
		return nil, 0
	}
	length := t.From.Dist(t.To)
	if t.along(nearest.At) <= length && t.Miss < nearMiss {
		return nil, 0 // the ray was meant for the player whom it passed
	}
	wide = nearMiss
	for i := range t.Poses {
		p := &t.Poses[i]
		miss := max(t.aside(p.At)-t.radius(), 0)
		if p.Kind == nearest.Kind && t.along(p.At) > length && miss < wide {
			target, wide = p, miss
		}
	}
	return target, wide
}

// Threatens reports whether the shot hit a body, passed close by it, or was stopped just short of it.
func (t *Trace) Threatens(p *Pose) bool {
	const justShort = 4 // metres
	if t.Strikes(p.ID) {
		return true
	}
	if t.Form != FormRay {
		return p.SeenHit || p.Spared != WhyUnknown && p.Miss < nearMiss
	}
	cutOff, _ := t.cutOff()
	if cutOff != nil && cutOff.ID == p.ID && t.To.Dist(p.At) < justShort {
		return true
	}
	nearest := t.Pose(t.Nearest)
	if nearest == nil || p.Kind != nearest.Kind || t.HitAvatar() {
		return false
	}
	return t.Gap(p.At)-t.radius() < nearMiss
}
