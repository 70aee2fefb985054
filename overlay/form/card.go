package form

import (
	"slices"

	"github.com/hindsight/hindsight/overlay/paint"
)

// surround is the sizes of what lies around a card's content.
type surround struct {
	margin           float64 // the least from a card to the edge of the window
	padX, padY       float64
	title, titleSize float64
}

// surroundIn returns them for a card in an area. On a phone they leave more of it to the content.
func surroundIn(area paint.Rect) surround {
	const roomy = 440
	if min(area.W, area.H) < roomy {
		return surround{margin: 4, padX: 12, padY: 8, title: 34, titleSize: 18}
	}
	return surround{margin: 16, padX: 22, padY: 18, title: 40, titleSize: 22}
}

// CardRoom returns the width and the height of the largest content for which a Card fits an area.
func CardRoom(area paint.Rect) paint.Point {
	s := surroundIn(area)
	return paint.Pt(area.W-2*(s.margin+s.padX), area.H-2*(s.margin+s.padY)-s.title)
}

// Card draws a titled sheet in the middle of an area, and returns the room under the title. One that is larger than
// the area is moved as far as it must be to stay in the window, and is never wider than that.
func Card(c *paint.Canvas, area paint.Rect, w, h float64, title string, colour paint.Colour) paint.Rect {
	s := surroundIn(area)
	within := c.Bounds().Inset(s.margin, s.margin)
	card := paint.Around(area.Centre(), min(w+2*s.padX, within.W), h+s.title+2*s.padY)
	card.X = max(min(card.X, within.X+within.W-card.W), within.X)
	card.Y = max(min(card.Y, within.Y+within.H-card.H), within.Y)
	c.Layer()
	c.Fill(card, 12, paint.Panel)
	c.Frame(card, 12, 1, paint.Edge)
	card = card.Inset(s.padX, s.padY)
	style := shrunk(paint.Strong(s.titleSize, colour), title, card.W)
	c.TextIn(title, card.CutTop(s.title).Inset(0, 4), style.Aligned(paint.Middle))
	return card
}

// KeyLine is a line of a KeySheet.
type KeyLine struct{ Keys, Does string }

// KeySheet draws two columns of keys, and a note under them, over an area, or over the window if that is too narrow.
// On an upright phone the second column goes under the first.
func KeySheet(c *paint.Canvas, area paint.Rect, title string, lines [2][]KeyLine, note string) {
	const widest, leastForTwo = 740, 520
	if CardRoom(area).X < widest {
		area = c.Bounds()
	}
	width := min(widest, CardRoom(area).X)
	columns := lines[:]
	if width < leastForTwo {
		columns = [][]KeyLine{slices.Concat(lines[0], lines[1])}
	}
	size, keysWidth := 14.0, 136.0
	if width < widest || CardRoom(c.Bounds()).Y < 340 {
		size, keysWidth = 13, widestKeys(slices.Concat(columns...))+10
	}
	style := paint.Plain(size, paint.Muted)
	rows := float64(max(len(columns[0]), len(columns[len(columns)-1])))
	below := 14 + float64(len(style.Wrap(note, width)))*style.LineHeight()
	rowHeight := min(27, max((CardRoom(c.Bounds()).Y-below)/rows, 20))
	sheet := Card(c, area, width, rows*rowHeight+below, title, paint.Bright)
	table := sheet.CutTop(rows*rowHeight + 14)
	for i, lines := range columns {
		column := table.Column(i, len(columns), 10)
		for _, l := range lines {
			row := column.CutTop(rowHeight)
			KeyCap(c, l.Keys, row.CutLeft(keysWidth).At(1, 0.5).Add(-10, 0), paint.Right)
			c.TextIn(l.Does, row, paint.Plain(size, paint.Bright))
		}
	}
	c.Paragraph(note, &sheet, style)
}

func widestKeys(lines []KeyLine) (width float64) {
	for _, l := range lines {
		width = max(width, KeyCapWidth(l.Keys))
	}
	return width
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
