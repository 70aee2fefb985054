package form

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// keyboard is a keyboard on the screen, for typing with a gamepad. It is open while it has a value to change.
type keyboard struct {
	label       string
	value       *string
	limit       int
	row, column int
	capitals    bool
	selected    bool // the first edit replaces the value
}

var keyRows = [][]string{
	strings.Split("1234567890", ""),
	strings.Split("abcdefghij", ""),
	strings.Split("klmnopqrst", ""),
	strings.Split("uvwxyz.:-_", ""),
	{"Capitals", "Space", "Delete", "Done"},
}

const keyHeight = 42

func (k *keyboard) open() bool { return k.value != nil }

func (k *keyboard) run(ui *widget.UI) {
	k.steer(ui)
	ui.Layer()
	ui.Fill(ui.Bounds(), 0, paint.Night.Fade(0.7))
	sheet := paint.Around(ui.Bounds().Centre(), min(560, ui.Bounds().W), float64(len(keyRows))*keyHeight+80)
	ui.Panel(sheet, 12)
	sheet = sheet.Inset(18, 16)
	k.drawValue(ui, sheet.CutTop(48))
	if key := k.keys(ui, sheet); key != "" {
		k.press(key)
	}
	if k.open() && ui.Key(ebiten.KeyEscape) {
		k.value = nil
	}
}

// steer moves among the keys by the arrows, and wraps round at the edges.
func (k *keyboard) steer(ui *widget.UI) {
	move := func(at, count int, back, on ebiten.Key) int {
		if ui.Key(back) {
			at--
		}
		if ui.Key(on) {
			at++
		}
		return (at + count) % count
	}
	k.row = move(k.row, len(keyRows), ebiten.KeyArrowUp, ebiten.KeyArrowDown)
	columns := len(keyRows[k.row])
	k.column = move(min(k.column, columns-1), columns, ebiten.KeyArrowLeft, ebiten.KeyArrowRight)
}

func (k *keyboard) drawValue(ui *widget.UI, line paint.Rect) {
	style := paint.Strong(18, paint.Bright)
	line.CutLeft(ui.TextIn(k.label+": ", line, style))
	if !k.selected {
		ui.TextIn(style.Tail(paint.Isolate(*k.value+"_"), line.W), line, style)
		return
	}
	width := ui.TextIn(style.Tail(paint.Isolate(*k.value), line.W), line, style)
	ui.Fill(paint.Around(line.At(0, 0.5).Add(width/2, 0), width+4, 26), 2, paint.Cyan.Fade(0.35))
}

// keys declares the keys, and returns the label of the one that was pressed, if any.
func (k *keyboard) keys(ui *widget.UI, area paint.Rect) (pressed string) {
	entered := ui.Key(ebiten.KeyEnter)
	for y, keys := range keyRows {
		row := area.CutTop(keyHeight).Inset(0, 2)
		for x, key := range keys {
			if k.capitals && len(key) == 1 {
				key = strings.ToUpper(key)
			}
			focused := x == k.column && y == k.row
			if ui.Button(row.Column(x, len(keys), 4), key, focused) || focused && entered {
				pressed = key
			}
		}
	}
	return pressed
}

func (k *keyboard) press(key string) {
	switch key {
	case "Done":
		k.value = nil
		return
	case "Capitals":
		k.capitals = !k.capitals
		return
	}
	if k.selected {
		*k.value = ""
		k.selected = false
	}
	switch key {
	case "Delete":
		erase(k.value)
	case "Space":
		insert(k.value, ' ', k.limit)
	default:
		insert(k.value, rune(key[0]), k.limit)
	}
}
