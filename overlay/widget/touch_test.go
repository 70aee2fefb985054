package widget_test

import (
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// list is twenty buttons and a slider, in an area that has room for five rows.
type list struct {
	ui      widget.UI
	now     time.Time
	offset  float64
	slid    float64
	clicked []int
}

func (l *list) frame(touches ...widget.Touch) {
	l.now = l.now.Add(20 * time.Millisecond)
	l.ui.Begin(widget.Input{Touches: touches, Now: l.now}, 400, 400, 1)
	l.ui.Scroll(paint.Rect{W: 300, H: 200}, &l.offset, func(rest *paint.Rect) {
		l.ui.Slider(rest.CutTop(40), "slider", "", &l.slid, 100, 1)
		for row := 1; row <= 20; row++ {
			if l.ui.Button(rest.CutTop(40).Inset(0, 8), "", false) {
				l.clicked = append(l.clicked, row)
			}
		}
	})
	l.ui.End()
}

// stroke lands a finger, moves it by a step in each of some frames, and lifts it.
func (l *list) stroke(from, step paint.Point, frames int) {
	touch := widget.Touch{ID: int(l.now.UnixMilli()), From: from, At: from, Landed: true}
	for range frames {
		l.frame(touch)
		touch.Landed = false
		touch.At = touch.At.Add(step.X, step.Y)
	}
	touch.Lifted = true
	l.frame(touch)
}

func TestTapClicksEvenBetweenTwoFramesOrJustOffItsButton(t *testing.T) {
	var l list
	l.frame()
	l.stroke(paint.Pt(50, 60), paint.Point{}, 0)
	l.stroke(paint.Pt(50, 114), paint.Pt(1, 0), 3)
	l.stroke(paint.Pt(350, 60), paint.Point{}, 3)
	if len(l.clicked) != 2 || l.clicked[0] != 1 || l.clicked[1] != 2 {
		t.Errorf("the rows %v were clicked, want 1 and 2", l.clicked)
	}
}

func TestDragScrollsAListWithoutClickingAndATapStopsItsGlide(t *testing.T) {
	var l list
	l.stroke(paint.Pt(50, 180), paint.Pt(0, -20), 5)
	if l.offset != 100 {
		t.Errorf("a drag of 100 has scrolled by %g", l.offset)
	}
	l.frame()
	l.frame()
	glided := l.offset
	l.stroke(paint.Pt(50, 100), paint.Point{}, 2)
	l.frame()
	if glided < 120 || l.offset != glided || len(l.clicked) > 0 {
		t.Errorf("it glided to %g and rests at %g, with %v clicked; want it stopped beyond 120, and no click", glided, l.offset, l.clicked)
	}
}

func TestSliderInAListTakesOnlyADragAlongIt(t *testing.T) {
	var along, across list
	along.stroke(paint.Pt(100, 20), paint.Pt(20, -1), 4)
	across.stroke(paint.Pt(100, 35), paint.Pt(1, -8), 4)
	if along.slid == 0 || along.offset != 0 || across.slid != 0 || across.offset == 0 {
		t.Errorf("along it gives %g and scrolls %g, and across it gives %g and scrolls %g", along.slid, along.offset, across.slid, across.offset)
	}
}

func TestPinchTurnsTheWheelAndIsNoTap(t *testing.T) {
	var l list
	one := widget.Touch{ID: 1, From: paint.Pt(100, 300), At: paint.Pt(100, 300), Landed: true}
	other := widget.Touch{ID: 2, From: paint.Pt(200, 300), At: paint.Pt(200, 300), Landed: true}
	l.frame(one, other)
	one.Landed, other.Landed = false, false
	other.At.X = 244
	l.frame(one, other)
	if got := l.ui.Input.Wheel; math.Abs(got-2) > 1e-9 {
		t.Errorf("spreading by 1.2 twice turns the wheel by %g notches, want 2", got)
	}
	one.Lifted = true
	l.frame(one)
	if l.ui.Input.Pressed {
		t.Error("the finger that stood still has clicked as it lifted")
	}
}
