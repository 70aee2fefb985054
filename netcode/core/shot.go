package core

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Shot is a trigger pull by the player, or a shot that hit the player or nearly did, as the client knows it. An
// impact or a ruling is listed in the same way, and has only a verdict: see [Verdict.Kind].
type Shot struct {
	Tick schema.Tick // of the input
	Own  bool
	// Partner says of an own shot that it is by Status.Partner, who aims at the same picture.
	Partner bool

	// For the player's own: the ray in the picture that they aimed at, if the model is a Tracer, and whether the
	// client expected it to fire.
	Seen     Trace
	Expected bool

	Verdict *Verdict // nil until it comes; it never changes
	// Lapsed says that the shooter, or the avatar that they saw hit, was dead by the time the shot was judged. Of several
	// targets, each that was dead is Gone in Seen, and the shot lapses only if all were.
	Lapsed bool
}

// SeenHit returns the pose of the avatar that the shooter saw the shot hit, or nil.
func (s *Shot) SeenHit() *Pose {
	if !s.Expected || !s.Seen.HitAvatar() {
		return nil
	}
	return s.Seen.Pose(s.Seen.Hit)
}

// SeenHits yields the pose of each avatar that the shooter saw the shot hit. The first is [Shot.SeenHit].
func (s *Shot) SeenHits() iter.Seq[*Pose] {
	return func(yield func(*Pose) bool) {
		if s.SeenHit() == nil {
			return
		}
		for p := range s.Seen.Victims() {
			isAvatar := p.Avatar || s.Seen.Form == FormRay
			if isAvatar && !yield(p) {
				return
			}
		}
	}
}

// Form returns the shape of the shot, as it was judged or else as it was seen.
func (s *Shot) Form() Form { return s.trace().Form }

// trace returns the shot as it was judged, or else as it was seen.
func (s *Shot) trace() *Trace {
	if s.Verdict != nil && s.Verdict.Refusal == "" {
		return &s.Verdict.Trace
	}
	return &s.Seen
}

// Shape describes the shape of the shot, such as "arc of 126°, reaching 1.7 m".
func (s *Shot) Shape() string {
	t := s.trace()
	reach := Length(t.From.Dist(t.To))
	degrees := t.Width * 180 / math.Pi
	switch t.Form {
	case FormArc:
		return fmt.Sprintf("arc of %.0f°, reaching %s", degrees, reach)
	case FormCircle:
		return "circle with a radius of " + reach
	case FormBox:
		return fmt.Sprintf("box %s long and %s wide", reach, Length(t.Width))
	case FormSpread:
		return fmt.Sprintf("%d rays over %.0f°, reaching %s", len(t.Rays), degrees, reach)
	}
	return "ray " + reach + " long"
}

// Targets yields each body that a shot is about, as the shooter saw it and as the server judged it. One of the two may be nil.
// The first is [Shot.Target]. A ray has no other, and any other form has each body that it struck in either view.
func (s *Shot) Targets() iter.Seq2[*Pose, *Pose] {
	return func(yield func(seen, judged *Pose) bool) {
		seen, judged := s.Target()
		first := cmp.Or(judged, seen)
		if first == nil || !yield(seen, judged) || s.Form() == FormRay {
			return
		}
		t := s.judged()
		for i := range t.Poses {
			p := &t.Poses[i]
			struck := p.Hits > 0 || p.SeenHit || s.Seen.Strikes(p.ID)
			if struck && p.ID != first.ID && !yield(s.Seen.Pose(p.ID), p) {
				return
			}
		}
		for p := range s.Seen.Victims() {
			if p.ID != first.ID && t.Pose(p.ID) == nil && !yield(p, nil) {
				return
			}
		}
	}
}

// judged returns the verdict's trace, which is empty until that has come.
func (s *Shot) judged() *Trace {
	if s.Verdict == nil {
		return &Trace{}
	}
	return &s.Verdict.Trace
}

// Target returns the body that a shot is about, as the shooter saw it and as the server judged it. Either may be nil.
// That is what it hit or came closest to; but a player who was seen hit, whom it was stopped short of, or whom it nearly
// hit, comes before a prop. It is the body that the verdict's sentence names.
func (s *Shot) Target() (seen, judged *Pose) {
	t := s.judged()
	id := cmp.Or(t.Hit, t.Nearest)
	switch {
	case s.Verdict == nil || s.Verdict.Refusal != "" || s.Verdict.Kind() == VerdictLaunch:
		id = cmp.Or(id, s.Seen.Hit, s.Seen.Nearest)
	case s.Verdict.Kind() == VerdictRay && t.Form == FormRay && t.missed() != nil:
		id = t.Nearest
	}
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
