package lab

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/physics"
)

func TestALongFreezeCausesNoTimeout(t *testing.T) {
	inLab(t, func(b bench) {
		b.watch(time.Second)
		b.Freeze(true)
		b.watch(time.Minute)
		b.Freeze(false)
		b.Input(Bo).Move = up
		b.watch(time.Second)
		for _, h := range b.screens {
			above(b.t, "frames on a screen", len(h), 60)
			if i := slices.IndexFunc(h, func(f *netcode.Frame) bool { return f.Status.Stale }); i >= 0 {
				b.t.Errorf("the frame at %v has the status %+v, want none stale", h[i].At, h[i].Status)
			}
		}
		below(b.t, "Bo's y on Ada's screen once play goes on", b.onScreen(Ada, Bo).Y, 7)
	})
}

func TestSteppingGoesByOneTickOrOneMessage(t *testing.T) {
	inLab(t, func(b bench) {
		b.watch(time.Second)
		shown := func() float64 { return b.Panes()[1].History.Last().Predicted }
		last := shown()
		for i, by := range []int{-1, -1, 1, 1, 1, 1} {
			b.StepTick(by)
			equal(b.t, fmt.Sprint("the tick after step ", i), shown(), last+float64(by))
			last = shown()
		}
		var ticks []int
		for range 40 {
			b.StepMessage(-1)
			m := b.Selected
			equal(b.t, "the selected message's fate", m.Fate, Arrived)
			equal(b.t, "the moment shown for it", b.Moment(), m.Ends)
			equal(b.t, "its time on the way", m.Ends-m.Sent, 100*time.Millisecond)
			differs(b.t, "its kind", m.Kind, Other)
			if m.Player == Ada && m.Kind == Snapshot {
				ticks = append(ticks, int(m.Tick))
			}
		}
		if len(ticks) != 14 || ticks[0]-ticks[13] != 13 { // two snapshots on each tick, and two inputs on every other
			b.t.Errorf("forty messages hold Ada's snapshots of the ticks %v, want fourteen in a row", ticks)
		}
	})
}

func TestGoingBackShowsEachCaptionWithItsPictureAgain(t *testing.T) {
	inLab(t, func(b bench) {
		type page struct {
			caption  string
			moment   time.Duration
			ada      [3]physics.Vec
			inFlight int
		}
		look := func() page {
			p := page{b.Progress().Caption, b.Moment(), [3]physics.Vec{b.in(0, Ada), b.in(1, Ada), b.in(2, Ada)}, 0}
			for _, m := range b.Messages() {
				if m.Fate == Flying && m.Sent <= p.moment {
					p.inFlight++
				}
			}
			return p
		}
		again := func(want page) {
			t.Helper()
			b.watch(time.Second)
			if got := look(); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
		b.start("Correction") // it restages the players, which clears the rig's histories
		var pages []page
		for range 4 {
			b.next()
			pages = append(pages, look())
		}
		for _, i := range []int{2, 1, 0, 0} {
			b.Back()
			again(pages[i])
		}
		b.StepTick(-1)
		if got, from := b.Moment(), pages[0].moment; got >= from || got < from-2*tick {
			b.t.Errorf("a step back leads to %v, want up to two ticks before the caption on show, at %v", got, from)
		}
		for _, want := range pages[1:] {
			b.must(b.Continue())
			again(want)
		}
	})
}

func TestGoingBackBetweenCaptionsChangesNothingThatFollows(t *testing.T) {
	inLab(t, func(b bench) {
		b.start("Correction")
		want := []string{b.next(), b.next(), b.next()}
		b.start("Correction")
		b.next()
		b.next()
		b.must(b.Continue())
		b.watch(time.Second)
		equal(b.t, "paused between captions", b.Paused(), false)
		b.Back()
		b.says(b.Progress().Caption, "%s", want[1])
		b.says(b.next(), "%s", want[2])
	})
}
