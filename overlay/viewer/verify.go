package viewer

import (
	"context"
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

// verification is what comes of running today's step over the recording. The zero value has not been asked for.
type verification struct {
	replay.Verification
	err     error
	done    bool
	pending chan verification  // nil unless it is running
	stop    context.CancelFunc // likewise
}

func (r *verification) cancel() {
	if r.stop != nil {
		r.stop()
	}
}

// verify answers the key and the badge. The first time, it compares the recording with today's step in the background. Nothing
// else starts that, so that merely opening a file never runs the game's step on what the file holds.
func (v *Inspector) verify(env *screen.Env) {
	if v.verification.done || v.verification.pending != nil {
		v.jumpToDifference(env)
		return
	}
	ctx, stop := context.WithCancel(env.Context)
	pending := make(chan verification, 1)
	v.verification = verification{pending: pending, stop: stop}
	r, game := v.recording.Recording, env.Game.Server.Game
	v.readers.Go(func() {
		defer stop()
		result, err := r.Verify(paced(ctx), game)
		pending <- verification{Verification: result, err: err, done: true}
	})
}

// takeVerification shows the result if it has just come.
func (v *Inspector) takeVerification(env *screen.Env) {
	select {
	case v.verification = <-v.verification.pending:
		v.jumpToDifference(env)
	default:
	}
}

// sentence says how the verification went.
func (r *verification) sentence() string {
	switch {
	case r.pending != nil:
		return "Today's step is still being compared with this recording."
	case !r.done:
		return fmt.Sprintf("Compare this recording with today's step (%s)", controls.Label(verifyKey))
	case r.err != nil:
		reason := strings.TrimSuffix(r.err.Error(), ".")
		return strings.ToUpper(reason[:1]) + reason[1:] + "."
	case r.First != nil:
		return strings.TrimSpace(r.First.String() + ". " + r.Notice)
	case r.Partial:
		return fmt.Sprintf("Partly verified: no difference in what could be compared, on %d ticks. %s", r.Ticks, r.Notice)
	}
	return strings.TrimSpace(fmt.Sprintf("Today's step gives the same as this recording, on all %d ticks. %s", r.Ticks, r.Notice))
}

// badge returns a word or two for the bar.
func (r *verification) badge() (string, paint.Colour) {
	switch {
	case r.pending != nil:
		return "Verifying…", paint.Faint
	case !r.done:
		return "Verify", paint.Bright
	case r.err != nil:
		return "Not verified", paint.Amber
	case r.First != nil:
		return "First difference", todayColour
	case r.Partial:
		return "Partly verified", paint.Amber
	}
	return "Verified", paint.Muted
}

// showBadge cuts the state of the verification off the right of an area, unless nobody would expect the recording to be
// verified. A click on it does what the key does.
func (v *Inspector) showBadge(env *screen.Env, area *paint.Rect) {
	const width = 104
	if v.dispute != nil || v.info.Client || v.info.Version < 4 || !v.info.IsOf(env.Game.Server.Game) {
		return
	}
	ui, r := &env.UI, &v.verification
	text, colour := r.badge()
	box := area.CutRight(width)
	area.CutRight(2)
	box.CutRight(10)
	var clicked bool
	switch {
	case r.First != nil:
		clicked = ui.Button(box, "", false)
		ui.Frame(box, 5, 1, colour)
	case !r.done && r.pending == nil:
		clicked = ui.Button(box, "", false)
	default:
		clicked = ui.Clicked(box)
	}
	ui.TextIn(text, box, paint.Plain(12, colour).Aligned(paint.Middle))
	ui.Tip(box, r.sentence())
	if clicked {
		v.verify(env)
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
	const apart = 0.05 // metres; any closer, and two outlines look like one
	if len(shown.places) == 2 && shown.places[0].Spot.At.Dist(shown.places[1].Spot.At) < apart {
		shown.places[0].Label = fmt.Sprintf("recorded: %s = %s", d.Field, d.Recorded)
		shown.places[1].Label = fmt.Sprintf("today: %s = %s", d.Field, d.Today)
	}
	return shown
}

// drawHeadline puts the difference into words, in the strip that the picture leaves for messages. That may be empty.
func (d *difference) drawHeadline(c *paint.Canvas, strip paint.Rect) {
	if strip.W <= 0 {
		return
	}
	c.Layer()
	c.Fill(strip, 6, paint.Panel)
	c.Frame(strip, 6, 1, todayColour.Fade(0.7))
	c.TextIn(d.String()+".", strip.Inset(10, 0), paint.Plain(13, paint.Bright))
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
