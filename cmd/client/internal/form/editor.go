package form

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/rivo/uniseg"

	"github.com/hindsight/hindsight/netcode"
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
func (e *Editor) SelectAll() { e.caret, e.anchor = 0, 1<<30 }

func (l *line) selection() (from, to int) { return min(l.caret, l.anchor), max(l.caret, l.anchor) }

// replace puts text in the place of the selection, as far as it fits.
func (l *line) replace(text string) {
	from, to := l.selection()
	before, after := strings.Join(l.chars[:from], ""), l.chars[to:]
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		} else if !netcode.Harmless(r) {
			return -1
		}
		return r
	}, strings.TrimRight(text[:min(len(text), maxPaste)], "\r\n"))
	start := characters(before + text)
	if l.note = ""; len(start)+len(after) > l.Limit && text != "" {
		start, l.note = start[:max(l.Limit-len(after), min(from, len(start)))], fmt.Sprintf("cut to %d characters", l.Limit)
	}
	l.chars, l.caret, l.anchor = slices.Concat(start, after), len(start), len(start)
}

// step returns the place one character, or one word, before or after the caret.
func (l *line) step(by int, word bool) int {
	at, began := l.caret, false
	for next := at + min(by, 0); next >= 0 && next < len(l.chars); next += by {
		if space := l.chars[next] == " " && !l.Secret; space && began || !word && at != l.caret {
			break
		} else if !space {
			began = true
		}
		at += by
	}
	return at
}

func (l *line) moveTo(at int, selecting bool) {
	if l.caret = at; !selecting {
		l.anchor = at
	}
}

func (l *line) copy() {
	if from, to := l.selection(); from < to && !l.Secret {
		text, write := strings.Join(l.chars[from:to], ""), writeClipboard
		go func() { _ = write(text) }() // a paste tells of a missing clipboard
	}
}

// paste asks off the frame loop, since on Linux that runs a program.
func (l *line) paste() {
	result, read := make(chan pasted, 1), readClipboard
	l.pasted = result
	go func() {
		text, err := read()
		result <- pasted{text, err}
	}()
}

func (l *line) press(key ebiten.Key, in *widget.Input) {
	command := in.Control && !in.Alt || in.Meta // Control with Alt is AltGr
	letter := strings.ToLower(ebiten.KeyName(key))
	if len(letter) != 1 { // under a layout without Latin letters, its place counts
		letter = strings.ToLower(key.String())
	}
	from, to := l.selection()
	by := map[ebiten.Key]int{ebiten.KeyArrowLeft: -1, ebiten.KeyBackspace: -1, ebiten.KeyArrowRight: 1, ebiten.KeyDelete: 1}[key]
	switch arrow := key == ebiten.KeyArrowLeft || key == ebiten.KeyArrowRight; {
	case command && letter == "a":
		l.anchor, l.caret = 0, len(l.chars)
	case command && (letter == "c" || key == ebiten.KeyInsert):
		l.copy()
	case command && letter == "x" || in.Shift && key == ebiten.KeyDelete && from < to:
		l.copy()
		l.replace("")
	case command && letter == "v" || in.Shift && key == ebiten.KeyInsert:
		l.paste()
	case key == ebiten.KeyHome || in.Meta && key == ebiten.KeyArrowLeft:
		l.moveTo(0, in.Shift)
	case key == ebiten.KeyEnd || in.Meta && key == ebiten.KeyArrowRight:
		l.moveTo(len(l.chars), in.Shift)
	case arrow && from < to && !in.Shift:
		l.moveTo(map[int]int{-1: from, 1: to}[by], false)
	case arrow:
		l.moveTo(l.step(by, in.Control || in.Alt), in.Shift)
	case by != 0:
		if from == to {
			l.caret = l.step(by, in.Control || in.Alt)
		}
		l.replace("")
	}
}

// take applies a frame's input. It leaves only the keys that end or leave a field, so that letters do nothing else.
func (l *line) take(in *widget.Input) {
	for _, key := range in.Keys {
		l.press(key, in)
	}
	if len(in.Chars) > 0 && !in.Meta && (!in.Control || in.Alt) {
		l.replace(string(in.Chars))
	}
	select {
	case p := <-l.pasted:
		if l.pasted, l.note = nil, whyNothingPasted(); p.err == nil && p.text != "" {
			l.replace(p.text)
		}
	default:
	}
	in.Chars, in.Keys = nil, slices.DeleteFunc(in.Keys, func(k ebiten.Key) bool {
		function := k >= ebiten.KeyF1 && k <= ebiten.KeyF24
		return !function && !slices.Contains([]ebiten.Key{ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeyEscape, ebiten.KeyTab, ebiten.KeyArrowUp, ebiten.KeyArrowDown}, k)
	})
}

func (l *line) shown(n int) string {
	if l.Secret {
		return strings.Repeat("•", n)
	}
	return strings.Join(l.chars[:n], "")
}

// offset returns how far from the left a place in the text is drawn.
func (l *line) offset(n int, style paint.Style) float64 {
	whole := l.shown(len(l.chars))
	if !strings.ContainsFunc(whole, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Arabic, unicode.Hebrew) }) &&
		strings.ContainsFunc(whole, unicode.IsLetter) {
		return style.Width(whole) - style.Width(l.shown(n))
	}
	return style.Width(l.shown(n))
}

func (l *line) point(ui *widget.UI, area paint.Rect, style paint.Style) {
	clicked := ui.Input.Pressed && ui.Hovered(area)
	if l.dragging = clicked || l.dragging && ui.Input.Down; !l.dragging {
		return
	}
	best, x := 0, ui.Input.Mouse.X-area.X+l.scroll
	for n := range len(l.chars) + 1 {
		if math.Abs(l.offset(n, style)-x) < math.Abs(l.offset(best, style)-x) {
			best = n
		}
	}
	l.moveTo(best, !clicked || ui.Input.Shift)
}

// Edit takes this frame's input for a text, and draws that in an area, with a hint while it is empty.
func (e *Editor) Edit(ui *widget.UI, area paint.Rect, text *string, hint string, style paint.Style) {
	style.Size = max(math.Floor(style.Size*ui.Scale()+0.01), 1) / ui.Scale() // as it is drawn, or the caret would drift from it
	l := line{Editor: e, chars: characters(*text)}
	l.caret, l.anchor = max(len(l.chars)-e.caret, 0), max(len(l.chars)-e.anchor, 0)
	l.take(&ui.Input)
	l.point(ui, area, style)
	*text, e.caret, e.anchor = strings.Join(l.chars, ""), len(l.chars)-l.caret, len(l.chars)-l.anchor

	if e.note != "" {
		area.CutRight(ui.TextIn(e.note, area, paint.Plain(12, paint.Amber).Aligned(paint.Right)) + 8)
	}
	x, composing := l.offset(l.caret, style), ui.Input.Composing
	if e.Secret {
		composing = strings.Repeat("•", len(characters(composing)))
	}
	e.scroll = max(min(max(e.scroll, x+style.Width(composing)+2-area.W), x, style.Width(l.shown(len(l.chars))+composing)+2-area.W), 0)
	left := area.At(0, 0.5).Add(-e.scroll, 0)
	span := func(from, to float64) paint.Rect {
		return paint.Rect{X: left.X + min(from, to), Y: left.Y - 10, W: math.Abs(to - from), H: 20}
	}
	ui.Caret = span(x, x+1.5)
	ui.Clip(area.Inset(-2, 0), func() {
		if *text == "" && composing == "" {
			ui.TextIn(hint, area.Inset(4, 0), paint.Plain(14, paint.Faint))
		}
		ui.Fill(span(x, l.offset(l.anchor, style)), 2, paint.Cyan.Fade(0.35))
		ui.Fill(ui.Caret, 0, paint.Cyan)
		if ui.Text(l.shown(len(l.chars)), left, style); composing != "" {
			ui.Layer()
			ui.Fill(span(x, x+style.Width(composing)), 0, paint.Raised)
			ui.Text(composing, left.Add(x, 0), paint.Plain(style.Size, paint.Cyan))
		}
	})
}
