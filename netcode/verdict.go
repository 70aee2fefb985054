package netcode

import (
	"math"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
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

// MaxPoses is how many poses of a Trace reach a client.
const MaxPoses = 12

// Pose is where a body was when a ray was cast at it.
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
}

// bodyIn returns the entity of which this is a pose, or nil if the state does not have it in the same life.
func (p *Pose) bodyIn(state *schema.State) *schema.Entity {
	if e := state.Find(p.ID); e.Same(&schema.Entity{ID: p.ID, Kind: p.Kind, Owner: p.Owner, Life: p.Life}) {
		return e
	}
	return nil
}

// Trace is a ray and what it met.
type Trace struct {
	From, To Point     // it ends where it was stopped
	Hit      schema.ID // what stopped it; zero for a wall or nothing
	Nearest  schema.ID // the avatar that it hit, or came closest to; zero if none was near
	Miss     float64   // by how much it missed Nearest
	Poses    []Pose    // the bodies that matter, most important first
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

// HitAvatar reports whether the ray ended on a player, rather than on a prop, a wall or nothing.
func (t *Trace) HitAvatar() bool { return t.Hit != 0 && t.Hit == t.Nearest }

// Censor leaves out the poses that keep rejects, and makes Nearest and Miss what they would be had those bodies not
// been there: a gap in their place would give a hidden player away. It takes the avatars to be the poses of Nearest's
// kind, and to be round and of one size. The trace gets a new slice of poses, and the old one is not changed.
func (t *Trace) Censor(keep func(*Pose) bool) {
	whole := *t
	t.Poses = nil
	for i := range whole.Poses {
		if keep(&whole.Poses[i]) {
			t.Poses = append(t.Poses, whole.Poses[i])
		}
	}
	if t.Pose(t.Nearest) != nil {
		return
	}
	t.Nearest, t.Miss = 0, 0
	gone := whole.Pose(whole.Nearest)
	if gone == nil {
		return
	}
	radius := t.distance(gone.At) - whole.Miss
	for _, p := range t.Poses {
		if miss := max(t.distance(p.At)-radius, 0); p.Kind == gone.Kind && (t.Nearest == 0 || miss < t.Miss) {
			t.Nearest, t.Miss = p.ID, miss
		}
	}
}

// distance returns how far a point is from the ray.
func (t *Trace) distance(p Point) float64 {
	dx, dy, along := t.To.X-t.From.X, t.To.Y-t.From.Y, 0.0
	if square := dx*dx + dy*dy; square > 0 {
		along = min(max(((p.X-t.From.X)*dx+(p.Y-t.From.Y)*dy)/square, 0), 1)
	}
	return math.Hypot(t.From.X+along*dx-p.X, t.From.Y+along*dy-p.Y)
}

// Verdict is the server's account of one trigger pull. Every pull that reaches it in time gets one.
type Verdict struct {
	ID      uint64 // counts a room's trigger pulls
	Shooter schema.Seat
	Tick    schema.Tick // of the input
	Input   schema.Input
	Refusal string // why nothing was fired; empty if something was

	// Claimed is the tick that the shooter says their interpolated timeline showed, and Judged the one that was used.
	Claimed, Judged float64
	Clamp           Clamp
	Timeline        Timeline

	Trace Trace // set by the rules

	// These stay on the server.
	sight       protocol.Sight
	past, ahead stretch // the ticks that the poses on each timeline come from
}

// Rewind returns how many ticks before the state that the input acted on the shot was judged.
func (v *Verdict) Rewind() float64 { return float64(v.Tick-1) - v.Judged }

// Asked returns how many ticks of rewind the shot claimed.
func (v *Verdict) Asked() float64 { return float64(v.Tick-1) - v.Claimed }

func (v *Verdict) code(c *wire.Coder, s *schema.Schema) {
	wire.Uint(c, &v.ID, 8)
	wire.Ranged(c, &v.Shooter, 1, schema.MaxSeat)
	wire.Uint(c, &v.Tick, 16)
	for i, control := range s.Controls {
		wire.Ranged(c, &v.Input[i], control.Min, control.Max)
	}
	codeText(c, &v.Refusal, protocol.MaxText)
	for _, t := range [2]*float64{&v.Claimed, &v.Judged} {
		age := float64(v.Tick) - *t
		wire.Float(c, &age)
		if c.Reading() {
			*t = float64(v.Tick) - age
		}
	}
	wire.Ranged(c, &v.Clamp, NotClamped, ClampedFuture)
	wire.Ranged(c, &v.Timeline, ByDistance, Predicted)
	if v.Refusal == "" {
		v.Trace.code(c, s)
	}
}

func (t *Trace) code(c *wire.Coder, s *schema.Schema) {
	t.From.code(c)
	t.To.code(c)
	wire.Ranged(c, &t.Hit, 0, schema.MaxID)
	wire.Ranged(c, &t.Nearest, 0, schema.MaxID)
	wire.Float(c, &t.Miss)
	wire.Len(c, &t.Poses, MaxPoses)
	for i := range t.Poses {
		p := &t.Poses[i]
		wire.Ranged(c, &p.ID, 1, schema.MaxID)
		wire.Ranged(c, &p.Kind, 0, uint8(len(s.Kinds)-1))
		wire.Ranged(c, &p.Owner, 0, schema.MaxSeat)
		wire.Ranged(c, &p.Life, 0, 255)
		p.At.code(c)
		wire.Float(c, &p.Angle)
		wire.Float(c, &p.Weight)
		p.Now.code(c)
		wire.Bool(c, &p.Gone)
	}
}

func (p *Point) code(c *wire.Coder) {
	wire.Float(c, &p.X)
	wire.Float(c, &p.Y)
}
