package lessons

import (
	"testing"
	"time"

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

func TestWithoutTheTechniquesTheBallJumpsAndTheSameKickMisses(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("A contested ball")
		b.next()
		expect.Equal(b.t, "Bo's wind-up on Ada's screen without them", read(b.off.Screens[ada]).Player(b.Seats[bo]).Kick.Left, 0)
		caption := b.next()
		jumps := b.off.Screens[ada].Last().PropCorrections
		if len(jumps) != 1 || jumps[0].Size() < 1 || len(b.Screens[ada].Last().PropCorrections) > 0 {
			b.t.Fatalf("got the corrections %+v without them and %+v with them", jumps, b.Screens[ada].Last().PropCorrections)
		}
		b.quotes(caption, jumps[0].Size())
		b.says(b.next(), "%d ms", b.stats(ada).InputDelay.Round(time.Millisecond).Milliseconds())
		expect.Above(b.t, "the input delay in seconds", b.stats(ada).InputDelay.Seconds(), 0.04)
		for _, run := range []record{b.record, b.off} {
			expect.Equal(b.t, "Ada's wind-up", read(run.Screens[ada]).Me().Kick.Connects, true)
		}
		caption = b.next()
		if on, off := b.adasKick(), b.off.adasKick(); on.Why() != core.WhyPropHit || off.Why() == core.WhyPropHit {
			b.t.Errorf("the kick is %v with them and %v without, want it to count only with them", on.Why(), off.Why())
		}
		b.quotes(caption, b.off.adasKick().Trace.Miss)
		b.ends()
	})
}
