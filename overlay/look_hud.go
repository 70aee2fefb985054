package overlay

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

// drawBars draws the top bar and any alert, and returns the area that they leave for the world.
func (r *lookRenderer) drawBars(p *Picture) paint.Rect {
	const barHeight, stripHeight = 36, 30
	area := p.Area
	top := area.CutTop(barHeight).Inset(14, 0)
	r.drawTopBar(p, top)
	p.Strip = area.CutTop(stripHeight).Inset(8, 0)
	alert := alertOf(p)
	if alert.Title != "" {
		alert.Draw(p.Canvas, alert.Fit(p.Strip))
		area.CutTop(alert.Fit(p.Strip).H - stripHeight)
		p.Strip = top.Inset(-6, 3) // nothing may hide an alert
	}
	return area
}

func alertOf(p *Picture) Alert { return cmp.Or(p.HUD.Alert, ConnectionAlert(p.Frame().Status, "")) }

// drawTopBar draws whose picture it is on the left, and the note, the help's key and the link on the right.
func (r *lookRenderer) drawTopBar(p *Picture, bar paint.Rect) {
	const gap, roomForHint = 18, 520
	f := p.Frame()
	if f.Status.Seat != 0 || f.Status.Spectator {
		bar.CutRight(DrawPing(p.Canvas, f, bar.At(1, 0.5)) + gap)
	}
	hintsAtKeys := !p.HUD.Recorded && r.keys != nil && !r.keys.ByTouch && bar.W > roomForHint
	if hintsAtKeys {
		bar.CutRight(p.Text("help", bar.At(1, 0.5), paint.Plain(13, paint.Muted).Aligned(paint.Right)) + 6)
		bar.CutRight(form.KeyCap(p.Canvas, r.keys.Label(controls.Help), bar.At(1, 0.5), paint.Right) + gap)
	}
	seatIsFree := r.game.AllowPartner && f.Status.Seat != 0 && f.Status.Partner == 0
	if seatIsFree && hintsAtKeys {
		bar.CutRight(p.Text("second player", bar.At(1, 0.5), paint.Plain(13, paint.Muted).Aligned(paint.Right)) + 6)
		bar.CutRight(form.KeyCap(p.Canvas, r.keys.Label(controls.Partner), bar.At(1, 0.5), paint.Right) + gap)
	}
	bar.CutRight(p.TextIn(p.HUD.Note, bar, paint.Strong(13, paint.Amber).Aligned(paint.Right)) + gap)

	put := func(text string, style paint.Style) {
		if text != "" && bar.W > 3*style.Size {
			bar.CutLeft(p.TextIn(text, bar, style) + gap)
		}
	}
	if f.Status.Spectator {
		put("Watching", paint.Plain(15, paint.Muted))
	}
	for _, seat := range [...]schema.Seat{viewerOf(f), f.Status.Partner} {
		if seat == 0 || bar.W <= 2*gap {
			continue
		}
		p.Disc(bar.CutLeft(gap).At(0, 0.5).Add(6, 0), 5.5, p.SeatColour(seat))
		put(seatName(f, seat), paint.Strong(15, paint.Bright))
		put(r.score(f, seat), paint.Plain(15, paint.Bright))
	}
	switch n := len(f.Players); {
	case n == 1:
		put("1 player", paint.Plain(13, paint.Muted))
	case n > 1:
		put(fmt.Sprintf("%d players", n), paint.Plain(13, paint.Muted))
	}
}

func (r *lookRenderer) score(f *core.Frame, seat schema.Seat) string {
	if r.look.Score == nil {
		return ""
	}
	return r.look.Score(f, seat)
}

// DrawScores draws the list of players, in as many columns as it needs.
func (r *lookRenderer) DrawScores(p *Picture) {
	const rowHeight, columnWidth, gap = 26, 380, 16
	if p.HUD == nil || !p.HUD.Scores {
		return
	}
	f := p.Frame()
	players := f.Players[:min(len(f.Players), int(schema.MaxSeat))]
	room := form.CardRoom(p.Area)
	fit := max(int(room.Y/rowHeight), 1)
	columns := max((len(players)+fit-1)/fit, 1)
	rows := max((len(players)+columns-1)/columns, 1)
	width := min(float64(columns)*columnWidth, room.X)
	card := form.Card(p.Canvas, p.Area, width, float64(rows)*rowHeight, "Players", paint.Bright)
	if len(players) == 0 {
		p.TextIn("Nobody is playing.", card, paint.Plain(14, paint.Muted).Aligned(paint.Middle))
	}
	for i, who := range players {
		row := card.Column(i/rows, columns, gap)
		row.Y += float64(i%rows) * rowHeight
		row.H = rowHeight
		r.drawPlayerRow(p, row, who)
	}
}

func (r *lookRenderer) drawPlayerRow(p *Picture, row paint.Rect, who core.Player) {
	const roomForLink = 220
	f := p.Frame()
	if who.Seat == viewerOf(f) || f.Status.IsLocal(who.Seat) {
		p.Fill(row.Inset(0, 1), 5, paint.Raised)
	}
	row = row.Inset(8, 0)
	p.Disc(row.CutLeft(20).At(0, 0.5).Add(5, 0), 5, p.SeatColour(who.Seat))
	link, colour := millisText(who.Ping), paint.Muted
	switch {
	case who.Away:
		link, colour = "away", paint.Amber
	case who.Bot:
		link = "bot"
	}
	if row.W > roomForLink {
		p.TextIn(link, row.CutRight(64), paint.Plain(12, colour).Aligned(paint.Right))
	}
	scoreArea := row.Column(1, 2, 0)
	row.CutRight(p.TextIn(r.score(f, who.Seat), scoreArea, paint.Strong(14, paint.Bright).Aligned(paint.Right)) + 8)
	p.TextIn(seatName(f, who.Seat), row, paint.Plain(14, paint.Bright))
}

// arrival is an event in words, with how it is to be drawn.
type arrival struct {
	text, fields string
	colour       paint.Colour
	opacity      float64
}

// whole returns the event with its fields.
func (a arrival) whole() string {
	if a.fields == "" {
		return a.text
	}
	return a.text + " (" + a.fields + ")"
}

// arrivals returns the last few events, oldest first.
func (r *lookRenderer) arrivals(p *Picture) (list []arrival) {
	const shownFor, most = 4 * time.Second, 6
	var events []*core.Event
	var frames []*core.Frame
	for e, f := range p.History.Events(shownFor) {
		events = lastOf(append(events, e), most)
		frames = lastOf(append(frames, f), most)
	}
	config := r.OverlayConfig()
	for i, e := range events {
		a := arrival{colour: p.SeatColour(e.Seat)}
		a.text, a.fields = config.describe(frames[i], e)
		a.opacity = min(2*(shownFor-(p.Frame().At-frames[i].At)).Seconds(), 1)
		if a.text != "" {
			list = append(list, a)
		}
	}
	return list
}

// drawEvents lists the latest events in a corner of the world. Fields that would cover much of the world are left out,
// and those of the newest event go in the strip instead, unless an alert has that.
func (r *lookRenderer) drawEvents(p *Picture) {
	const widest, padding = 240, 26
	p.Layer()
	area := p.Camera.Area.Inset(10, 6)
	list := r.arrivals(p)
	for i, a := range list {
		style := paint.Plain(12, paint.Bright.Fade(a.opacity))
		text := a.whole()
		if style.Width(text)+padding > widest {
			text = a.text
		}
		if text != a.whole() && i == len(list)-1 && alertOf(p).Title == "" {
			p.TextIn(a.whole(), p.Strip.Inset(6, 0), paint.Plain(12, paint.Muted.Fade(a.opacity)).Aligned(paint.Right))
		}
		row := area.CutTop(22).Inset(0, 1)
		box := row.CutRight(min(style.Width(text)+padding, widest, row.W))
		p.Fill(box, 4, paint.Night.Fade(0.8*a.opacity))
		p.Disc(box.CutLeft(18).Centre(), 3, a.colour.Fade(a.opacity))
		p.TextIn(text, box, style)
	}
}
