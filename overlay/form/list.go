package form

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Sizes of a list.
const (
	ItemPitch    = itemHeight + gap // from one item to the next
	FooterHeight = rowHeight + gap
	itemHeight   = 48
	actionWidth  = 76
)

// List is a scrolling column of items, each with the same buttons at its right, above a row of buttons that stays in
// sight. Up and down move between the rows, and left and right within one. The zero value starts on the first item.
type List struct {
	focus      Cell
	scroll     float64
	mouse      pointer
	first, end int // the items on the screen
}

// Cell is a place in a List. The row after the last item is the footer. In an item's row, column 0 is the item itself
// and the others are its actions.
type Cell struct{ Row, Column int }

// Items is what a List holds.
type Items struct {
	Count int
	// Draw writes on an item that is on the screen. A lit one has the focus, and a bright background.
	Draw            func(i int, area paint.Rect, lit bool)
	Actions, Footer []string
}

func (items *Items) columns(row int) int {
	if row == items.Count {
		return len(items.Footer)
	}
	return 1 + len(items.Actions)
}

// Row returns the row that has the focus.
func (l *List) Row() int { return l.focus.Row }

// Select gives the focus to the start of a row.
func (l *List) Select(row int) { l.focus = Cell{Row: row} }

// Shown returns the items that were on the screen in the last Run: from first up to, but not including, end.
func (l *List) Shown() (first, end int) { return l.first, l.end }

// Run declares the list in an area, and returns the cell that was chosen, if one was.
func (l *List) Run(ui *widget.UI, area paint.Rect, items Items) (chosen Cell, ok bool) {
	footer := area.CutBottom(rowHeight)
	area.CutBottom(2 * gap)
	l.mouse.follow(ui)
	before := l.focus
	l.steer(ui, &items, int((area.H+gap)/ItemPitch))
	if l.focus != before && l.focus.Row < items.Count {
		l.scroll = scrollToShow(l.scroll, float64(l.focus.Row)*ItemPitch, itemHeight, area.H)
	}
	l.end = min(int(math.Ceil((l.scroll+area.H)/ItemPitch)), items.Count)
	l.first = min(int(l.scroll/ItemPitch), l.end)

	run := listRun{List: l, ui: ui, items: &items}
	ui.Scroll(area.Inset(-8, 0), &l.scroll, func(rest *paint.Rect) {
		all := rest.CutTop(float64(items.Count)*ItemPitch-gap).Inset(8, 0)
		for i := l.first; i < l.end; i++ {
			run.item(i, paint.Rect{X: all.X, Y: all.Y + float64(i)*ItemPitch, W: all.W, H: itemHeight})
		}
	})
	for k, label := range items.Footer {
		run.button(Cell{items.Count, k}, footer.Column(k, len(items.Footer), gap), label, paint.Plain(16, paint.Bright))
	}

	// The focus follows the wheel, so that no key acts on an item that is out of sight.
	if l.focus.Row < items.Count && l.first < l.end && l.focus == before {
		if l.focus.Row < l.first {
			l.Select(l.first)
		} else if l.focus.Row >= l.end {
			l.Select(l.end - 1)
		}
	}
	return run.chosen, run.anyChosen
}

// listRun declares a list's cells during one Run.
type listRun struct {
	*List
	ui        *widget.UI
	items     *Items
	chosen    Cell
	anyChosen bool
}

// item declares an item and its actions.
func (r *listRun) item(i int, row paint.Rect) {
	box := row.CutLeft(row.W - float64(len(r.items.Actions))*(actionWidth+gap))
	focused := r.cell(Cell{i, 0}, box)
	r.items.Draw(i, box.Inset(12, 4), focused)
	for k, label := range r.items.Actions {
		row.CutLeft(gap)
		r.button(Cell{i, 1 + k}, row.CutLeft(actionWidth), label, paint.Plain(14, paint.Muted))
	}
}

func (r *listRun) button(at Cell, box paint.Rect, label string, style paint.Style) {
	if r.cell(at, box) {
		style = paint.Strong(style.Size, paint.Night)
	}
	r.ui.TextIn(label, box, style.Aligned(paint.Middle))
}

// cell fills a cell's box, notes whether it is chosen, and reports whether it has the focus.
func (r *listRun) cell(at Cell, box paint.Rect) (focused bool) {
	ui := r.ui
	if ui.Hovered(box) && (ui.Input.Pressed || r.mouse.moved) {
		r.focus = at
	}
	focused = at == r.focus
	fill := paint.Raised
	if focused {
		fill = paint.Cyan
	} else if at.Row == r.focus.Row && at.Row < r.items.Count {
		fill = paint.Edge
	}
	ui.Fill(box, 5, fill)
	if ui.Clicked(box) || focused && ui.Key(ebiten.KeyEnter, ebiten.KeyNumpadEnter) {
		r.chosen = at
		r.anyChosen = true
	}
	return focused
}

// steer moves the focus by the keys. page is how many items fit on the screen.
func (l *List) steer(ui *widget.UI, items *Items, page int) {
	rows := items.Count + 1 // with the footer
	last := max(items.Count-1, 0)
	row := min(l.focus.Row, items.Count)
	step := rowStep(ui)
	switch {
	case step != 0:
		row = (row + step + rows) % rows
	case ui.Key(ebiten.KeyPageUp):
		row = max(row-page, 0)
	case ui.Key(ebiten.KeyPageDown):
		row = min(row+page, last)
	case ui.Key(ebiten.KeyHome):
		row = 0
	case ui.Key(ebiten.KeyEnd):
		row = last
	}
	if row != l.focus.Row {
		l.Select(row)
	}
	if ui.Key(ebiten.KeyArrowLeft) {
		l.focus.Column--
	}
	if ui.Key(ebiten.KeyArrowRight) {
		l.focus.Column++
	}
	l.focus.Column = min(max(l.focus.Column, 0), items.columns(row)-1)
}
