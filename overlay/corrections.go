package overlay

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// A correction grows for about a round trip after its first frame. So that it has one size wherever it is shown, no figure
// is given but the last.

// CorrectionMark is a correction at its full size.
type CorrectionMark struct {
	core.Correction
	At      time.Duration // of the frame that brought it
	owner   schema.Seat   // zero for the contested prop
	missed  schema.Seat   // for that prop: whose wind-up ended just before, and had not been predicted
	stalled bool          // the server had just skipped ticks
	growing bool          // its full size is not known yet
}

// Corrections returns the corrections of the player's own body that began within an age of the last frame, oldest first.
// It leaves out one that may still grow.
func (h History) Corrections(age time.Duration) []CorrectionMark {
	return finished(ownCorrections.marks(h, nil, age))
}

func finished(marks []CorrectionMark) []CorrectionMark {
	return slices.DeleteFunc(marks, func(m CorrectionMark) bool { return m.growing })
}

// after returns the frames that are known to follow a history.
func (o *Overlay) after(h History) History {
	if o.Frozen() {
		return o.frozen[len(o.frozen.Until(h.Last().At)):]
	}
	return o.Later
}

// allCorrections returns the player's own corrections, with the contested prop's latest few that are large enough to see.
// Some may be growing.
func (o *Overlay) allCorrections(h History, age time.Duration) []CorrectionMark {
	const most, leastSize = 2, 0.05
	marks := propCorrections.marks(h, o.after(h), age)
	marks = slices.DeleteFunc(marks, func(m CorrectionMark) bool { return m.Size() < leastSize })
	marks = lastOf(marks, most)
	for i := range marks {
		marks[i].missed = missedWindUp(o.config.Game, h.Until(marks[i].At), marks[i].First)
	}
	marks = append(marks, ownCorrections.marks(h, o.after(h), age)...)
	for i := range marks {
		marks[i].stalled = marks[i].Cause == core.CauseServer && justStalled(h.Until(marks[i].At))
	}
	slices.SortStableFunc(marks, func(a, b CorrectionMark) int { return cmp.Compare(a.At, b.At) })
	return marks
}

// justStalled reports whether the server has lately been so late that it skipped ticks.
func justStalled(h History) bool {
	const lately = 500 * time.Millisecond
	return slices.ContainsFunc(h.Recent(lately), func(f *core.Frame) bool { return f.Stats.ServerLate >= core.MaxCatchUp })
}

// justBefore is in ticks, and is more than lie between two snapshots.
const justBefore = 8

// missedWindUp returns the seat whose wind-up ended just before a tick, if a screen ignored it or had already drawn its end
// when it heard of it. Otherwise it returns zero.
func missedWindUp(game *core.Game, h History, tick schema.Tick) schema.Seat {
	heeded := map[schema.Seat]bool{}
	for _, f := range h.Recent(time.Second) {
		if f.Truth == nil {
			continue
		}
		for _, w := range game.WindUps {
			for i := range f.Truth.Entities {
				e := &f.Truth.Entities[i]
				if e.Kind != w.Kind || e.Fields[w.Field] == 0 || e.Owner == 0 || f.Status.IsLocal(e.Owner) {
					continue
				}
				ends := f.Truth.Tick + schema.Tick(e.Fields[w.Field])
				switch {
				case ends > tick || ends < tick-justBefore || heeded[e.Owner]:
				case f.Settings.NoWindUps || f.Predicted > float64(ends):
					return e.Owner
				default:
					heeded[e.Owner] = true
				}
			}
		}
	}
	return 0
}

// correctionList is one of the two lists that a frame has.
type correctionList uint8

const (
	ownCorrections correctionList = iota
	propCorrections
)

func (l correctionList) in(f *core.Frame) []core.Correction {
	if l == propCorrections {
		return f.PropCorrections
	}
	return f.Corrections
}

func (l correctionList) find(f *core.Frame, id uint64) (c core.Correction, found bool) {
	for _, listed := range slices.Backward(l.in(f)) {
		if listed.ID == id {
			return listed, true
		}
	}
	return c, false
}

func (l correctionList) owner(f *core.Frame, c core.Correction) schema.Seat {
	switch {
	case l == propCorrections:
		return 0
	case c.Partner:
		return f.Status.Partner
	}
	return f.Status.Seat
}

// marks returns the corrections that began within an age of a history's last frame, oldest first. later follows the history.
func (l correctionList) marks(h, later History, age time.Duration) (marks []CorrectionMark) {
	const most = 512 // far more than a real client has in a History; a recording may claim any number
	first := max(len(h)-len(h.Recent(age)), 1)
	for i := len(h) - 1; i >= first && len(marks) < most; i-- {
		if sameList(l.in(h[i-1]), l.in(h[i])) {
			continue
		}
		for _, c := range slices.Backward(l.in(h[i])) {
			_, known := l.find(h[i-1], c.ID)
			if known {
				break
			}
			m, isMove := l.follow(c, h[i:], later)
			if !isMove {
				marks = append(marks, m)
			}
		}
	}
	slices.Reverse(marks)
	return marks
}

// follow takes a correction from the frame that brought it, which is the first of from, to its full size. It has that
// once the server has confirmed every tick that had been predicted by then.
func (l correctionList) follow(c core.Correction, from, later History) (m CorrectionMark, isMove bool) {
	const mostFrames = 128 // more than a client predicts ahead, at a History's closest spacing
	first := from[0]
	m = CorrectionMark{Correction: c, At: first.At, owner: l.owner(first, c)}
	if first.IsMove(c, m.owner) {
		return m, true
	}
	for n := range mostFrames {
		var f *core.Frame
		switch {
		case n < len(from):
			f = from[n]
		case n-len(from) < len(later):
			f = later[n-len(from)]
		default:
			m.growing = true
			return m, false
		}
		grown, listed := l.find(f, c.ID)
		if listed && grown != m.Correction && !f.IsMove(grown, m.owner) {
			m.Correction = grown
		}
		if f.Truth != nil && float64(f.Truth.Tick) >= math.Ceil(first.Predicted) {
			break
		}
	}
	return m, false
}

// explainCorrection says who was shown how far from the truth, and why.
func (o *Overlay) explainCorrection(f *core.Frame, m *CorrectionMark) string {
	n := o.narrator(f)
	who := n.Player(m.owner) + " was"
	kinds := o.config.Game.Schema.Kinds
	contested := slices.IndexFunc(kinds, func(k schema.Kind) bool { return k.Contested })
	switch {
	case m.owner == 0 && contested >= 0:
		who = "The " + kinds[contested].Name + " was"
	case m.owner == n.Reader:
		who = "You were"
	}
	text := fmt.Sprintf("%s shown %s out of place: %s", who, core.Length(m.Size()), m.because(n, f))
	if m.Snapped {
		text += ". The picture jumped"
	}
	return text
}

func (m *CorrectionMark) because(n core.Narrator, f *core.Frame) string {
	switch m.Cause {
	case core.CauseInput:
		return n.Whose(m.owner) + " input did not reach the server in time"
	case core.CauseContact:
		return m.contact(n)
	case core.CauseServer:
		return m.surprise(n, f)
	}
	return "no cause was found, which is a bug in the game"
}

// contact says whom or what the body met otherwise than was predicted.
func (m *CorrectionMark) contact(n core.Narrator) string {
	culprit := n.Culprit(m.Culprit)
	switch {
	case m.missed != 0:
		return n.Player(m.missed) + " had just acted, and this screen had missed the wind-up"
	case m.owner == 0 && m.Culprit.Owner != 0:
		return n.Whose(m.Culprit.Owner) + " touch went differently on the server"
	case culprit != "":
		return "a bump with " + culprit + " went differently on the server"
	case m.owner == 0:
		return "it was touched on the server in a way that this screen did not foresee"
	}
	return "a bump went differently on the server"
}

// surprise says what had happened on the server that no client can predict.
func (m *CorrectionMark) surprise(n core.Narrator, f *core.Frame) string {
	const unforeseen = ", and only the server knew"
	// With wind-ups, a hit moves the prop in the shared step, and so is never what the server knew first.
	woundUp := m.owner == 0 && len(n.Game.WindUps) > 0
	hit := m.hitBefore(f)
	culprit := n.Culprit(m.Culprit)
	switch {
	case hit != nil && !woundUp:
		return n.Player(hit.Shooter) + " had just hit " + m.victim(n, hit)
	case m.stalled:
		return "the server had stalled for a moment"
	case culprit != "":
		return culprit + " had just changed" + unforeseen
	case m.owner == 0:
		return "the game's rules had just acted on it" + unforeseen
	}
	return "the game's rules had just acted on " + n.Player(m.owner) + unforeseen
}

func (m *CorrectionMark) victim(n core.Narrator, hit *core.Verdict) string {
	switch {
	case m.owner == 0:
		return "it"
	case m.owner != hit.Shooter:
		return n.Player(m.owner)
	case m.owner == n.Reader:
		return "yourself"
	}
	return "themselves"
}

// hitBefore returns the verdict on a shot that struck the body just before the correction began, or nil.
func (m *CorrectionMark) hitBefore(f *core.Frame) *core.Verdict {
	for _, shot := range slices.Backward(f.Shots) {
		v := shot.Verdict
		if v == nil || v.Kind() == core.VerdictRuling || v.Tick > m.First || v.Tick < m.First-justBefore {
			continue
		}
		if m.owner == 0 && v.Why() == core.WhyPropHit || m.owner != 0 && v.Trace.StrikesSeat(m.owner) {
			return v
		}
	}
	return nil
}

var causes = [...]struct {
	colour        paint.Colour
	name, meaning string
}{
	core.CauseInput:       {paint.Violet, "late input", "The server lacked your keys, and guessed."},
	core.CauseContact:     {paint.Green, "bump", "What you touched was not where you saw it."},
	core.CauseServer:      {paint.Orange, "surprise", "Only the server knew: a hit on you, say."},
	core.CauseUnexplained: {paint.Red, "no cause", "None of those was found. That is a bug."},
}

func causeColour(c core.Cause) paint.Colour { return causes[knownCause(c)].colour }

// knownCause counts a cause that this program does not know, as a recording may hold, as unexplained.
func knownCause(c core.Cause) core.Cause {
	if c == 0 || int(c) >= len(causes) {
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
