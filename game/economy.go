package game

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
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

// economy keeps the books: every coin in the arena was minted by a kill, and leaves by being burnt.
type economy struct {
	caches        []cache // oldest first
	lastCache     schema.ID
	minted, burnt int
}

type cache struct {
	ID      schema.ID
	Dropped schema.Tick
}

func (r *Rules) dropCache(at physics.Vec, keeper schema.Seat) {
	if len(r.caches) == maxCaches {
		r.burnt += r.takeCache(r.caches[0].ID)
	}
	for taken := true; taken; taken = r.state.Find(idCache+r.lastCache) != nil {
		r.lastCache = (r.lastCache + 1) % cacheIDs
	}
	e := r.state.Put(placed(idCache+r.lastCache, kindCache, at))
	e.Fields[fWorth], e.Fields[fKeeper] = CacheWorth, int32(keeper)
	r.caches = append(r.caches, cache{e.ID, r.now()})
	r.minted += CacheWorth
}

// takeCache removes a cache, and returns its coins.
func (r *Rules) takeCache(id schema.ID) int {
	worth := r.state.Find(id).Fields[fWorth]
	r.state.Remove(id)
	r.caches = slices.DeleteFunc(r.caches, func(c cache) bool { return c.ID == id })
	return int(worth)
}

func (r *Rules) clearCaches() {
	for len(r.caches) > 0 {
		r.burnt += r.takeCache(r.caches[0].ID)
	}
}

func (r *Rules) ageCaches() {
	for len(r.caches) > 0 && r.now()-r.caches[0].Dropped >= cacheTicks {
		r.burnt += r.takeCache(r.caches[0].ID)
	}
	for _, c := range r.caches {
		if r.now()-c.Dropped >= reserveTicks {
			r.state.Find(c.ID).Fields[fKeeper] = 0
		}
	}
}

func (r *Rules) trade(seat schema.Seat, request netcode.Request) (refusal string) {
	body := r.body(seat)
	switch {
	case r.over():
		return "the round is over"
	case !r.mode.traits().harm:
		return "this mode has no use for coins"
	case body == nil:
		return "you are dead"
	}
	if claim, ok := claims.Read(request); ok {
		return r.claim(body, claim.Cache)
	}
	if _, ok := purchases.Read(request); ok {
		return r.buy(body)
	}
	if gift, ok := gifts.Read(request); ok {
		return r.give(body, gift.To)
	}
	return "unknown request"
}

func (r *Rules) coins(seat schema.Seat) *int32 { return &r.score(seat).Fields[fCoins] }

func (r *Rules) withinReach(body, other *schema.Entity, reach float64) bool {
	from, to := position(body), position(other)
	return from.Dist(to) <= reach+reachSlack && r.world.InSight(from, to, reachSlack/2, r.gates())
}

func (r *Rules) claim(body *schema.Entity, target int32) string {
	i := slices.IndexFunc(r.caches, func(c cache) bool { return int32(c.ID) == target })
	if i < 0 {
		return "no cache there"
	}
	seat, e := body.Owner, r.state.Find(r.caches[i].ID)
	switch keeper := schema.Seat(e.Fields[fKeeper]); {
	case !r.withinReach(body, e, claimReach):
		return "too far away"
	case keeper != 0 && keeper != seat:
		return "reserved for the killer"
	case *r.coins(seat)+e.Fields[fWorth] > maxCoins:
		return "your purse is full"
	}
	worth := r.takeCache(e.ID)
	*r.coins(seat) += int32(worth)
	return ""
}

func (r *Rules) buy(body *schema.Entity) string {
	switch coins := r.coins(body.Owner); {
	case body.Fields[fShield] == ShieldPoints:
		return "your shield is whole"
	case *coins < ShieldPrice:
		return fmt.Sprintf("it costs %d coins", ShieldPrice)
	default:
		*coins -= ShieldPrice
		r.burnt += ShieldPrice
		body.Fields[fShield] = ShieldPoints
		return ""
	}
}

func (r *Rules) give(body *schema.Entity, target int32) string {
	var other *schema.Entity
	if target > 0 && target <= int32(schema.MaxSeat) {
		other = r.body(schema.Seat(target))
	}
	switch {
	case *r.coins(body.Owner) == 0:
		return "you have no coins"
	// One answer for absent, dead and distant, or a gift would be a way to find hidden players.
	case other == nil || other == body || !r.withinReach(body, other, GiveReach):
		return "nobody near enough"
	case *r.coins(other.Owner) == maxCoins:
		return "their purse is full"
	}
	*r.coins(body.Owner)--
	*r.coins(other.Owner)++
	_ = r.room.Tell(netcode.Event{Kind: EventGift, Seat: body.Owner, Among: schema.GroupOf(other.Owner)})
	return ""
}

// Audit reports whether the coins in the state are those that the books say there should be.
func (r *Rules) Audit() error {
	held := 0
	for i := range r.state.Entities {
		switch e := &r.state.Entities[i]; e.Kind {
		case kindScore:
			held += int(e.Fields[fCoins])
		case kindCache:
			held += int(e.Fields[fWorth])
		}
	}
	if held != r.minted-r.burnt {
		return fmt.Errorf("coins are not conserved: %d are held, after %d were minted and %d burnt", held, r.minted, r.burnt)
	}
	return nil
}
