package lab

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

func TestPredictionLessonShowsAdaThenTheServerThenBo(t *testing.T) {
	inLab(t, func(b bench) {
		b.start("Prediction")
		start := b.onServer(Ada)
		moved := func() (own, server, other float64) {
			return b.onScreen(Ada, Ada).Dist(start), b.onServer(Ada).Dist(start), b.onScreen(Bo, Ada).Dist(start)
		}
		caption := b.next()
		own, server, other := moved()
		above(b.t, "metres moved on Ada's screen at first", own, 1)
		equal(b.t, "metres moved on the server at first", server, 0)
		equal(b.t, "metres moved on Bo's screen at first", other, 0)
		b.quotes(caption, own)
		b.next()
		_, server, other = moved()
		above(b.t, "metres moved on the server next", server, 1)
		equal(b.t, "metres moved on Bo's screen next", other, 0)
		b.next()
		own, server, other = moved()
		above(b.t, "metres moved on Ada's screen, ahead of the server", own, server+1)
		above(b.t, "metres moved on the server, ahead of Bo's screen", server, other+1)
		above(b.t, "metres moved on Bo's screen", other, 1)
		b.next()
		below(b.t, "metres between the two screens in the end", b.onScreen(Bo, Ada).Dist(b.onScreen(Ada, Ada)), 0.01)
		equal(b.t, "corrections", len(b.corrections()), 0)
		b.ends()
	})
}

func TestAuthorityLessonStopsAdaAtAGateThatShePredictedPassing(t *testing.T) {
	inLab(t, func(b bench) {
		b.start("Authority")
		b.next()
		equal(b.t, "the gate is shut on the server", b.read(b.truth).Gates.Shut(0), true)
		equal(b.t, "Ada knows it at once", b.adaKnowsGateShut(), false)
		below(b.t, "Ada's x on the server as it shuts", b.onServer(Ada).X, gateX-0.7)
		caption := b.next()
		above(b.t, "Ada's x on her screen, beyond the gate", b.onScreen(Ada, Ada).X, gateX+1)
		below(b.t, "her x on the server", b.onServer(Ada).X, gateX)
		equal(b.t, "she knows by then that it is shut", b.adaKnowsGateShut(), false)
		b.quotes(caption, b.onScreen(Ada, Ada).X-gateX)
		b.next()
		below(b.t, "Ada's x on her screen, back before the gate", b.onScreen(Ada, Ada).X, gateX-0.7)
		above(b.t, "frames on Bo's screen", len(b.screens[Bo]), 30)
		for h := b.screens[Bo]; len(h) > 0; h = h[:len(h)-1] {
			below(b.t, fmt.Sprint("Ada's x on Bo's screen at ", h.Last().At), b.drawn(h, Ada).X, gateX-0.6)
		}
		b.ends()
	})
}

func TestCorrectionLessonEasesThenJumpsThenOnlyConfirms(t *testing.T) {
	inLab(t, func(b bench) {
		b.start("Correction")
		b.next()
		path := b.screens[Ada].Last().Path
		above(b.t, "Ada's x in the picture, not yet corrected", b.onScreen(Ada, Ada).X, gateX+1)
		below(b.t, "her x in the corrected state", path[len(path)-1].X, gateX)
		caption := b.next()
		c := b.corrections()
		if len(c) != 1 {
			b.t.Fatalf("got the corrections %+v, want one", c)
		}
		equal(b.t, "the correction's cause", c[0].Cause, core.CauseServer)
		above(b.t, "its size", c[0].Size(), 1.5)
		equal(b.t, "it snapped", c[0].Snapped, false)
		below(b.t, "Ada's x in the corrected picture", b.onScreen(Ada, Ada).X, gateX)
		b.says(caption, "%.2f m", b.lastCorrection().Size())
		b.next()
		if !b.Comparing() {
			b.t.Fatal("got one run at the third caption, want a comparison")
		}
		above(b.t, "the longest step without smoothing", b.twin.motion(Ada).longest, 2)
		below(b.t, "Ada's x without smoothing", b.in(offPane, Ada).X, gateX)
		below(b.t, "the longest step with smoothing", b.motion(Ada).longest, 0.5)
		above(b.t, "Ada's x with smoothing, still on its way", b.in(onPane, Ada).X, gateX)
		b.next()
		equal(b.t, "comparing at the last caption", b.Comparing(), false)
		above(b.t, "Ada's x after a clear run", b.onServer(Ada).X, gateX+2)
		equal(b.t, "corrections in it", len(b.corrections()), 0)
		b.ends()
	})
}

func TestRecoveryLessonStaysStaleUntilTheSnapshot(t *testing.T) {
	inLab(t, func(b bench) {
		b.start("Recovery")
		seat := b.seats[Ada]
		status := func() netcode.Status { return b.screens[Ada].Last().Status }
		wrong := func() float64 { return b.onScreen(Ada, Bo).Dist(b.onServer(Bo)) }
		lost := func(p Player) (n int) {
			for _, m := range b.Messages() {
				if m.Player == p && m.Fate == Lost {
					n++
				}
			}
			return n
		}
		b.quotes(b.next(), wrong())
		equal(b.t, "stale in the outage", status().Stale, true)
		above(b.t, "metres that her Bo is off", wrong(), 4)
		differs(b.t, "her body on the server", b.read(b.truth).Player(seat), nil)
		above(b.t, "messages lost on Ada's leg", lost(Ada), 0)
		equal(b.t, "messages lost on Bo's", lost(Bo), 0)
		b.next()
		p, _ := b.truth.Last().Player(seat)
		equal(b.t, "away once the server hears her", p.Away, false)
		equal(b.t, "stale before the snapshot", status().Stale, true)
		above(b.t, "metres that her Bo is off before it", wrong(), 4)
		b.next()
		equal(b.t, "stale after the snapshot", status().Stale, false)
		equal(b.t, "her seat", status().Seat, seat)
		below(b.t, "metres that her Bo is off after it", wrong(), 0.5)
		equal(b.t, "resumes", b.screens[Ada].Last().Stats.Resumes, 1)
		b.ends()
	})
}

func TestCompensationLessonHitsBoBehindCover(t *testing.T) {
	inLab(t, func(b bench) {
		b.start("Lag compensation")
		exposed := func(where string, at physics.Vec, want bool) {
			b.t.Helper()
			got := b.world.InSight(usualPlaces[Ada], at, level.PlayerRadius, 0)
			equal(b.t, fmt.Sprintf("Bo %s, at %v, is in the open", where, at), got, want)
		}
		b.next()
		exposed("on Ada's screen", b.onScreen(Ada, Bo), true)
		exposed("on Bo's screen", b.onScreen(Bo, Bo), false)
		b.next()
		v := b.truth.Last().Shots[0].Verdict
		differs(b.t, "the entity hit", v.Trace.Hit, 0)
		equal(b.t, "the clamp", v.Clamp, core.NotClamped)
		exposed("on the server", b.onServer(Bo), false)
		b.next()
		below(b.t, "Bo's health", b.read(b.screens[Bo]).Me().Health, game.MaxHealth)
		exposed("when hurt", b.onScreen(Bo, Bo), false)
		b.ends()
	})
}

func TestInterpolationLessonDrawsBoBetweenSnapshots(t *testing.T) {
	inLab(t, func(b bench) {
		b.start("Interpolation")
		caption := b.next()
		trail := b.Panes()[0].Trail
		n := len(trail.Snapshots)
		if n < 10 || n > 11 {
			b.t.Errorf("the trail has %d snapshots, want 10 or 11", n)
		}
		above(b.t, "frames on the trail", len(trail.Drawn), 5*n)
		b.quotes(caption, trail.Snapshots[n-1].Dist(trail.Snapshots[n-2]))

		caption = b.next()
		trail = b.Panes()[0].Trail
		from, to := trail.Snapshots[len(trail.Snapshots)-2], trail.Snapshots[len(trail.Snapshots)-1]
		below(b.t, "metres from Bo to halfway between the newest two snapshots", b.in(0, Bo).Dist(from.Lerp(to, 0.5)), 0.1*from.Dist(to))
		b.says(caption, "and %d, and draws", b.screens[Ada].Last().Truth.Tick)

		caption = b.next()
		above(b.t, "metres from Ada's Bo to the server's", b.in(0, Bo).Dist(b.in(1, Bo)), 0.5)
		b.quotes(caption, b.in(0, Bo).Dist(b.in(1, Bo)))

		caption = b.next()
		off, on := b.Panes()[offPane].Trail, b.Panes()[onPane].Trail
		if !slices.Equal(off.Drawn, off.Snapshots) {
			b.t.Errorf("without interpolation Bo is drawn at %v, want only the snapshots %v", off.Drawn, off.Snapshots)
		}
		above(b.t, "places drawn with interpolation", len(on.Drawn), 5*len(off.Drawn))
		b.says(caption, "Without it Bo moved in %d of", len(off.Drawn)-1)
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
	inLab(t, func(b bench) {
		crosses := func(p Player, kind Kind) (n int) {
			for _, m := range b.Messages() {
				if m.Player == p && m.Kind == kind && m.Fate == Lost && b.Moment()-m.Ends < time.Second {
					n++
				}
			}
			return n
		}
		b.start("Loss and jitter")
		calm := b.stats(Ada).Delay
		b.says(b.next(), "%d of Ada's snapshots were lost", crosses(Ada, Snapshot))
		seen := b.traffic(Ada, Snapshot)
		above(b.t, "snapshots lost", seen.lost, 3)
		above(b.t, "the spread of their delays", seen.slowest-seen.quickest, 60*time.Millisecond)

		b.says(b.next(), "draws Bo %d ms behind", b.stats(Ada).Delay.Milliseconds())
		trail := b.Panes()[0].Trail
		above(b.t, "the buffer's depth", b.stats(Ada).Delay, 2*calm)
		below(b.t, "the widest break in what is drawn", widestBreak(trail.Drawn), widestBreak(trail.Snapshots)/2)

		b.says(b.next(), "%d of the", crosses(Bo, Inputs))
		missed := b.gained(Bo, func(s netcode.Stats) int64 { return s.InputsMissed })
		above(b.t, "packets of inputs lost, against twice the inputs missed", crosses(Bo, Inputs), 2*int(missed))

		caption := b.next()
		off, on := widestBreak(b.Panes()[offPane].Trail.Drawn), widestBreak(b.Panes()[onPane].Trail.Drawn)
		above(b.t, "the widest break without the buffer", off, 3*on)
		b.says(caption, "leapt up to %.2f m", off)
		b.ends()
	})
}

func TestFullLinkLessonQueuesThenSendsLessThenRecovers(t *testing.T) {
	inLab(t, func(b bench) {
		snapshots := func(p Player) traffic { return b.traffic(p, Snapshot) }
		b.start("Full link")
		b.says(b.next(), "%d snapshots came", snapshots(Ada).arrived)
		above(b.t, "Ada's traffic, against the narrow link's rate", b.sentDown(Ada), narrowRate)
		equal(b.t, "her link is full at first", b.stats(Ada).LinkFull, false)

		b.says(b.next(), "up to %d ms", snapshots(Ada).slowest.Milliseconds())
		equal(b.t, "her link is full once narrow", b.stats(Ada).LinkFull, true)
		above(b.t, "her slowest snapshot in the queue", snapshots(Ada).slowest, 3*snapshots(Bo).slowest)
		equal(b.t, "her snapshots lost", snapshots(Ada).lost, 0)

		b.says(b.next(), "%.0f kbit/s", kbit(b.stats(Ada).Budget))
		if got := b.sentDown(Ada); got > narrowRate {
			b.t.Errorf("Ada is sent %v, want at most the link's %v", got, narrowRate)
		}
		below(b.t, "her snapshots within the budget", snapshots(Ada).arrived, 40)
		above(b.t, "Bo's snapshots", snapshots(Bo).arrived, 58)
		below(b.t, "her slowest snapshot once the queue has drained", snapshots(Ada).slowest, 2*snapshots(Bo).slowest)

		b.next()
		above(b.t, "her snapshots on the wide link again", snapshots(Ada).arrived, 58)
		above(b.t, "her budget", b.stats(Ada).Budget, narrowRate)
		b.Back()
		equal(b.t, "her link's rate at the earlier caption", b.Link(Ada).Rate, narrowRate)
		b.must(b.Continue())
		b.ends()
	})
}
