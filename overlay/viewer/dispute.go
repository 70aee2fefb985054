package viewer

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
	"github.com/hindsight/hindsight/physics"
)

// This file shows a dispute: both sides of one shot, from what the server has sent.

// disputeMargin is how many metres a dispute shows around its shot and its players.
const disputeMargin = 4

// shownDispute is what an inspector keeps of a dispute.
type shownDispute struct {
	*dispute.Moment
	angle   angle // that it opens with
	widened angle // that angle as it was last shown, with both players in it
	stopped bool  // the picture has stopped on the shot once
}

// Dispute plays a disputed moment up to its shot, with the two players' screens beside the server's truth. The timeline, the
// shots and the verdicts are the server's alone: a player's screen is only ever drawn, in its own pane.
func Dispute(env *screen.Env, config Config, m *dispute.Moment) *Inspector {
	v := newInspector(env, prepare(env.Game.Server.Game, config, &recording.Recording{Recording: m.Truth}), false, false)
	p := v.playback
	p.dispute = &shownDispute{Moment: m, angle: angle{Focus: overlay.Focus{Zoom: 2}, follow: m.Seats[0]}}
	if m.Shot != nil {
		p.dispute.angle = angle{Focus: overlay.Framing(&m.Shot.Shot, disputeMargin)}
	}
	p.view.angle = p.dispute.angle
	p.view.layout = p.view.Span
	p.view.sides = true
	p.view.disputed = true
	for _, account := range m.Screens {
		if account != nil {
			p.view.accounts = append(p.view.accounts, &recording.Recording{Recording: account})
		}
	}
	return v
}

// followDispute keeps the view on the disputed shot, unless the player has chosen another from the list.
func (p *playback) followDispute() {
	d := p.dispute
	if p.view.shot != nil {
		d.stopped = true
		return
	}
	p.view.shot = d.Shot
	p.view.seats = d.Seats
	steered := p.view.angle != d.angle && p.view.angle != d.widened
	if !steered {
		d.widened = d.angle
		d.widened.Focus = around(d.angle.Focus, p.placesOf(d.Seats))
		p.view.angle = d.widened
	}
	if d.Shot != nil && !d.stopped && p.transport.at >= d.Shot.At {
		d.stopped = true
		p.transport.stopAt(d.Shot.At)
	}
}

// placesOf returns where the server had some seats' avatars at the moment on show.
func (p *playback) placesOf(seats [2]schema.Seat) (places []physics.Vec) {
	f := overlay.History(p.picture.main.handle(p.recording).Frames(p.transport.at, 0, 0)).Last()
	for _, seat := range seats {
		if avatar := f.Avatar(p.info.Game.Schema, seat); avatar != nil {
			places = append(places, physics.Vec(avatar.At()))
		}
	}
	return places
}

// around returns a focus that shows all that another does, and some places with a margin. A focus without a Span stays as it is.
func around(f overlay.Focus, places []physics.Vec) overlay.Focus {
	if f.Span == (physics.Vec{}) {
		return f
	}
	low, high := f.Centre.Sub(f.Span.Scale(0.5)), f.Centre.Add(f.Span.Scale(0.5))
	for _, at := range places {
		low = physics.Vec{X: min(low.X, at.X-disputeMargin), Y: min(low.Y, at.Y-disputeMargin)}
		high = physics.Vec{X: max(high.X, at.X+disputeMargin), Y: max(high.Y, at.Y+disputeMargin)}
	}
	return overlay.Focus{Centre: low.Lerp(high, 0.5), Span: high.Sub(low)}
}

// drawHeading cuts a line off the top of an area, and says there whose dispute it is, and how the live match stands.
func (d *shownDispute) drawHeading(c *paint.Canvas, area *paint.Rect, live overlay.Alert) {
	const height, narrow = 30, 620
	line := area.CutTop(height).Inset(12, 0)
	title := paint.Isolate(d.By) + " disputes this"
	if d.Round != 0 {
		title += fmt.Sprintf(", from round %d", d.Round)
	}
	line.CutLeft(c.TextIn(title, line, paint.Strong(16, paint.Amber)) + 14)
	style := paint.Plain(13, live.Colour).Aligned(paint.Right)
	if area.W < narrow {
		line = area.CutTop(18).Inset(12, 0)
		style = paint.Plain(12, live.Colour)
	}
	c.TextIn(live.Detail, line, style)
}

// accountOf returns the picture that a player sent of their own screen on a tick, and reports whether there is one.
func (p *pane) accountOf(accounts []*recording.Recording, seat schema.Seat, tick float64) (source, bool) {
	const slack = 300 * time.Millisecond // at either end, since a slow computer's frames are far apart
	for _, r := range accounts {
		info := r.Info()
		if info.Seat != seat {
			continue
		}
		at, _ := p.handle(r).TimeOf(tick)
		if math.Abs(p.handle(r).TickAt(at)-tick) <= info.Game.Ticks(slack) {
			return source{r, at, 0, "their screen, by their own account", paint.Green}, true
		}
	}
	return source{}, false
}

// sourceFor is sourceOf with the screens that players have sent. It says why a dispute has a reconstruction in the place of one.
func (p *picture) sourceFor(s side, v *view, tick float64) source {
	if sent, found := s.accountOf(v.accounts, s.seat, tick); found {
		return sent
	}
	from := s.sourceOf(v.all(p.lead), s.seat, tick)
	if !v.disputed || from.as == 0 {
		return from
	}
	switch {
	case slices.ContainsFunc(v.accounts, func(r *recording.Recording) bool { return r.Info().Seat == s.seat }):
		from.label += ": their screen lacks this part"
	case slices.ContainsFunc(p.info.Seats, func(who core.Player) bool { return who.Seat == s.seat && who.Bot }):
		from.label += ": a bot has no screen"
	default:
		from.label += ": no screen came"
	}
	return from
}
