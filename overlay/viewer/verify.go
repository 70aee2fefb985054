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

// verifier runs today's step over the recording, and keeps what has come of that. The zero value has not been asked to.
type verifier struct {
	replay.Verification
	err     error
	done    bool
	pending chan verifier      // nil unless it is running
	stop    context.CancelFunc // nil unless it is running
}

func (r *verifier) cancel() {
	if r.stop != nil {
		r.stop()
	}
}

// verify answers the key and the badge. The first time, it compares the recording with today's step in the background. Nothing
// else starts that, so that merely opening a file never runs the game's step on what the file holds.
func (r *verifier) verify(env *screen.Env, p *playback) {
	if r.done || r.pending != nil {
		r.showResult(env, p)
		return
	}
	ctx, stop := context.WithCancel(env.Context)
	pending := make(chan verifier, 1)
	*r = verifier{pending: pending, stop: stop}
	recorded, game := p.recording.Recording, env.Game.Server.Game
	p.readers.Go(func() {
		defer stop()
		result, err := recorded.Verify(paced(ctx), game)
		pending <- verifier{Verification: result, err: err, done: true}
	})
}

// takeResult shows the result if it has just come.
func (r *verifier) takeResult(env *screen.Env, p *playback) {
	select {
	case *r = <-r.pending:
		r.showResult(env, p)
	default:
	}
}

// showResult goes to the first difference, or says why there is none to go to.
func (r *verifier) showResult(env *screen.Env, p *playback) {
	if r.First == nil {
		env.Toasts.Tell(r.sentence(), nil)
		return
	}
	p.jumpToDifference(env, r.First)
}

// sentence says how the verification went.
func (r *verifier) sentence() string {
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
func (r *verifier) badge() (string, paint.Colour) {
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
func (r *verifier) showBadge(env *screen.Env, p *playback, area *paint.Rect) {
	const width = 104
	if p.dispute != nil || p.info.Client || p.info.Version < 4 || !p.info.IsOf(env.Game.Server.Game) {
		return
	}
	ui := &env.UI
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
		r.verify(env, p)
	}
}

// jumpToDifference goes to a difference, and looks closely at its entity.
func (p *playback) jumpToDifference(env *screen.Env, d *replay.Difference) {
	const margin = 4 // metres
	shown := newDifference(d, env.Game.Server.Game, p.info.Game)
	p.transport.stopAt(d.At)
	p.list.open = false
	p.view.sides = false
	p.view.difference = shown
	p.view.angle = angle{Focus: wholeMap}
	if n := len(shown.places); n > 0 {
		a, b := physics.Vec(shown.places[0].Spot.At), physics.Vec(shown.places[n-1].Spot.At)
		span := physics.Vec{X: math.Abs(a.X-b.X) + 2*margin, Y: math.Abs(a.Y-b.Y) + 2*margin}
		p.view.Focus = overlay.Focus{Centre: a.Lerp(b, 0.5), Span: span}
	} else {
		p.overlay().ShowFields(d.Entity) // there is no place to point at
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
