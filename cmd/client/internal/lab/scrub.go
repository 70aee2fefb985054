package lab

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/hindsight/hindsight/game"
)

const tick = time.Second / game.TickRate

// Earliest returns the earliest time that can be shown.
func (l *Lab) Earliest() time.Duration {
	on, _ := l.shown()
	return max(on.truth[0].At, on.screens[Ada][0].At)
}

// Latest returns the latest time that can be shown.
func (l *Lab) Latest() time.Duration {
	on, _ := l.shown()
	return on.now
}

// Moment returns the time on show.
func (l *Lab) Moment() time.Duration { return l.Latest() - l.back }

// Seek freezes on a moment.
func (l *Lab) Seek(at time.Duration) {
	l.Freeze(true)
	at = min(max(at, l.Earliest()), l.Latest())
	l.back = l.Latest() - at
}

// StepTick freezes on the server's tick before or after. In free play, stepping past the end makes a new one.
func (l *Lab) StepTick(by int) {
	on, _ := l.shown()
	i := len(on.truth.Until(l.Moment())) - 1 + by
	if i >= len(on.truth) && l.guide == nil {
		l.runToNextTick()
		i = len(on.truth) - 1
	}
	if i >= len(on.truth) {
		l.Seek(on.now)
	} else {
		l.Seek(on.truth[max(i, 0)].At)
	}
}

// runToNextTick advances until the server has made a tick, or should long have made one.
func (r *rig) runToNextTick() {
	last := r.truth.Last()
	for r.truth.Last() == last && r.now-last.At < 2*tick {
		r.advance(time.Millisecond)
	}
}

// StepMessage freezes on the arrival, or the loss, of the message before or after.
func (l *Lab) StepMessage(by int) {
	var ended []*Message
	for _, m := range l.Messages() {
		if m.Ends >= l.Earliest() && m.Ends <= l.Latest() {
			ended = append(ended, m)
		}
	}
	if len(ended) == 0 {
		return
	}
	slices.SortStableFunc(ended, func(a, b *Message) int { return cmp.Compare(a.Ends, b.Ends) })
	i := slices.Index(ended, l.Selected)
	if i < 0 {
		// From between two messages, either neighbour is one step away.
		i = sort.Search(len(ended), func(i int) bool { return ended[i].Ends > l.Moment() })
		if by > 0 {
			i--
		}
	}
	l.Select(ended[min(max(i+by, 0), len(ended)-1)])
}

// Select freezes on the end of a message's journey, or as near as the clock has come.
func (l *Lab) Select(m *Message) {
	l.Seek(m.Ends)
	l.Selected = m
}
