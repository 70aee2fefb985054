package widget

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/hindsight/hindsight/overlay/paint"
)

// Poller reads Input from Ebitengine.
type Poller struct {
	// Caret, unless empty, says that text is being typed there, so that an input method may take the keys.
	Caret paint.Rect
	// Keyboard is what the last frame has asked of a phone's keyboard.
	Keyboard Keyboard

	held     ebiten.Key // the last key that went down, of those that repeat
	repeatAt time.Time  // zero once that key is up
	composer *composer
	screen   touchScreen
}

// Poll returns this frame's input, for a canvas of a scale. Call it once in each Update.
func (p *Poller) Poll(now time.Time, scale float64) Input {
	in := Input{Keys: inpututil.AppendJustPressedKeys(nil), Chars: ebiten.AppendInputChars(nil), Now: now}
	readMouse(&in, scale)
	p.screen.read(&in, p.Keyboard, scale)

	down := func(key ebiten.Key) bool { return ebiten.IsKeyPressed(key) || slices.Contains(in.Keys, key) }
	in.Shift = down(ebiten.KeyShift)
	in.Control = down(ebiten.KeyControl)
	in.Alt = down(ebiten.KeyAlt)
	in.Meta = down(ebiten.KeyMeta)
	p.repeat(&in, now)

	if p.composer == nil {
		p.composer = newComposer()
	}
	p.composer.update(&in, p.Caret, scale)
	return in
}

func readMouse(in *Input, scale float64) {
	x, y := ebiten.CursorPositionF()
	in.Mouse = paint.Pt(x/scale, y/scale)
	in.Pressed = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	in.Down = in.Pressed || ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	_, turned := ebiten.Wheel()
	in.Wheel = turned / wheelNotch
	for b := range ebiten.MouseButtonMax + 1 {
		if inpututil.IsMouseButtonJustPressed(b) {
			in.Buttons = append(in.Buttons, b)
		}
	}
}

var repeatingKeys = []ebiten.Key{
	ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyComma, ebiten.KeyPeriod,
	ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowDown,
}

// repeat adds a key that is being held to the frame's keys, whenever its next repeat is due.
func (p *Poller) repeat(in *Input, now time.Time) {
	const firstRepeat, nextRepeat = 350 * time.Millisecond, 40 * time.Millisecond
	for _, k := range in.Keys {
		if slices.Contains(repeatingKeys, k) {
			p.held = k
			p.repeatAt = now.Add(firstRepeat)
		}
	}
	if !ebiten.IsKeyPressed(p.held) {
		p.repeatAt = time.Time{}
	} else if !p.repeatAt.IsZero() && now.After(p.repeatAt) {
		in.Keys = append(in.Keys, p.held)
		in.Repeats = append(in.Repeats, p.held)
		p.repeatAt = now.Add(nextRepeat)
	}
}
