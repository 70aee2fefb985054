package widget

import (
	"image"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/hindsight/hindsight/overlay/paint"
)

// composer takes text from the system's input method.
type composer struct {
	textinput.Composer
	caret        image.Rectangle
	open, failed bool
	listening    bool // the input method had the keys as of the last frame
	pressed      bool // a press waits for the next frame
	composing    string
	committed    []rune
}

func newComposer() *composer {
	c := &composer{}
	c.OnNewSession = func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: c.caret} }
	c.OnComposition = func(preedit *textinput.Composition) { c.composing = preedit.Text() }
	c.OnCommit = func(commit *textinput.Commit) { c.committed = append(c.committed, []rune(commit.Text())...) }
	return c
}

// update puts what has been composed in the place of a frame's plain characters, for as long as there is a caret.
func (c *composer) update(in *Input, caret paint.Rect, scale float64) {
	in.Pressed, c.pressed = in.Pressed || c.pressed, false
	wasOpen := c.open
	if c.open = caret.H > 0 && !c.failed; !c.open {
		if wasOpen {
			c.Cancel()
		}
		return
	}
	c.caret, c.committed = image.Rect(int(caret.X*scale), int(caret.Y*scale), int(caret.X*scale)+1, int((caret.Y+caret.H)*scale)), nil
	handled, err := c.Update()
	if c.failed = err != nil; c.failed {
		return // plain typing still works
	}
	if in.Pressed && c.composing != "" { // the text goes into its field before the press can take the caret elsewhere
		c.Confirm()
		in.Pressed, c.pressed = false, true
	}
	if in.Composing = c.composing; wasOpen && c.listening || len(c.committed) > 0 {
		in.Chars = c.committed
	}
	c.listening = listening()
	if handled && (c.composing != "" || len(in.Chars) == 0 || in.Chars[0] > unicode.MaxASCII) {
		in.Keys = nil // they have worked the input method
	}
}
