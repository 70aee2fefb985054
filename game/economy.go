package game

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// Prices and distances.
const (
	CacheWorth   = 2 // coins
	ShieldPrice  = 3
	ShieldPoints = 60
	claimReach   = 2.0 // metres
	GiveReach    = 4.0
)

const (
	maxCoins = 999
	// reachSlack allows for the player's own picture being ahead of the server's.
	reachSlack = 0.75

	maxCaches    = 8
	cacheIDs     = 3 * maxCaches // ids go round, so that a late claim does not meet a newer cache
	reserveTicks = 5 * TickRate
	cacheTicks   = 20 * TickRate
)

// economy is the part of the rules that keeps the books: every coin in the arena was minted by a kill, and leaves by being
// burnt.
type economy struct {
	*arena
	caches        []cache // oldest first
	lastCache     int     // its place in the range of ids
	minted, burnt int
}

// cache is what the rules remember of one. The fields are exported for checkpoints.
type cache struct {
	ID      schema.ID
	Dropped schema.Tick
}

func (e *economy) leave(p *player) { e.burnt += int(e.score(p.seat).Coins) }

func (e *economy) dropCache(at physics.Vec, keeper schema.Seat) {
	if len(e.caches) == maxCaches {
		e.burnOldestCache()
	}
	e.lastCache = (e.lastCache + 1) % cacheIDs
	for e.state.Find(cacheKind.IDAt(e.lastCache)) != nil {
		e.lastCache = (e.lastCache + 1) % cacheIDs
	}
	id := cacheKind.IDAt(e.lastCache)
	e.state.Put(cacheKind.Make(id, 0, 0, cacheState{fixed: fixedAt(at), Worth: CacheWorth, Keeper: typed.Seat(keeper)}))
	e.caches = append(e.caches, cache{id, e.now()})
	e.minted += CacheWorth
}

// takeCache removes a cache, and returns its coins.
func (e *economy) takeCache(id schema.ID) int32 {
	worth := cacheKind.Get(e.state, id).Worth
	e.state.Remove(id)
	e.caches = slices.DeleteFunc(e.caches, func(c cache) bool { return c.ID == id })
	return worth
}

func (e *economy) burnOldestCache() { e.burnt += int(e.takeCache(e.caches[0].ID)) }

func (e *economy) startRound() {
	for len(e.caches) > 0 {
		e.burnOldestCache()
	}
}

func (e *economy) ageCaches() {
	for len(e.caches) > 0 && e.now()-e.caches[0].Dropped >= cacheTicks {
		e.burnOldestCache()
	}
	for _, c := range e.caches {
		if e.now()-c.Dropped >= reserveTicks {
			cacheKind.Get(e.state, c.ID).Keeper = 0
		}
	}
}

func (e *economy) trade(seat schema.Seat, request netcode.Request) (refusal string) {
	switch {
	case e.over():
		return "the round is over"
	case e.evening().paused():
		return "the match is paused"
	case !e.mode.traits().harm:
		return "this mode has no use for coins"
	case e.body(seat) == nil:
		return "you are dead"
	}
	if claim, ok := claims.Read(request); ok {
		return e.claim(seat, claim.Cache)
	}
	if _, ok := purchases.Read(request); ok {
		return e.buy(seat)
	}
	if gift, ok := gifts.Read(request); ok {
		return e.give(seat, gift.To)
	}
	return "unknown request"
}

func (e *economy) withinReach(seat schema.Seat, to physics.Vec, reach float64) bool {
	from := e.body(seat).At()
	return from.Dist(to) <= reach+reachSlack && e.world.InSight(from, to, reachSlack/2, e.gates())
}

func (e *economy) claim(seat schema.Seat, id int32) (refusal string) {
	if !slices.ContainsFunc(e.caches, func(c cache) bool { return int32(c.ID) == id }) {
		return "no cache there"
	}
	wanted := cacheKind.Get(e.state, schema.ID(id))
	switch {
	case !e.withinReach(seat, wanted.At(), claimReach):
		return "too far away"
	case wanted.Keeper != 0 && wanted.Keeper.Seat() != seat:
		return "reserved for the killer"
	case e.score(seat).Coins+wanted.Worth > maxCoins:
		return "your purse is full"
	}
	worth := e.takeCache(schema.ID(id)) // this moves the entities, so the score is looked up after it
	e.score(seat).Coins += worth
	return ""
}

func (e *economy) buy(seat schema.Seat) (refusal string) {
	body, score := e.body(seat), e.score(seat)
	switch {
	case body.Shield == ShieldPoints:
		return "your shield is whole"
	case score.Coins < ShieldPrice:
		return fmt.Sprintf("it costs %d coins", ShieldPrice)
	}
	score.Coins -= ShieldPrice
	e.burnt += ShieldPrice
	body.Shield = ShieldPoints
	return ""
}

func (e *economy) give(seat schema.Seat, target int32) (refusal string) {
	var to schema.Seat
	if target > 0 && target <= int32(schema.MaxSeat) {
		to = schema.Seat(target)
	}
	switch {
	case e.score(seat).Coins == 0:
		return "you have no coins"
	// One answer for absent, dead and distant, or a gift would be a way to find hidden players.
	case to == seat || e.body(to) == nil || !e.withinReach(seat, e.body(to).At(), GiveReach):
		return "nobody near enough"
	case e.score(to).Coins == maxCoins:
		return "their purse is full"
	}
	e.score(seat).Coins--
	e.score(to).Coins++
	tell(e.room, giftEvent, netcode.Event{Seat: seat, Among: schema.GroupOf(to)}, struct{}{})
	return ""
}

func (e *economy) audit() error {
	held := 0
	for _, score := range scoreKind.All(e.state) {
		held += int(score.Coins)
	}
	for _, c := range cacheKind.All(e.state) {
		held += int(c.Worth)
	}
	if held != e.minted-e.burnt {
		return fmt.Errorf("coins are not conserved: %d are held, after %d were minted and %d burnt", held, e.minted, e.burnt)
	}
	return nil
}
