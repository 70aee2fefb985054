package shelltest

import (
	"slices"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// AsPhone makes the window a phone's screen of a size in points, such as 390 by 844. Call it again to turn the phone.
func (w *Window) AsPhone(width, height float64) {
	const density = 2
	w.Env().Phone = true
	w.Env().UI.ByTouch = true
	w.Resize(width, height, density)
	w.Step(widget.Input{})
}

// Finger is one that is down. Any number may be, and each stays where it is from frame to frame.
type Finger struct {
	w     *Window
	touch widget.Touch
}

// touches returns the fingers for one frame.
func (w *Window) touches() (touches []widget.Touch) {
	for _, f := range w.fingers {
		touches = append(touches, f.touch)
		f.touch.Landed = false
	}
	w.fingers = slices.DeleteFunc(w.fingers, func(f *Finger) bool { return f.touch.Lifted })
	return touches
}

// Land puts a finger on a point of the canvas.
func (w *Window) Land(at paint.Point) *Finger {
	w.lastFinger++
	f := &Finger{w: w, touch: widget.Touch{ID: w.lastFinger, From: at, At: at, Landed: true}}
	w.fingers = append(w.fingers, f)
	w.Step(widget.Input{})
	return f
}

// Slide moves the finger by so many units of the canvas, and returns it.
func (f *Finger) Slide(dx, dy float64) *Finger {
	f.touch.At = f.touch.At.Add(dx, dy)
	f.w.Step(widget.Input{})
	return f
}

// Lift takes the finger off the screen.
func (f *Finger) Lift() {
	f.touch.Lifted = true
	f.w.Step(widget.Input{})
}

// Cancel has the system take the finger away, as it does when the screen is locked.
func (f *Finger) Cancel() {
	f.w.fingers = slices.DeleteFunc(f.w.fingers, func(other *Finger) bool { return other == f })
	f.w.Step(widget.Input{})
}

// Touch taps labels with a finger, one after another.
func (w *Window) Touch(texts ...string) {
	w.t.Helper()
	for _, text := range texts {
		at := w.Find(text)
		if w.Screen() != w.clicked { // time passes between two taps, or they would be a double tap
			w.Land(paint.Point{}).Cancel()
		}
		w.clicked = w.Screen()
		w.Land(at).Lift()
		w.Step(widget.Input{})
	}
}

// Submit types a text on the phone's keyboard, into the field that is open, and submits it.
func (w *Window) Submit(text string) {
	w.t.Helper()
	if w.Env().UI.Keyboard.Field == nil {
		w.t.Fatalf("no text field is open for %q: %s", text, w.Text())
	}
	w.Step(widget.Input{Typed: widget.Typed{Text: text, Changed: true, Submitted: true}})
}
