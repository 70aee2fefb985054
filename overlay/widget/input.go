package widget

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
)

// Input is one frame's mouse, keyboard and fingers. [UI.Begin] has a finger stand in for the mouse.
type Input struct {
	Mouse   paint.Point
	Down    bool         // the left button
	Pressed bool         // it went down during this frame
	Wheel   float64      // in notches; a pinch turns it too
	Keys    []ebiten.Key // those that went down, or repeated
	Repeats []ebiten.Key // those of the Keys that only repeated
	Chars   []rune
	Shift   bool

	Buttons []ebiten.MouseButton // those that went down
	// The other modifiers: each is down, or was during this frame.
	Control, Alt, Meta bool
	Composing          string // what an input method has yet to turn into Chars

	Touches []Touch // every finger that is down, or was lifted during this frame
	Typed   Typed   // into the [Field] of the last frame
	Now     time.Time

	finger finger // the one that works the widgets
}

// Take reports whether one of the keys went down, and uses it up, so that one press does one thing.
func (in *Input) Take(keys ...ebiten.Key) bool {
	i := slices.IndexFunc(in.Keys, func(k ebiten.Key) bool { return slices.Contains(keys, k) })
	if i >= 0 {
		in.Keys = slices.Delete(in.Keys, i, i+1)
	}
	return i >= 0
}

// NoInput is the input of widgets that lie under a sheet: nothing is pressed, and the mouse is over none of them.
func NoInput() Input { return Input{Mouse: paint.Pt(-1, -1)} }
