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
	open         bool // there is a caret, so a session is running
	failed       bool // the system has no input method that works
	listening    bool // the input method had the keys as of the last frame
	delayedPress bool // a press of the mouse waits for the next frame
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
	in.Pressed = in.Pressed || c.delayedPress
	c.delayedPress = false
	wasOpen := c.open
	c.open = caret.H > 0 && !c.failed
	if !c.open {
		if wasOpen {
			c.Cancel()
		}
		return
	}
	x := int(caret.X * scale)
	c.caret = image.Rect(x, int(caret.Y*scale), x+1, int((caret.Y+caret.H)*scale))
	c.committed = nil
	handled, err := c.Update()
	if err != nil {
		c.failed = true // plain typing still works
		return
	}
	if in.Pressed && c.composing != "" { // the text goes into its field before the press can take the caret elsewhere
		c.Confirm()
		in.Pressed = false
		c.delayedPress = true
	}
	in.Composing = c.composing
	if wasOpen && c.listening || len(c.committed) > 0 {
		in.Chars = c.committed
	}
	c.listening = listening()
	plainTyping := c.composing == "" && len(in.Chars) > 0 && in.Chars[0] <= unicode.MaxASCII
	if handled && !plainTyping {
		in.Keys = nil // the keys were meant for the input method
	}
}
