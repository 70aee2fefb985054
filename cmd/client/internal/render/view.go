package render

import (
	"cmp"
	"slices"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// view is what every part of the picture is drawn from: the moment on show, the history that led to it, and the pen.
type view struct {
	art.Pen
	Audience
	history overlay.History

	// The answer that sceneOf gave last.
	earlier   game.Scene
	earlierOf *netcode.Frame
}

// show reads the last frame of a history into a scene.
func (v *view) show(scene *game.Scene, world *game.World, history overlay.History) {
	v.Scene = scene
	v.Frame = history.Last()
	v.Own = viewer(v.Frame)
	v.history = history
	v.earlierOf = nil
	// A dead player looks on from where they died. What was shown before must not matter.
	scene.Eye = world.Level.Size.Scale(0.5)
	place, died := v.deathPlace(viewer(v.Frame))
	if died {
		scene.Eye = place
	}
	scene.Read(world, viewer(v.Frame), v.Frame.Items)
}

// viewer returns the seat whose picture a frame is, or zero if the frame has everything.
func viewer(f *netcode.Frame) schema.Seat { return cmp.Or(f.Status.Seat, f.Status.Watching) }

// playing reports whether a player is at the controls, so that keys are worth naming.
func (v *view) playing() bool { return !v.Recorded && !v.Frame.Status.Spectator }

// byTouch reports whether whoever looks at the picture is using their fingers.
func (v *view) byTouch() bool { return v.Keys != nil && v.Keys.ByTouch }

// sceneOf returns the scene of an earlier frame, which is valid until the next call. The overlay asks about one frame
// for each body near a shot, so the last answer is kept until the next show.
func (v *view) sceneOf(f *netcode.Frame) *game.Scene {
	if f != v.earlierOf {
		v.earlierOf = f
		v.earlier.Eye = v.Scene.Eye
		v.earlier.Read(v.Scene.World, viewer(f), f.Items)
	}
	return &v.earlier
}

// drawBacking starts a panel that lies over the world, and keeps the overlay's labels off it.
func (v *view) drawBacking(box paint.Rect, radius, opacity float64) {
	v.Layer()
	v.Fill(box, radius, paint.Night.Fade(opacity))
	v.Reserve(box)
}

// opacityOver returns that of something which lies over a part of the world, and must not hide any player there.
func (v *view) opacityOver(box paint.Rect) float64 {
	const margin, faint = 12, 0.35
	for _, p := range v.Scene.Players {
		if !p.Shadowed && box.Inset(-margin, -margin).Holds(v.At(p.At)) {
			return faint
		}
	}
	return 1
}

// drawAdvice draws a text in a box over the world, while play goes on.
func (v *view) drawAdvice(text string, box paint.Rect, pad float64, style paint.Style) {
	opacity := v.opacityOver(box)
	v.drawBacking(box, 8, 0.78*opacity*opacity)
	style.Colour = style.Colour.Fade(opacity)
	box = box.Inset(pad, pad/2)
	v.Paragraph(text, &box, style)
}

// roundAt returns the number of the round that the history shows at a time.
func (v *view) roundAt(at time.Duration) int {
	return v.sceneOf(v.history.Until(at).Last()).Round.Number
}

func (v *view) deathPlace(seat schema.Seat) (place physics.Vec, died bool) {
	for e := range v.history.Events(overlay.Span) {
		if e.Kind == game.EventKill && game.VictimOf(e) == seat {
			place, died = game.PlaceOf(e), true
		}
	}
	return place, died
}

// latest returns the last n events that fit and are at most an age old, oldest first.
func (v *view) latest(n int, age time.Duration, fits func(*netcode.Event) bool) (found []art.Event) {
	for e, came := range v.history.Events(age) {
		if !fits(e) {
			continue
		}
		if len(found) == n {
			found = found[1:]
		}
		found = append(found, art.Event{Event: e, Came: came})
	}
	return found
}

// ofThisRound returns events, given oldest first, without those of an earlier round or of the warm-up before this one.
func (v *view) ofThisRound(events []art.Event) []art.Event {
	now := v.Scene.Round
	first := slices.IndexFunc(events, func(e art.Event) bool {
		then := v.sceneOf(e.Came)
		// The world stands still in a countdown, so an event that comes during one happened before it.
		inCountdown := then.Round.Hold != 0 && !then.Evening.Paused
		return then.Round.Number == now.Number && (then.Round.Phase == game.WarmUp) == (now.Phase == game.WarmUp) && !inCountdown
	})
	if first < 0 {
		return nil
	}
	return events[first:]
}

// last is latest for one event.
func (v *view) last(age time.Duration, fits func(*netcode.Event) bool) (last art.Event, found bool) {
	for e, came := range v.history.Events(age) {
		if fits(e) {
			last = art.Event{Event: e, Came: came}
		}
	}
	return last, last.Event != nil
}

func ofKind(kind uint8) func(*netcode.Event) bool {
	return func(e *netcode.Event) bool { return e.Kind == kind }
}

// age returns how long ago an event came.
func (v *view) age(e art.Event) time.Duration { return v.Frame.At - e.Came.At }
