package inspect

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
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

// jumpToKill goes to the next kill or goal in a direction, and chooses the shot or the ruling behind it if there is one.
func (v *Inspector) jumpToKill(env *screen.Env, direction int) {
	from := v.transport.at
	if v.kill != nil && v.killShownAt == from {
		from = v.kill.At
	}
	m := v.transport.nextMark(from, direction, scores)
	if m == nil {
		tellNoMore(env, direction, "kill or goal")
		return
	}
	shot := slices.IndexFunc(v.list.shots, func(s replay.Shot) bool { return caused(&s, m.Event) })
	if shot >= 0 {
		v.choose(shot)
	} else {
		v.transport.stopAt(m.At)
		v.list.chosen = -1
		v.view.Focus = wholeMap
		v.follow(game.VictimOf(m.Event))
	}
	v.kill = m
	v.killShownAt = v.transport.at
}

// caused reports whether a shot made a kill, or is the ruling on a goal.
func caused(shot *replay.Shot, e *netcode.Event) bool {
	if shot.Tick != e.Tick {
		return false
	}
	r := resultOf(shot)
	return r == ruling || r == hit && shot.Verdict.Shooter == e.Seat && victimOf(shot) == game.VictimOf(e)
}

// jumpToCorrection goes to the next correction in a direction, and looks closely at the player who was corrected.
func (v *Inspector) jumpToCorrection(env *screen.Env, direction int) {
	isCorrection := func(m *replay.Mark) bool { return m.Kind == replay.MarkCorrection }
	m := v.transport.nextMark(v.transport.at, direction, isCorrection)
	switch {
	case m == nil && !v.info.Client && len(v.view.others) == 0:
		env.Toasts.Tell("A server's recording has no corrections. A player's clip does.", nil)
		return
	case m == nil:
		tellNoMore(env, direction, "correction")
		return
	}
	v.transport.stopAt(m.At)
	v.list.open = false
	v.overlay().Open = true
	v.view.angle = angle{follow: m.Seat, Focus: overlay.Focus{Span: physics.Vec{X: 8, Y: 5}}}
	if m.Seat != v.info.Seat { // the correction is in another player's clip
		v.view.sides = true
	}
	v.view.seats = [2]schema.Seat{m.Seat}
}
