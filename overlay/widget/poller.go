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

	held     ebiten.Key
	repeatAt time.Time
	composer *composer
	touch    touch
}

// Poll returns this frame's input, for a canvas of a scale. Call it once in each Update.
func (p *Poller) Poll(now time.Time, scale float64) Input {
	const firstRepeat, nextRepeat = 350 * time.Millisecond, 40 * time.Millisecond
	x, y := ebiten.CursorPositionF()
	in := Input{
		Mouse: paint.Pt(x/scale, y/scale), Pressed: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Keys: inpututil.AppendJustPressedKeys(nil), Chars: ebiten.AppendInputChars(nil),
	}
	in.Down = in.Pressed || ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	p.touch.update(&in, scale)
	_, in.Wheel = ebiten.Wheel()
	for b := range ebiten.MouseButtonMax + 1 {
		if inpututil.IsMouseButtonJustPressed(b) {
			in.Buttons = append(in.Buttons, b)
		}
	}
	down := func(key ebiten.Key) bool { return ebiten.IsKeyPressed(key) || slices.Contains(in.Keys, key) }
	in.Shift, in.Control, in.Alt, in.Meta = down(ebiten.KeyShift), down(ebiten.KeyControl), down(ebiten.KeyAlt), down(ebiten.KeyMeta)
	for _, k := range in.Keys {
		if slices.Contains([]ebiten.Key{ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowDown, ebiten.KeyComma, ebiten.KeyPeriod}, k) {
			p.held, p.repeatAt = k, now.Add(firstRepeat)
		}
	}
	if !ebiten.IsKeyPressed(p.held) {
		p.repeatAt = time.Time{}
	} else if !p.repeatAt.IsZero() && now.After(p.repeatAt) {
		in.Keys, p.repeatAt = append(in.Keys, p.held), now.Add(nextRepeat)
	}
	if p.composer == nil {
		p.composer = newComposer()
	}
	p.composer.update(&in, p.Caret, scale)
	return in
}
