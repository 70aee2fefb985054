package lessons

import (
	"testing"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/core"
)

func TestEachLessonComparesOrSaysWhyNot(t *testing.T) {
	for _, lesson := range all {
		t.Run(lesson.Name, func(t *testing.T) {
			inLab(t, func(b *bench) {
				b.start(lesson.Name)
				for range b.stops {
					b.next()
					expect.Equal(b.t, "there is a second run", b.off.Record != nil, lesson.Fixed == "")
					if lesson.Fixed != "" {
						continue
					}
					expect.Differs(b.t, "the comparison's caption", b.stop().Contrast, b.stop().Caption)
					expect.Differs(b.t, "the comparison's caption", b.stop().Contrast, "")
					expect.Equal(b.t, "the second run's moment", b.off.Now, b.Now)
					off, on := b.off.Screens[ada].Last(), b.Screens[ada].Last()
					expect.Differs(b.t, "the second run's settings", off.Settings, on.Settings)
				}
			})
		})
	}
}

func TestWithoutPredictionAdaMovesLateToTheSamePlace(t *testing.T) {
	inLab(t, func(b *bench) {
		b.comparing = true
		b.start("Prediction")
		start := usualPlaces[ada]
		b.quotes(b.next(), b.OnScreen(ada, ada).Dist(start))
		expect.Below(b.t, "metres moved without prediction", b.off.OnScreen(ada, ada).Dist(start), 0.01)
		expect.Above(b.t, "metres moved with it", b.OnScreen(ada, ada).Dist(start), 1)
		b.next()
		b.next()
		b.next()
		expect.Above(b.t, "metres moved in the end without prediction", b.off.OnScreen(ada, ada).Dist(start), 5)
		expect.Below(b.t, "metres between the two ends", b.off.OnScreen(ada, ada).Dist(b.OnScreen(ada, ada)), 0.01)
	})
}

func TestWithoutCompensationTheSameShotMisses(t *testing.T) {
	inLab(t, func(b *bench) {
		b.comparing = true
		b.start("Lag compensation")
		b.next()
		caption := b.next()
		off := b.off.Truth.Last().Shots[0].Verdict
		on := b.Truth.Last().Shots[0].Verdict
		expect.Equal(b.t, "the shot's input without compensation", off.Input, on.Input)
		expect.Equal(b.t, "its tick", off.Tick, on.Tick)
		if !on.Trace.HitAvatar() || off.Trace.HitAvatar() {
			b.t.Errorf("got %+v with compensation and %+v without, want a hit only with it", on.Trace, off.Trace)
		}
		b.says(caption, "misses by %s", core.Length(off.Trace.Miss))
	})
}
