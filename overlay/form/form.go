// Package form lays out a column of menu rows that the mouse, the keyboard, a gamepad and a finger can all work.
package form

import (
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Sizes of a row.
const (
	Pitch      = rowHeight + gap // from one row to the next
	rowHeight  = 36
	gap        = 6
	labelWidth = 170
)

// Form remembers which row has the focus. The zero value starts on the first.
type Form struct {
	Focus int
	// Selected, if set, selects the text of the next row to have the caret, so that typing replaces it.
	Selected bool
	// Idle says that another form has the keys. Only the mouse works this one, and no row shows the focus.
	Idle bool

	editor   Editor
	edited   *string // the text that editor belongs to
	typing   *string // the text that a phone's keyboard is open for
	ui       *widget.UI
	rest     *paint.Rect
	rows     int // declared so far in this frame; between frames, all of the last frame's
	byPad    bool
	scroll   float64
	mouse    pointer
	keyboard keyboard
	// Whether a text row has the focus, in the last frame and in this one. A nudge of the mouse must not take it away.
	hadCaret, hasCaret bool
}

// pointer tells a mouse that moves from one that rests, which must not take the focus from the keys.
type pointer struct {
	at    paint.Point
	moved bool // since the last frame
}

func (p *pointer) follow(ui *widget.UI) {
	p.moved = false
	at := ui.Input.Mouse
	if at == widget.NoInput().Mouse {
		return
	}
	known := p.at != paint.Point{}
	p.moved = known && at != p.at
	p.at = at
}

// Run declares the rows in an area, which scrolls if they do not fit. byPad says that the keys came from a gamepad,
// which needs a keyboard on the screen for typing.
func (f *Form) Run(ui *widget.UI, area paint.Rect, byPad bool, rows func()) {
	f.ui = ui
	f.byPad = byPad
	f.mouse.follow(ui)
	held := ui.Input
	switch {
	case f.keyboard.open():
		ui.Input = widget.NoInput()
		f.declare(area, rows)
		ui.Input = held
		f.keyboard.run(ui)
	case f.Idle:
		ui.Input.Keys = nil
		f.declare(area, rows)
		ui.Input.Keys = held.Keys
	default:
		f.declare(area, rows)
	}
}

// Rows returns how many rows the last Run had.
func (f *Form) Rows() int { return f.rows }

// declare moves the focus by the keys, and has the rows declared.
func (f *Form) declare(area paint.Rect, rows func()) {
	step := rowStep(f.ui)
	if f.rows > 0 {
		f.Focus = (min(f.Focus, f.rows-1) + step + f.rows) % f.rows
	}
	if step != 0 {
		f.scroll = scrollToShow(f.scroll, float64(f.Focus)*Pitch, Pitch, area.H)
	}
	f.rows = 0
	f.hadCaret = f.hasCaret
	f.hasCaret = false
	f.ui.Scroll(area.Inset(-8, 0), &f.scroll, func(rest *paint.Rect) {
		*rest = rest.Inset(8, 0)
		f.rest = rest
		rows()
		rest.CutTop(-gap)
	})
}

// rowStep returns -1 for the up arrow or Shift with Tab, 1 for the down arrow or Tab, and else 0.
func rowStep(ui *widget.UI) int {
	tab := ui.Key(ebiten.KeyTab)
	switch {
	case tab && ui.Input.Shift || ui.Key(ebiten.KeyArrowUp):
		return -1
	case tab || ui.Key(ebiten.KeyArrowDown):
		return 1
	}
	return 0
}

// scrollToShow returns the offset nearest to scroll at which a view of some height shows the whole of a row.
func scrollToShow(scroll, rowTop, rowHeight, viewHeight float64) float64 {
	return max(min(scroll, rowTop), rowTop+rowHeight-viewHeight)
}

// row takes the next row. It reports whether the row has the focus, and whether it is on the screen.
func (f *Form) row() (area paint.Rect, focused, shown bool) {
	area = f.rest.CutTop(rowHeight)
	f.rest.CutTop(gap)
	index := f.rows
	f.rows++
	if f.ui.Hovered(area) && (f.ui.Input.Pressed || f.mouse.moved && !f.hadCaret) {
		f.Focus = index
		f.Idle = false
	}
	clip := f.ui.Clipped()
	shown = area.Y < clip.Y+clip.H && area.Y+area.H > clip.Y
	return area, f.Focus == index && !f.Idle, shown
}

func (f *Form) entered(focused bool) bool {
	return focused && f.ui.Key(ebiten.KeyEnter, ebiten.KeyNumpadEnter)
}

// Row is a button on which draw writes, in the ink that suits it. It reports whether it was chosen.
func (f *Form) Row(draw func(area paint.Rect, ink, faint paint.Colour)) bool {
	area, focused, shown := f.row()
	if shown {
		fill, ink, faint := paint.Raised, paint.Bright, paint.Muted
		if focused {
			fill, ink, faint = paint.Cyan, paint.Night, paint.Raised
		}
		f.ui.Fill(area, 5, fill)
		draw(area.Inset(12, 0), ink, faint)
	}
	return f.ui.Clicked(area) || f.entered(focused)
}

// Button reports whether it was chosen.
func (f *Form) Button(label string) bool {
	return f.Row(func(area paint.Rect, ink, _ paint.Colour) {
		f.ui.TextIn(label, area, paint.Style{Size: 16, Colour: ink, Bold: ink == paint.Night, Align: paint.Middle})
	})
}

// Command is a button with a note at its right, such as its key.
func (f *Form) Command(label, note string) bool {
	return f.Row(func(area paint.Rect, ink, faint paint.Colour) {
		style := paint.Style{Size: 16, Colour: ink, Bold: ink == paint.Night}
		forNote := area
		forNote.CutLeft(min(style.Width(label)+8, 0.75*area.W)) // in a narrow row the note gives way first
		area.CutRight(f.ui.TextIn(note, forNote, paint.Plain(13, faint).Aligned(paint.Right)) + 8)
		f.ui.TextIn(label, area, style)
	})
}

// labelled takes a row, and returns the box at the right of its label.
func (f *Form) labelled(label string) (box paint.Rect, focused bool) {
	box, focused, _ = f.row()
	ink, edge := paint.Muted, paint.Edge
	if focused {
		ink, edge = paint.Bright, paint.Cyan
	}
	room := box.CutLeft(min(labelWidth, 0.3*box.W+20))
	f.ui.TextIn(label, room, shrunk(paint.Plain(15, ink), label, room.W-4))
	f.ui.Fill(box, 5, paint.Night)
	f.ui.Frame(box, 5, 1.5, edge)
	return box, focused
}

// shrunk returns a style in which a text fits a width, as far as that can still be read.
func shrunk(style paint.Style, text string, width float64) paint.Style {
	const smallest = 12
	for style.Size > smallest && style.Width(text) > width {
		style.Size--
	}
	return style
}

// Fault adds a line that says what is wrong with the row above, unless it is empty. It cannot have the focus.
func (f *Form) Fault(text string) {
	if text != "" {
		area := f.rest.CutTop(Pitch)
		f.ui.Paragraph(text, &area, paint.Plain(14, paint.Red).Aligned(paint.Right))
	}
}

// Step shows a value that left and right change. It returns -1, 0 or 1.
func (f *Form) Step(label, value string) int { return f.step(label, value, 0) }

// step is Step with a swatch before the value, unless that is zero.
func (f *Form) step(label, value string, swatch paint.Colour) int {
	const swatchSide, swatchGap = 18, 8
	ui := f.ui
	box, focused := f.labelled(label)
	less := box.CutLeft(rowHeight + 8)
	more := box.CutRight(rowHeight + 8)
	chevron := func(at paint.Point, dx float64) {
		ui.Line(at.Add(dx, 0), at.Add(-dx, -6), 2, paint.Muted)
		ui.Line(at.Add(dx, 0), at.Add(-dx, 6), 2, paint.Muted)
	}
	chevron(less.Centre(), -3)
	chevron(more.Centre(), 3)
	words := box.Inset(-8, 0)
	if swatch != 0 {
		words.CutLeft(swatchSide + swatchGap)
	}
	width := ui.TextIn(value, words, shrunk(paint.Plain(16, paint.Bright), value, words.W).Aligned(paint.Middle))
	if swatch != 0 {
		at := words.Centre().Add(-width/2-swatchGap-swatchSide/2, 0)
		ui.Fill(paint.Around(at, swatchSide, swatchSide), 4, swatch)
	}
	switch {
	case ui.Clicked(less) || focused && ui.Key(ebiten.KeyArrowLeft):
		return -1
	case ui.Clicked(more) || ui.Clicked(box) || focused && ui.Key(ebiten.KeyArrowRight) || f.entered(focused):
		return 1
	}
	return 0
}

// Pick goes round a list of options.
func (f *Form) Pick(label string, chosen *int, options ...string) {
	*chosen = (*chosen + f.Step(label, options[*chosen]) + len(options)) % len(options)
}

// Swatch is a colour to choose. One whose Colour is zero shows only its name.
type Swatch struct {
	Name   string
	Colour paint.Colour
}

// PickColour goes round a list of colours, and shows the chosen one beside its name.
func (f *Form) PickColour(label string, chosen *int, options ...Swatch) {
	shown := options[*chosen]
	*chosen = (*chosen + f.step(label, shown.Name, shown.Colour) + len(options)) % len(options)
}

// Text is a line of at most limit characters. It reports whether Enter was pressed in it, on a keyboard.
func (f *Form) Text(label string, value *string, hint string, limit int) bool {
	return f.field(label, value, hint, Editor{Limit: limit})
}

// Secret is a Text that shows dots.
func (f *Form) Secret(label string, value *string, hint string, limit int) bool {
	return f.field(label, value, hint, Editor{Limit: limit, Secret: true})
}

func (f *Form) field(label string, value *string, hint string, fresh Editor) bool {
	ui := f.ui
	style := paint.Plain(16, paint.Bright)
	box, focused := f.labelled(label)
	inner := box.Inset(10, 0)
	if ui.ByTouch {
		f.typeByTouch(label, value, box, fresh)
	}
	switch {
	case focused && !ui.ByTouch:
		f.hasCaret = true
		if f.edited != value {
			f.editor = fresh
			f.edited = value
		}
		if f.Selected {
			f.editor.SelectAll()
		}
		f.Selected = false
		f.editor.Edit(ui, inner, value, hint, style)
	case *value == "":
		ui.TextIn(hint, inner.Inset(4, 0), paint.Plain(14, paint.Faint))
	case fresh.Secret:
		ui.TextIn(strings.Repeat("•", len(characters(*value))), inner, style)
	default:
		ui.TextIn(paint.Isolate(*value), inner, style)
	}
	entered := f.entered(focused)
	if entered && f.byPad {
		f.keyboard = keyboard{label: label, value: value, limit: fresh.Limit, selected: f.editor.caret != f.editor.anchor}
		f.editor = fresh
	}
	return entered && !f.byPad
}

func erase(value *string) {
	chars := characters(*value)
	*value = strings.Join(chars[:max(len(chars)-1, 0)], "")
}

func insert(value *string, r rune, limit int) {
	if core.Harmless(r) && utf8.RuneCountInString(*value) < limit {
		*value += string(r)
	}
}

// Switch adds a row for something that is on or off, and reports whether the player wants it changed.
func (f *Form) Switch(label string, on bool) bool {
	text := "off"
	if on {
		text = "on"
	}
	return f.Step(label, text) != 0
}
