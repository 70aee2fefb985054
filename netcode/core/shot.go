package core

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Shot is a trigger pull by the player, or a shot that hit the player or nearly did, as the client knows it. An
// impact or a ruling is listed in the same way, and has only a verdict: see [Verdict.Kind].
type Shot struct {
	Tick schema.Tick // of the input
	Own  bool

	// For the player's own: the ray in the picture that they aimed at, if the model is a Tracer, and whether the
	// client expected it to fire.
	Seen     Trace
	Expected bool

	Verdict *Verdict // nil until it comes; it never changes
	// Lapsed says that the shooter, or the avatar that they saw hit, was dead by the time the shot was judged.
	Lapsed bool
}

// SeenHit returns the pose of the avatar that the shooter saw the shot hit, or nil.
func (s *Shot) SeenHit() *Pose {
	if !s.Expected || !s.Seen.HitAvatar() {
		return nil
	}
	return s.Seen.Pose(s.Seen.Hit)
}

// Target returns the body that a shot is about, as the shooter saw it and as the server judged it. Either may be nil.
// That is what it hit or came closest to; but a player who was seen hit, or whom it was stopped short of, comes first.
func (s *Shot) Target() (seen, judged *Pose) {
	t := &Trace{}
	if s.Verdict != nil {
		t = &s.Verdict.Trace
	}
	id := cmp.Or(t.Hit, t.Nearest, s.Seen.Hit, s.Seen.Nearest)
	if cutOff, _ := t.cutOff(); cutOff != nil {
		id = cutOff.ID
	}
	switch {
	case t.HitAvatar():
	case s.Verdict != nil && s.Verdict.Upset == WhyPropHit:
		id = t.Hit
	case s.Verdict != nil && s.Verdict.Upset == WhyPropMissed:
		id = 0
		if i := slices.IndexFunc(t.Poses, func(p Pose) bool { return p.Owner == 0 && p.ID != t.Hit }); i >= 0 {
			id = t.Poses[i].ID
		}
	case s.Seen.HitAvatar():
		id = s.Seen.Hit
	case s.Verdict != nil && s.Verdict.Target != 0:
		id = s.Verdict.Target
	}
	return s.Seen.Pose(id), t.Pose(id)
}
