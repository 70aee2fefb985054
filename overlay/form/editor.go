package form

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/rivo/uniseg"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Editor edits one line of text. The zero value has its caret at the end.
type Editor struct {
	Limit  int  // characters, as a reader counts them
	Secret bool // it shows dots, and cannot be copied

	// Counted in characters from the end, so that they suit a text that they have not seen yet.
	caret, anchor int
	scroll        float64
	dragging      bool
	note          string // on what has just failed
	pasted        chan pasted
}

// maxPaste is more bytes than the longest field holds of the longest emoji.
const maxPaste = 16 << 10

type pasted struct {
	text string
	err  error
}

// The system's clipboard. A test takes its place.
var readClipboard, writeClipboard = paste, Copy

// line is a text in the making.
type line struct {
	*Editor
	chars         []string
	caret, anchor int // from the start
}

func characters(text string) (chars []string) {
	for g := uniseg.NewGraphemes(text); g.Next(); {
		chars = append(chars, g.Str())
	}
	return chars
}

// SelectAll has the next edit replace the text.
func (e *Editor) SelectAll() {
	e.caret = 0
	e.anchor = math.MaxInt32 // before the start of any text
}

func (l *line) selection() (from, to int) { return min(l.caret, l.anchor), max(l.caret, l.anchor) }

// replace puts text in the place of the selection, as far as it fits.
func (l *line) replace(text string) {
	text = oneLine(text)
	from, to := l.selection()
	after := l.chars[to:]
	// New text may join the character before it, as an accent does, so the two are counted together.
	start := characters(strings.Join(l.chars[:from], "") + text)
	l.note = ""
	if text != "" && len(start)+len(after) > l.Limit {
		old := min(from, len(start)) // what was there before is never cut
		start = start[:max(l.Limit-len(after), old)]
		l.note = fmt.Sprintf("cut to %d characters", l.Limit)
	}
	l.chars = slices.Concat(start, after)
	l.moveTo(len(start), false)
}

// oneLine bounds a text, turns all white space into plain spaces, and drops characters that could do harm.
func oneLine(text string) string {
	text = strings.TrimRight(text[:min(len(text), maxPaste)], "\r\n")
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !core.Harmless(r):
			return -1
		}
		return r
	}, text)
}

// step returns the place one character or one word from the caret, in a direction of -1 or 1.
func (l *line) step(direction int, word bool) int {
	if !word {
		return min(max(l.caret+direction, 0), len(l.chars))
	}
	at := l.caret
	inWord := false
	for {
		passed := min(at, at+direction) // the character between the two places
		if passed < 0 || passed >= len(l.chars) {
			return at
		}
		space := l.chars[passed] == " " && !l.Secret
		if space && inWord {
			return at
		}
		inWord = !space
		at += direction
	}
}

func (l *line) moveTo(at int, selecting bool) {
	l.caret = at
	if !selecting {
		l.anchor = at
	}
}

func (l *line) copy() {
	from, to := l.selection()
	if from == to || l.Secret {
		return
	}
	text := strings.Join(l.chars[from:to], "")
	write := writeClipboard
	go func() { _ = write(text) }() // a paste tells of a missing clipboard
}

// commandHeld reports whether letters are shortcuts. Control with Alt is AltGr, which types.
func commandHeld(in *widget.Input) bool { return in.Control && !in.Alt || in.Meta }

// paste asks off the frame loop, since on Linux that runs a program.
func (l *line) paste() {
	result := make(chan pasted, 1)
	read := readClipboard
	l.pasted = result
	go func() {
		text, err := read()
		result <- pasted{text, err}
	}()
}

func (l *line) press(key ebiten.Key, in *widget.Input) {
	command := commandHeld(in)
	letter := strings.ToLower(controls.Label(key))
	if len(letter) != 1 { // under a layout without Latin letters, the key's place counts
		letter = strings.ToLower(key.String())
	}
	from, to := l.selection()
	switch {
	case command && letter == "a":
		l.anchor, l.caret = 0, len(l.chars)
	case command && (letter == "c" || key == ebiten.KeyInsert):
		l.copy()
	case command && letter == "x", in.Shift && key == ebiten.KeyDelete && from < to:
		l.copy()
		l.replace("")
	case command && letter == "v", in.Shift && key == ebiten.KeyInsert:
		l.paste()
	case key == ebiten.KeyHome, in.Meta && key == ebiten.KeyArrowLeft:
		l.moveTo(0, in.Shift)
	case key == ebiten.KeyEnd, in.Meta && key == ebiten.KeyArrowRight:
		l.moveTo(len(l.chars), in.Shift)
	case key == ebiten.KeyArrowLeft:
		l.move(-1, in)
	case key == ebiten.KeyArrowRight:
		l.move(1, in)
	case key == ebiten.KeyBackspace:
		l.erase(-1, in)
	case key == ebiten.KeyDelete:
		l.erase(1, in)
	}
}

// move does what an arrow key does: it steps, extends the selection, or goes to one end of the selection.
func (l *line) move(direction int, in *widget.Input) {
	if paint.RightToLeft(l.shown()) {
		direction = -direction
	}
	from, to := l.selection()
	switch {
	case from == to || in.Shift:
		l.moveTo(l.step(direction, in.Control || in.Alt), in.Shift)
	case direction < 0:
		l.moveTo(from, false)
	default:
		l.moveTo(to, false)
	}
}

// erase removes the selection, or else the character or word beside the caret.
func (l *line) erase(direction int, in *widget.Input) {
	if l.caret == l.anchor {
		l.caret = l.step(direction, in.Control || in.Alt)
	}
	l.replace("")
}

// take applies a frame's input. It leaves only the keys that end or leave a field, so that letters do nothing else.
func (l *line) take(in *widget.Input) {
	for _, key := range in.Keys {
		l.press(key, in)
	}
	if len(in.Chars) > 0 && !commandHeld(in) {
		l.replace(string(in.Chars))
	}
	select {
	case p := <-l.pasted:
		l.pasted = nil
		if p.err == nil && p.text != "" {
			l.replace(p.text)
		} else {
			l.note = whyNothingPasted()
		}
	default:
	}
	in.Chars = nil
	in.Keys = slices.DeleteFunc(in.Keys, usedByEditor)
}

// usedByEditor reports whether a key is hidden from the rest of the screen while text is being edited.
func usedByEditor(key ebiten.Key) bool {
	switch key {
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeyEscape, ebiten.KeyTab, ebiten.KeyArrowUp, ebiten.KeyArrowDown:
		return false
	}
	return key < ebiten.KeyF1 || key > ebiten.KeyF24
}

// shown returns the text as it is drawn.
func (l *line) shown() string {
	if l.Secret {
		return strings.Repeat("•", len(l.chars))
	}
	return strings.Join(l.chars, "")
}

// offset returns how far from the left the caret is drawn when it comes after n characters.
func offset(places []paint.Place, n int) float64 {
	switch {
	case len(places) == 0:
		return 0
	case n == 0:
		return places[0].Start
	}
	return places[min(n, len(places))-1].End
}

// selected returns the stretches that the selection covers, from the left. Text of both directions may have several.
func (l *line) selected(places []paint.Place) (stretches []paint.Place) {
	const touching = 0.01
	from, to := l.selection()
	var covered []paint.Place
	for _, p := range places[min(from, len(places)):min(to, len(places))] {
		covered = append(covered, paint.Place{Start: min(p.Start, p.End), End: max(p.Start, p.End)})
	}
	slices.SortFunc(covered, func(a, b paint.Place) int { return cmp.Compare(a.Start, b.Start) })
	for _, p := range covered {
		last := len(stretches) - 1
		if last >= 0 && p.Start < stretches[last].End+touching {
			stretches[last].End = max(stretches[last].End, p.End)
		} else {
			stretches = append(stretches, p)
		}
	}
	return stretches
}

// point lets a click place the caret, and a drag select.
func (l *line) point(ui *widget.UI, area paint.Rect, style paint.Style) {
	clicked := ui.Input.Pressed && ui.Hovered(area)
	l.dragging = clicked || l.dragging && ui.Input.Down
	if !l.dragging {
		return
	}
	x := ui.Input.Mouse.X - area.X + l.scroll
	places := style.Places(l.shown())
	nearest := 0
	for n := range len(l.chars) + 1 {
		if math.Abs(offset(places, n)-x) < math.Abs(offset(places, nearest)-x) {
			nearest = n
		}
	}
	l.moveTo(nearest, !clicked || ui.Input.Shift)
}

// Edit applies this frame's input to a text, and draws the text in an area, with a hint while it is empty.
func (e *Editor) Edit(ui *widget.UI, area paint.Rect, text *string, hint string, style paint.Style) {
	// Text is drawn in a size of whole pixels. Measured in any other, the caret would drift from it.
	style.Size = max(math.Floor(style.Size*ui.Scale()+0.01), 1) / ui.Scale()
	l := line{Editor: e, chars: characters(*text)}
	l.caret = max(len(l.chars)-e.caret, 0)
	l.anchor = max(len(l.chars)-e.anchor, 0)
	l.take(&ui.Input)
	l.point(ui, area, style)
	*text = strings.Join(l.chars, "")
	e.caret = len(l.chars) - l.caret
	e.anchor = len(l.chars) - l.anchor
	l.draw(ui, area, hint, style)
}

func (l *line) draw(ui *widget.UI, area paint.Rect, hint string, style paint.Style) {
	if l.note != "" {
		area.CutRight(ui.TextIn(l.note, area, paint.Plain(12, paint.Amber).Aligned(paint.Right)) + 8)
	}
	text := paint.Isolate(l.shown())
	places := style.Places(l.shown())
	composing := ui.Input.Composing
	if l.Secret {
		composing = strings.Repeat("•", len(characters(composing)))
	}

	// Scroll just enough to show the caret with what is being composed, and never beyond the end of the text.
	x := offset(places, l.caret)
	room := area.W - 2
	l.scroll = max(l.scroll, x+style.Width(composing)-room)
	l.scroll = min(l.scroll, x, style.Width(text+composing)-room)
	l.scroll = max(l.scroll, 0)

	left := area.At(0, 0.5).Add(-l.scroll, 0)
	span := func(from, to float64) paint.Rect {
		return paint.Rect{X: left.X + min(from, to), Y: left.Y - 10, W: math.Abs(to - from), H: 20}
	}
	ui.Caret = span(x, x+1.5)
	ui.Clip(area.Inset(-2, 0), func() {
		if text == "" && composing == "" {
			ui.TextIn(hint, area.Inset(4, 0), paint.Plain(14, paint.Faint))
		}
		for _, stretch := range l.selected(places) {
			ui.Fill(span(stretch.Start, stretch.End), 2, paint.Cyan.Fade(0.35))
		}
		ui.Fill(ui.Caret, 0, paint.Cyan)
		ui.Text(text, left, style)
		if composing != "" {
			ui.Layer()
			ui.Fill(span(x, x+style.Width(composing)), 0, paint.Raised)
			ui.Text(composing, left.Add(x, 0), paint.Plain(style.Size, paint.Cyan))
		}
	})
}
