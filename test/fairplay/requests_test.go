package fairplay

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestRequestIsPendingThenDone(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		id := ada.Ask(game.RequestClaim, a.Drop(ada.Seat(), bob.Seat(), at(11, 10)))
		a.Run(40 * ms)
		if got := ada.Ticket(id); got.ID != id || got.Settled {
			t.Errorf("on its way the ticket is %+v", got)
		}
		equal(t, "refusal", ada.Outcome(id), "")
		equal(t, "coins", a.Coins(ada.Seat()), game.CacheWorth)
		equal(t, "caches", len(a.Truth().Caches), 0)
	})
}

func TestRefusedRequestSaysWhyAndChangesNothing(t *testing.T) {
	type stage struct {
		*arena
		t        *testing.T
		ada, bob schema.Seat
	}
	claim := func(cache int32) netcode.Request { return arenatest.Request(game.RequestClaim, cache) }
	give := game.Give
	buy := game.Buy()
	rich := func(s stage, seat, other schema.Seat, kills int) { s.Earn(seat, other, kills) }
	const fullPurse = 998 / game.CacheWorth // kills; one coin short of full

	for _, c := range []struct {
		name, refusal string
		prepare       func(s stage) netcode.Request
	}{
		{"unknown kind", "unknown request", func(stage) netcode.Request { return netcode.Request{Kind: 200} }},
		{"while dead", "you are dead", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 2)
			s.Rules.Kill(s.ada, s.bob)
			return buy
		}},
		{"between rounds", "the round is over", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 2)
			s.Await("the end", 10*time.Second, func() bool { return s.Truth().Round.Over })
			return buy
		}},
		{"claim of no cache", "no cache there", func(s stage) netcode.Request { return claim(int32(s.Truth().Player(s.bob).ID)) }},
		{"claim of an id that wraps", "no cache there", func(s stage) netcode.Request {
			return claim(s.Drop(s.ada, s.bob, at(11, 10)) + 1<<16)
		}},
		{"claim from afar", "too far away", func(s stage) netcode.Request { return claim(s.Drop(s.ada, s.bob, at(10, 13))) }},
		{"claim through a wall", "too far away", func(s stage) netcode.Request {
			s.Rules.Place(s.ada, at(28.9, 10))
			return claim(s.Drop(s.ada, s.bob, at(31.1, 10)))
		}},
		{"claim of another's", "reserved for the killer", func(s stage) netcode.Request {
			return claim(s.Drop(s.bob, s.ada, at(11, 10)))
		}},
		{"claim beyond the purse", "your purse is full", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, fullPurse)
			return claim(s.Drop(s.ada, s.bob, at(11, 10)))
		}},
		{"buying when poor", "it costs 3 coins", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 1)
			return buy
		}},
		{"buying twice", "your shield is whole", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 3)
			s.Rules.Handle(s.ada, buy)
			return buy
		}},
		{"gift of nothing", "you have no coins", func(s stage) netcode.Request { return give(s.bob) }},
		{"gift to oneself", "nobody near enough", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 1)
			return give(s.ada)
		}},
		{"gift to an empty seat", "nobody near enough", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 1)
			return give(40)
		}},
		{"gift to a seat that wraps", "nobody near enough", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 1)
			return arenatest.Request(game.RequestGive, int32(s.bob)+256)
		}},
		{"gift to the dead", "nobody near enough", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 1)
			s.Rules.Kill(s.bob, s.ada)
			return give(s.bob)
		}},
		{"gift from afar", "nobody near enough", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 1)
			s.Rules.Place(s.bob, at(15, 10))
			return give(s.bob)
		}},
		{"gift through a wall", "nobody near enough", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 1)
			s.Rules.Place(s.ada, at(28.9, 10))
			s.Rules.Place(s.bob, at(31.1, 10))
			return give(s.bob)
		}},
		{"gift beyond the purse", "their purse is full", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 1)
			rich(s, s.bob, s.ada, fullPurse)
			s.Rules.Handle(s.ada, give(s.bob))
			return give(s.bob)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			play(t, setup{Round: 5 * time.Second}, func(t *testing.T, a *arena) {
				ada, bob := a.EnterAt("Ada", at(10, 10)), a.EnterAt("Bob", at(13, 10))
				r := c.prepare(stage{a, t, ada.Seat(), bob.Seat()})
				holdings := func() [3]int { return [3]int{a.Coins(ada.Seat()), a.Coins(bob.Seat()), len(a.Truth().Caches)} }
				before := holdings()
				equal(t, "refusal", ada.Outcome(ada.Request(r)), c.refusal)
				equal(t, "coins and caches", holdings(), before)
			})
		})
	}
}

func TestCacheOpensToEveryoneThenExpires(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		first, second := a.Drop(bob.Seat(), ada.Seat(), at(11, 10)), a.Drop(bob.Seat(), ada.Seat(), at(11, 11))
		a.Run(4800 * ms)
		equal(t, "before five seconds", ada.Outcome(ada.Ask(game.RequestClaim, first)), "reserved for the killer")
		a.Run(200 * ms)
		equal(t, "after five seconds", ada.Outcome(ada.Ask(game.RequestClaim, first)), "")
		a.Run(15 * time.Second)
		equal(t, "after twenty", ada.Outcome(ada.Ask(game.RequestClaim, second)), "no cache there")
	})
}

func TestCacheClaimedByTwoAtOnceGoesToOne(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		cache := a.Drop(ada.Seat(), bob.Seat(), at(11.5, 10))
		a.Run(5100 * ms)
		hers, his := ada.Ask(game.RequestClaim, cache), bob.Ask(game.RequestClaim, cache)
		equal(t, "both refusals", ada.Outcome(hers)+bob.Outcome(his), "no cache there")
		equal(t, "coins", a.Coins(ada.Seat())+a.Coins(bob.Seat()), game.CacheWorth)
	})
}

func TestOldestCacheGivesWayAndItsIDIsNotReusedAtOnce(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		oldest := a.Drop(ada.Seat(), bob.Seat(), at(11, 10))
		for range 12 {
			a.Drop(ada.Seat(), bob.Seat(), at(11, 10))
		}
		equal(t, "caches", len(a.Truth().Caches), 8)
		equal(t, "refusal", ada.Outcome(ada.Ask(game.RequestClaim, oldest)), "no cache there")
	})
}

func TestRewardGrantedJustBeforeTheLinkDiesIsReportedAndNotRepeated(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		id := ada.Ask(game.RequestClaim, a.Drop(ada.Seat(), bob.Seat(), at(11, 10)))
		a.Await("the grant", time.Second, func() bool { return a.Coins(ada.Seat()) > 0 })
		ada.Link.SetUnplugged(true)
		a.Run(6 * time.Second)
		equal(t, "settled while offline", ada.Ticket(id).Settled, false)
		ada.Replug()
		equal(t, "refusal", ada.Outcome(id), "")
		a.Run(time.Second)
		equal(t, "coins", ada.Scene.Score(ada.Seat()).Coins, game.CacheWorth)
	})
}

func TestGiftInterruptedByAnOutageMovesOneCoin(t *testing.T) {
	for name, mishap := range map[string]func(a *arena, giver, taker *player){
		"the request is lost": func(_ *arena, p, _ *player) { p.Outage(6 * time.Second) },
		"the reply is lost": func(a *arena, p, _ *player) {
			p.Only(link.Up)
			a.Run(200 * ms)
			p.Outage(6 * time.Second)
		},
		"the old link recovers": func(_ *arena, p, _ *player) { p.Outage(800 * ms) },
		"the taker is offline":  func(_ *arena, _, p *player) { p.Outage(6 * time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{}, func(t *testing.T, a *arena) {
				ada, bob := a.Pair()
				a.Earn(ada.Seat(), bob.Seat(), 2)
				id := ada.Ask(game.RequestGive, int32(bob.Seat()))
				mishap(a, ada, bob)
				equal(t, "refusal", ada.Outcome(id), "")
				a.Run(time.Second)
				equal(t, "the giver's coins", ada.Scene.Score(ada.Seat()).Coins, 3)
				equal(t, "the taker's coins", bob.Scene.Score(bob.Seat()).Coins, 1)
			})
		})
	}
}
