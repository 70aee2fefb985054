package fairplay

import (
	"errors"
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
		ada, bob := pair(a)
		id := request(t, ada, game.RequestClaim, drop(a, ada.Seat(), bob.Seat(), at(11, 10)))
		a.Run(40 * ms)
		if got := ticket(ada, id); got.ID != id || got.Settled {
			t.Errorf("on its way the ticket is %+v", got)
		}
		equal(t, "refusal", outcome(a, ada, id), "")
		equal(t, "coins", coins(a, ada.Seat()), game.CacheWorth)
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
	give := func(seat schema.Seat) netcode.Request {
		return game.Give(seat)
	}
	buy := game.Buy()
	rich := func(s stage, seat, other schema.Seat, kills int) { earn(s.t, s.arena, seat, other, kills) }
	const fullPurse = 998 / game.CacheWorth // kills; one coin short of full

	for _, c := range []struct {
		name, refusal string
		prepare       func(s stage) netcode.Request
	}{
		{"unknown kind", "unknown request", func(stage) netcode.Request { return netcode.Request{Kind: 200} }},
		{"while dead", "you are dead", func(s stage) netcode.Request { rich(s, s.ada, s.bob, 2); s.Rules.Kill(s.ada, s.bob); return buy }},
		{"between rounds", "the round is over", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, 2)
			s.Await("the end", 10*time.Second, func() bool { return s.Truth().Round.Over })
			return buy
		}},
		{"claim of no cache", "no cache there", func(s stage) netcode.Request { return claim(int32(s.Truth().Player(s.bob).ID)) }},
		{"claim of an id that wraps", "no cache there", func(s stage) netcode.Request { return claim(drop(s.arena, s.ada, s.bob, at(11, 10)) + 1<<16) }},
		{"claim from afar", "too far away", func(s stage) netcode.Request { return claim(drop(s.arena, s.ada, s.bob, at(10, 13))) }},
		{"claim through a wall", "too far away", func(s stage) netcode.Request {
			s.Rules.Place(s.ada, at(28.9, 10))
			return claim(drop(s.arena, s.ada, s.bob, at(31.1, 10)))
		}},
		{"claim of another's", "reserved for the killer", func(s stage) netcode.Request { return claim(drop(s.arena, s.bob, s.ada, at(11, 10))) }},
		{"claim beyond the purse", "your purse is full", func(s stage) netcode.Request {
			rich(s, s.ada, s.bob, fullPurse)
			return claim(drop(s.arena, s.ada, s.bob, at(11, 10)))
		}},
		{"buying when poor", "it costs 3 coins", func(s stage) netcode.Request { rich(s, s.ada, s.bob, 1); return buy }},
		{"buying twice", "your shield is whole", func(s stage) netcode.Request { rich(s, s.ada, s.bob, 3); s.Rules.Handle(s.ada, buy); return buy }},
		{"gift of nothing", "you have no coins", func(s stage) netcode.Request { return give(s.bob) }},
		{"gift to oneself", "nobody near enough", func(s stage) netcode.Request { rich(s, s.ada, s.bob, 1); return give(s.ada) }},
		{"gift to an empty seat", "nobody near enough", func(s stage) netcode.Request { rich(s, s.ada, s.bob, 1); return give(40) }},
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
				ada, bob := enter(a, "Ada", at(10, 10)), enter(a, "Bob", at(13, 10))
				r := c.prepare(stage{a, t, ada.Seat(), bob.Seat()})
				holdings := func() [3]int { return [3]int{coins(a, ada.Seat()), coins(a, bob.Seat()), len(a.Truth().Caches)} }
				before := holdings()
				equal(t, "refusal", outcome(a, ada, send(t, ada, r)), c.refusal)
				equal(t, "coins and caches", holdings(), before)
			})
		})
	}
}

func TestCacheOpensToEveryoneThenExpires(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := pair(a)
		first, second := drop(a, bob.Seat(), ada.Seat(), at(11, 10)), drop(a, bob.Seat(), ada.Seat(), at(11, 11))
		a.Run(4800 * ms)
		equal(t, "before five seconds", outcome(a, ada, request(t, ada, game.RequestClaim, first)), "reserved for the killer")
		a.Run(200 * ms)
		equal(t, "after five seconds", outcome(a, ada, request(t, ada, game.RequestClaim, first)), "")
		a.Run(15 * time.Second)
		equal(t, "after twenty", outcome(a, ada, request(t, ada, game.RequestClaim, second)), "no cache there")
	})
}

func TestCacheClaimedByTwoAtOnceGoesToOne(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := pair(a)
		cache := drop(a, ada.Seat(), bob.Seat(), at(11.5, 10))
		a.Run(5100 * ms)
		hers, his := request(t, ada, game.RequestClaim, cache), request(t, bob, game.RequestClaim, cache)
		equal(t, "both refusals", outcome(a, ada, hers)+outcome(a, bob, his), "no cache there")
		equal(t, "coins", coins(a, ada.Seat())+coins(a, bob.Seat()), game.CacheWorth)
	})
}

func TestOldestCacheGivesWayAndItsIDIsNotReusedAtOnce(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := pair(a)
		oldest := drop(a, ada.Seat(), bob.Seat(), at(11, 10))
		for range 12 {
			drop(a, ada.Seat(), bob.Seat(), at(11, 10))
		}
		equal(t, "caches", len(a.Truth().Caches), 8)
		equal(t, "refusal", outcome(a, ada, request(t, ada, game.RequestClaim, oldest)), "no cache there")
	})
}

func TestRewardGrantedJustBeforeTheLinkDiesIsReportedAndNotRepeated(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := pair(a)
		id := request(t, ada, game.RequestClaim, drop(a, ada.Seat(), bob.Seat(), at(11, 10)))
		a.Await("the grant", time.Second, func() bool { return coins(a, ada.Seat()) > 0 })
		ada.Link.SetUnplugged(true)
		a.Run(6 * time.Second)
		equal(t, "settled while offline", ticket(ada, id).Settled, false)
		replug(a, ada)
		equal(t, "refusal", outcome(a, ada, id), "")
		a.Run(time.Second)
		equal(t, "coins", ada.Scene.Score(ada.Seat()).Coins, game.CacheWorth)
	})
}

func TestGiftInterruptedByAnOutageMovesOneCoin(t *testing.T) {
	for name, mishap := range map[string]func(a *arena, giver, taker *player){
		"the request is lost":   func(a *arena, p, _ *player) { outage(a, p, 6*time.Second) },
		"the reply is lost":     func(a *arena, p, _ *player) { only(p, link.Up); a.Run(200 * ms); outage(a, p, 6*time.Second) },
		"the old link recovers": func(a *arena, p, _ *player) { outage(a, p, 800*ms) },
		"the taker is offline":  func(a *arena, _, p *player) { outage(a, p, 6*time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			play(t, setup{}, func(t *testing.T, a *arena) {
				ada, bob := pair(a)
				earn(t, a, ada.Seat(), bob.Seat(), 2)
				id := request(t, ada, game.RequestGive, int32(bob.Seat()))
				mishap(a, ada, bob)
				equal(t, "refusal", outcome(a, ada, id), "")
				a.Run(time.Second)
				equal(t, "the giver's coins", ada.Scene.Score(ada.Seat()).Coins, 3)
				equal(t, "the taker's coins", bob.Scene.Score(bob.Seat()).Coins, 1)
			})
		})
	}
}

func TestRepeatedRequestGetsItsFirstOutcomeAndNoSecondEffect(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, bob := lie(t, a)
		gift := func(id uint64) netcode.Request {
			return numbered(id, arenatest.Request(game.RequestGive, int32(bob.Seat())))
		}
		equal(t, "when poor", ask(a, liar, gift(1)), "you have no coins")
		earn(t, a, liar.Seat, bob.Seat(), 3)
		equal(t, "the same when rich", ask(a, liar, gift(1)), "you have no coins")
		equal(t, "a new one", ask(a, liar, gift(2)), "")
		equal(t, "that again", ask(a, liar, gift(2)), "")
		equal(t, "its id on a purchase", ask(a, liar, netcode.Request{ID: 2, Kind: game.RequestBuy}), "")

		again := a.Lie("Liar", link.Config{})
		again.Token = liar.Token
		a.Await("the resume", time.Second, func() bool { return again.Seat != 0 })
		equal(t, "on a new connection", ask(a, again, gift(2)), "")
		equal(t, "coins given", coins(a, bob.Seat()), 1)
		equal(t, "coins left", coins(a, liar.Seat), 5)
	})
}

func TestClientHoldsBackRequestsRatherThanFlood(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada := enter(a, "Ada", at(10, 10))
		var last uint64
		busy := 0
		a.Each = func() {
			if id, err := ada.Client.Request(game.Buy()); err == nil {
				last = id
			} else if errors.Is(err, netcode.ErrBusy) {
				busy++
			}
		}
		a.Run(5 * time.Second)
		outage(a, ada, 900*ms)
		a.Run(3 * time.Second)
		a.Each = nil
		equal(t, "the last outcome", outcome(a, ada, last), "it costs 3 coins")
		if last < 64 || busy == 0 {
			t.Errorf("%d requests went out and %d were held back", last, busy)
		}
	})
}
