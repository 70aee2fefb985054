package lab

import (
	"testing"
	"time"
)

func TestEachLessonComparesOrSaysWhyNot(t *testing.T) {
	for _, lesson := range Lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			inLab(t, func(b bench) {
				b.start(lesson.Name)
				plain := b.next()
				moment := b.Moment()
				b.must(b.Compare(true))
				panes, caption := b.Panes(), b.Progress().Caption
				equal(b.t, "the moment after the switch", b.Moment(), moment)
				if lesson.Fixed != "" {
					equal(b.t, "the caption", caption, plain)
					equal(b.t, "the first pane's run", panes[0].Run, Only)
					differs(b.t, "the second pane's viewpoint", panes[1].From, panes[0].From)
					return
				}
				differs(b.t, "the comparison's caption", caption, plain)
				differs(b.t, "the comparison's caption", caption, "")
				equal(b.t, "the first pane's run", panes[offPane].Run, Off)
				equal(b.t, "the second pane's run", panes[onPane].Run, On)
				equal(b.t, "the second pane's viewpoint", panes[onPane].From, panes[offPane].From)
				equal(b.t, "the second pane's moment", panes[onPane].History.Last().At, panes[offPane].History.Last().At)
				differs(b.t, "the settings of the twin's client", b.twin.screens[Ada].Last().Settings, b.screens[Ada].Last().Settings)
			})
		})
	}
}

func TestWithoutPredictionAdaMovesLateToTheSamePlace(t *testing.T) {
	inLab(t, func(b bench) {
		b.must(b.Compare(true))
		b.start("Prediction")
		start := usualPlaces[Ada]
		b.quotes(b.next(), b.in(onPane, Ada).Dist(start))
		below(b.t, "metres moved without prediction", b.in(offPane, Ada).Dist(start), 0.01)
		above(b.t, "metres moved with it", b.in(onPane, Ada).Dist(start), 1)
		b.next()
		b.next()
		b.next()
		above(b.t, "metres moved in the end without prediction", b.in(offPane, Ada).Dist(start), 5)
		below(b.t, "metres between the two ends", b.in(offPane, Ada).Dist(b.in(onPane, Ada)), 0.01)
	})
}

func TestWithoutCompensationTheSameShotMisses(t *testing.T) {
	inLab(t, func(b bench) {
		b.must(b.Compare(true))
		b.start("Lag compensation")
		b.next()
		caption := b.next()
		off := b.Panes()[offPane].History.Last().Shots[0].Verdict
		on := b.Panes()[onPane].History.Last().Shots[0].Verdict
		equal(b.t, "the shot's input without compensation", off.Input, on.Input)
		equal(b.t, "its tick", off.Tick, on.Tick)
		if !on.Trace.HitAvatar() || off.Trace.HitAvatar() {
			b.t.Errorf("got %+v with compensation and %+v without, want a hit only with it", on.Trace, off.Trace)
		}
		b.says(caption, "misses by %.1f m", off.Trace.Miss)
	})
}

func TestFreePlayGivesBothRunsTheSameInputs(t *testing.T) {
	for _, technique := range Techniques {
		t.Run(technique.Name, func(t *testing.T) {
			inLab(t, func(b bench) {
				b.SetRTT(Bo, 80*time.Millisecond)
				b.must(b.Pick(technique))
				b.SetGate(false)
				b.Input(Bo).Move = up
				b.watch(time.Second)
				below(b.t, "Bo's y after the run", b.onServer(Bo).Y, 5)
				below(b.t, "metres between Bo on the two servers", b.twin.onServer(Bo).Dist(b.onServer(Bo)), 0.01)
				equal(b.t, "the twin's gate is shut", b.twin.read(b.twin.truth).Gates.Shut(0), true)
				differs(b.t, "the settings of the twin's client", b.twin.screens[Ada].Last().Settings, b.screens[Ada].Last().Settings)

				at := b.onServer(Bo)
				b.must(b.Compare(false))
				b.watch(100 * time.Millisecond)
				equal(b.t, "a twin is left after the comparison", b.twin != nil, false)
				below(b.t, "metres that Bo moved as it ended", b.onServer(Bo).Dist(at), 0.01)
				equal(b.t, "the gate is still shut", b.GateShut(), true)
				equal(b.t, "Bo's link after the comparison", b.Link(Bo).String(), "rtt=80ms")
			})
		})
	}
}
