package viewer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/physics"
)

const (
	verifyKey      = ebiten.KeyD
	recordedColour = paint.Amber
	todayColour    = paint.Violet
)

// verification is what comes of running today's step over the recording.
type verification struct {
	replay.Verification
	err     error
	pending chan verification // nil once the result has come
}

// startVerifying compares the recording with today's step, in the background.
func (v *Inspector) startVerifying(ctx context.Context, game *core.Game) {
	done := make(chan verification, 1)
	v.verification.pending = done
	r := v.recording.Recording
	v.readers.Go(func() {
		result, err := r.Verify(paced(ctx), game)
		done <- verification{Verification: result, err: err}
	})
}

// takeVerification takes in the result if it has come. Only a difference is news.
func (v *Inspector) takeVerification(toasts *screen.Toasts) {
	select {
	case v.verification = <-v.verification.pending:
		if d := v.verification.First; d != nil {
			const news = "Today's step differs from this recording at %s. Press %s to see where."
			toasts.Tell(fmt.Sprintf(news, paint.Clock(d.At), controls.Label(verifyKey)), nil)
		}
	default:
	}
}

// sentence says how the verification went.
func (r *verification) sentence() string {
	switch {
	case r.pending != nil:
		return "Today's step is still being compared with this recording."
	case r.err != nil:
		reason := strings.TrimSuffix(r.err.Error(), ".")
		return strings.ToUpper(reason[:1]) + reason[1:] + "."
	case r.First != nil:
		return strings.TrimSpace(r.First.String() + ". " + r.Notice)
	}
	return strings.TrimSpace(fmt.Sprintf("Today's step gives the same as this recording, on all %d ticks. %s", r.Ticks, r.Notice))
}

// badge returns a word or two for the bar, or none for a recording that nobody would expect to be verified.
func (r *verification) badge() (string, paint.Colour) {
	ordinary := []error{replay.ErrOtherGame, replay.ErrClient, replay.ErrOldFormat, replay.ErrKillcam, replay.ErrNoSteps}
	switch {
	case r.pending != nil:
		return "Verifying…", paint.Faint
	case slices.ContainsFunc(ordinary, func(reason error) bool { return errors.Is(r.err, reason) }):
		return "", 0
	case r.err != nil:
		return "Not verified", paint.Amber
	case r.First != nil:
		return "First difference", todayColour
	}
	return "Verified", paint.Muted
}

// showBadge cuts the state of the verification off the right of an area. A click on it does what the key does.
func (v *Inspector) showBadge(env *screen.Env, area *paint.Rect) {
	const width = 104
	mayBeVerified := !v.info.Client && v.info.Version >= 4 && v.info.IsOf(env.Game.Server.Game)
	text, colour := v.verification.badge()
	if !mayBeVerified || text == "" {
		return
	}
	ui := &env.UI
	box := area.CutRight(width)
	area.CutRight(2)
	box.CutRight(10)
	var clicked bool
	if v.verification.First != nil {
		clicked = ui.Button(box, "", false)
		ui.Frame(box, 5, 1, colour)
	} else {
		clicked = ui.Clicked(box)
	}
	ui.TextIn(text, box, paint.Plain(12, colour).Aligned(paint.Middle))
	ui.Tip(box, v.verification.sentence())
	if clicked {
		v.jumpToDifference(env)
	}
}

// jumpToDifference goes to the first difference and looks closely at its entity, or says why there is none to go to.
func (v *Inspector) jumpToDifference(env *screen.Env) {
	const margin = 4 // metres
	d := v.verification.First
	if d == nil {
		env.Toasts.Tell(v.verification.sentence(), nil)
		return
	}
	shown := newDifference(d, env.Game.Server.Game, v.info.Game)
	v.transport.stopAt(d.At)
	v.list.open = false
	v.view.sides = false
	v.view.difference = shown
	v.view.angle = angle{Focus: wholeMap}
	if n := len(shown.places); n > 0 {
		a, b := physics.Vec(shown.places[0].Spot.At), physics.Vec(shown.places[n-1].Spot.At)
		span := physics.Vec{X: math.Abs(a.X-b.X) + 2*margin, Y: math.Abs(a.Y-b.Y) + 2*margin}
		v.view.Focus = overlay.Focus{Centre: a.Lerp(b, 0.5), Span: span}
	} else {
		v.overlay().ShowFields(d.Entity) // there is no place to point at
	}
}

// difference is the first difference, as it is drawn.
type difference struct {
	*replay.Difference
	places []overlay.Callout // where the recorded step left the entity, and where today's does; either may be missing
}

// newDifference takes the game whose step was run, and the one that the recording is drawn in.
func newDifference(d *replay.Difference, today, drawn *core.Game) *difference {
	shown := &difference{Difference: d}
	add := func(it *core.Item, label string, colour paint.Colour, dashed bool) {
		if it == nil || today.Schema.Kinds[it.Kind].Role == schema.Abstract {
			return
		}
		name := today.Schema.Kinds[it.Kind].Name
		kind := slices.IndexFunc(drawn.Schema.Kinds, func(k schema.Kind) bool { return k.Name == name })
		if kind < 0 {
			kind = schema.MaxKinds // which has no shape
		}
		callout := overlay.Callout{ID: it.ID, Kind: uint8(kind), Spot: it.Spot(today.Schema), Label: label, Colour: colour, Dashed: dashed}
		shown.places = append(shown.places, callout)
	}
	add(d.RecordedItem, "recorded", recordedColour, false)
	add(d.TodayItem, "today", todayColour, true)
	return shown
}

// drawCard names the entity and the field in a corner of an area, and gives both values.
func (d *difference) drawCard(c *paint.Canvas, area paint.Rect, owner string) {
	const width, rowHeight = 280, 18
	entity := fmt.Sprintf("%s %d", d.Kind, d.Entity)
	if d.Owner != 0 {
		entity += ", " + owner
	}
	rows := []struct {
		name, value string
		colour      paint.Colour
	}{
		{"Entity", entity, paint.Bright},
		{"Field", d.Field, paint.Bright},
		{"Recorded", d.Recorded, recordedColour},
		{"Today", d.Today, todayColour},
	}
	card := paint.Rect{X: area.X + 10, Y: area.Y + 6, W: min(width, area.W-20), H: float64(len(rows))*rowHeight + 40}
	c.Layer()
	c.Fill(card, 6, paint.Panel)
	c.Frame(card, 6, 1, todayColour.Fade(0.7))
	card = card.Inset(10, 8)
	c.TextIn(fmt.Sprintf("Today's step first differs on tick %d", d.Tick), card.CutTop(24), paint.Strong(13, paint.Bright))
	for _, r := range rows {
		row := card.CutTop(rowHeight)
		c.TextIn(r.name, row.CutLeft(64), paint.Plain(12, paint.Muted))
		c.TextIn(r.value, row, paint.Plain(12, r.colour).Aligned(paint.Right))
	}
}
