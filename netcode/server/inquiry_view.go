package server

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file rebuilds what a shooter saw, from their account of it and as far as the server can believe that account.

// bodyAt returns the entity that an item shows, as it was on a tick, or nil if it was not there in the same life.
func (q inquiry) bodyAt(tick schema.Tick, it *core.Item) *schema.Entity {
	who := core.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life}
	return picture.Body(q.sim.history.at(tick), &who)
}

// guessed reports whether the shooter's client had to predict a body, so that it may have drawn it elsewhere. Of one that
// has gone since, the server cannot tell.
func (q inquiry) guessed(it *core.Item) bool {
	gone := q.bodyAt(q.Tick-1, it) == nil
	return it.Weight > 0 || gone || q.view.Guessed || q.Judged != q.Claimed || q.sources.Past != q.namedSpan()
}

// nearlyCloseBy reports whether a body was only just too far away to be drawn predicted. A screen goes by where it predicts
// the body to be, and so may have drawn it partly predicted all the same.
func (q inquiry) nearlyCloseBy(it *core.Item) bool {
	own := q.avatar(q.sim)
	body := q.bodyAt(q.Tick-1, it)
	if own == nil || body == nil || q.Timeline != core.ByDistance {
		return false
	}
	game := q.sim.game
	distance := picture.Place(q.schema, body).Dist(picture.Place(q.schema, own))
	return distance < q.predictedWithin(game)+avatarReach(game)
}

// easing is for how many ticks after its news a correction may still be on a screen.
const easing = 30

// move puts a body where the shooter says that they saw it, if a prediction could have been that far out.
func (q inquiry) move(it *core.Item, to [2]float64, doubt float64) {
	const slight = 0.05
	if it.At().Dist(core.Point{X: to[0], Y: to[1]}) <= min(slight+doubt, 2*cmp.Or(q.sim.game.SnapDistance, 4)) {
		it.Values[0] = to[0]
		it.Values[1] = to[1]
	}
}

// since returns the first tick on which something may have happened that the shooter's screen did not show in full.
func (q inquiry) since() schema.Tick {
	return max(q.claimedTick()-easing, q.sim.oldest())
}

// claimedTick returns the whole tick at or before the time that the shot claims, and not after the state that it acted on.
func (q inquiry) claimedTick() schema.Tick { return schema.Tick(min(q.Claimed, float64(q.Tick-1))) }

// oldest returns the earliest tick that the room's history is sure to hold.
func (s *simulation) oldest() schema.Tick {
	return max(s.history.first, s.state.Tick-schema.Tick(len(s.history.states)-2))
}

// travel returns how far a body has gone since then, in the shooter's sight. With the rest of its way, a made-up account
// could ask how far a hidden player has gone.
func (q inquiry) travel(it *core.Item) (way float64) {
	for t := q.since(); t < q.Tick-1; t++ {
		from := q.bodyAt(t, it)
		to := q.bodyAt(t+1, it)
		sent := q.by.viewpoint.at(t).ids.Has(it.ID) && q.by.viewpoint.at(t+1).ids.Has(it.ID)
		if from != nil && to != nil && sent {
			way += picture.Place(q.schema, from).Dist(picture.Place(q.schema, to))
		}
	}
	return way
}

// surprised reports whether the server has done anything to the shooter since then that they could not predict.
func (q inquiry) surprised() bool { return max(q.by.surprised, q.by.missed) >= q.since() }

// inView takes out of a picture the targets that the shooter had not been sent. With those in, a made-up account would
// be a way to ask who stands behind a wall.
func (q inquiry) inView(items []core.Item) []core.Item {
	claimed := q.claimedTick()
	return slices.DeleteFunc(items, func(it core.Item) bool {
		sent := func(t schema.Tick) bool { return q.by.viewpoint.at(min(t, q.Tick-1)).ids.Has(it.ID) }
		return isTarget(q.schema, it.Kind) && it.Owner != q.Shooter && !sent(claimed) && !sent(claimed+1)
	})
}

// lastSent returns a target as the shooter was last sent it before the shot, or nil if that was too long ago for their
// client to be drawing it still.
func (q inquiry) lastSent(id schema.ID) *schema.State {
	for t := q.Tick - 1; t > q.sim.oldest(); t-- {
		e := q.sim.history.at(t).Find(id)
		if e != nil && isTarget(q.schema, e.Kind) && q.by.viewpoint.at(t).ids.Has(id) {
			return &schema.State{Tick: t, Entities: []schema.Entity{*e}}
		}
	}
	return nil
}

func (q inquiry) shooterAsSeen(it *core.Item) bool {
	if q.account.Given && it.IsAvatarOf(q.schema, q.Shooter) {
		doubt := 0.0
		if q.surprised() {
			doubt = math.Inf(1)
		} else if q.Timeline == core.Interpolated { // a client that does not predict draws itself in the past
			doubt = q.travel(it)
		}
		q.move(it, q.account.From, doubt)
	}
	return true
}

// targetAsSeen takes the shooter's word only where the server cannot know better.
func (q inquiry) targetAsSeen(it *core.Item) bool {
	seenAt, named := q.account.Place(it.ID)
	if named && it.Owner != q.Shooter && isTarget(q.schema, it.Kind) && (q.guessed(it) || q.nearlyCloseBy(it)) {
		const overshoot = 3 // a prediction goes on at the old speed, while the body turns back
		doubt := overshoot * q.travel(it)
		if q.by.surprised >= q.since() { // the shooter's client may have had the two collide
			doubt += avatarReach(q.sim.game)
		}
		if q.schema.Kinds[it.Kind].Contested && q.disturbed(it) {
			doubt = math.Inf(1)
		}
		q.move(it, seenAt, doubt)
	}
	return true
}

// disturbed reports whether the contested prop has lately been struck, or the shooter's client may have predicted that it
// was. It can then have gone off at any speed in one account, and stayed where it was in the other.
func (q inquiry) disturbed(prop *core.Item) bool {
	since := q.since()
	game := q.sim.game
	if max(q.prop.touched, q.prop.ruled) >= since || q.surprised() {
		return true
	}
	near := game.Reach + game.Speed*game.Duration(float64(q.Tick-since)).Seconds()
	return slices.ContainsFunc(q.sim.history.at(q.Tick-1).Entities, func(e schema.Entity) bool {
		steered := e.Owner != 0 && e.Owner != q.Shooter && q.schema.Kinds[e.Kind].Role >= schema.Prop
		return steered && picture.Place(q.schema, &e).Dist(prop.At()) < near
	})
}

// withoutGuessed takes away the bodies that are not players and that the shooter may have seen elsewhere.
func (q inquiry) withoutGuessed(it *core.Item) bool {
	_, named := q.account.Place(it.ID)
	return named || it.Owner == q.Shooter || !q.guessed(it)
}

// withGhost adds a target to a picture that lacks it, if the shooter's client had not heard yet that it was gone, or hidden.
func (q inquiry) withGhost(items []core.Item, id schema.ID) []core.Item {
	i, there := slices.BinarySearchFunc(items, id, func(it core.Item, id schema.ID) int { return cmp.Compare(it.ID, id) })
	if there {
		return items
	}
	last := q.lastSent(id)
	if last == nil {
		return items
	}
	ghost := picture.At(last).AppendItems(nil, q.schema)[0]
	ghost.Weight = 1
	return slices.Insert(slices.Clone(items), i, ghost)
}

// look rebuilds the shooter's own view, from the picture at the time that they claim and their account of it. A view
// whose result is not the one in that account is dropped: the server may doubt a screen, but cannot know it better.
func (q inquiry) look(asked []core.Item) {
	if q.account.Given && q.account.Shaped { // it is the account of another kind of shot
		q.unconfirmed = true
		return
	}
	if q.account.Hit {
		asked = q.withGhost(asked, q.account.Target)
	}
	q.seen = q.cast(asked, q.shooterAsSeen, q.targetAsSeen)
	if q.account.Hit && q.seen.Hit != q.account.Target {
		open := q.cast(asked, q.shooterAsSeen, q.targetAsSeen, q.withoutGuessed)
		if hitTarget(q.schema, &open) {
			q.seen = open
		}
	}
	q.seenMiss = q.account.Given && !q.account.Hit
	hit := hitTarget(q.schema, &q.seen)
	q.unconfirmed = q.account.Hit && (!hit || q.seen.Hit != q.account.Target)
	if q.unconfirmed || q.seenMiss && hit { // for a miss, something that they predicted was in the way
		q.seen = core.Trace{}
	}
}
