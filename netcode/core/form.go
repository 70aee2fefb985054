package core

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is what a trace has when it is more than one ray.

// Form is the shape of a hit.
type Form uint8

// The forms. Their numbers are on the wire and in recordings.
const (
	FormRay    Form = iota // a line from From to To
	FormArc                // a slice of a disc around From. To is the middle of its rim, and Width its angle
	FormCircle             // a disc around From, with To on its rim
	FormBox                // a rectangle along the line from From to To, Width metres across
	FormSpread             // the Rays, which fan out from From over the angle Width. To is the middle of their full range
)

// String returns a fixed word.
func (f Form) String() string {
	if f > FormSpread {
		return ""
	}
	return [...]string{"ray", "arc", "circle", "box", "spread"}[f]
}

// Noun returns what a sentence calls a hit of that form.
func (f Form) Noun() string {
	if f > FormSpread {
		f = FormRay
	}
	return [...]string{"shot", "swing", "blast", "thrust", "spread"}[f]
}

const (
	// MaxVictims is how many bodies one trace may strike.
	MaxVictims = 8
	// MaxRays is how many rays a spread may have.
	MaxRays = 16
)

// Ray is one of a spread.
type Ray struct {
	To    Point     // where it was stopped
	Hit   schema.ID // the body that stopped it, or zero
	Clear Point     // where it would have ended with no body in its way
}

// Strikes reports whether the body with that id is among the victims.
func (t *Trace) Strikes(id schema.ID) bool {
	if t.Form == FormRay {
		return id != 0 && id == t.Hit
	}
	p := t.Pose(id)
	return p != nil && p.Hits > 0
}

// Victims yields the pose of each body that was struck: the avatars first, and of those the nearest first. A ray has one at most.
func (t *Trace) Victims() iter.Seq[*Pose] {
	return func(yield func(*Pose) bool) {
		for i := range t.Poses {
			p := &t.Poses[i]
			if t.Strikes(p.ID) && !yield(p) {
				return
			}
		}
	}
}

// StrikesSeat reports whether a body that a seat owns is among the victims.
func (t *Trace) StrikesSeat(seat schema.Seat) bool {
	return slices.ContainsFunc(t.Poses, func(p Pose) bool { return p.Owner == seat && t.Strikes(p.ID) })
}

// Rank completes a trace that is no ray from its poses: it puts them in order, leaves out the victims beyond MaxVictims, and
// sets Hit, Nearest and Miss. Package rigid calls it, so only a game that builds such a trace by hand has to.
func (t *Trace) Rank() {
	if t.Form == FormRay {
		return
	}
	slices.SortFunc(t.Poses, func(a, b Pose) int {
		return cmp.Or(
			cmp.Compare(a.rank(), b.rank()),
			cmp.Compare(a.Miss, b.Miss),
			cmp.Compare(t.From.Dist(a.At), t.From.Dist(b.At)),
			cmp.Compare(a.ID, b.ID),
		)
	})
	victims := 0
	for victims < len(t.Poses) && t.Poses[victims].Hits > 0 {
		victims++
	}
	t.Poses = slices.Delete(t.Poses, min(victims, MaxVictims), victims)
	t.Hit = 0
	t.Nearest = 0
	t.Miss = 0
	t.Walled = false
	if victims > 0 {
		t.Hit = t.Poses[0].ID
	}
	i := slices.IndexFunc(t.Poses, func(p Pose) bool { return p.Avatar })
	if i >= 0 {
		t.Nearest = t.Poses[i].ID
		t.Miss = t.Poses[i].Miss
	}
	t.forgetMissing()
}

// rank is lower for a pose that matters more.
func (p *Pose) rank() int {
	switch {
	case p.Hits > 0 && p.Avatar:
		return 0
	case p.Hits > 0:
		return 1
	case p.SeenHit:
		return 2
	}
	return 3
}

// forgetMissing takes out each mention of a body that has no pose. A ray that ended on one goes on as if it were not there.
func (t *Trace) forgetMissing() {
	t.Rays = slices.Clone(t.Rays) // copies of the trace share them
	for i := range t.Rays {
		r := &t.Rays[i]
		if t.Pose(r.Hit) == nil {
			r.Hit = 0
			r.To = r.Clear
		}
	}
	for i := range t.Poses {
		p := &t.Poses[i]
		if p.Blocker == 0 || t.Pose(p.Blocker) != nil {
			continue
		}
		p.Blocker = 0
		p.Spared = WhyUnknown
		if p.Upset == WhyBlocked {
			p.Upset = WhyUnknown
		}
	}
}
