package server_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestShotFiredBeforeTheNewsOfOnesDeathCountsFor100ms(t *testing.T) {
	for dead, refusal := range map[schema.Tick]string{0: "", 3: "", 6: "", 7: core.RefusedDead} {
		t.Run(fmt.Sprint(dead, " ticks"), func(t *testing.T) {
			s := arenatest.Field()
			s.Fog = true
			arenatest.PlayParallel(t, s, func(t *testing.T, a *arena) {
				shooter, target := shooterAndTarget(a, "rtt=280ms")
				shooter.Press(game.Input{Move: vec(0, 1)})
				a.Run(500 * ms)
				shooter.Press(game.Input{Move: vec(0, 1), Fire: true, Target: vec(25, 20)})
				a.Await("the pull", time.Second, func() bool { return len(shooter.View.Shots) > 0 })
				lastAlive := shooter.View.Shots[0].Tick - 1 - dead
				a.Await("the time to die", time.Second, func() bool { return a.Room.State().Tick == lastAlive })
				a.Rules.Kill(shooter.Seat(), target.Seat())
				shot := a.AwaitVerdict(shooter)
				a.Run(300 * ms)

				counts := refusal == ""
				equal(t, "the refusal", shot.Verdict.Refusal, refusal)
				equal(t, "lapsed", shot.Lapsed, !counts)
				equal(t, "the target is wounded", a.Body(target).Health < game.MaxHealth, counts)
				equal(t, "the target saw a beam", len(target.EventsOf(game.EventBeam)) == 1, counts)
				equal(t, "the target has the verdict", len(target.Shots) == 1, counts)
				if counts {
					equal(t, "the reason", shot.Verdict.Why(), core.WhyHit)
					equal(t, "the mark of a trade, as the target has it", target.Shots[0].Verdict.Upset, core.WhyRefused)
					arenatest.Within(t, "metres between the two muzzles", shot.Seen.From.Dist(shot.Verdict.Trace.From), 0, 0.045)
				}
			})
		})
	}
}

func TestKillInATradeScoresAndIsRecordedAndShownInAKillcam(t *testing.T) {
	s := arenatest.Field()
	s.Fog = true
	s.Record = t.TempDir()
	arenatest.PlayParallel(t, s, func(t *testing.T, a *arena) {
		first, second := a.EnterBehind("rtt=150ms", vec(15, 20)), a.EnterBehind("rtt=150ms", vec(25, 20))
		for range 3 {
			first.Shoot(first.Drawn(second))
			a.Run(60 * ms)
			second.Shoot(second.Drawn(first))
			a.Run(time.Second)
		}
		for _, p := range []*player{first, second} {
			if score := a.Truth().Score(p.Seat()); score.Kills != 1 || score.Deaths != 1 {
				t.Fatalf("seat %d has %+v, want one kill and one death", p.Seat(), score)
			}
		}
		var killcam *match.Killcam
		a.Await("the killcam", 2*time.Second, func() bool {
			killcam = match.TakeKillcam(first.Client)
			return killcam != nil
		})
		if v := killcam.Shot.Verdict; v == nil || v.Shooter != second.Seat() || v.Upset != core.WhyRefused {
			t.Errorf("the killcam's shot has the verdict %+v, want the trade", v)
		}

		a.Server.Close(time.Now())
		rounds, _ := filepath.Glob(filepath.Join(s.Record, "*"+replay.Extension)) // the pattern is sound
		if len(rounds) != 1 {
			t.Fatalf("the server recorded %v, want one round", rounds)
		}
		recording, err := replay.Open(rounds[0])
		if err != nil {
			t.Fatal(err)
		}
		defer recording.Close()
		shots := recording.Shots()
		last := shots[len(shots)-1].Verdict
		if last.Shooter != second.Seat() || last.Why() != core.WhyHit || last.Upset != core.WhyRefused {
			t.Errorf("the last recorded verdict is %+v, want a hit in a trade", *last)
		}
	})
}

func TestDeadLiarGetsNoMoreThanOneTrade(t *testing.T) {
	rail := game.Input{Fire: true, Target: vec(30, 20)}.Pack()
	grenade := game.Input{Use: game.Grenade, Target: vec(30, 20)}.Pack()
	for name, c := range map[string]struct {
		rtt      time.Duration
		input    schema.Input
		from     schema.Tick // its first pull, after the last tick of its life; it pulls on each of the next 20
		informed bool        // it sends them only once it has heard of its death
		noRewind bool
		fired    int
	}{
		"the trigger held down":     {rtt: 300 * ms, input: rail, from: 2, fired: 1},
		"while the gun reloads":     {rtt: 300 * ms, input: rail, from: -1, fired: 1}, // the one while it lived
		"a grenade":                 {rtt: 300 * ms, input: grenade, from: 2},
		"after the window":          {rtt: 300 * ms, input: rail, from: 8},
		"after the news":            {rtt: 30 * ms, input: rail, from: 5, informed: true},
		"with lag compensation off": {rtt: 300 * ms, input: rail, from: 2, noRewind: true},
	} {
		t.Run(name, func(t *testing.T) {
			var verdicts []netcode.Verdict
			s := arenatest.Judging(&verdicts)
			if c.noRewind {
				s.Server.MaxRewind = -1
			}
			play(t, s, func(t *testing.T, a *arena) {
				bob := a.EnterAt("Bob", vec(25, 20))
				liar, lead := lieBehind(a, c.rtt)
				lastAlive := liar.Tick + lead + 2
				var pulls []forge.Input
				for i := range schema.Tick(20) {
					pulls = append(pulls, forge.Input{Tick: lastAlive + c.from + i, Input: c.input, Saw: lastAlive - 3})
				}
				if !c.informed {
					liar.Inputs(pulls...)
				}
				a.Await("the time to die", time.Second, func() bool { return a.Room.State().Tick == lastAlive })
				a.Rules.Kill(liar.Seat, bob.Seat())
				if c.informed {
					a.Await("the news", time.Second, func() bool { return liar.Tick > lastAlive })
					liar.Inputs(pulls...)
				}
				a.Run(time.Second)

				equal(t, "verdicts", len(verdicts), len(pulls))
				fired := 0
				for _, v := range verdicts {
					if v.Refusal == "" {
						fired++
					} else if v.Tick > lastAlive {
						equal(t, "the refusal", v.Refusal, core.RefusedDead)
					}
				}
				equal(t, "shots fired", fired, c.fired)
			})
		})
	}
}
