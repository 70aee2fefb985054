package server_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// lie seats a liar on a perfect link, three metres from an honest player who must never notice anything.
func lie(t *testing.T, a *arena) (*forge.Liar, *player) {
	t.Helper()
	bob := a.EnterAt("Bob", vec(13, 10))
	liar := forge.Lie(a.World, "Liar", link.Config{})
	a.Await("the liar to join", time.Second, func() bool { return liar.Seat != 0 })
	a.Rules.Place(liar.Seat, vec(10, 10))
	a.Run(time.Second)
	undisturbed(t, bob)
	return liar, bob
}

// undisturbed fails the test as soon as a player on a clean link has a stale frame, a missed input or a new connection.
func undisturbed(t *testing.T, p *player) {
	before := p.Client.Stats()
	p.Watch = func() {
		s := p.View.Stats
		if !p.Live() || s.InputsMissed != before.InputsMissed || s.FramesStarved != before.FramesStarved ||
			s.Resumes != before.Resumes {
			t.Fatalf("an honest player was disturbed: %+v, %+v", p.View.Status, s)
		}
	}
}

// ask sends a liar's request, and returns its refusal.
func ask(a *arena, liar *forge.Liar, r netcode.Request) string {
	delete(liar.Outcomes, r.ID)
	liar.Request(r)
	a.Await("an outcome", time.Second, func() bool {
		_, ok := liar.Outcomes[r.ID]
		return ok
	})
	return liar.Outcomes[r.ID]
}

// everyTick calls send once for each snapshot that the liar gets, for a while.
func everyTick(a *arena, liar *forge.Liar, d time.Duration, send func(now schema.Tick)) {
	last := liar.Tick
	a.Until(d, func() bool {
		if liar.Tick != last {
			last = liar.Tick
			send(last)
		}
		return false
	})
}

func closedWith(t *testing.T, a *arena, liar *forge.Liar, reason netcode.Reason) {
	t.Helper()
	a.Await("the server to close the connection", time.Second, func() bool { return liar.Closed() != nil })
	if err := liar.Closed(); !errors.Is(err, reason) {
		t.Errorf("closed with %q, want %q", err, reason)
	}
}

var (
	south     = game.Input{Move: vec(0, 1)}.Pack()
	fireAtBob = game.Input{Fire: true, Target: vec(13, 10)}.Pack()
)

func TestInputsSentTooFastMoveNoFaster(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, _ := lie(t, a)
		plain := forge.Lie(a.World, "Plain", link.Config{})
		a.Await("joining", time.Second, func() bool { return plain.Seat != 0 })
		a.Rules.Place(plain.Seat, vec(20, 10))
		next := liar.Tick + 3
		everyTick(a, liar, 1500*ms, func(now schema.Tick) {
			plain.Inputs(forge.Input{Tick: now + 2, Input: south})
			for range 5 {
				liar.Inputs(forge.Input{Tick: next, Input: south})
				next = min(next+1, now+100)
			}
		})
		fast, usual := a.Truth().Player(liar.Seat).At.Y, a.Truth().Player(plain.Seat).At.Y
		if usual < 15 || fast != usual {
			t.Errorf("five inputs a tick reach y = %g, and one reaches %g", fast, usual)
		}
	})
}

func TestInputsTooEarlyOrTooLateDoNothing(t *testing.T) {
	var verdicts []netcode.Verdict
	play(t, arenatest.Judging(&verdicts), func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		liar.Inputs(forge.Input{Tick: liar.Tick + 130, Input: south}, forge.Input{Tick: liar.Tick + 1<<40, Input: south})
		a.Run(3 * time.Second)
		liar.Inputs(forge.Input{Tick: liar.Tick - 30, Input: south})
		liar.Inputs(forge.Input{Tick: liar.Tick - 5, Input: fireAtBob, Saw: liar.Tick - 6})
		a.Run(time.Second)
		equal(t, "position", a.Truth().Player(liar.Seat).At, vec(10, 10))
		equal(t, "the target's health", bob.Scene.Me().Health, game.MaxHealth)
		if len(verdicts) != 1 || verdicts[0].Refusal != core.RefusedLate {
			t.Errorf("verdicts %+v, want one that says late", verdicts)
		}
	})
}

func TestInputCannotBeRewritten(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		liar.Inputs(forge.Input{Tick: liar.Tick + 10})
		liar.Inputs(forge.Input{Tick: liar.Tick + 10, Input: fireAtBob, Saw: liar.Tick})
		a.Run(time.Second)
		equal(t, "the target's health", bob.Scene.Me().Health, game.MaxHealth)
	})
}

func TestNonsenseClosesOnlyItsOwnConnection(t *testing.T) {
	const snapshot, join, request = 1, 1 << 2, 3 << 2 // first bytes
	for name, send := range map[string]func(*forge.Liar){
		"input out of range":     func(l *forge.Liar) { l.Inputs(forge.Input{Tick: l.Tick + 3, Input: schema.Input{31}}) },
		"unknown timeline":       func(l *forge.Liar) { l.Inputs(forge.Input{Tick: l.Tick + 3, Input: fireAtBob, Timeline: 3}) },
		"too many inputs":        func(l *forge.Liar) { l.Inputs(run(l.Tick+3, 49, south)...) },
		"unknown message":        func(l *forge.Liar) { l.Datagram([]byte{200, 1, 2}) },
		"the server's message":   func(l *forge.Liar) { l.Write([]byte{snapshot, 0, 0, 0}) },
		"a second join":          func(l *forge.Liar) { l.Write(append([]byte{join}, make([]byte, 41)...)) },
		"request as a datagram":  func(l *forge.Liar) { l.Datagram([]byte{request, 0x23, 0x81}) },
		"oversize message":       func(l *forge.Liar) { l.Write(make([]byte, 100_000)) },
		"message with no length": func(l *forge.Liar) { l.Write(nil) },
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{}, func(t *testing.T, a *arena) {
				liar, _ := lie(t, a)
				send(liar)
				closedWith(t, a, liar, core.ErrMalformed)
				a.Run(500 * ms)
				equal(t, "position", a.Truth().Player(liar.Seat).At, vec(10, 10))
			})
		})
	}
}

// run returns one input for each of n ticks.
func run(first schema.Tick, n int, input schema.Input) (inputs []forge.Input) {
	for i := range schema.Tick(n) {
		inputs = append(inputs, forge.Input{Tick: first + i, Input: input, Saw: first + i - 1})
	}
	return inputs
}

func TestTriggerHeldDownFiresOnlyWhatTheGunAllows(t *testing.T) {
	var verdicts []netcode.Verdict
	play(t, arenatest.Judging(&verdicts), func(t *testing.T, a *arena) {
		liar, _ := lie(t, a)
		pulls := 0
		everyTick(a, liar, 9*time.Second, func(now schema.Tick) {
			liar.Inputs(run(now+2, 1, game.Input{Fire: true, Target: vec(10, -5)}.Pack())...)
			pulls++
		})
		a.Run(100 * ms)
		equal(t, "verdicts", len(verdicts), pulls)
		equal(t, "the last refusal", verdicts[pulls-1].Refusal, game.RefusedEmpty)
		fired := slices.DeleteFunc(verdicts, func(v netcode.Verdict) bool { return v.Refusal != "" })
		equal(t, "shots", len(fired), game.MaxAmmo)
		for i := 1; i < len(fired); i++ {
			equal(t, "ticks between shots", fired[i].Tick-fired[i-1].Tick, 40)
		}
	})
}

func TestDeadPlayerCannotFire(t *testing.T) {
	var verdicts []netcode.Verdict
	play(t, arenatest.Judging(&verdicts), func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		a.Rules.Kill(liar.Seat, bob.Seat())
		liar.Inputs(forge.Input{Tick: liar.Tick + 2, Input: fireAtBob, Saw: liar.Tick - 3}) // it was alive then
		a.Run(500 * ms)
		if len(verdicts) != 1 || verdicts[0].Refusal != core.RefusedDead {
			t.Errorf("verdicts %+v, want one that says dead", verdicts)
		}
		equal(t, "the target's health", bob.Scene.Me().Health, game.MaxHealth)
	})
}

func TestForgedViewTimeIsClampedAndHitsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		lead, saw schema.Tick // from the newest snapshot, 25 ticks after the target left the line of fire
		clamp     core.Clamp
	}{
		"older than the link explains": {2, -30, core.ClampedLag},
		"before the server started":    {2, -1 << 50, core.ClampedLag},
		"sent early to widen the span": {30, -30, core.ClampedHistory},
		"in the future":                {2, 20, core.ClampedFuture},
		"in the far future":            {2, 1 << 50, core.ClampedFuture},
	} {
		t.Run(name, func(t *testing.T) {
			var verdicts []netcode.Verdict
			play(t, arenatest.Judging(&verdicts), func(t *testing.T, a *arena) {
				liar, bob := lie(t, a)
				a.Rules.Shove(bob.Seat(), vec(0, 3), vec(0, 0))
				a.Run(25 * time.Second / game.TickRate)
				liar.Inputs(forge.Input{
					Tick: liar.Tick + c.lead, Input: fireAtBob, Saw: liar.Tick + c.saw, Timeline: core.Interpolated,
				})
				a.Run(time.Second)
				if len(verdicts) != 1 {
					t.Fatalf("%d verdicts", len(verdicts))
				}
				v := verdicts[0]
				equal(t, "clamp", v.Clamp, c.clamp)
				if v.Rewind() < 0 || v.Rewind() > 18.001 {
					t.Errorf("rewound by %g ticks", v.Rewind())
				}
				equal(t, "the target's health", bob.Scene.Me().Health, game.MaxHealth)
			})
		})
	}
}

func TestForgedBlendDoesNotReopenAGate(t *testing.T) {
	gated := arenatest.Map(60, 40,
		arenatest.Object{Class: "gate", X: 20, Y: 10, W: 1, H: 8, Open: true},
		arenatest.Object{Class: "switch", X: 50, Y: 30})
	for shut, hit := range map[schema.Tick]bool{16: true, 29: false} { // ticks before the shot; the limit is 18
		t.Run(fmt.Sprint(shut), func(t *testing.T) {
			play(t, setup{Map: gated}, func(t *testing.T, a *arena) {
				liar, bob := lie(t, a)
				a.Rules.Place(bob.Seat(), vec(30, 10))
				a.Run(100 * ms)
				open := a.Room.State().Tick
				a.Rules.SetGate(0, false)
				liar.Inputs(forge.Input{
					Tick:     open + 1 + shut,
					Input:    fireAtBob,
					Saw:      open,
					Span:     12,
					Fraction: 255,
					Timeline: core.Interpolated,
				})
				a.Run(time.Second)
				equal(t, "hit", bob.Scene.Me().Health < game.MaxHealth, hit)
			})
		})
	}
}

func TestRequestsOutOfTurnOrForgottenDoNothing(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		a.Earn(liar.Seat, bob.Seat(), 2)
		gift := func(id uint64) netcode.Request {
			return numbered(id, arenatest.Request(game.RequestGive, int32(bob.Seat())))
		}
		equal(t, "id 0", ask(a, liar, gift(0)), core.RefusedTooOld)
		equal(t, "id 2 first", ask(a, liar, gift(2)), core.RefusedOutOfTurn)
		equal(t, "a huge id", ask(a, liar, gift(1<<54)), core.RefusedOutOfTurn)
		equal(t, "id 1", ask(a, liar, gift(1)), "")
		theirs := a.Drop(bob.Seat(), liar.Seat, vec(11, 10))
		for id := uint64(2); id <= 65; id++ {
			equal(t, "another's cache", ask(a, liar, numbered(id, arenatest.Request(game.RequestClaim, theirs))), "reserved for the killer")
		}
		equal(t, "id 1 once it is forgotten", ask(a, liar, gift(1)), core.RefusedTooOld)
		equal(t, "the oldest that is remembered", ask(a, liar, gift(2)), "reserved for the killer")
		equal(t, "coins", a.Coins(liar.Seat), 3)
	})
}

func TestHonestPlayerIsNeverKickedOrFlagged(t *testing.T) {
	hitches := []link.Outage{
		{Start: 5 * time.Second, Length: 2 * time.Second},
		{Start: 12 * time.Second, Length: 2 * time.Second},
		{Start: 19 * time.Second, Length: 200 * ms},
	}
	for name, c := range map[string]struct {
		over    string
		hitches []link.Outage
	}{
		"awful":            {"awful", nil},
		"hitches on a LAN": {"lan", hitches},
		"hitches on wifi":  {"wifi", hitches},
		"hitches on awful": {"awful", hitches},
	} {
		t.Run(name, func(t *testing.T) {
			var verdicts []netcode.Verdict
			s := arenatest.Judging(&verdicts)
			// With the usual depth of history, the bound on a claim would never be the tighter one on a slow link.
			s.Seed, s.Server.Hitches, s.Server.MaxRewind = 1, c.hitches, time.Second
			play(t, s, func(t *testing.T, a *arena) {
				players := a.Pilots(3, netcode.ClientConfig{}, c.over)
				for _, p := range players {
					p.Pilot = nil
				}
				// They fire as fast as the gun allows, from the first frame on, and never run out.
				for step := range 250 {
					for i, p := range players {
						if step%7 == 2*i && p.Seat() != 0 {
							a.Rules.Place(p.Seat(), vec(5+5*float64(i), 10))
							p.Shoot(vec(5+5*float64(i), 0))
						}
					}
					a.Run(100 * ms)
				}
				for _, p := range players {
					a.Await("everyone to be live", 2*time.Second, p.Live)
				}
				if len(verdicts) < 60 {
					t.Errorf("only %d verdicts", len(verdicts))
				}
				for _, v := range verdicts {
					if v.Clamp == core.ClampedLag || v.Clamp == core.ClampedFuture {
						t.Errorf("the shot of seat %d on tick %d, which asked for %.1f ticks, was clamped: %v",
							v.Shooter, v.Tick, v.Asked(), v.Clamp)
					}
				}
			})
		})
	}
}

func TestNobodyCanShowAsAwayAndPlay(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		liar.Away = true
		everyTick(a, liar, 1500*ms, func(now schema.Tick) { liar.Inputs(forge.Input{Tick: now + 2, Input: south}) })
		line, _ := bob.View.Player(liar.Seat)
		equal(t, "the mark", line.Away, true)
		equal(t, "velocity", a.Truth().Player(liar.Seat).Velocity, vec(0, 0))
	})
}

// numbered returns a request under an id of the liar's choosing.
func numbered(id uint64, r netcode.Request) netcode.Request {
	r.ID = id
	return r
}

func TestRepeatedRequestGetsItsFirstOutcomeAndNoSecondEffect(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		gift := func(id uint64) netcode.Request {
			return numbered(id, arenatest.Request(game.RequestGive, int32(bob.Seat())))
		}
		equal(t, "when poor", ask(a, liar, gift(1)), "you have no coins")
		a.Earn(liar.Seat, bob.Seat(), 3)
		equal(t, "the same when rich", ask(a, liar, gift(1)), "you have no coins")
		equal(t, "a new one", ask(a, liar, gift(2)), "")
		equal(t, "that again", ask(a, liar, gift(2)), "")
		equal(t, "its id on a purchase", ask(a, liar, netcode.Request{ID: 2, Kind: game.RequestBuy}), "")

		again := forge.Lie(a.World, "Liar", link.Config{})
		again.Token = liar.Token
		a.Await("the resume", time.Second, func() bool { return again.Seat != 0 })
		equal(t, "on a new connection", ask(a, again, gift(2)), "")
		equal(t, "coins given", a.Coins(bob.Seat()), 1)
		equal(t, "coins left", a.Coins(liar.Seat), 5)
	})
}
