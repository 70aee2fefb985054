package viewer

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

// nextMark returns the first mark that fits after a time or, with a negative direction, the last one before that time.
// It returns nil if there is none.
func (t *transport) nextMark(from time.Duration, direction int, fits func(*replay.Mark) bool) (found *replay.Mark) {
	for i := range t.marks {
		m := &t.marks[i]
		if direction > 0 && m.At > from && fits(m) {
			return m
		}
		if direction < 0 && m.At < from && fits(m) {
			found = m
		}
	}
	return found
}

// tellNoMore says that nothing of some kind lies in a direction.
func tellNoMore(env *screen.Env, direction int, what string) {
	if direction > 0 {
		env.Toasts.Tell("There is no later "+what+".", nil)
	} else {
		env.Toasts.Tell("There is no earlier "+what+".", nil)
	}
}

// jumpToHighlight goes to the next marked event in a direction, and chooses the shot or the ruling behind it if there is one.
func (p *playback) jumpToHighlight(env *screen.Env, direction int) {
	from := p.transport.at
	if p.highlight != nil && p.highlightShownAt == from {
		from = p.highlight.At
	}
	isEvent := func(m *replay.Mark) bool { return m.Kind == replay.MarkEvent }
	m := p.transport.nextMark(from, direction, isEvent)
	if m == nil {
		tellNoMore(env, direction, p.config.HighlightName)
		return
	}
	about, _ := p.config.highlight(m.Event)
	shot := slices.IndexFunc(p.list.shots, func(s replay.Shot) bool { return caused(&s, m.Event, about.Subject) })
	if shot >= 0 {
		p.choose(shot)
	} else {
		p.transport.stopAt(m.At)
		p.list.chosen = -1
		p.view.Focus = wholeMap
		p.view.track(about.Subject)
	}
	p.highlight = m
	p.highlightShownAt = p.transport.at
}

// hits reports whether a seat is the victim of a shot that hit, or one of them.
func hits(shot *replay.Shot, seat schema.Seat) bool {
	return victimOf(shot) == seat || shot.Verdict.Trace.StrikesSeat(seat)
}

// caused reports whether a shot by which the seat of an event hit its subject, or a ruling, is of the same tick.
func caused(shot *replay.Shot, e *core.Event, subject schema.Seat) bool {
	if shot.Tick != e.Tick {
		return false
	}
	r := resultOf(shot)
	return r == ruling || r == hit && shot.Verdict.Shooter == e.Seat && hits(shot, subject)
}

// jumpToCorrection goes to the next correction in a direction, and looks closely at the player who was corrected.
func (p *playback) jumpToCorrection(env *screen.Env, direction int) {
	isCorrection := func(m *replay.Mark) bool { return m.Kind == replay.MarkCorrection }
	m := p.transport.nextMark(p.transport.at, direction, isCorrection)
	switch {
	case m == nil && !p.info.Client && len(p.view.others) == 0:
		env.Toasts.Tell("A server's recording has no corrections. A player's clip does.", nil)
		return
	case m == nil:
		tellNoMore(env, direction, "correction")
		return
	}
	p.transport.stopAt(m.At)
	p.list.open = false
	p.overlay().Open = true
	p.view.angle = angle{follow: m.Seat, Focus: overlay.Focus{Span: physics.Vec{X: 8, Y: 5}}}
	if m.Seat != p.info.Seat { // the correction is in another player's clip
		p.view.sides = true
	}
	p.view.seats = [2]schema.Seat{m.Seat}
}
