package client

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// fader keeps a thing of the player's own in the picture for a moment after the prediction has lost it: if the server
// never made it, or if it is thought to have hit another player, who may turn out to have dodged.
type fader struct {
	own    []ownItem // that were in the last picture
	ghosts []ghost
	at     float64 // the predicted tick of the last frame
}

type ownItem struct {
	core.Item
	step      core.Point // in a tick
	confirmed bool       // a snapshot has had it
	refused   bool
	hit       bool
	behind    core.Point // from where it is to where it is drawn, after it has been held up by a hit that was none
}

type ghost struct {
	ownItem
	ticks float64 // that it takes to fade
	back  float64 // for how many the prediction has had it again
}

// sameSpawn reports whether two items are one thing. When a spawn is refused, the next takes its id, and keeps its own life.
func sameSpawn(a, b *core.Item) bool {
	return a.Kind == b.Kind && a.Owner == b.Owner && a.Life == b.Life
}

func (f *fader) confirm(snapshot *schema.State) {
	for i := range f.own {
		it := &f.own[i]
		who := core.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life}
		if picture.Body(snapshot, &who) != nil {
			it.confirmed = true
		}
	}
}

func (f *fader) noteHit(s *schema.Schema, hit *core.Hit) {
	if hit.Target.ID == 0 || s.Kinds[hit.Target.Kind].Role != schema.Avatar {
		return
	}
	for i := range f.own {
		it := &f.own[i]
		if it.ID == hit.Projectile.ID && hit.Target.Owner != it.Owner {
			it.hit = true
		}
	}
}

// noteRevision takes the present as it is predicted after a resimulation. An item that the new prediction lacks was refused
// if no snapshot ever had it, and has otherwise met something.
func (f *fader) noteRevision(after []core.Item) {
	for i := range f.own {
		it := &f.own[i]
		lost := !slices.ContainsFunc(after, func(other core.Item) bool { return sameSpawn(&other, &it.Item) })
		it.refused = lost && !it.confirmed
		it.hit = it.hit || lost && it.confirmed
	}
}

// draw returns a view's items with the ghosts among them.
func (f *fader) draw(g *core.Game, local schema.Group, v *core.View) []core.Item {
	const quickest, slowest = 150 * time.Millisecond, 500 * time.Millisecond
	elapsed := max(v.Predicted-f.at, 0)
	items := v.Items
	f.at = v.Predicted
	f.own = slices.DeleteFunc(f.own, func(it ownItem) bool {
		gone := !slices.ContainsFunc(items, func(other core.Item) bool { return other.Same(&it.Item) })
		if gone && (it.refused || it.hit) {
			ticks := min(max(v.Predicted-v.Interpolated, g.Ticks(quickest)), g.Ticks(slowest))
			f.ghosts = append(f.ghosts, ghost{ownItem: it, ticks: ticks})
		}
		return gone
	})
	items = f.moveGhosts(items, elapsed)
	for i := range items {
		it := &items[i]
		role := g.Schema.Kinds[it.Kind].Role
		if local.Has(it.Owner) && (role == schema.Prop || role == schema.Scenery) {
			f.follow(it, elapsed)
		}
	}
	for i := range f.ghosts {
		it := f.ghosts[i].Item
		it.ID = freeID(items, it.ID)
		items = insertItem(items, it)
	}
	return items
}

// moveGhosts moves the ghosts on. Beside a moving target each snapshot may turn a hit into a miss and back, so the ghost of a
// hit stands in for its item until that has been back for a few ticks.
func (f *fader) moveGhosts(items []core.Item, elapsed float64) []core.Item {
	const sure = 4 // ticks
	kept := f.ghosts[:0]
	for _, it := range f.ghosts {
		it.Fade += max(elapsed, 1e-3) / it.ticks
		if !it.hit {
			it.Values[0] += elapsed * it.step.X
			it.Values[1] += elapsed * it.step.Y
		}
		i := slices.IndexFunc(items, func(other core.Item) bool { return other.Same(&it.Item) || !it.hit && sameSpawn(&other, &it.Item) })
		it.back += elapsed
		if i < 0 {
			it.back = 0
		}
		switch {
		case i >= 0 && it.hit && (it.back >= sure || it.Fade >= 1):
			it.behind = core.Point{X: it.Values[0] - items[i].Values[0], Y: it.Values[1] - items[i].Values[1]}
			f.own = append(f.own, it.ownItem)
		case i >= 0 && it.hit:
			items = slices.Delete(items, i, i+1)
			kept = append(kept, it)
		case i < 0 && it.Fade < 1:
			kept = append(kept, it)
		}
	}
	f.ghosts = kept
	return items
}

// freeID returns id or, if a picture has that, the highest that it does not have.
func freeID(items []core.Item, id schema.ID) schema.ID {
	hasID := func(it core.Item) bool { return it.ID == id }
	for next := schema.MaxID; next > 0 && slices.ContainsFunc(items, hasID); next-- {
		id = next
	}
	return id
}

func (f *fader) follow(it *core.Item, elapsed float64) {
	i := slices.IndexFunc(f.own, func(old ownItem) bool { return old.Same(it) })
	if i < 0 {
		f.own = append(f.own, ownItem{Item: *it})
		return
	}
	const catchUp = 12 // ticks
	old := &f.own[i]
	keep := math.Exp(-elapsed / catchUp)
	old.behind = core.Point{X: keep * old.behind.X, Y: keep * old.behind.Y}
	it.Values[0] += old.behind.X
	it.Values[1] += old.behind.Y
	if elapsed > 0 {
		old.step = core.Point{X: (it.Values[0] - old.Values[0]) / elapsed, Y: (it.Values[1] - old.Values[1]) / elapsed}
	}
	old.Item = *it
	old.refused = false
	old.hit = false
}
