package overlay

import (
	"cmp"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// CorrectionMark is a correction, as it last stood in a history.
type CorrectionMark struct {
	core.Correction
	At   time.Duration // when it last grew
	prop string        // the name of the contested prop's kind, or empty for the player's own body
}

// Corrections returns the corrections of the player's own body that began or grew within an age of the last frame,
// oldest first.
func (h History) Corrections(age time.Duration) []CorrectionMark {
	return h.corrections(age, "", func(f *core.Frame) []core.Correction { return f.Corrections })
}

// allCorrections returns the player's own corrections, with the contested prop's latest few that are large enough to see.
func (o *Overlay) allCorrections(h History, age time.Duration) (marks []CorrectionMark) {
	const most, leastSize = 2, 0.05
	kinds := o.config.Game.Schema.Kinds
	contested := slices.IndexFunc(kinds, func(k schema.Kind) bool { return k.Contested })
	if contested >= 0 {
		marks = h.corrections(age, kinds[contested].Name, func(f *core.Frame) []core.Correction { return f.PropCorrections })
		marks = slices.DeleteFunc(marks, func(m CorrectionMark) bool { return m.Size() < leastSize })
		marks = lastOf(marks, most)
	}
	marks = append(marks, h.Corrections(age)...)
	slices.SortStableFunc(marks, func(a, b CorrectionMark) int { return cmp.Compare(a.At, b.At) })
	return marks
}

// corrections follows one of the frames' lists of corrections. A correction that grows replaces its earlier mark.
func (h History) corrections(age time.Duration, prop string, listOf func(*core.Frame) []core.Correction) (marks []CorrectionMark) {
	for before, f := range h.pairs(age) {
		if sameList(listOf(before), listOf(f)) {
			continue
		}
		for _, c := range listOf(f) {
			if slices.Contains(listOf(before), c) {
				continue
			}
			marks = slices.DeleteFunc(marks, func(m CorrectionMark) bool { return m.ID == c.ID })
			marks = append(marks, CorrectionMark{c, f.At, prop})
		}
	}
	return marks
}

// shotMark is a shot, as it last stood in a history.
type shotMark struct {
	*core.Shot
	At time.Duration // when its verdict came or, until then, when it was fired
}

// shots returns the shots that were fired or judged within an age of the last frame, oldest first.
func (h History) shots(age time.Duration) (marks []shotMark) {
	for before, f := range h.pairs(age) {
		if sameList(before.Shots, f.Shots) {
			continue
		}
		for i := range f.Shots {
			s := &f.Shots[i]
			unchanged := func(old core.Shot) bool {
				return old.Tick == s.Tick && old.Verdict == s.Verdict && old.Partner == s.Partner
			}
			if slices.ContainsFunc(before.Shots, unchanged) {
				continue
			}
			if s.Own { // its verdict replaces the mark that awaited it
				marks = slices.DeleteFunc(marks, func(m shotMark) bool {
					return m.Own && m.Partner == s.Partner && m.Tick == s.Tick && m.Verdict == nil
				})
			}
			marks = append(marks, shotMark{s, f.At})
		}
	}
	return marks
}

// sameList reports whether two frames share a list, as they do when it has not changed.
func sameList[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

var causes = [...]struct {
	colour  paint.Colour
	meaning string
}{
	core.CauseInput:       {paint.Violet, "The server lacked your input, and guessed."},
	core.CauseContact:     {paint.Green, "Something you touched was not where you had it."},
	core.CauseServer:      {paint.Orange, "Only the server knew: a hit or a respawn, say."},
	core.CauseUnexplained: {paint.Red, "No evidence for any of those. That is a bug."},
}

func causeColour(c core.Cause) paint.Colour { return causes[knownCause(c)].colour }

// knownCause counts a cause that this program does not know, as a recording may hold, as unexplained.
func knownCause(c core.Cause) core.Cause {
	if int(c) >= len(causes) {
		return core.CauseUnexplained
	}
	return c
}

// causeGlyph draws a cause's shape, for those who cannot tell its colour.
func causeGlyph(c *paint.Canvas, cause core.Cause, at paint.Point, size, opacity float64) {
	colour := causeColour(cause).Fade(opacity)
	switch cause {
	case core.CauseInput:
		c.Ring(at, size, 1.5, colour)
	case core.CauseContact:
		c.Disc(at, size, colour)
	case core.CauseServer:
		c.Box(at, 1.8*size, 1.8*size, 0, 0, 0, colour)
	default:
		cross(c, at, size, colour)
	}
}

func cross(c *paint.Canvas, at paint.Point, size float64, colour paint.Colour) {
	c.Line(at.Add(-size, -size), at.Add(size, size), 1.6, colour)
	c.Line(at.Add(-size, size), at.Add(size, -size), 1.6, colour)
}

func (m *CorrectionMark) label() string {
	text := length(m.Size()) + " " + m.Cause.String()
	if m.prop != "" {
		text = m.prop + ": " + text
	}
	if m.Snapped {
		text += ", snapped"
	}
	return text
}
