package overlay

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Alert is a message that matters more than the game's own.
type Alert struct {
	Title, Detail string
	Colour        paint.Colour
}

// Fit returns a strip that is tall enough for the alert, which on an upright phone takes several lines.
func (m Alert) Fit(strip paint.Rect) paint.Rect {
	const narrow, tall = 560, 68
	oneLine := paint.Strong(12, 0).Width(m.Title) + paint.Plain(11, 0).Width(m.Detail) + 28
	if strip.W < min(narrow, oneLine) {
		strip.H = max(strip.H, tall)
	}
	return strip
}

// Draw fills a strip with the alert.
func (m Alert) Draw(c *paint.Canvas, strip paint.Rect) {
	const twoLines = 60
	box := strip.Inset(0, 2)
	c.Fill(box, 5, m.Colour.Mix(paint.Night, 0.8))
	c.Frame(box, 5, 1, m.Colour.Fade(0.7))
	title, detail := paint.Strong(15, m.Colour), paint.Plain(13, paint.Bright)
	if box.H > twoLines { // there is room for the detail under the title
		box = box.Inset(8, 4)
		c.TextIn(m.Title, box.CutTop(20), title)
		c.Paragraph(m.Detail, &box, paint.Plain(12, paint.Bright))
		return
	}
	if title.Width(m.Title)+detail.Width(m.Detail)+28 > box.W {
		title.Size, detail.Size = 12, 11
	}
	box = box.Inset(max((box.W-title.Width(m.Title)-detail.Width(m.Detail))/2-8, 8), 0)
	box.CutLeft(c.TextIn(m.Title, box, title) + 12)
	c.TextIn(m.Detail, box, detail)
}

// ConnectionAlert says what is happening to a connection that is not well. It is empty for one that is.
func ConnectionAlert(status core.Status, hint string) Alert {
	switch {
	case status.Phase == core.Reconnecting:
		attempt := max(status.Attempt, 1)
		detail := fmt.Sprintf("Attempt %d. Your seat is kept for %.0f s more. %s", attempt, status.GraceLeft.Seconds(), hint)
		return Alert{"Reconnecting", detail, paint.Amber}
	case status.Phase == core.Syncing:
		return Alert{"Syncing", "Connected. Waiting for a fresh snapshot.", paint.Cyan}
	case status.Phase == core.Live && status.Stale:
		return Alert{"Connection interrupted", "This picture is out of date. " + hint, paint.Amber}
	}
	return Alert{}
}
