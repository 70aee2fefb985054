package lab

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/hindsight/hindsight/overlay/lab/internal/packets"
)

// tick returns how long one lasts.
func (r *Record) tick() time.Duration { return r.game.Duration(1) }

// earliest returns the earliest time that can be shown.
func (b *bench) earliest() time.Duration {
	on, _ := b.shown()
	return max(on.Truth[0].At, on.Screens[Ada][0].At)
}

// latest returns the latest time that can be shown.
func (b *bench) latest() time.Duration {
	on, _ := b.shown()
	return on.Now
}

// moment returns the time on show.
func (b *bench) moment() time.Duration { return b.latest() - b.back }

// seek freezes on a moment.
func (b *bench) seek(at time.Duration) {
	b.freeze(true)
	at = min(max(at, b.earliest()), b.latest())
	b.back = b.latest() - at
}

// stepTick freezes on the server's tick before or after. In free play, stepping past the end makes a new one.
func (b *bench) stepTick(by int) {
	on, _ := b.shown()
	i := len(on.Truth.Until(b.moment())) - 1 + by
	if i >= len(on.Truth) && b.guide == nil {
		b.stage.runToNextTick()
		i = len(on.Truth) - 1
	}
	if i >= len(on.Truth) {
		b.seek(on.Now)
	} else {
		b.seek(on.Truth[max(i, 0)].At)
	}
}

// runToNextTick advances until the server has made a tick, or should long have made one.
func (s *Stage) runToNextTick() {
	last := s.Truth.Last()
	for s.Truth.Last() == last && s.Now-last.At < 2*s.tick() {
		s.advance(time.Millisecond)
	}
}

// stepMessage freezes on the arrival, or the loss, of the message before or after.
func (b *bench) stepMessage(by int) {
	var ended []*packets.Message
	for _, m := range b.messages() {
		if m.Ends >= b.earliest() && m.Ends <= b.latest() {
			ended = append(ended, m)
		}
	}
	if len(ended) == 0 {
		return
	}
	slices.SortStableFunc(ended, func(m, n *packets.Message) int { return cmp.Compare(m.Ends, n.Ends) })
	i := slices.Index(ended, b.selected)
	if i < 0 {
		// From between two messages, either neighbour is one step away.
		i = sort.Search(len(ended), func(i int) bool { return ended[i].Ends > b.moment() })
		if by > 0 {
			i--
		}
	}
	b.selectMessage(ended[min(max(i+by, 0), len(ended)-1)])
}

// selectMessage freezes on the end of a message's journey, or as near as the clock has come.
func (b *bench) selectMessage(m *packets.Message) {
	b.seek(m.Ends)
	b.selected = m
}
