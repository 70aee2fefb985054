package lessons

import (
	"fmt"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

func TestLabHasNoWeaponsThatALessonCouldPickUp(t *testing.T) {
	l, err := level.Parse(Config().Setup)
	if err != nil {
		t.Fatal(err)
	}
	expect.Equal(t, "racks", len(l.RacksInPlay()), 0)
}

func TestPredictionLessonShowsAdaThenTheServerThenBo(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("Prediction")
		start := usualPlaces[ada]
		moved := func() (own, server, other float64) {
			return b.OnScreen(ada, ada).Dist(start), b.OnServer(ada).Dist(start), b.OnScreen(bo, ada).Dist(start)
		}
		caption := b.next()
		own, server, other := moved()
		expect.Above(b.t, "metres moved on Ada's screen at first", own, 1)
		expect.Equal(b.t, "metres moved on the server at first", server, 0)
		expect.Equal(b.t, "metres moved on Bo's screen at first", other, 0)
		b.quotes(caption, own)
		b.next()
		_, server, other = moved()
		expect.Above(b.t, "metres moved on the server next", server, 1)
		expect.Equal(b.t, "metres moved on Bo's screen next", other, 0)
		b.next()
		own, server, other = moved()
		expect.Above(b.t, "metres moved on Ada's screen, ahead of the server", own, server+1)
		expect.Above(b.t, "metres moved on the server, ahead of Bo's screen", server, other+1)
		expect.Above(b.t, "metres moved on Bo's screen", other, 1)
		b.next()
		expect.Below(b.t, "metres between the two screens in the end", b.OnScreen(bo, ada).Dist(b.OnScreen(ada, ada)), 0.01)
		expect.Equal(b.t, "corrections", len(b.corrections()), 0)
		b.ends()
	})
}

func TestAuthorityLessonStopsAdaAtAGateThatShePredictedPassing(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("Authority")
		b.next()
		expect.Equal(b.t, "the gate is shut on the server", read(b.Truth).Gates.Shut(0), true)
		expect.Equal(b.t, "Ada knows it at once", b.adaKnowsGateShut(), false)
		expect.Below(b.t, "Ada's x on the server as it shuts", b.OnServer(ada).X, gateX-0.7)
		caption := b.next()
		expect.Above(b.t, "Ada's x on her screen, beyond the gate", b.OnScreen(ada, ada).X, gateX+1)
		expect.Below(b.t, "her x on the server", b.OnServer(ada).X, gateX)
		expect.Equal(b.t, "she knows by then that it is shut", b.adaKnowsGateShut(), false)
		b.quotes(caption, b.OnScreen(ada, ada).X-gateX)
		b.next()
		expect.Below(b.t, "Ada's x on her screen, back before the gate", b.OnScreen(ada, ada).X, gateX-0.7)
		expect.Above(b.t, "frames on Bo's screen", len(b.Screens[bo]), 30)
		for h := b.Screens[bo]; len(h) > 0; h = h[:len(h)-1] {
			expect.Below(b.t, fmt.Sprint("Ada's x on Bo's screen at ", h.Last().At), b.InFrame(h.Last(), ada).X, gateX-0.6)
		}
		b.ends()
	})
}

func TestCorrectionLessonEasesThenJumpsThenOnlyConfirms(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("Correction")
		b.next()
		path := b.Screens[ada].Last().Path
		expect.Above(b.t, "Ada's x in the picture, not yet corrected", b.OnScreen(ada, ada).X, gateX+1)
		expect.Below(b.t, "her x in the corrected state", path[len(path)-1].X, gateX)
		caption := b.next()
		c := b.corrections()
		if len(c) != 1 {
			b.t.Fatalf("got the corrections %+v, want one", c)
		}
		expect.Equal(b.t, "the correction's cause", c[0].Cause, core.CauseServer)
		expect.Above(b.t, "its size", c[0].Size(), 1.5)
		expect.Equal(b.t, "it snapped", c[0].Snapped, false)
		expect.Below(b.t, "Ada's x in the corrected picture", b.OnScreen(ada, ada).X, gateX)
		b.quotes(caption, b.lastCorrection().Size())
		b.next()
		if !b.stop().Compare {
			b.t.Fatal("got one run at the third caption, want a comparison")
		}
		expect.Above(b.t, "the longest step without smoothing", b.off.motion(ada).longest, 2)
		expect.Below(b.t, "Ada's x without smoothing", b.off.OnScreen(ada, ada).X, gateX)
		expect.Below(b.t, "the longest step with smoothing", b.motion(ada).longest, 0.5)
		expect.Above(b.t, "Ada's x with smoothing, still on its way", b.OnScreen(ada, ada).X, gateX)
		b.next()
		expect.Equal(b.t, "comparing at the last caption", b.stop().Compare, false)
		expect.Above(b.t, "Ada's x after a clear run", b.OnServer(ada).X, gateX+2)
		expect.Equal(b.t, "corrections in it", len(b.corrections()), 0)
		b.ends()
	})
}

func TestCorrectionLessonGivesItsCorrectionOneSize(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("Correction")
		b.next()
		b.next()
		want := core.Length(b.lastCorrection().Size())
		distance := regexp.MustCompile(`[\d.]+ [cm]?m\b`)
		for _, stop := range b.stops[:3] {
			for _, got := range distance.FindAllString(stop.Caption+" "+stop.Contrast, -1) {
				expect.Equal(b.t, "a distance in "+stop.Caption+" or "+stop.Contrast, got, want)
			}
		}
	})
}

func TestRecoveryLessonStaysStaleUntilTheSnapshot(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("Recovery")
		status := func() netcode.Status { return b.Screens[ada].Last().Status }
		wrong := func() float64 { return b.OnScreen(ada, bo).Dist(b.OnServer(bo)) }
		lost := func(p lab.Player) int { return b.Traffic(p, link.Down).Lost + b.Traffic(p, link.Up).Lost }
		b.quotes(b.next(), wrong())
		seat := b.Seats[ada]
		expect.Equal(b.t, "stale in the outage", status().Stale, true)
		expect.Above(b.t, "metres that her Bo is off", wrong(), 4)
		expect.Differs(b.t, "her body on the server", read(b.Truth).Player(seat), nil)
		expect.Above(b.t, "messages lost on Ada's leg", lost(ada), 0)
		expect.Equal(b.t, "messages lost on Bo's", lost(bo), 0)
		b.next()
		p, _ := b.Truth.Last().Player(seat)
		expect.Equal(b.t, "away once the server hears her", p.Away, false)
		expect.Equal(b.t, "stale before the snapshot", status().Stale, true)
		expect.Above(b.t, "metres that her Bo is off before it", wrong(), 4)
		b.next()
		expect.Equal(b.t, "stale after the snapshot", status().Stale, false)
		expect.Equal(b.t, "her seat", status().Seat, seat)
		expect.Below(b.t, "metres that her Bo is off after it", wrong(), 0.5)
		expect.Equal(b.t, "resumes", b.Screens[ada].Last().Stats.Resumes, 1)
		b.ends()
	})
}

func TestCompensationLessonHitsBoBehindCover(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("Lag compensation")
		exposed := func(where string, at physics.Vec, want bool) {
			b.t.Helper()
			got := read(b.Truth).World.InSight(usualPlaces[ada], at, level.PlayerRadius, 0)
			expect.Equal(b.t, fmt.Sprintf("Bo %s, at %v, is in the open", where, at), got, want)
		}
		b.next()
		exposed("on Ada's screen", b.OnScreen(ada, bo), true)
		exposed("on Bo's screen", b.OnScreen(bo, bo), false)
		b.next()
		v := b.Truth.Last().Shots[0].Verdict
		expect.Differs(b.t, "the entity hit", v.Trace.Hit, 0)
		expect.Equal(b.t, "the clamp", v.Clamp, core.NotClamped)
		exposed("on the server", b.OnServer(bo), false)
		b.next()
		expect.Below(b.t, "Bo's health", read(b.Screens[bo]).Me().Health, game.MaxHealth)
		exposed("when hurt", b.OnScreen(bo, bo), false)
		b.ends()
	})
}

func TestInterpolationLessonDrawsBoBetweenSnapshots(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("Interpolation")
		caption := b.next()
		trail := b.trail()
		n := len(trail.snapshots)
		if n < 10 || n > 11 {
			b.t.Errorf("the trail has %d snapshots, want 10 or 11", n)
		}
		expect.Above(b.t, "frames on the trail", len(trail.drawn), 5*n)
		b.quotes(caption, trail.snapshots[n-1].Dist(trail.snapshots[n-2]))

		caption = b.next()
		trail = b.trail()
		from, to := trail.snapshots[len(trail.snapshots)-2], trail.snapshots[len(trail.snapshots)-1]
		offHalfway := b.OnScreen(ada, bo).Dist(from.Lerp(to, 0.5))
		expect.Below(b.t, "metres from Bo to halfway between the newest two snapshots", offHalfway, 0.1*from.Dist(to))
		b.says(caption, "and %d, and draws", b.Screens[ada].Last().Truth.Tick)

		caption = b.next()
		expect.Above(b.t, "metres from Ada's Bo to the server's", b.OnScreen(ada, bo).Dist(b.OnServer(bo)), 0.5)
		b.quotes(caption, b.OnScreen(ada, bo).Dist(b.OnServer(bo)))

		caption = b.next()
		off, on := b.off.trail(), b.trail()
		if !slices.Equal(off.drawn, off.snapshots) {
			b.t.Errorf("without interpolation Bo is drawn at %v, want only the snapshots %v", off.drawn, off.snapshots)
		}
		expect.Above(b.t, "places drawn with interpolation", len(on.drawn), 5*len(off.drawn))
		b.says(caption, "Without it Bo moved in %d of", len(off.drawn)-1)
		b.ends()
	})
}

// widestBreak returns the longest way between two neighbours on a trail.
func widestBreak(trail []physics.Vec) (metres float64) {
	for i := 1; i < len(trail); i++ {
		metres = max(metres, trail[i].Dist(trail[i-1]))
	}
	return metres
}

func TestLossLessonBridgesTheGapsWithABuffer(t *testing.T) {
	inLab(t, func(b *bench) {
		b.start("Loss and jitter")
		b.says(b.next(), "%d of Ada's snapshots were lost", b.Traffic(ada, link.Down).Lost)
		calm := b.Screens[ada][0].Stats.Delay
		seen := b.Traffic(ada, link.Down)
		expect.Above(b.t, "snapshots lost", seen.Lost, 3)
		expect.Above(b.t, "the spread of their delays", seen.Slowest-seen.Quickest, 60*time.Millisecond)

		b.says(b.next(), "draws Bo %d ms behind", b.stats(ada).Delay.Milliseconds())
		trail := b.trail()
		expect.Above(b.t, "the buffer's depth", b.stats(ada).Delay, 2*calm)
		expect.Below(b.t, "the widest break in what is drawn", widestBreak(trail.drawn), widestBreak(trail.snapshots)/2)

		b.says(b.next(), "%d of the", b.Traffic(bo, link.Up).Lost)
		missed := b.gained(bo, func(s netcode.Stats) int64 { return s.InputsMissed })
		expect.Above(b.t, "packets of inputs lost, against twice the inputs missed", b.Traffic(bo, link.Up).Lost, 2*int(missed))

		caption := b.next()
		off, on := widestBreak(b.off.trail().drawn), widestBreak(b.trail().drawn)
		expect.Above(b.t, "the widest break without the buffer", off, 3*on)
		b.says(caption, "leapt up to %s", core.Length(off))
		b.ends()
	})
}

func TestFullLinkLessonQueuesThenSendsLessThenRecovers(t *testing.T) {
	inLab(t, func(b *bench) {
		snapshots := func(p lab.Player) lab.Traffic { return b.Traffic(p, link.Down) }
		b.start("Full link")
		b.says(b.next(), "%d snapshots came", snapshots(ada).Arrived)
		expect.Above(b.t, "Ada's traffic, against the narrow link's rate", snapshots(ada).Bits, narrowRate)
		expect.Equal(b.t, "her link is full at first", b.stats(ada).LinkFull, false)

		b.says(b.next(), "up to %d ms", snapshots(ada).Slowest.Milliseconds())
		expect.Equal(b.t, "her link is full once narrow", b.stats(ada).LinkFull, true)
		expect.Above(b.t, "her slowest snapshot in the queue", snapshots(ada).Slowest, 3*snapshots(bo).Slowest)
		expect.Equal(b.t, "her snapshots lost", snapshots(ada).Lost, 0)

		b.says(b.next(), "%.0f kbit/s", kbit(b.stats(ada).Budget))
		if got := snapshots(ada).Bits; got > narrowRate {
			b.t.Errorf("Ada is sent %v, want at most the link's %v", got, narrowRate)
		}
		expect.Below(b.t, "her snapshots within the budget", snapshots(ada).Arrived, 40)
		expect.Above(b.t, "Bo's snapshots", snapshots(bo).Arrived, 58)
		expect.Below(b.t, "her slowest snapshot once the queue has drained", snapshots(ada).Slowest, 2*snapshots(bo).Slowest)

		b.next()
		expect.Above(b.t, "her snapshots on the wide link again", snapshots(ada).Arrived, 58)
		expect.Above(b.t, "her budget", b.stats(ada).Budget, narrowRate)
		expect.Equal(b.t, "her link's rate at the earlier caption", b.stops[2].Links[ada].Rate, narrowRate)
		b.ends()
	})
}
