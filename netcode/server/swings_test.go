package server_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/brawltest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/sim"
	"github.com/hindsight/hindsight/physics"
)

// standing is the height of a fighter's middle on the floor.
const standing = brawltest.FloorY - brawltest.FighterHeight/2 - 0.01

var slowLink = link.Config{RTT: 150 * time.Millisecond}

// lineUp stands the fighters on the floor, in order of seat, and lets every screen catch up.
func lineUp(b *brawltest.Bout, places ...float64) {
	b.Run(300 * time.Millisecond) // for the inputs that are on their way
	b.Arrange(func() {
		for i, x := range places {
			b.Rules.Put(schema.Seat(i+1), physics.Vec{X: x, Y: standing})
		}
	})
	b.Run(time.Second)
}

// swing has the first player attack to the right, and waits for the verdict.
func swing(b *brawltest.Bout, weapon int32) {
	b.Players[0].Input = brawltest.Def.Pack(brawltest.Input{Attack: true, Weapon: weapon})
	b.Run(700 * time.Millisecond)
}

func wounds(b *brawltest.Bout, seat schema.Seat) int32 {
	return brawltest.Fighters.For(b.State(), seat).Wounds
}

// lastVerdict returns the last that a player was told, and its sentence.
func lastVerdict(t *testing.T, p *nettest.Player) (*core.Verdict, string) {
	t.Helper()
	shots := p.View.Shots
	if len(shots) == 0 || shots[len(shots)-1].Verdict == nil {
		t.Fatalf("seat %d was told of no verdict", p.View.Status.Seat)
	}
	shot := shots[len(shots)-1]
	shooter := fmt.Sprint("P", shot.Verdict.Shooter)
	if shot.Own {
		shooter = ""
	}
	return shot.Verdict, shot.Verdict.Explain(brawltest.NewGame(), shooter, func(p *core.Pose) string { return fmt.Sprint("P", p.Owner) })
}

func TestASwingAtNobodySaysSo(t *testing.T) {
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 1, Link: slowLink}, func(t *testing.T, b *brawltest.Bout) {
		lineUp(b, -4)
		swing(b, brawltest.Sword)
		_, got := lastVerdict(t, b.Players[0])
		if want := "Your swing hit nothing"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestSecondVictimOfAnArc(t *testing.T) {
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 4, Link: slowLink}, func(t *testing.T, b *brawltest.Bout) {
		lineUp(b, -4, -3.1, -2.2, 1)
		swing(b, brawltest.Sword)
		if got := [...]int32{wounds(b, 1), wounds(b, 2), wounds(b, 3), wounds(b, 4)}; got != [...]int32{0, 1, 1, 0} {
			t.Errorf("the wounds are %v, want one each for P2 and P3", got)
		}
		for _, p := range b.Players[:3] {
			v, sentence := lastVerdict(t, p)
			if want := " swing hit P2 and P3"; !strings.HasSuffix(sentence, want) || v.Trace.Hit != brawltest.Fighters.ID(2) {
				t.Errorf("seat %d is told %q with Hit %d, want %q and the nearer victim", p.View.Status.Seat, sentence, v.Trace.Hit, want)
			}
		}
		if n := len(b.Players[3].View.Shots); n != 0 {
			t.Errorf("a bystander was told of %d shots", n)
		}
		if got := b.Report().Shots; got.SeenHits != 2 || got.Confirmed != 2 {
			t.Errorf("the tally has %d of %d seen hits confirmed, want 2 of 2", got.Confirmed, got.SeenHits)
		}
	})
}

func TestEachFormIsExplainedTargetByTarget(t *testing.T) {
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 3, Link: slowLink}, func(t *testing.T, b *brawltest.Bout) {
		for _, c := range []struct {
			weapon        int32
			second, third float64 // metres ahead of the first
			why           core.Why
			want          string
		}{
			{brawltest.Sword, 2.215, 5, core.WhyShort, "Your swing fell 11 cm short of P2"},
			{brawltest.Sword, 1, 2.405, core.WhyHit, "Your swing hit P2. It fell 30 cm short of P3"},
			{brawltest.Sword, -0.905, 5, core.WhyWide, "Your swing faced away from P2, and missed by 50 cm"},
			{brawltest.Bomb, 2.8, -0.85, core.WhyHit, "Your blast hit P2 and P3"},
			{brawltest.Spear, 2.5, 5, core.WhyHit, "Your thrust hit P2"},
			{brawltest.Scattergun, 3, 4.5, core.WhyHit, "Your spread hit P2 with 3 of its 7 rays. It would have reached P3, but P2 stood in the way"},
		} {
			lineUp(b, -4, -4+c.second, -4+c.third)
			swing(b, c.weapon)
			v, sentence := lastVerdict(t, b.Players[0])
			if sentence != c.want || v.Why() != c.why {
				t.Errorf("got %q (%v), want %q (%v)", sentence, v.Why(), c.want, c.why)
			}
		}
	})
}

func TestOneVictimOfASwingLapsesWithoutTheOther(t *testing.T) {
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 3, Link: slowLink}, func(t *testing.T, b *brawltest.Bout) {
		lineUp(b, -4, -3.1, -2.2)
		b.Arrange(func() { b.Rules.Room.Remove(brawltest.Fighters.ID(3)) })
		swing(b, brawltest.Sword)
		v, sentence := lastVerdict(t, b.Players[0])
		if want := "Your swing hit P2. It hit P3 on your screen, but P3 had already died, respawned or left"; sentence != want {
			t.Errorf("got %q, want %q: %+v", sentence, want, v)
		}
		if got := b.Report().Shots; got.Confirmed != 1 || got.SeenHits != 1 || got.Lapsed != 1 {
			t.Errorf("the tally is %+v, want one hit confirmed and one lapsed", got)
		}
	})
}

func TestSwingThatIsLostToLagIsGivenACheckedReason(t *testing.T) {
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 2, Link: slowLink}, func(t *testing.T, b *brawltest.Bout) {
		swinger := b.Players[0].Client
		for _, compensated := range []bool{true, false} {
			swinger.Configure(core.Settings{NoRewind: !compensated})
			lineUp(b, -5, -3.05)
			b.Players[1].Input = brawltest.Def.Pack(brawltest.Input{GoX: 1})
			b.Run(120 * time.Millisecond)
			swing(b, brawltest.Sword)
			b.Players[1].Input = schema.Input{}
			v, sentence := lastVerdict(t, b.Players[0])
			why, ending := core.WhyHit, "Your swing hit P2"
			if !compensated {
				why, ending = core.WhyRewindLimit, " short on the server: lag compensation was off. Otherwise it would have hit"
			}
			if v.Why() != why || !strings.HasSuffix(sentence, ending) {
				t.Errorf("got %q (%v), want %v and a sentence that ends %q", sentence, v.Why(), why, ending)
			}
		}
	})
}

func TestNobodyLearnsOfAHiddenVictim(t *testing.T) {
	for _, weapon := range []int32{brawltest.Sword, brawltest.Scattergun} {
		var audit sim.Audit
		setting := brawltest.Setting{Seed: 1, Players: 3, Link: slowLink, Audit: &audit}
		brawltest.Play(t, setting, func(t *testing.T, b *brawltest.Bout) {
			hidden := brawltest.Fighters.ID(2)
			b.Rules.Hides = func(_ schema.Seat, e *schema.Entity) bool { return e.ID == hidden }
			lineUp(b, -4, -3.1, -2.2)
			swing(b, weapon)
			own, _ := lastVerdict(t, b.Players[1])
			if wounds(b, 2) != 1 || !own.Trace.Strikes(hidden) {
				t.Errorf("the hidden player has %d wounds, and is told %+v", wounds(b, 2), own.Trace)
			}
			for _, p := range []*nettest.Player{b.Players[0], b.Players[2]} {
				v, sentence := lastVerdict(t, p)
				stopped := slices.ContainsFunc(v.Trace.Rays, func(r core.Ray) bool { return r.To != r.Clear })
				if v.Trace.Pose(hidden) != nil || v.Trace.Hit == hidden || stopped || strings.Contains(sentence, "P2") {
					t.Errorf("seat %d is told %q: %+v", p.View.Status.Seat, sentence, v.Trace)
				}
			}
			if found := audit.Violations(); len(found) > 0 {
				t.Errorf("the audit found %q", found)
			}
		})
	}
}

func TestBrawlInFogPassesTheAudit(t *testing.T) {
	var audit sim.Audit
	brawltest.Play(t, brawltest.Setting{Seed: 2, Players: 4, Link: slowLink, Audit: &audit}, func(t *testing.T, b *brawltest.Bout) {
		b.Rules.Hides = func(seat schema.Seat, e *schema.Entity) bool {
			phase := int(b.State().Tick)/20 + int(seat) + 2*int(e.Owner)
			return e.Owner != 0 && phase%4 == 0
		}
		for i, p := range b.Players {
			p.Pilot = brawltest.NewFighter(uint64(i), int32(i))
		}
		b.Run(15 * time.Second)
		if found, hits := audit.Violations(), b.Report().Shots.Confirmed; len(found) > 0 || hits < 5 {
			t.Errorf("after %d hits the audit found %q", hits, found)
		}
	})
}

func TestFalseSightingsGiveNoExtraReach(t *testing.T) {
	const edge = brawltest.SwordReach + brawltest.FighterWidth/2
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 1}, func(t *testing.T, b *brawltest.Bout) {
		liar := forge.Lie(b.World, "Liar", link.Config{})
		b.Await("the liar to join", time.Second, func() bool { return liar.Seat != 0 })
		// strike has the liar claim that the two stood a metre apart, while the target ran away at a speed.
		strike := func(gap float64, goX int32, head time.Duration) (hit bool) {
			lineUp(b, -5+gap, -5)
			b.Players[0].Input = brawltest.Def.Pack(brawltest.Input{GoX: goX})
			b.Run(head)
			liar.Inputs(forge.Input{
				Tick: liar.Tick + 3, Saw: liar.Tick - 6, Input: brawltest.Def.Pack(brawltest.Input{Attack: true}),
				Shaped: true, Target: brawltest.Fighters.ID(1),
				From: core.Point{X: -4.7, Y: standing}, At: core.Point{X: -3.7, Y: standing},
			})
			b.Run(200 * time.Millisecond)
			b.Players[0].Input = schema.Input{}
			return wounds(b, 1) > 0
		}
		if !strike(edge-0.02, 0, 0) {
			t.Error("a target that stood 2 cm within reach was not hit")
		}
		if strike(edge+0.02, 0, 0) {
			t.Error("a target that stood 2 cm out of reach was hit")
		}
		if !strike(edge-0.1, 1, 100*time.Millisecond) {
			t.Error("a target that was within reach at the time claimed was not hit")
		}
		if strike(edge-0.1, 1, 350*time.Millisecond) {
			t.Error("a target that had left before the time claimed was hit")
		}
	})
}

func TestSwingIsNeverCalledAMissOnAScreenThatClaimsAHit(t *testing.T) {
	var verdicts []core.Verdict
	keep := func(c *server.Config) {
		c.MaxRewind = -1 // so that the swing is judged on the true places, whatever the account says
		nettest.OnTick(c, func(_ *server.Room, _ []core.Event, judged []*core.Verdict) {
			for _, v := range judged {
				verdicts = append(verdicts, *v)
			}
		})
	}
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 1, Tweak: keep}, func(t *testing.T, b *brawltest.Bout) {
		liar := forge.Lie(b.World, "Liar", link.Config{})
		b.Await("the liar to join", time.Second, func() bool { return liar.Seat != 0 })
		lineUp(b, -5+brawltest.SwordReach+brawltest.FighterWidth/2-0.02, -5)
		liar.Inputs(forge.Input{
			Tick: liar.Tick + 3, Saw: liar.Tick, Input: brawltest.Def.Pack(brawltest.Input{Attack: true}),
			Shaped: true, Target: brawltest.Fighters.ID(1),
			From: core.Point{X: -5.04, Y: standing}, At: core.Point{X: 5, Y: standing}, // from there it falls 2 cm short
		})
		b.Await("a verdict", time.Second, func() bool { return len(verdicts) > 0 })
		got := verdicts[0].Explain(brawltest.NewGame(), "", func(*core.Pose) string { return "Bo" })
		if want := "Your swing hit Bo"; got != want || verdicts[0].ViewKnown {
			t.Errorf("got %q, want %q and no known view: %+v", got, want, verdicts[0])
		}
	})
}

func TestNoSightingIsGrantedWithLagCompensationOff(t *testing.T) {
	target := brawltest.Fighters.ID(1)
	var was float64 // where the target stood after the last tick
	judged := 0
	off := func(c *server.Config) {
		c.MaxRewind = -1
		nettest.OnTick(c, func(room *server.Room, _ []core.Event, verdicts []*core.Verdict) {
			for _, v := range verdicts {
				pose := v.Trace.Pose(target)
				if pose == nil {
					continue
				}
				judged++
				if pose.At.X < was-0.01 {
					t.Errorf("the target was judged at x = %.2f, and had already run to %.2f", pose.At.X, was)
				}
			}
			if f := brawltest.Fighters.For(room.State(), 1); f != nil {
				was = f.At().X
			}
		})
	}
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 1, Tweak: off}, func(_ *testing.T, b *brawltest.Bout) {
		liar := forge.Lie(b.World, "Liar", link.Config{})
		b.Await("the liar to join", time.Second, func() bool { return liar.Seat != 0 })
		for head := time.Duration(0); head <= 120*time.Millisecond; head += 30 * time.Millisecond {
			lineUp(b, -3.2, -5)
			b.Players[0].Input = brawltest.Def.Pack(brawltest.Input{GoX: 1})
			b.Run(head)
			liar.Inputs(forge.Input{
				Tick: liar.Tick + 3, Saw: liar.Tick - 6, Input: brawltest.Def.Pack(brawltest.Input{Attack: true}),
				Shaped: true, Target: target,
				From: core.Point{X: -5, Y: standing}, At: core.Point{X: -3.2, Y: standing},
			})
			b.Run(200 * time.Millisecond)
			b.Players[0].Input = schema.Input{}
		}
	})
	if judged != 5 {
		t.Errorf("%d swings were judged, want 5", judged)
	}
}

func TestSwingThatAnUnseenStunRefusesIsLostAndHasNotLapsed(t *testing.T) {
	brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 2, Link: slowLink}, func(t *testing.T, b *brawltest.Bout) {
		lineUp(b, -4, -3)
		b.Arrange(func() { brawltest.Fighters.For(b.State(), 1).Stun = 15 })
		swing(b, brawltest.Sword)
		if got := b.Report().Shots; got.Refused["stunned"] != 1 || got.SeenHits != 1 || got.Confirmed != 0 || got.Lapsed != 0 {
			t.Errorf("the tally is %+v, want one seen hit that was refused, and none lapsed", got)
		}
	})
}

// The target of 95% is for a game in which a stun does not refuse a swing, as with the sabre. The sword's swing is lost to a
// stun that the swinger has yet to see, so its figure is far lower, and only has to stay near what the docs state.
func TestSeenSwingsCountOnAMobileLink(t *testing.T) {
	seeds := uint64(1)
	if os.Getenv("HINDSIGHT_LONG") != "" {
		seeds = 20
	}
	for name, weapon := range map[string]int32{"sword": brawltest.Sword, "sabre": brawltest.Sabre} {
		t.Run(name, func(t *testing.T) {
			var sum sim.Shots
			lost := map[string]int{}
			for seed := range seeds {
				shots := brawl(t, seed, weapon, lost)
				sum.SeenHits += shots.SeenHits
				sum.Confirmed += shots.Confirmed
				sum.Lapsed += shots.Lapsed
			}
			share := float64(sum.Confirmed) / float64(sum.SeenHits)
			withLapsed := float64(sum.Confirmed) / float64(sum.SeenHits+sum.Lapsed)
			t.Logf("%d of %d seen hits counted: %.1f%%, or %.1f%% with the %d lapsed; lost to %v",
				sum.Confirmed, sum.SeenHits, 100*share, 100*withLapsed, sum.Lapsed, lost)
			least := 0.95
			if weapon == brawltest.Sword {
				least = 0.6
			}
			if !(withLapsed >= least) || sum.SeenHits < 30*int(seeds) {
				t.Errorf("%.1f%% of %d seen hits counted, want %.0f%% of at least %d", 100*withLapsed, sum.SeenHits, 100*least, 30*seeds)
			}
		})
	}
}

// brawl has four players fight on a mobile link, and returns the tally of their shots.
func brawl(t *testing.T, seed uint64, weapon int32, lost map[string]int) (shots sim.Shots) {
	mobile, err := link.Parse("mobile")
	if err != nil {
		t.Fatal(err)
	}
	brawltest.Play(t, brawltest.Setting{Seed: seed, Players: 4, Link: mobile}, func(t *testing.T, b *brawltest.Bout) {
		for i, p := range b.Players {
			p.Pilot = brawltest.NewFighter(4*seed+uint64(i), weapon)
		}
		b.Run(30 * time.Second)
		report := b.Report()
		shots = report.Shots
		if report.Desyncs > 0 || shots.Unanswered > 0 {
			t.Errorf("seed %d had %d desyncs and %d swings without a verdict", seed, report.Desyncs, shots.Unanswered)
		}
		if n := report.Corrections.ByCause.Unexplained; n > 0 {
			t.Errorf("seed %d had %d unexplained corrections, want none", seed, n)
		}
		for _, p := range b.Players {
			countLosses(lost, p.View.Shots)
		}
	})
	return shots
}

// countLosses adds the seen hits that did not count, by their reason.
func countLosses(lost map[string]int, shots []core.Shot) {
	for _, shot := range shots {
		for seen := range shot.SeenHits() {
			v := shot.Verdict
			if v == nil || v.Trace.Strikes(seen.ID) {
				continue
			}
			reason := v.Refusal
			if judged := v.Trace.Pose(seen.ID); judged != nil {
				reason = v.WhyFor(judged).String()
			}
			lost[reason]++
		}
	}
}
