package viewer

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
	"github.com/hindsight/hindsight/physics"
)

// This file shows two players' screens beside the server's truth. They are in step by the server's ticks: each screen
// is shown as it was when its player was at the tick that the server has reached.

const (
	sentenceHeight = 40
	clockWidth     = 64 // beside the sentence
	paneHeader     = 24
	paneLabel      = 16
	paneGap        = 6
	narrowPane     = 290 // has its label on a second line
)

// source is where a pane's picture comes from.
type source struct {
	recording *recording.Recording // nil if there is none
	at        time.Duration
	as        schema.Seat
	label     string
	colour    paint.Colour
}

// all returns the recordings that are open, after the one that leads them.
func (v *view) all(lead *recording.Recording) []*recording.Recording {
	return append([]*recording.Recording{lead}, v.others...)
}

func isServers(r *recording.Recording) bool { return !r.Info().Client }

// sourceOf finds the best picture of a seat's screen on a tick, or of the server's truth for seat zero.
func (p *pane) sourceOf(all []*recording.Recording, seat schema.Seat, tick float64) source {
	found := source{label: "not recorded", colour: paint.Muted}
	for _, r := range all {
		info := r.Info()
		if info.Client && (info.Seat != seat || seat == 0) {
			continue
		}
		at, within := p.handle(r).TimeOf(tick)
		if !within {
			continue
		}
		switch {
		case info.Client:
			return source{r, at, 0, "really seen", paint.Green}
		case seat == 0:
			return source{r, at, 0, "all that it knew", paint.Muted}
		default:
			found = source{r, at, seat, "a reconstruction", paint.Amber}
		}
	}
	return found
}

// drawSides draws a sentence above the sides, and returns the panes that show something.
func (p *picture) drawSides(c *paint.Canvas, area paint.Rect, v *view, at time.Duration, lead overlay.History) (drawn []*pane) {
	top := area.CutTop(p.sentenceRoom(v, area.W))
	p.strip = top.Inset(8, 5)
	p.strip.H = sentenceHeight - 10
	if v.alert.Title != "" && v.alert.Colour != paint.Cyan {
		v.alert.Draw(c, p.strip)
	} else {
		p.drawSentence(c, top.Inset(12, 2), v, lead.Last())
	}

	tick := p.main.handle(p.lead).TickAt(at)
	sides := p.sidesOf(v, lead.Last())
	world := p.world(lead)
	cells := arrange(area.Inset(paneGap, paneGap/2), len(sides), cmp.Or(v.layout, v.Span, physics.Vec{X: world.W, Y: world.H}))
	for i, s := range sides {
		cell := cells[i]
		header := cell
		cell.CutTop(headerHeight(cell))
		from := p.sourceFor(s, v, tick)
		if from.recording == nil {
			drawHeader(c, header, s, from, p.main.renderer)
			c.Fill(cell, 4, paint.Panel)
			c.TextIn("No recording of this moment", cell, screen.NoteStyle.Aligned(paint.Middle))
			continue
		}
		role := s.role(v.shot, p.info.Seat)
		if role == overlay.ShootersSide && p.isOnPull(v.shot, at) {
			from = from.aimedAt(v.shot)
		}
		h := s.frames(from.recording, from.at, from.as)
		s.draw(overlay.Picture{Canvas: c, Area: cell, History: h, Model: p.lead.Model, Focus: &v.Focus})
		drawHeader(c, header, s, from, s.renderer)
		s.explain(c, v, at, h, role)
		c.Frame(cell, 0, 1, from.colour.Fade(0.5))
		drawn = append(drawn, s.pane)
	}
	return drawn
}

// isOnPull reports whether a time is that on which a shot's trigger was pulled.
func (p *picture) isOnPull(shot *replay.Shot, at time.Duration) bool {
	isPull := shot.Verdict == nil || shot.Verdict.AnswersPull()
	return isPull && (at-shot.At).Abs() < p.info.Game.Duration(0.5)
}

// aimedAt returns a shooter's real screen at the very picture that they aimed at, so that what they saw of the shot fits it.
// After a slow frame, that picture is older than the shot's tick.
func (s source) aimedAt(shot *replay.Shot) source {
	if !s.recording.Info().Client {
		return s
	}
	if at, found := s.recording.AimedAt(shot.Tick); found {
		s.at = at
	}
	return s
}

// sidesOf returns a view's two players, with the server's truth between them if it was recorded.
func (p *picture) sidesOf(v *view, f *core.Frame) (sides []side) {
	first := side{p.sides[0], v.seats[0], p.name(f, v.seats[0]) + "'s screen"}
	second := side{p.sides[1], v.seats[1], p.name(f, v.seats[1]) + "'s screen"}
	for _, s := range []*side{&first, &second} {
		switch {
		case v.shot == nil || resultOf(v.shot) == ruling:
		case s.seat == shooterOf(v.shot, p.info.Seat):
			s.title = "Shooter: " + paint.Isolate(v.shot.Name(s.seat))
		case slices.Contains(victimsOf(v.shot), s.seat):
			s.title = "Target: " + paint.Isolate(v.shot.Name(s.seat))
		}
	}
	if first.seat != 0 {
		sides = append(sides, first)
	}
	if slices.ContainsFunc(v.all(p.lead), isServers) {
		sides = append(sides, side{p.main, 0, "The server's truth"})
	}
	if second.seat != 0 {
		sides = append(sides, second)
	}
	return sides
}

func headerHeight(cell paint.Rect) float64 {
	if cell.W < narrowPane {
		return paneHeader + paneLabel
	}
	return paneHeader
}

// drawHeader draws a side's title, and the label of its source, at the top of its cell.
func drawHeader(c *paint.Canvas, cell paint.Rect, s side, from source, colours overlay.Renderer) {
	colour := paint.Bright
	if s.seat != 0 {
		colour = colours.Colour(s.seat)
	}
	header := cell.CutTop(paneHeader).Inset(4, 0)
	header.CutLeft(c.TextIn(s.title, header, paint.Strong(13, colour)) + 8)
	style := paint.Plain(12, from.colour)
	if cell.W < narrowPane {
		c.TextIn(from.label, cell.CutTop(paneLabel).Inset(4, 0), style)
	} else {
		c.TextIn(from.label, header, style.Aligned(paint.Right))
	}
}

// sentenceRoom returns the height that the sentence above the sides takes at a width.
func (p *picture) sentenceRoom(v *view, width float64) float64 {
	if v.shot == nil {
		return sentenceHeight
	}
	lines := verdictStyle.Wrap(p.narrator(v, v.shot).Explain(&v.shot.Shot)+".", width-24-clockWidth)
	return max(float64(len(lines))*verdictStyle.LineHeight()+4, sentenceHeight)
}

func (p *picture) drawSentence(c *paint.Canvas, area paint.Rect, v *view, f *core.Frame) {
	text := fmt.Sprintf("Each picture shows the same moment, tick %.0f. Choose a shot to see its shooter and its target.", f.Predicted)
	style := screen.NoteStyle
	if v.shot != nil {
		text = p.narrator(v, v.shot).Explain(&v.shot.Shot) + "."
		style = verdictStyle
		sinceShot := fmt.Sprintf("%+.2f s", (f.At - v.shot.At).Seconds())
		c.TextIn(sinceShot, area.CutRight(clockWidth), paint.Strong(14, paint.Bright).Aligned(paint.Right))
	}
	height := float64(len(style.Wrap(text, area.W))) * style.LineHeight()
	area.CutTop(max(area.H-height, 0) / 2)
	c.Paragraph(text, &area, style)
}

// arrange splits an area into columns, rows or a grid, whichever shows a span of the world largest. The cells fill it:
// in a grid of three, the middle one has the second row to itself.
func arrange(area paint.Rect, n int, span physics.Vec) (cells []paint.Rect) {
	rowHeight := func(columns int) float64 {
		rows := (n + columns - 1) / columns
		return area.H / float64(rows)
	}
	zoom := func(columns int) float64 {
		return min(area.W/float64(columns)/span.X, (rowHeight(columns)-paneHeader)/span.Y)
	}
	best := n
	for columns := n - 1; columns >= 1; columns-- {
		if zoom(columns) > 1.1*zoom(best) { // side by side is preferred, unless the gain is clear
			best = columns
		}
	}
	for i := range n {
		inRow := min(best, n-i/best*best)
		cell := area.Column(i%best, inRow, paneGap)
		cell.H = rowHeight(best)
		cell.Y += float64(i/best) * cell.H
		cells = append(cells, cell)
	}
	if n == 3 && best == 2 {
		cells[1], cells[2] = cells[2], cells[1]
	}
	return cells
}

// toggleSides goes between one picture and several.
func (p *playback) toggleSides(env *screen.Env) {
	alone := len(p.view.others) == 0
	if alone && p.frozen {
		env.Toasts.Tell("A freeze has only your own screen. "+
			"Save it as a clip, and open that beside the round's recording afterwards.", nil)
		return
	}
	if alone && p.info.Client && env.Page != nil {
		env.Toasts.Tell("Both sides need the server's recording of this round, or another player's clip. "+
			"Choose one, or drop it on this page.", nil)
		env.Page.PickFiles()
		return
	}
	if alone && p.info.Client {
		env.Toasts.Tell("Both sides need the server's recording of this round, or another player's clip, "+
			"in the same folder as this one.", nil)
		return
	}
	p.view.sides = !p.view.sides
	if p.list.chosen >= 0 {
		p.choose(p.list.chosen)
	} else {
		p.view.seats = p.sideSeats(p.view.follow, 0)
	}
}

// sideSeats returns two seats to show. In place of a zero it takes the seat of a clip, or else of any player.
func (p *playback) sideSeats(first, second schema.Seat) [2]schema.Seat {
	var spare []schema.Seat
	for _, r := range p.view.all(p.recording) {
		spare = append(spare, r.Info().Seat)
	}
	if !p.info.Client {
		for _, who := range p.info.Seats {
			spare = append(spare, who.Seat)
		}
	}
	otherThan := func(taken schema.Seat) schema.Seat {
		for _, seat := range spare {
			if seat != 0 && seat != taken {
				return seat
			}
		}
		return 0
	}
	first = cmp.Or(first, otherThan(second))
	second = cmp.Or(second, otherThan(first))
	return [2]schema.Seat{first, second}
}

// side is a pane and whose screen it shows. Seat zero is the server's truth.
type side struct {
	*pane
	seat  schema.Seat
	title string
}

// role says which places of a shot belong on the side. The shot may be nil.
func (s side) role(shot *replay.Shot, own schema.Seat) overlay.Side {
	switch {
	case shot == nil || s.seat == 0 || resultOf(shot) == ruling:
		return overlay.ServersSide
	case s.seat == shooterOf(shot, own):
		return overlay.ShootersSide
	}
	return overlay.TargetsSide
}
