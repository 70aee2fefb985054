package lab

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/lab/internal/hoptest"
	"github.com/hindsight/hindsight/overlay/lab/internal/packets"
	"github.com/hindsight/hindsight/physics"
)

func TestALongFreezeCausesNoTimeout(t *testing.T) {
	inLab(t, Config{}, func(b testBench) {
		b.watch(time.Second)
		b.freeze(true)
		b.watch(time.Minute)
		b.freeze(false)
		b.give(Bo, hoptest.Input{GoY: 1})
		b.watch(time.Second)
		for _, h := range b.stage.Screens {
			expect.Above(b.t, "frames on a screen", len(h), 60)
			if i := slices.IndexFunc(h, func(f *core.Frame) bool { return f.Status.Stale }); i >= 0 {
				b.t.Errorf("the frame at %v has the status %+v, want none stale", h[i].At, h[i].Status)
			}
		}
		expect.Above(b.t, "Bo's y on Ada's screen once play goes on", b.stage.OnScreen(Ada, Bo).Y, 1)
	})
}

func TestSteppingGoesByOneTickOrOneMessage(t *testing.T) {
	inLab(t, Config{}, func(b testBench) {
		b.watch(2 * time.Second)
		shown := func() float64 { return b.views()[1].history.Last().Predicted }
		last := shown()
		for i, by := range []int{-1, -1, 1, 1, 1, 1} {
			b.stepTick(by)
			expect.Equal(b.t, fmt.Sprint("the tick after step ", i), shown(), last+float64(by))
			last = shown()
		}
		var ticks []int
		for range 40 {
			b.stepMessage(-1)
			m := b.selected
			expect.Equal(b.t, "the selected message's fate", m.Fate, packets.Arrived)
			expect.Equal(b.t, "the moment shown for it", b.moment(), m.Ends)
			expect.Equal(b.t, "its time on the way", m.Ends-m.Sent, usualRTT/2)
			expect.Differs(b.t, "its kind", m.Kind, packets.Other)
			if m.Side == int(Ada) && m.Kind == packets.Snapshot {
				ticks = append(ticks, int(m.Tick))
			}
		}
		if len(ticks) < 10 || ticks[0]-ticks[len(ticks)-1] != len(ticks)-1 {
			b.t.Errorf("forty messages hold Ada's snapshots of the ticks %v, want ten or more in a row", ticks)
		}
	})
}

func TestAPulseActsOnceInBothRunsHoweverFramesFall(t *testing.T) {
	for _, speed := range speeds {
		for _, each := range []time.Duration{time.Millisecond, 7 * time.Millisecond, 150 * time.Millisecond} {
			t.Run(fmt.Sprint(speed, " ", each), func(t *testing.T) {
				inLab(t, Config{}, func(b testBench) {
					b.must(b.pick(Prediction))
					b.speed = speed
					const presses = 3
					for range presses {
						b.give(Ada, hoptest.Input{Hop: true, Spit: true, Aim: 1})
						for end := b.stage.Now + 400*time.Millisecond; b.stage.Now < end; {
							time.Sleep(each)
							b.must(b.update(each))
							b.give(Ada, hoptest.Input{Aim: 3})
						}
					}
					for _, run := range []*Record{b.stage.Record, b.stage.Off} {
						expect.Equal(b.t, "hops", FrogOn(run, Ada).Hops, presses)
						expect.Equal(b.t, "spits", FrogOn(run, Ada).Spits, presses)
						expect.Near(b.t, "the aim of the last", float64(FrogOn(run, Ada).Aim), 100, 2)
					}
				})
			})
		}
	}
}

func TestFreePlayGivesBothRunsTheSameInputsAndRequests(t *testing.T) {
	for technique := Prediction; technique <= JitterBuffer; technique++ {
		t.Run(technique.String(), func(t *testing.T) {
			inLab(t, Config{}, func(b testBench) {
				b.setRTT(Bo, 80*time.Millisecond)
				b.must(b.pick(technique))
				on, off := b.stage.Record, b.stage.Off
				b.give(Bo, hoptest.Input{GoY: 1})
				for range 20 { // more than a client keeps tickets for
					_, err := hoptest.Croak.Send(b.stage.runs[0].sides[Bo].client, struct{ Loud bool }{})
					b.must(err)
					b.stage.mirrorRequests(Bo)
					b.watch(200 * time.Millisecond)
					b.stage.mirrorRequests(Bo)
				}
				b.watch(3 * time.Second)
				expect.Above(b.t, "Bo's y after the walk", on.OnServer(Bo).Y, 15)
				expect.Below(b.t, "metres between Bo on the two servers", off.OnServer(Bo).Dist(on.OnServer(Bo)), 0.01)
				expect.Equal(b.t, "croaks with the technique on", FrogOn(on, Bo).Croaks, 20)
				expect.Equal(b.t, "croaks with it off", FrogOn(off, Bo).Croaks, 20)
				expect.Differs(b.t, "the second run's settings", off.Screens[Ada].Last().Settings, on.Screens[Ada].Last().Settings)

				panes := b.views()
				expect.Equal(b.t, "the first two panes' runs", [2]run{panes[0].run, panes[1].run}, [2]run{offRun, onRun})
				expect.Equal(b.t, "the second pane's viewpoint", panes[1].from, panes[0].from)
				expect.Equal(b.t, "the second pane's moment", panes[1].history.Last().At, panes[0].history.Last().At)
				wanted := b.view(off, panes[0].from, offRun).history.Last()
				expect.Equal(b.t, "the first pane has the second run's frame", panes[0].history.Last() == wanted, true)

				b.must(b.compare(false))
				expect.Equal(b.t, "the second run after the comparison", b.stage.Off, nil)
				expect.Equal(b.t, "Bo's link after the comparison", b.stage.Links[Bo].String(), "rtt=80ms")
			})
		})
	}
}

func TestTrafficCountsWhatTheTimelineDraws(t *testing.T) {
	inLab(t, Config{}, func(b testBench) {
		b.stage.SetLink(Ada, link.Config{RTT: usualRTT, Loss: 0.4})
		b.watch(3 * time.Second)
		for way, kind := range map[link.Direction]packets.Kind{link.Down: packets.Snapshot, link.Up: packets.Inputs} {
			crosses := 0
			for _, m := range b.messages() {
				if m.Side == int(Ada) && m.Kind == kind && m.Fate == packets.Lost && b.moment()-m.Ends < time.Second {
					crosses++
				}
			}
			expect.Above(b.t, "crosses on Ada's side", crosses, 2)
			expect.Equal(b.t, "her packets lost", b.stage.Traffic(Ada, way).Lost, crosses)
			expect.Equal(b.t, "Bo's packets lost", b.stage.Traffic(Bo, way).Lost, 0)
		}
		expect.Equal(b.t, "Bo's snapshots in a second", b.stage.Traffic(Bo, link.Down).Arrived, b.game.Game.Rate())
	})
}

func TestTheTimelineNamesTheGamesControls(t *testing.T) {
	inLab(t, Config{}, func(b testBench) {
		for _, in := range []hoptest.Input{{GoX: 1}, {GoX: 1, Hop: true}, {GoX: 1, Aim: 1}, {}, {Spit: true, Aim: 2}} {
			b.give(Ada, in)
			b.watch(300 * time.Millisecond)
		}
		var news []string
		for _, m := range b.messages() {
			if m.Side == int(Ada) && m.News != "" {
				news = append(news, m.News)
			}
		}
		expect.Equal(b.t, "the news on Ada's side", strings.Join(news, ", "), "key, hop, key up, spit, verdict")
	})
}

func TestALargeMapIsFetchedBeforePlayBegins(t *testing.T) {
	large := make([]byte, 250<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	inLab(t, Config{Setup: large}, func(b testBench) {
		b.must(b.pick(Prediction))
		expect.Equal(b.t, "the second run's clock", b.stage.Off.Now, b.stage.Now)
		expect.Equal(b.t, "bytes of Bo's map", len(b.stage.Screens[Bo].Last().Setup), len(large))
	})
}

func TestGoingBackShowsEachCaptionWithItsPictureAgain(t *testing.T) {
	inLab(t, Config{}, func(b testBench) {
		type page struct {
			caption  string
			moment   time.Duration
			ada      [3]physics.Vec
			inFlight int
		}
		look := func() page {
			p := page{caption: b.progress().caption, moment: b.moment()}
			for i, v := range b.views() {
				p.ada[i] = b.stage.InFrame(v.history.Last(), Ada)
			}
			for _, m := range b.messages() {
				if m.Fate == packets.Flying && m.Sent <= p.moment {
					p.inFlight++
				}
			}
			return p
		}
		again := func(want page) {
			b.t.Helper()
			b.watch(time.Second)
			expect.Equal(b.t, "the page", look(), want)
		}
		b.must(b.start(Walk("Walk"))) // it sets its scene afresh, which clears the histories
		var pages []page
		for range 3 {
			b.next()
			pages = append(pages, look())
		}
		for _, i := range []int{1, 0, 0} {
			b.goBack()
			again(pages[i])
		}
		b.stepTick(-1)
		if got, from := b.moment(), pages[0].moment; got >= from || got < from-2*b.stage.tick() {
			b.t.Errorf("a step back leads to %v, want up to two ticks before the caption on show, at %v", got, from)
		}
		for _, want := range pages[1:] {
			b.must(b.goOn())
			again(want)
		}
	})
}

func TestGoingBackBetweenCaptionsChangesNothingThatFollows(t *testing.T) {
	inLab(t, Config{}, func(b testBench) {
		b.must(b.start(Walk("Walk")))
		want := []string{b.next(), b.next(), b.next()}
		b.must(b.start(Walk("Walk")))
		b.next()
		b.next()
		b.must(b.goOn())
		b.watch(100 * time.Millisecond)
		expect.Equal(b.t, "paused between captions", b.paused(), false)
		b.goBack()
		expect.Equal(b.t, "the second caption", b.progress().caption, want[1])
		expect.Equal(b.t, "the third", b.next(), want[2])
	})
}

func TestTheSwitchKeepsALessonsMomentAndEachLessonLeadsToTheNext(t *testing.T) {
	lessons := []*Lesson{Walk("First"), Walk("Second")}
	inLab(t, Config{Lessons: lessons}, func(b testBench) {
		b.must(b.start(lessons[0]))
		plain := b.next()
		moment := b.moment()
		b.must(b.compare(true))
		expect.Equal(b.t, "the moment after the switch", b.moment(), moment)
		expect.Equal(b.t, "the caption of a step without a contrast", b.progress().caption, plain)
		expect.Equal(b.t, "the first pane's run", b.views()[0].run, offRun)
		b.must(b.compare(false))
		b.next()
		expect.Equal(b.t, "comparing at a step that asks for it", b.paired(), true)
		b.next()
		expect.Equal(b.t, "comparing after it", b.paired(), false)
		b.must(b.goOn())
		expect.Equal(b.t, "the lesson after the first", b.progress().lesson, lessons[1])
		for range 3 {
			b.next()
		}
		b.must(b.goOn())
		expect.Equal(b.t, "the lesson after the last", b.progress().lesson, nil)
		expect.Equal(b.t, "paused in free play", b.paused(), false)
	})
}

func TestAFaultyLessonSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	only := func(step Step) func(*Stage) []Step { return func(*Stage) []Step { return []Step{step} } }
	caption := func() string { return "Done." }
	breakRules := func(s *Stage) []Step {
		s.Visit(func(_ *server.Room, rules server.Rules) { rules.(*hoptest.Rules).Broken = true })
		return []Step{{For: time.Second, Caption: caption}}
	}
	for want, lesson := range map[string]*Lesson{
		"needs Steps":     {},
		"needs a Caption": {Steps: only(Step{})},
		"does not end":    {Steps: only(Step{Until: func() bool { return false }, Caption: caption, Speed: 50})},
		"is unknown":      {Steps: only(Step{Caption: caption}), Technique: 99},
		"snapshot":        {Steps: only(Step{Caption: caption}), SnapshotRate: 11},
		"the pond is dry": {Steps: breakRules},
	} {
		synctest.Test(t, func(t *testing.T) {
			_, err := Rehearse(hoptest.Game(false), Config{}, lesson)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got the error %v, want one that says %q", err, want)
			}
		})
	}
}
