package client

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// flights draws other players' projectiles. One must leave its shooter, who is drawn in the past, and reach the player,
// who is in the present. Blending by distance would have it leap across the band between the two. So each has a clock
// of its own, which starts at its shooter's time and runs fast until it has caught up.
type flights struct {
	list []flight // in no order
	at   float64  // the predicted tick of the last frame
}

type flight struct {
	core.Item            // who it is
	tick      float64    // of its clock; zero until it has been drawn
	muzzle    core.Point // from where its shooter was when it left to where they were drawn; it fades
}

const (
	// How fast a clock runs until it has caught up: as fast as it must to do so before it reaches the player.
	slowestCatchUp, fastestCatchUp = 1.3, 2.0
	muzzleEasing                   = 0.25 // seconds
)

// flies reports whether an entity is another's projectile, and not being carried.
func flies(s *schema.Schema, local schema.Group, e *schema.Entity) bool {
	kind := &s.Kinds[e.Kind]
	return kind.Role == schema.Prop && e.Owner != 0 && !local.Has(e.Owner) && (kind.Carrier == 0 || e.Fields[kind.Carrier] == 0)
}

// draw puts the projectiles into a picture, in place of what the blend has made of them.
func (fs *flights) draw(p *presenter, t *timelines, local schema.Group, items []core.Item) []core.Item {
	s := p.game.Schema
	present := p.view.Predicted
	elapsed := max(present-fs.at, 0)
	fs.at = present
	known := [...]*schema.State{t.past.From, t.newest, t.ahead.To}
	for _, state := range known[1:] {
		for i := range state.Entities {
			e := &state.Entities[i]
			who := core.Item{ID: e.ID, Kind: e.Kind, Owner: e.Owner, Life: e.Life}
			if flies(s, local, e) && !slices.ContainsFunc(fs.list, func(f flight) bool { return f.Same(&who) }) {
				fs.list = append(fs.list, flight{Item: who})
			}
		}
	}
	fs.list = slices.DeleteFunc(fs.list, func(f flight) bool {
		if t.deferred != nil && t.deferred.Has(f.ID) {
			return true
		}
		return !slices.ContainsFunc(known[:], func(state *schema.State) bool {
			e := picture.Body(state, &core.Pose{ID: f.ID, Kind: f.Kind, Owner: f.Owner, Life: f.Life})
			return e != nil && flies(s, local, e)
		})
	})
	items = slices.DeleteFunc(items, func(it core.Item) bool {
		return slices.ContainsFunc(fs.list, func(f flight) bool { return f.Same(&it) })
	})
	for i := range fs.list {
		f := &fs.list[i]
		if f.tick == 0 {
			f.start(p, t, items)
		} else {
			f.advance(p, t, elapsed)
		}
		it, there := f.item(p, t, f.tick)
		if f.tick != 0 && there {
			items = insertItem(items, f.ease(p, t, it))
		}
	}
	return items
}

// insertItem adds an item to a picture, unless that has one with its id.
func insertItem(items []core.Item, it core.Item) []core.Item {
	i, taken := slices.BinarySearchFunc(items, it.ID, func(other core.Item, id schema.ID) int { return cmp.Compare(other.ID, id) })
	if taken {
		return items
	}
	return slices.Insert(items, i, it)
}

func (t *timelines) moment(tick float64) picture.Moment {
	if head := float64(t.ahead.From.Tick); tick > head {
		return picture.Moment{From: t.ahead.From, To: t.ahead.To, Fraction: min(tick-head, t.ahead.Fraction)}
	}
	return t.at(tick)
}

func (f *flight) item(p *presenter, t *timelines, tick float64) (core.Item, bool) {
	it, there := t.moment(max(tick, t.interpolated)).Item(p.game.Schema, f.ID)
	return it, there && it.Same(&f.Item)
}

// start sets the clock, once the time at which the shooter is drawn has reached the projectile's beginning.
func (f *flight) start(p *presenter, t *timelines, items []core.Item) {
	s := p.game.Schema
	until := t.interpolated
	shooter := slices.IndexFunc(items, func(it core.Item) bool {
		return it.IsAvatarOf(s, f.Owner)
	})
	if shooter >= 0 {
		until += items[shooter].Weight * (p.view.Predicted - t.interpolated)
	}
	for tick := t.interpolated; tick <= until; tick = math.Floor(tick) + 1 {
		if _, there := f.item(p, t, tick); !there {
			continue
		}
		f.tick = tick
		if shooter >= 0 && tick > t.interpolated {
			then, there := t.moment(tick).Item(s, items[shooter].ID)
			now := &items[shooter]
			if there && then.Same(now) {
				f.muzzle = core.Point{X: now.Values[0] - then.Values[0], Y: now.Values[1] - then.Values[1]}
			}
		}
		return
	}
}

func (f *flight) advance(p *presenter, t *timelines, elapsed float64) {
	rate := fastestCatchUp
	behind := p.view.Predicted - f.tick
	here, _ := f.item(p, t, f.tick)
	if next, there := f.item(p, t, f.tick+1); there {
		ticks := p.distanceToPlayers(here.At()) / here.At().Dist(next.At()) // until it reaches the player
		if ticks > behind {
			rate = min(max(1/(1-behind/ticks), slowestCatchUp), fastestCatchUp)
		}
	}
	f.tick = min(max(f.tick+rate*elapsed, t.interpolated), p.view.Predicted)
	keep := math.Exp(-elapsed / (muzzleEasing * float64(p.game.Rate())))
	f.muzzle = core.Point{X: keep * f.muzzle.X, Y: keep * f.muzzle.Y}
}

// ease gives an item the muzzle's offset, and its share of any correction that is being eased.
func (f *flight) ease(p *presenter, t *timelines, it core.Item) core.Item {
	it.Weight = min(max((f.tick-t.interpolated)/max(p.view.Predicted-t.interpolated, 1e-9), 0), 1)
	it.Values[0] += f.muzzle.X
	it.Values[1] += f.muzzle.Y
	eased := p.ahead
	raw := p.unsmoothed
	a := picture.Seek(&eased, &it)
	b := picture.Seek(&raw, &it)
	if a != nil && b != nil {
		it.Values[0] += it.Weight * (a.Values[0] - b.Values[0])
		it.Values[1] += it.Weight * (a.Values[1] - b.Values[1])
	}
	return it
}
