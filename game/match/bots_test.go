package match_test

import (
	"math"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
)

// disarm has a player spend all their ammunition, and puts them back where they stood.
func disarm(t *testing.T, a *arena, p *player) {
	t.Helper()
	at := truth(t, a, p).At
	for range game.MaxAmmo {
		shoot(a, p, at.Add(south))
		a.Run(700 * ms)
	}
	body := truth(t, a, p)
	a.Rules.Shove(p.Seat(), at.Sub(body.At), body.Velocity.Scale(-1))
	a.Run(500 * ms)
}

func TestBotFindsItsWayRoundWallsAndAShutGateToAmmunition(t *testing.T) {
	setup := arenatest.Setup{Seed: 1, Map: arenatest.Map(30, 20,
		object{Class: "wall", X: 10, Y: 2, W: 1, H: 4}, object{Class: "gate", X: 10, Y: 6, W: 1, H: 4}, object{Class: "wall", X: 10, Y: 12, W: 1, H: 8},
		object{Class: "wall", X: 20, Y: 12, W: 1, H: 16},
		object{Class: "ammo", X: 27, Y: 17},
	)}
	play(t, setup, func(t *testing.T, a *arena) {
		p := enter(a, "rtt=100ms", vec(4, 6))
		disarm(t, a, p)
		p.Pilot = match.Pilot(1)
		took := a.Await("the bot to rearm", 30*time.Second, func() bool { return p.Scene.Me().Ammo > 0 })
		within(t, "seconds for a way of about 50 m", took.Seconds(), 5, 14)
	})
}

func TestWoundedBotFetchesHealth(t *testing.T) {
	play(t, field(object{Class: "health", X: 50, Y: 26}), func(_ *testing.T, a *arena) {
		p, foe := enter(a, "", vec(50, 20)), enter(a, "", vec(20, 20))
		shoot(a, foe, vec(50, 20))
		a.Run(time.Second)
		wounded := p.Scene.Me().Health
		p.Pilot = match.Pilot(1)
		a.Await("the bot to heal", 4*time.Second, func() bool { return p.Scene.Me().Health > wounded })
	})
}

func TestBotWithoutAmmunitionTakesCover(t *testing.T) {
	play(t, field(object{Class: "wall", X: 50, Y: 23, W: 1, H: 3}), func(t *testing.T, a *arena) {
		p, foe := enter(a, "", vec(51, 20)), enter(a, "", vec(40, 20))
		disarm(t, a, p)
		p.Pilot = match.Pilot(1)
		hidden := func() bool { return !p.Scene.World.InSight(drawn(p, foe), p.Scene.Me().At, level.PlayerRadius, 0) }
		if hidden() {
			t.Fatal("the bot starts in cover")
		}
		a.Await("the bot to hide", 2*time.Second, hidden)
		a.Run(2 * time.Second)
		if !hidden() {
			t.Error("the bot did not stay in cover")
		}
	})
}

func TestBotsFightCollectAndAimImperfectly(t *testing.T) {
	long(t)
	var shots, hits, kills, pickups int
	setup := arenatest.Setup{Seed: 1, Fog: true, Bots: 7}
	nettest.OnTick(&setup.Server, func(_ *netcode.Room, all []netcode.Event, _ []*netcode.Verdict) {
		for i := range all {
			switch e := &all[i]; e.Kind {
			case game.EventBeam:
				shots++
				if game.VictimOf(e) != 0 {
					hits++
				}
			case game.EventKill:
				kills++
			case game.EventPickup:
				pickups++
			}
		}
	})
	play(t, setup, func(t *testing.T, a *arena) {
		a.Start(netcode.ClientConfig{Thin: true}, "")
		a.Run(time.Minute)
		within(t, "% of shots that hit", percent(hits, shots), 25, 75)
		within(t, "kills in a minute", float64(kills), 8, 60)
		within(t, "pickups in a minute", float64(pickups), 8, math.Inf(1))
	})
}

func TestBotsGiveUpTheirPlacesToPeopleAndComeBack(t *testing.T) {
	setup := field()
	setup.Bots, setup.Server.MaxPlayers = 3, 4
	play(t, setup, func(t *testing.T, a *arena) {
		var people []*player
		expect := func(bots int) {
			t.Helper()
			colours, got := map[int]bool{}, 0
			for _, line := range people[0].View.Players {
				colours[people[0].Scene.Score(line.Seat).Colour] = true
				if line.Bot {
					got++
				}
			}
			if seats := len(people) + bots; got != bots || len(colours) != seats || len(people[0].Scene.Scores) != seats {
				t.Errorf("with %d people, want %d bots and a colour each: %+v, %+v", len(people), bots, people[0].View.Players, people[0].Scene.Scores)
			}
		}
		for _, bots := range []int{2, 1, 0, 0} {
			people = append(people, a.Enter("person", ""))
			expect(bots)
		}
		for _, bots := range []int{0, 1, 2} {
			people[len(people)-1].Quit()
			people = people[:len(people)-1]
			a.Run(3500 * ms)
			expect(bots)
		}
	})
}
