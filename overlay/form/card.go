package form

import "github.com/hindsight/hindsight/overlay/paint"

// The sizes of what surrounds a card's content.
const (
	cardMargin         = 16 // the least from a card to the edge of the window
	cardPadX, cardPadY = 22, 18
	cardTitle          = 40
)

// CardRoom returns the width and the height of the largest content for which a Card fits an area.
func CardRoom(area paint.Rect) paint.Point {
	return paint.Pt(area.W-2*(cardMargin+cardPadX), area.H-2*(cardMargin+cardPadY)-cardTitle)
}

// Card draws a titled sheet in the middle of an area, and returns the room under the title. One that is larger than
// the area is moved as far as it must be to stay in the window.
func Card(c *paint.Canvas, area paint.Rect, w, h float64, title string, colour paint.Colour) paint.Rect {
	card := paint.Around(area.Centre(), w+2*cardPadX, h+cardTitle+2*cardPadY)
	within := c.Bounds().Inset(cardMargin, cardMargin)
	card.X = max(min(card.X, within.X+within.W-card.W), within.X)
	card.Y = max(min(card.Y, within.Y+within.H-card.H), within.Y)
	c.Layer()
	c.Fill(card, 12, paint.Panel)
	c.Frame(card, 12, 1, paint.Edge)
	card = card.Inset(cardPadX, cardPadY)
	c.TextIn(title, card.CutTop(cardTitle).Inset(0, 4), paint.Strong(22, colour).Aligned(paint.Middle))
	return card
}

// KeyLine is a line of a KeySheet.
type KeyLine struct{ Keys, Does string }

// KeySheet draws two columns of keys, and a note under them, over an area, or over the window if that is too narrow.
func KeySheet(c *paint.Canvas, area paint.Rect, title string, columns [2][]KeyLine, note string) {
	const width = 740
	if CardRoom(area).X < width {
		area = c.Bounds()
	}
	style := paint.Plain(14, paint.Muted)
	rows := float64(max(len(columns[0]), len(columns[1])))
	below := 14 + float64(len(style.Wrap(note, width)))*style.LineHeight()
	rowHeight := min(27, max((CardRoom(c.Bounds()).Y-below)/rows, 20))
	sheet := Card(c, area, width, rows*rowHeight+below, title, paint.Bright)
	table := sheet.CutTop(rows*rowHeight + 14)
	for i, lines := range columns {
		column := table.Column(i, 2, 10)
		for _, l := range lines {
			row := column.CutTop(rowHeight)
			KeyCap(c, l.Keys, row.CutLeft(136).At(1, 0.5).Add(-10, 0), paint.Right)
			c.TextIn(l.Does, row, paint.Plain(14, paint.Bright))
		}
	}
	c.Paragraph(note, &sheet, style)
}

func keyCapStyle() paint.Style { return paint.Strong(11, paint.Bright).Aligned(paint.Middle) }

// KeyCapWidth returns how wide [KeyCap] draws a key.
func KeyCapWidth(label string) float64 { return max(keyCapStyle().Width(label)+10, 19) }

// KeyCap draws a key, and returns its width.
func KeyCap(c *paint.Canvas, label string, anchor paint.Point, align paint.Align) float64 {
	w := KeyCapWidth(label)
	box := paint.Around(anchor.Add(w*(1-float64(align))/2, 0), w, 19)
	c.Fill(box, 4, paint.Raised)
	c.Frame(box, 4, 1, paint.Faint)
	c.Text(label, box.Centre(), keyCapStyle())
	return w
}
