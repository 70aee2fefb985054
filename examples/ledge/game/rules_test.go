package game

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

func TestASwingStrikesEveryoneAheadAndNobodyBehind(t *testing.T) {
	play(t, setting{players: 4}, func(b *bout) {
		for i, x := range []float64{-6, -5, -4.2, -7.5} {
			b.put(b.players[i], x, 0)
		}
		b.hold(b.players[0], Input{Swing: true}, 400*ms)
		var damage []int32
		for _, p := range b.players {
			damage = append(damage, b.fighter(p).Damage)
		}
		if want := []int32{0, blowDamage, blowDamage, 0}; !slices.Equal(damage, want) {
			b.t.Errorf("the damage is %v, want %v", damage, want)
		}
	})
}

func TestAMissedSwingIsToldWhatItWas(t *testing.T) {
	play(t, setting{players: 2}, func(b *bout) {
		swinger, other := b.players[0], b.players[1]
		name := func(schema.Seat) string { return "Bo" }
		words := core.Narrator{Game: newGame(), World: core.GeometryOf(swinger.View.Model), Reader: seatOf(swinger), Name: name}
		b.put(swinger, -7, 2.8) // on a plank
		for want, place := range map[string]physics.Vec{
			"Your swing faced away from Bo, and missed by":                    {X: -8.2, Y: 3.5},
			"Your swing would have reached Bo, but a platform was in the way": {X: -6, Y: 1.8},
		} {
			for tick := range 80 {
				*b.fighter(other) = Fighter{Particle: typed.ParticleAt(place)}
				b.hold(swinger, Input{Swing: tick == 50}, time.Second/TickRate)
			}
			shots := swinger.View.Shots
			if got := words.Explain(&shots[len(shots)-1]); !strings.HasPrefix(got, want) {
				b.t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}

// strikeLeft has the first player strike the second, who has some damage, toward the left edge.
func (b *bout) strikeLeft(damage int32) {
	b.put(b.players[0], -4.8, 2.8)
	b.put(b.players[1], -6.2, 2.8)
	b.fighter(b.players[1]).Damage = damage
	b.hold(b.players[0], Input{GoX: -1, Swing: true}, 20*ms)
	b.Run(2500 * ms)
}

func TestDamageTurnsANudgeIntoAFallThatScores(t *testing.T) {
	play(t, setting{players: 2}, func(b *bout) {
		b.strikeLeft(0)
		b.between("where a fresh fighter lands", b.fighter(b.players[1]).At().X, -11, -7.5)
		b.strikeLeft(100)
		victim := b.fighter(b.players[1])
		if score := b.fighter(b.players[0]).Score; score != 1 || victim.Damage != 0 || victim.Shield == 0 {
			b.t.Errorf("the score is %d and the victim is %+v, want 1 and a new life behind a shield", score, victim)
		}
	})
}

func TestAShieldTakesABlowAndEndsWithItsOwnersSwing(t *testing.T) {
	play(t, setting{players: 2}, func(b *bout) {
		attacker, shielded := b.players[0], b.players[1]
		b.put(attacker, -6, 0)
		b.put(shielded, -5, 0)
		b.fighter(shielded).Shield = shieldTicks - enterTicks
		b.hold(attacker, Input{Swing: true}, 500*ms)
		b.between("the damage behind a shield", float64(b.fighter(shielded).Damage), 0, 0)
		b.hold(shielded, Input{Swing: true}, 200*ms)
		b.hold(attacker, Input{Swing: true}, 500*ms)
		b.between("the damage after a swing", float64(b.fighter(shielded).Damage), blowDamage, blowDamage)
	})
}

func TestASlipCostsAPoint(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		b.put(p, 0, 0)
		b.fighter(p).Score = 2
		b.hold(p, Input{Drop: true}, 1500*ms)
		b.between("the score", float64(b.fighter(p).Score), 1, 1)
	})
}

func TestTheHeartMendsOnce(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		Hearts.Get(b.state, Hearts.IDAt(0)).Wait = 0
		b.put(p, heartHome.X, nest.Top)
		for _, want := range []float64{0, 70} {
			b.fighter(p).Damage = 70
			b.Run(100 * ms)
			b.between("the damage", float64(b.fighter(p).Damage), want, want)
		}
	})
}

func TestCratesStandInAStackUntilTheyAreKnockedOffAndThenComeBack(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		top := func() *Thing { return Crates.Get(b.state, Crates.IDAt(1)) }
		b.put(b.players[0], -8.4, 0)
		b.between("how far the top crate has moved", top().At().Dist(crateHomes[1]), 0, 0.03)
		b.hold(b.players[0], Input{GoX: -1, Swing: true}, 20*ms)
		b.Await("the crate's fall", 3*time.Second, func() bool { return top().At().Y < -5 })
		b.Await("its return", 3*time.Second, func() bool { return top().At().Y > 0 })
	})
}

func TestAWinEndsTheRoundAndItsDownloadVerifies(t *testing.T) {
	play(t, setting{players: 2, recorded: true}, func(b *bout) {
		winner := b.players[0]
		b.put(winner, -4.8, 2.8)
		b.put(b.players[1], -6.2, 2.8)
		b.fighter(winner).Score = WinningScore - 1
		b.fighter(b.players[1]).Damage = 100
		b.hold(winner, Input{GoX: -1, Swing: true}, 20*ms)
		b.Await("the result", 4*time.Second, func() bool { return b.round().Over.On() })
		b.between("the winner's seat", float64(b.round().Winner), float64(seatOf(winner)), float64(seatOf(winner)))

		download := host.AskForRound(winner.Client)
		downloaded := false
		winner.OnFrame = func(view *netcode.View) { downloaded = downloaded || download.Poll(view) }
		b.Await("the next round", 6*time.Second, func() bool { return b.round().Number == 2 })
		b.between("the winner's new score", float64(b.fighter(winner).Score), 0, 0)

		b.Await("the download", 10*time.Second, func() bool { return downloaded })
		b.must(download.Err)
		path := filepath.Join(b.t.TempDir(), "round.replay")
		b.must(os.WriteFile(path, download.Data, 0o600))
		nettest.Verify(b.t, newGame(), path)
	})
}

func TestARoundThatRunsOutWithNoLeaderIsADraw(t *testing.T) {
	play(t, setting{players: 2}, func(b *bout) {
		b.fighter(b.players[0]).Score = 2
		b.fighter(b.players[1]).Score = 2
		b.round().Left = 10
		b.Run(time.Second)
		if round := b.round(); !round.Over.On() || round.Winner != 0 {
			b.t.Errorf("the round is %+v, want it over with no winner", round)
		}
	})
}

func TestTwoPlayersAtOneScreenFightEachOther(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		b.must(p.Client.AddPartner("Second", ""))
		b.Run(4 * time.Second)
		b.put(p, 6.5, 2.8)
		p.PartnerInput = Def.Pack(Input{GoX: 1, Swing: true})
		b.Run(400 * ms)
		b.between("the first player's damage", float64(b.fighter(p).Damage), blowDamage, blowDamage)
	})
}

func TestAFighterWhoIsStillEnteringCannotStrike(t *testing.T) {
	play(t, setting{players: 2}, func(b *bout) {
		attacker, victim := b.players[0], b.players[1]
		b.put(attacker, -6, 0)
		b.put(victim, -5, 0)
		b.fighter(attacker).Shield = shieldTicks
		for range 4 {
			b.hold(attacker, Input{Swing: true}, 100*ms)
		}
		b.Run(300 * ms)
		b.between("the damage", float64(b.fighter(victim).Damage), 0, 0)
		b.between("the refused swings", float64(b.report(time.Second).Shots.Refused["entering"]), 4, 4)
	})
}

func TestASecondPlayerWhoQuitsEscapesNeitherABlowNorAFall(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		b.must(p.Client.AddPartner("Second", ""))
		b.Run(4 * time.Second)
		seat := p.View.Status.Partner
		second := func() *Fighter { return Fighters.For(b.state, seat) }
		*second() = Fighter{Particle: typed.ParticleAt(physics.Vec{X: -6.2, Y: 2.8 + FighterHeight/2}), Damage: 150}
		b.put(p, -4.8, 2.8)
		b.must(p.Client.Partner().Close())
		b.Await("the second player to be away", time.Second, func() bool { return second().Away.On() })
		b.hold(p, Input{GoX: -1, Swing: true}, 20*ms)
		b.Await("the fall", 2*time.Second, func() bool { return count(Falls, b.events) == 1 })
		b.between("the first player's score", float64(b.fighter(p).Score), 1, 1)
	})
}

func TestAPlayerWhoIsAwayFallsOnceAndThenWaitsBehindAShield(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		*b.fighter(p) = Fighter{Particle: typed.ParticleAt(physics.Vec{Y: -3}), Score: 2, Away: typed.FlagOf(true)}
		b.Run(5 * time.Second)
		if f := b.fighter(p); f.Score != 1 || !f.Entering() {
			b.t.Errorf("the fighter is %+v, want a score of 1 and a life that has not started", f)
		}
		b.fighter(p).Away = typed.FlagOf(false)
		b.Run(3 * time.Second)
		b.between("the shield, once the player is back", float64(b.fighter(p).Shield), 0, 0)
	})
}

func TestNoFighterEntersInsideAnother(t *testing.T) {
	play(t, setting{players: maxPlayers}, func(b *bout) {
		wantApart := func(when string) {
			for e, f := range Fighters.All(b.state) {
				for other, g := range Fighters.All(b.state) {
					if e.ID < other.ID && f.At().Dist(g.At()) < elbowRoom {
						b.t.Errorf("%s, seats %d and %d are at %v and %v, want them apart", when, e.Owner, other.Owner, f.At(), g.At())
					}
				}
			}
		}
		*b.round() = Round{Number: 1, Over: typed.FlagOf(true)}
		b.Run(100 * ms)
		wantApart("at the start of a round")

		faller, squatter := b.fighter(b.players[0]), b.fighter(b.players[1])
		squatter.Particle = faller.Particle
		faller.Particle = typed.ParticleAt(physics.Vec{Y: -8})
		b.Run(100 * ms)
		wantApart("after a fall")
	})
}

func TestARoundOpensWithACountdownDuringWhichNobodyMoves(t *testing.T) {
	play(t, setting{players: 1, bots: 3}, func(b *bout) {
		*b.round() = Round{Number: 1, Over: typed.FlagOf(true)}
		b.Await("the last of the countdown", 3*time.Second, func() bool { return b.round().Countdown() == 5 })
		for e, f := range Fighters.All(b.state) {
			if !f.Entering() || f.Velocity().Len() > 0.1 {
				b.t.Errorf("seat %d is %+v, want it to float", e.Owner, f)
			}
		}
		b.Run(200 * ms)
		if b.fighter(b.players[0]).Entering() {
			b.t.Error("the player still floats after the countdown, want them free")
		}
	})
}

func TestAFallAfterTheRoundIsNoSlip(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		*b.round() = Round{Number: 1, Left: resultTicks, Over: typed.FlagOf(true)}
		b.put(b.players[0], 0, -8)
		b.between("the number of falls", float64(count(Falls, b.events)), 1, 1)
		for _, fall := range Falls.All(b.events) {
			if !fall.AfterRound {
				b.t.Errorf("the fall is %+v, want it marked as after the round", fall)
			}
		}
	})
}

func TestRespawnIsNotA16MetreError(t *testing.T) {
	play(t, setting{players: 1}, func(b *bout) {
		p := b.players[0]
		b.hold(p, Input{GoX: -1}, 1500*ms) // off the stage
		b.Run(2 * time.Second)
		if got := b.report(time.Second).Corrections; got.P99 > 0.5 || got.Snaps != 0 {
			b.t.Errorf("one fall gave the corrections %+v, want no snap and none over 0.5 m", got)
		}
		b.between("the falls", float64(count(Falls, b.events)), 1, 1)
	})
}
