package render

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

const (
	talkTime  = 10 * time.Second // for which a line stays on show
	talkLines = 12               // that are kept
	// TalkWidth is the most room that a line takes.
	TalkWidth = 440
)

// Talk is the latest lines of chat, and notices of who came and went.
type Talk []line

type line struct {
	at         time.Duration
	name, text string
	colour     paint.Colour // of the name, or of the text if there is none
}

// Add returns the talk with an event's line, if it has one. The scene gives the speaker's colour.
func (t Talk) Add(e *netcode.Event, at time.Duration, scene *game.Scene) Talk {
	l := line{at: at, colour: paint.Muted}
	switch e.Kind {
	case game.EventJoined:
		l.text = paint.Isolate(game.NameOf(e)) + " has joined"
	case game.EventLeft:
		l.text = paint.Isolate(game.NameOf(e)) + " has left"
	case game.EventChat:
		c := game.ChatOf(e)
		if e.Seat == 0 { // with no name before it, no player can pass for the server
			l.text = "Server: " + paint.Isolate(c.Text)
			l.colour = paint.Amber
			break
		}
		l.name = paint.Isolate(c.Name) + ":"
		if c.ToTeam {
			l.name = paint.Isolate(c.Name) + " (team):"
		}
		l.text = paint.Isolate(c.Text)
		l.colour = art.SeatColour(scene, e.Seat)
	default:
		return t
	}
	return append(t[max(len(t)+1-talkLines, 0):], l)
}

// recordedTalk returns the talk that the history holds.
func recordedTalk(v *view) (t Talk) {
	said := func(e *netcode.Event) bool {
		return e.Kind == game.EventChat || e.Kind == game.EventJoined || e.Kind == game.EventLeft
	}
	for _, e := range v.latest(talkLines, talkTime, said) {
		t = t.Add(e.Event, e.Came.At, v.Scene)
	}
	return t
}

// Draw draws the lines that are fresh, or all, upward from the bottom left of an area.
func (t Talk) Draw(c *paint.Canvas, area paint.Rect, now time.Duration, all bool) {
	const pad, height, few = 6, 19, 6
	area = area.Inset(8, 6)
	area.W = min(area.W, TalkWidth)
	c.Layer()
	for i, l := range slices.Backward(t) {
		opacity := 1.0
		if !all {
			opacity = min((talkTime - (now - l.at)).Seconds(), 1)
		}
		name := paint.Strong(13, l.colour.Fade(opacity))
		text := paint.Plain(13, l.colour.Fade(opacity))
		indent := 0.0
		if l.name != "" {
			text.Colour = paint.Bright.Fade(opacity)
			indent = name.Width(l.name + " ")
		}
		rows := text.Wrap(l.text, max(area.W-indent-2*pad, 60))
		if opacity <= 0 || !all && len(t)-i > few || area.H < height*float64(len(rows)) {
			return
		}
		box := area.CutBottom(height * float64(len(rows)))
		widest := 0.0
		for _, row := range rows {
			widest = max(widest, text.Width(row))
		}
		x := box.X + pad + indent
		if l.name != "" && paint.RightToLeft(l.text) {
			text.Align = paint.Right
			x += widest
		}
		for n, row := range rows {
			c.Text(row, paint.Pt(x, box.Y+(float64(n)+0.5)*height), text)
		}
		c.Text(l.name, paint.Pt(box.X+pad, box.Y+height/2.0), name)
		c.Fill(box.CutLeft(indent+widest+2*pad), 4, paint.Night.Fade(0.72*opacity))
	}
}
