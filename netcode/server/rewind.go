package server

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/partial"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file rebuilds the picture that a shot is judged on.

// trialRate is how many steps a second may be run to find where one seat's shots began. It is some twenty shots' worth.
const trialRate = 400

// avatarReach returns how near another avatar must be for a client to draw it predicted.
func avatarReach(game *core.Game) float64 { return cmp.Or(game.AvatarReach, game.Reach) }

// leeway returns how many metres a ray's target, or a prop, may be moved toward where the shooter's screen predicted it.
func leeway(game *core.Game) float64 { return avatarReach(game) / 4 }

// rewind implements Room.Rewind.
func (l *lagCompensator) rewind(v *core.Verdict, sim *simulation) []core.Item {
	if i := slices.IndexFunc(l.pulls, func(p *pull) bool { return p.ID == v.ID }); i >= 0 {
		return l.picture(v, l.pulls[i], sim)
	}
	return l.picture(v, &pull{sources: visibility.Sources{Past: aroundJudged(v)}}, sim) // the rules have kept or made it
}

// picture returns that of a verdict and its pull. It is valid until the next call.
func (l *lagCompensator) picture(v *core.Verdict, open *pull, sim *simulation) []core.Item {
	ahead, lead := shootersPresent(v, open.view, sim)
	open.sources.Ahead = visibility.Span{From: v.Tick - 1 + schema.Tick(math.Floor(lead)), To: max(ahead.To.Tick, v.Tick-1)}

	ticks := open.sources.Past
	past := picture.Moment{From: sim.history.at(ticks.From), To: sim.history.at(ticks.To)}
	if span := ticks.To - ticks.From; span > 0 {
		past.Fraction = (v.Judged - float64(ticks.From)) / float64(span)
	}

	var deferred *delta.Set
	of := open.named
	if of != nil && of.deferrer != nil {
		if l.table == nil {
			l.table = &partial.Table{}
		}
		deferred = of.drawn(sim.game, open.namedSpan(), ticks, l.table, &l.drawn)
		if deferred != nil {
			past.From = &l.drawn[0]
			past.To = &l.drawn[1]
		}
	}

	l.past = past.AppendItems(l.past[:0], sim.game.Schema)
	l.ahead = ahead.AppendItems(l.ahead[:0], sim.game.Schema)
	l.ahead = open.withFallen(l.ahead, sim)
	l.favourShooter(open, ahead, sim)
	if deferred != nil {
		l.ahead, l.items = partial.AppendAhead(l.items[:0], l.ahead, l.past, deferred), l.ahead
	}
	l.items = sim.game.AppendPicture(l.items[:0], l.past, l.ahead, open.by.screen(v), v.Rewind()+lead)
	open.placeSightings(l.items)
	picture.KeepOutOfWalls(sim.model, l.items)
	return l.items
}

// shootersPresent returns what really happened at the time that the shooter's predicted timeline showed, and how far
// into the shot's tick that is. The picture that a player aims at is a frame old, so it is often before that tick.
func shootersPresent(v *core.Verdict, view protocol.ViewTime, sim *simulation) (m picture.Moment, lead float64) {
	lead = max(float64(view.Lead)*protocol.FractionUnit, -v.Rewind())
	if whole := math.Floor(lead); whole < 0 {
		from := v.Tick - 1 + schema.Tick(whole)
		m = picture.Moment{From: sim.history.at(from), To: sim.history.at(from + 1), Fraction: lead - whole, Eager: true}
		own := sim.avatar(v.Shooter) // nil in a trade
		if own == nil || own.Same(sim.game.Schema.Avatar(m.To, v.Shooter)) {
			return m, lead
		}
		lead = 0 // nobody fires from an earlier life
	}
	return picture.Moment{From: sim.history.at(v.Tick - 1), To: &sim.state, Fraction: lead, Eager: true}, lead
}

// favourShooter moves the predicted timeline toward what the shooter's client must have made of it. The shooter goes all
// the way, since a player who has just been knocked aside aims from where they still see themselves. A prop goes only a
// little. The other players stay where they really were: see grantSightings.
//
// The client has no say in this beyond the view time, which it could already choose, and gets the picture that real lag of
// that length would have given it.
func (l *lagCompensator) favourShooter(v *pull, at picture.Moment, sim *simulation) {
	if !v.predicted {
		v.prediction = l.predict(v, at, sim)
		v.predicted = true
	}
	predicted := v.prediction
	for i := range l.ahead {
		it := &l.ahead[i]
		guess := picture.Seek(&predicted, it)
		if guess == nil || sim.game.Schema.Kinds[it.Kind].Role < schema.Prop {
			continue
		}
		place := guess.At()
		isAvatar := sim.game.Schema.Kinds[it.Kind].Role == schema.Avatar
		switch {
		case isAvatar && it.Owner == v.Shooter:
			v.drift = core.Point{X: place.X - it.Values[0], Y: place.Y - it.Values[1]}
		case isAvatar && it.Owner == v.by.partner.seat: // they saw the same picture, so they go all the way too
		case isAvatar:
			continue
		case v.Timeline != core.ByDistance: // or a client could choose between two places for anything
			continue
		default:
			place = moveToward(it.At(), place, leeway(sim.game))
		}
		it.Values[0] = place.X
		it.Values[1] = place.Y
	}
}

// predict is predictFrom the snapshot that a shot is judged on. It also returns nil if that would change nothing that matters.
func (l *lagCompensator) predict(v *pull, at picture.Moment, sim *simulation) []core.Item {
	base := v.sources.Past.To
	own := v.avatar(sim)
	if own == nil {
		return nil
	}
	declared := sim.game.Schema
	near := v.predictedWithin(sim.game)
	company := slices.ContainsFunc(l.ahead, func(it core.Item) bool {
		isOther := it.ID != own.ID && declared.Kinds[it.Kind].Role == schema.Avatar
		return isOther && it.At().Dist(picture.Place(declared, own)) < near
	})
	if !company && v.by.surprised <= base && v.by.partner.seat == 0 {
		return nil
	}
	return l.predictFrom(v, base, at, sim)
}

// predictedWithin returns the distance within which the shooter's screen drew another player partly predicted.
func (v *pull) predictedWithin(game *core.Game) float64 {
	return avatarReach(game) + 1.25*game.Speed*v.Rewind()/float64(game.Rate())
}

// predictFrom runs the shared step from a tick, with only the inputs of the shooter's screen, up to a moment. It returns
// nil if that cannot be done.
func (l *lagCompensator) predictFrom(v *pull, base schema.Tick, at picture.Moment, sim *simulation) []core.Item {
	steps := int(at.To.Tick - base)
	if v.by.viewpoint == nil || at.From.Tick < base || steps < 2 || base < sim.stall.to {
		return nil
	}
	if !v.avatar(sim).Same(sim.game.Schema.Avatar(sim.history.at(base), v.Shooter)) {
		return nil
	}
	if !v.by.trials.AllowN(v.by.now, steps) || sim.trialStepper() == nil {
		return nil
	}
	from, to := &l.predicted[0], &l.predicted[1]
	v.by.viewpoint.witness().Part(to, base, v.by.currentAt(base))
	for to.Tick < at.To.Tick {
		from.CopyFrom(to)
		sim.trial.SetInput(v.Shooter, *v.by.inputs.At(to.Tick + 1))
		if v.by.partner.seat != 0 {
			sim.trial.SetInput(v.by.partner.seat, *v.by.partner.inputs.At(to.Tick + 1))
		}
		sim.trial.Run(to)
	}
	at.From = from
	at.To = to
	return at.AppendItems(nil, sim.game.Schema)
}

// currentAt returns the entities that the shooter's client predicted from, at about a tick.
func (s *shooter) currentAt(tick schema.Tick) *delta.Set {
	r := s.replicator
	if r != nil && len(r.sent) > 0 && r.sent[len(r.sent)-1].part != nil {
		return r.current(&r.sent[len(r.sent)-1])
	}
	return &s.viewpoint.at(tick).ids
}
