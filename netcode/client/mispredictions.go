package client

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/schema"
)

// keptCorrections is how many corrections a View lists.
const keptCorrections = 32

// mispredictionTracker turns resimulations into corrections. A resimulation knows the cause, but not yet the size: that
// shows as snapshots confirm the ticks that it changed.
type mispredictionTracker struct {
	schema *schema.Schema
	shown  ring.Ticks[shown]
	// partner says that it follows the second seat's avatar.
	partner bool

	blame         // for the resimulation in progress
	diverged bool // it has moved the avatar

	recent []core.Correction
	open   bool // the last of them may still grow
	closed []core.Correction
	count  uint64
}

// shown is the avatar as first predicted for a tick, which is what the player saw.
type shown struct {
	tick, base schema.Tick
	avatar     schema.Entity // its id is zero if there was none
	blame                    // for the resimulation that has moved this tick furthest since
	furthest   float64
	snapped    bool
}

func newMispredictionTracker(s *schema.Schema, ticks int) mispredictionTracker {
	return mispredictionTracker{schema: s, shown: make(ring.Ticks[shown], ticks)}
}

// show notes the first prediction of a tick, made from the snapshot of another.
func (m *mispredictionTracker) show(t, base schema.Tick, avatar *schema.Entity) {
	s := m.shown.At(t)
	*s = shown{tick: t, base: base}
	if avatar != nil {
		s.avatar = *avatar
	}
}

// begin starts a resimulation, with the cause that its snapshot gave evidence of.
func (m *mispredictionTracker) begin(found blame) { m.blame, m.diverged = found, false }

// settled reports whether later ticks of this resimulation can no longer change its cause.
func (m *mispredictionTracker) settled() bool {
	return m.diverged || m.cause != noCause && m.cause != rounding
}

// suspect offers a cause for a divergence that may follow.
func (m *mispredictionTracker) suspect(found blame) { m.blame = cmp.Or(found, m.blame) }

// moved notes how the resimulation changed the avatar on a tick.
func (m *mispredictionTracker) moved(t schema.Tick, was, is *schema.Entity) {
	if was == nil || is == nil {
		return
	}
	distance := picture.Place(m.schema, was).Dist(picture.Place(m.schema, is))
	if distance == 0 {
		return
	}
	m.cause = cmp.Or(m.cause, core.CauseUnexplained)
	m.diverged = true
	// An unexplained error is a bug, and must not hide behind a larger one that has a cause.
	s := m.shown.At(t)
	if s.cause != core.CauseUnexplained && (distance > s.furthest || m.cause == core.CauseUnexplained) {
		s.blame = m.blame
		s.furthest = distance
	}
}

// snap notes that the picture jumped over the errors of these ticks.
func (m *mispredictionTracker) snap(from, to schema.Tick) {
	for t := from; t <= to; t++ {
		m.shown.At(t).snapped = true
	}
}

// confirm compares the server's avatar for a tick with what the player was shown for it.
func (m *mispredictionTracker) confirm(t schema.Tick, avatar *schema.Entity) {
	s := m.shown.At(t)
	sameLife := avatar != nil && s.avatar.Same(avatar) // the way from one life to the next is no error
	if !sameLife || s.tick != t || s.cause == noCause || s.cause == rounding {
		m.close()
		return
	}
	dx, dy := s.avatar.Fields[0]-avatar.Fields[0], s.avatar.Fields[1]-avatar.Fields[1]
	if -1 <= dx && dx <= 1 && -1 <= dy && dy <= 1 {
		m.close()
		return
	}
	now := core.Correction{
		First: t, Tick: t, Predicted: picture.Place(m.schema, &s.avatar), Authoritative: picture.Place(m.schema, avatar),
		Cause: s.cause, Culprit: s.culprit, Snapped: s.snapped, Partner: m.partner,
	}
	if m.open {
		c := &m.recent[len(m.recent)-1]
		if c.Cause == now.Cause && s.base < c.First {
			c.Snapped = c.Snapped || now.Snapped
			c.Culprit = cmp.Or(c.Culprit, now.Culprit)
			if now.Size() > c.Size() {
				c.Tick = t
				c.Predicted = now.Predicted
				c.Authoritative = now.Authoritative
			}
			return
		}
	}
	m.close()
	m.count++
	now.ID = m.count
	m.recent = ring.Append(m.recent, keptCorrections, now)
	m.open = true
}

// close ends the correction that was growing, if any.
func (m *mispredictionTracker) close() {
	if m.open {
		m.open = false
		m.closed = append(m.closed, m.recent[len(m.recent)-1])
	}
}

// takeClosed returns the corrections that have ended since the last call.
func (m *mispredictionTracker) takeClosed() []core.Correction {
	closed := m.closed
	m.closed = closed[:0]
	return closed
}
