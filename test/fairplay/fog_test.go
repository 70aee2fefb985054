package fairplay

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// apart seats two players on either side of the yard's wall, and forgets what they saw on the way there.
func apart(a *arena) (ada, bob *player) {
	ada, bob = a.EnterAt("Ada", at(20, 10)), a.EnterAt("Bob", at(40, 10))
	a.Run(time.Second)
	ada.Events, bob.Events = nil, nil
	return ada, bob
}

func TestWhatAHiddenPlayerDoesLeavesNoTraceOnTheWire(t *testing.T) {
	t.Parallel()
	sizes := func(fog bool, hidden game.Input) (sizes []int) {
		arenatest.Play(t, setup{Map: arenatest.Yard, Fog: fog}, func(t *testing.T, a *arena) {
			ada, bob := apart(a)
			ada.Tap = func(dir link.Direction, packet []byte) bool {
				if dir == link.Down {
					sizes = append(sizes, len(packet))
				}
				return true
			}
			bob.Press(hidden)
			a.Run(time.Second)
			equal(t, "the other is in the picture", ada.Scene.Player(bob.Seat()) != nil, !fog)
		})
		return sizes
	}
	busy := game.Input{Move: at(1, 0), Aim: 2, Dash: true}
	if !slices.Equal(sizes(true, game.Input{}), sizes(true, busy)) {
		t.Error("the sizes of packets tell whether a hidden player moves")
	}
	if slices.Equal(sizes(false, game.Input{}), sizes(false, busy)) {
		t.Error("without fog, a moving player costs no bytes")
	}
}

func TestHiddenPlayersEventsAreNotSent(t *testing.T) {
	walled := arenatest.Map(60, 40, arenatest.Object{Class: "wall", X: 30, Y: 15, W: 1, H: 30}, arenatest.Object{Class: "ammo", X: 5, Y: 5})
	play(t, setup{Map: walled, Fog: true}, func(t *testing.T, a *arena) {
		ada, bob := apart(a)
		a.Rules.Kill(ada.Seat(), bob.Seat())
		a.Await("the respawn", 4*time.Second, func() bool { return len(ada.EventsOf(game.EventSpawn)) == 1 })
		a.Rules.Shove(ada.Seat(), at(3, 3), at(0, 0))
		a.Await("the pickup", time.Second, func() bool { return len(ada.EventsOf(game.EventPickup)) == 1 })
		a.Run(500 * ms)
		if len(bob.Events) != 1 || bob.Events[0].Kind != game.EventKill {
			t.Errorf("behind the wall he heard %+v, want only the kill", bob.Events)
		}
	})
}

func TestEventsDoNotCountThoseThatAreHidden(t *testing.T) {
	t.Parallel()
	heard := func(hidden int) (heard []netcode.Event) {
		arenatest.Play(t, setup{Map: arenatest.Yard, Fog: true}, func(_ *testing.T, a *arena) {
			ada, bob := apart(a)
			for range hidden {
				_ = a.Room.Tell(netcode.Event{Kind: game.EventPickup, Subject: bob.Scene.Me().ID})
			}
			_ = a.Room.Tell(netcode.Event{Kind: game.EventGift, Among: schema.GroupOf(ada.Seat())})
			a.Run(200 * ms)
			heard = ada.Events
		})
		return heard
	}
	if quiet, busy := heard(0), heard(3); len(quiet) != 1 || !slices.Equal(quiet, busy) {
		t.Errorf("she hears %+v, and %+v after three hidden events", quiet, busy)
	}
}

func TestVerdictLeavesOutHiddenPlayersNearTheRay(t *testing.T) {
	var verdicts []netcode.Verdict
	s := arenatest.Judging(&verdicts)
	s.Fog = true
	play(t, s, func(t *testing.T, a *arena) {
		ada, bob := apart(a)
		a.Rules.Place(bob.Seat(), at(31.5, 10))
		a.Run(time.Second)
		ada.Shoot(at(31.5, 10))
		a.Run(500 * ms)
		if len(verdicts) != 1 || len(ada.Shots) != 1 || verdicts[0].Trace.Nearest != bob.Scene.Me().ID {
			t.Fatalf("the server's verdicts are %+v, want one that names the hidden player", verdicts)
		}
		if told := ada.Shots[0].Verdict.Trace; len(told.Poses) != 0 || told.Nearest != 0 || told.Miss != 0 {
			t.Errorf("the shooter was told %+v", told)
		}
	})
}

func TestVerdictIsTheSameWhetherOrNotAHiddenPlayerWasNearerTheRay(t *testing.T) {
	t.Parallel()
	told := func(hiddenAt float64) (trace netcode.Trace) {
		arenatest.Play(t, setup{Map: arenatest.Yard, Fog: true}, func(t *testing.T, a *arena) {
			ada, bob, _ := a.EnterAt("Ada", at(10, 10)), a.EnterAt("Bob", at(20, 13.5)), a.EnterAt("Eve", at(hiddenAt, 10))
			a.Run(time.Second)
			ada.Shoot(at(29, 10))
			a.Await("the verdict", time.Second, func() bool { return len(ada.Shots) == 1 })
			trace = ada.Shots[0].Verdict.Trace
			equal(t, "nearest", trace.Nearest, bob.Scene.Me().ID)
		})
		return trace
	}
	if near, far := told(31.5), told(50); near.Miss != far.Miss || !slices.Equal(near.Poses, far.Poses) {
		t.Errorf("the shooter is told %+v, and %+v with nobody behind the wall", near, far)
	}
}

func TestVictimsVerdictLeavesOutPlayersThatOnlyTheShooterSees(t *testing.T) {
	play(t, setup{Fog: true}, func(t *testing.T, a *arena) {
		ada, bob, eve := a.EnterAt("Ada", at(45, 36)), a.EnterAt("Bob", at(4, 22.5)), a.EnterAt("Eve", at(31.6, 28))
		a.Run(time.Second)
		ada.Shoot(at(4, 22.5))
		a.Run(500 * ms)
		if len(ada.Shots) != 1 || len(bob.Shots) != 1 {
			t.Fatalf("the shooter has %d verdicts and the victim %d", len(ada.Shots), len(bob.Shots))
		}
		bystander := eve.Scene.Me().ID
		equal(t, "the shooter is told of her", ada.Shots[0].Verdict.Trace.Pose(bystander) != nil, true)
		equal(t, "the victim is told of her", bob.Shots[0].Verdict.Trace.Pose(bystander) != nil, false)
		equal(t, "her own verdicts", len(eve.Shots), 0)
	})
}

func TestFiringRevealsAPlayerForAMoment(t *testing.T) {
	play(t, setup{Fog: true}, func(t *testing.T, a *arena) {
		ada, bob := apart(a)
		shown := func() bool {
			p := ada.Scene.Player(bob.Seat())
			return p != nil && !p.Shadowed
		}
		equal(t, "shown at first", shown(), false)
		bob.Shoot(at(50, 10))
		a.Await("the shooter to show", 300*ms, shown)
		took := a.Await("the shooter to fade", time.Second, func() bool { return ada.Scene.Player(bob.Seat()) == nil })
		if took < 700*ms {
			t.Errorf("shown for only %v", took)
		}
		equal(t, "beams seen", len(ada.EventsOf(game.EventBeam)), 1)
	})
}

func TestPlayerWhoCouldTouchYouIsSentThoughOutOfSight(t *testing.T) {
	play(t, setup{Fog: true}, func(t *testing.T, a *arena) {
		ada, bob := a.EnterAt("Ada", at(28.5, 10)), a.EnterAt("Bob", at(31.5, 10))
		a.Run(time.Second)
		if p := ada.Scene.Player(bob.Seat()); p == nil || !p.Shadowed {
			t.Errorf("the player behind the wall is %+v, want them sent and in shadow", p)
		}
	})
}

func TestPlayersWhoDashRoundACornerAreSentBeforeTheyCollide(t *testing.T) {
	play(t, setup{Fog: true}, func(t *testing.T, a *arena) {
		ada, bob := a.EnterAt("Ada", at(22, 22.6)), a.EnterAt("Bob", at(38, 22.6))
		a.Run(time.Second)
		equal(t, "sent at the start", ada.Scene.Player(bob.Seat()) != nil, false)
		ada.Press(game.Input{Move: at(1, 1), Dash: true})
		bob.Press(game.Input{Move: at(-1, 1), Dash: true})
		gap := func() float64 {
			s := a.Truth()
			return s.Player(ada.Seat()).At.Dist(s.Player(bob.Seat()).At)
		}
		a.Await("the other to be sent", 2*time.Second, func() bool { return ada.Scene.Player(bob.Seat()) != nil })
		if took := a.Await("the collision", 2*time.Second, func() bool { return gap() < 2*level.PlayerRadius+0.1 }); took < 150*ms {
			t.Errorf("the collision came only %v after the first sight", took)
		}
	})
}

func TestAmmunitionAndCoinsGoToTheirOwnerOnly(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		a.Earn(ada.Seat(), bob.Seat(), 1)
		ada.Press(game.Input{Fire: true, Target: at(10, 0), Dash: true, Move: at(-1, 0)})
		a.Run(400 * ms)
		if own := ada.Scene.Me(); own.Ammo == 0 || own.Reload == 0 || own.DashWait == 0 || ada.Scene.Score(ada.Seat()).Coins == 0 {
			t.Errorf("the owner sees %+v", own)
		}
		seen := bob.Scene.Player(ada.Seat())
		if seen.Ammo != 0 || seen.Reload != 0 || seen.DashWait != 0 || bob.Scene.Score(ada.Seat()).Coins != 0 {
			t.Errorf("the other sees %+v and %+v", seen, bob.Scene.Score(ada.Seat()))
		}
	})
}

func TestDeadPlayerSeesOnlyFromWhereTheyFell(t *testing.T) {
	play(t, setup{Fog: true}, func(t *testing.T, a *arena) {
		ada, bob := apart(a)
		eve := a.EnterAt("Eve", at(10, 10))
		a.Rules.Kill(ada.Seat(), eve.Seat())
		a.Run(time.Second)
		equal(t, "sees who is on her side", ada.Scene.Player(eve.Seat()) != nil, true)
		equal(t, "sees behind the wall", ada.Scene.Player(bob.Seat()) != nil, false)
	})
}

// TestNobodyPopsInAt150ms has bots play the default map. A player pops in when they first appear in a picture with
// their centre already in plain sight. That cannot be helped when either has just spawned or a gate has just opened.
func TestNobodyPopsInAt150ms(t *testing.T) {
	if *popInFor == 0 {
		testlength.SkipUnlessLong(t)
	}
	for _, over := range []string{"rtt=150ms", "mobile"} {
		t.Run(over, func(t *testing.T) {
			play(t, setup{Seed: 1, Map: match.Defaults().Rotation[0].Map.Setup(), Fog: true, Bots: 8}, func(t *testing.T, a *arena) {
				var count sightings
				for _, p := range a.Pilots(4, netcode.ClientConfig{}, over) {
					l := &lookout{sightings: &count, arena: a, player: p}
					p.Watch = l.frame
				}
				a.Run(cmp.Or(*popInFor, time.Minute))
				share := func(n int) string { return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(count.pairs)) }
				t.Logf("%d appearances: %d popped in, %d showed an edge; of other living players, %s were out of sight and %s not sent",
					count.appeared, count.popped, count.edged, share(count.unsent+count.shadowed), share(count.unsent))
				if count.appeared < 200 || count.popped > count.appeared/100 {
					t.Errorf("%d of %d appearances popped in", count.popped, count.appeared)
				}
				if 2*count.unsent < count.shadowed {
					t.Error("over two thirds of the players who are out of sight are sent all the same")
				}
			})
		})
	}
}

var popInFor = flag.Duration("popin.for", 0, "run the pop-in test for this much virtual time; a long run takes a minute")

type sightings struct {
	appeared, popped, edged int
	pairs, unsent, shadowed int // over frames
}

// lookout follows who enters one player's picture.
type lookout struct {
	*sightings
	arena  *arena
	player *player

	present [schema.MaxSeat + 1]bool
	lives   [schema.MaxSeat + 1]uint8
	spawned [schema.MaxSeat + 1]time.Time
	gates   game.Gates
	opened  time.Time
}

func (l *lookout) frame() {
	const settle = 500 * ms
	scene := &l.player.Scene
	if !l.player.Live() {
		return
	}
	truth := l.arena.Truth()
	if l.gates&^truth.Gates != 0 {
		l.opened = time.Now()
	}
	l.gates = truth.Gates
	for _, p := range truth.Players {
		if l.lives[p.Seat] != p.Life {
			l.lives[p.Seat], l.spawned[p.Seat] = p.Life, time.Now()
		}
		seen := scene.Player(p.Seat)
		was := l.present[p.Seat]
		l.present[p.Seat] = seen != nil
		if p.Seat == scene.Seat || scene.Me() == nil {
			continue
		}
		l.pairs++
		switch {
		case seen == nil:
			l.unsent++
		case seen.Shadowed:
			l.shadowed++
		}
		if seen == nil || was || min(time.Since(l.spawned[p.Seat]), time.Since(l.spawned[scene.Seat]), time.Since(l.opened)) < settle {
			continue
		}
		l.appeared++
		if scene.World.Reach(scene.Eye, seen.At, scene.Gates) == 1 {
			l.popped++
		} else if scene.World.InSight(scene.Eye, seen.At, level.PlayerRadius, scene.Gates) {
			l.edged++
		}
	}
}
