package server

import (
	"math"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file settles what Move is told of a player's screen: see core.Sight. The client only chooses among places that the
// room has found for itself.

const (
	// frameAge is how many ticks old a picture may be when a trigger is pulled at it: one frame at 20 frames a second.
	frameAge = 3
	// sightSlack is how many metres a claimed place may lie outside those that the room has found. A screen eases its errors
	// away along paths that no step took.
	sightSlack = 0.05
)

// sightOffsets are the snapshots to predict from, likeliest first, by their time after the one that the pull is judged on.
var sightOffsets = [...]time.Duration{
	50 * time.Millisecond, 0, 100 * time.Millisecond, -50 * time.Millisecond, -100 * time.Millisecond,
}

// withholdClaim follows take. It takes from the input what that says of the player's screen, and keeps it for vouch.
// So neither the room's step nor a prediction of a screen runs on a client's bare word.
func (b *inputBuffer) withholdClaim(tick schema.Tick) {
	b.claimed = b.game.SightingIn(b.applied)
	if b.claimed != (core.Sighting{}) {
		b.replace(tick, b.game.WithSighting(b.applied, core.Sighting{}))
	}
}

// replace changes the input that was last taken.
func (b *inputBuffer) replace(tick schema.Tick, input schema.Input) {
	b.applied = input
	*b.history.At(tick) = input
}

// vouch runs once every seat's input has been taken, and returns the input that Move is to get for a seat. In that, and in
// the seat's pulls, each claim about its screen is one that the room can vouch for.
func (l *lagCompensator) vouch(p *player, sim *simulation) schema.Input {
	var v *pull // the last is that of this tick, and any others are late
	for _, each := range l.pulls {
		if each.Shooter == p.id {
			v = each
			v.view.Lead = max(v.view.Lead, -int((frameAge+honestDelay(v.by, sim))/protocol.FractionUnit))
		}
	}
	claimed := p.inputs.claimed
	if v == nil || claimed == (core.Sighting{}) {
		return p.inputs.applied
	}
	v.Input = p.inputs.applied
	granted := l.grant(v, claimed, sim)
	if l.changesStep(v, claimed, granted, sim) {
		p.evidence.ruled = v.Tick // their client has predicted with the claim
	}
	v.Input = sim.game.WithSighting(v.Input, granted)
	p.inputs.replace(v.Tick, v.Input)
	return v.Input
}

// changesStep reports whether the coming step may end differently with one sighting in a pull's input than with another.
// It does not for a pull that Move refuses, or that does not read the sighting. The two results are only compared, so either
// sighting may be a bare claim.
func (l *lagCompensator) changesStep(v *pull, one, other core.Sighting, sim *simulation) bool {
	inputs := [2]schema.Input{sim.game.WithSighting(v.Input, one), sim.game.WithSighting(v.Input, other)}
	if inputs[0] == inputs[1] {
		return false
	}
	if !v.by.trials.AllowN(v.by.now, len(inputs)) || sim.trialStepper() == nil {
		return true
	}
	for i, input := range inputs {
		l.predicted[i].CopyFrom(&sim.state)
		sim.trial.SetInput(v.Shooter, input)
		sim.trial.Run(&l.predicted[i])
	}
	return !slices.Equal(l.predicted[0].Entities, l.predicted[1].Entities)
}

// honestDelay returns the most ticks by which a client on a player's link would delay its input.
func honestDelay(by shooter, sim *simulation) float64 {
	rtt := time.Hour
	if by.path != nil {
		rtt = by.path.RTT + 4*by.path.Jitter
	}
	return sim.game.Ticks(sim.game.InputDelay.For(&sim.state, rtt))
}

// grant returns the sighting that is nearest to a claimed one, among those that the shooter's screen can have shown. It is
// zero if the pull is to be judged in the present.
func (l *lagCompensator) grant(v *pull, claimed core.Sighting, sim *simulation) core.Sighting {
	declared, limits := sim.game.Schema, sim.game.Sight
	avatar, prop := sim.avatar(v.Shooter), declared.Contested(&sim.state)
	compensated := l.config.MaxRewind > 0 && !v.view.NoRewind && v.Clamp != core.ClampedFuture
	if !compensated || avatar == nil || prop == nil || v.by.viewpoint == nil || !v.by.viewpoint.at(v.Tick-1).ids.Has(prop.ID) {
		return core.Sighting{}
	}
	bodies := []sighting{
		{body: poseOf(declared, avatar), claimed: claimed.Avatar},
		{body: poseOf(declared, prop), claimed: claimed.Prop},
	}
	shown := float64(v.Tick-1) + max(float64(v.view.Lead)*protocol.FractionUnit, -v.Rewind())
	from := schema.Tick(math.Floor(shown))
	past := picture.Moment{From: sim.history.at(from), To: sim.history.at(min(from+1, v.Tick-1)), Fraction: shown - float64(from)}
	truth := past.AppendItems(nil, declared)
	if !allowEach(bodies, truth) {
		return core.Sighting{} // one of the two has been put back since
	}
	really := core.Sighting{Avatar: bodies[0].granted, Prop: bodies[1].granted}
	if really.Avatar.Dist(really.Prop) > limits.Reach && bodies[0].body.At.Dist(bodies[1].body.At) > limits.Reach {
		return really
	}
	if !l.changesStep(v, claimed, really, sim) {
		return really // which spares the trials for a pull that matters
	}

	// Only the ticks of this moment are read, since the second of them may be the one that is about to be run.
	moment := picture.Moment{From: &schema.State{Tick: from}, To: &schema.State{Tick: from + 1}, Fraction: past.Fraction}
	doubted := func(s sighting) bool { return s.granted.Dist(s.claimed) > sightSlack }
	for _, offset := range sightOffsets {
		if slices.ContainsFunc(bodies, doubted) {
			base := min(v.sources.Past.To+schema.Tick(math.Round(sim.game.Ticks(offset))), from-1)
			allowEach(bodies, l.predictFrom(v, max(base, sim.oldest()), moment, sim))
		}
	}
	settle := func(s *sighting, was core.Point) core.Point {
		return moveToward(was, moveToward(s.granted, s.claimed, sightSlack), limits.Doubt)
	}
	return core.Sighting{Avatar: settle(&bodies[0], really.Avatar), Prop: settle(&bodies[1], really.Prop)}
}

// allowEach lets some bodies have been seen where a picture has them. It reports whether that has them all.
func allowEach(bodies []sighting, items []core.Item) (all bool) {
	all = true
	for i := range bodies {
		it := bodies[i].find(items)
		if it == nil {
			all = false
			continue
		}
		bodies[i].allow(it.At())
	}
	return all
}

// inquireIntoSights follows inquire. It finds why each ray that met the contested prop on its shooter's screen would miss it
// in Move, which goes by the input's sighting or else by the present, and not by a rewind.
func (l *lagCompensator) inquireIntoSights(sim *simulation) {
	tracer, traced := sim.model.(core.Tracer)
	if !traced || sim.game.Sight == nil || len(l.pulls) == 0 {
		return
	}
	declared := sim.game.Schema
	before := sim.history.at(sim.state.Tick - 1)
	prop := declared.Contested(before)
	for _, v := range l.pulls {
		a := &v.account
		if prop == nil || v.Kind() != core.VerdictRay || !a.Given || a.Shaped || !a.Hit || a.Target != prop.ID {
			continue
		}
		if !v.by.viewpoint.at(before.Tick).ids.Has(prop.ID) {
			continue
		}
		cast := func(as core.Sighting) core.Trace {
			l.altered = slices.DeleteFunc(picture.At(before).AppendItems(l.altered[:0], declared), func(it core.Item) bool {
				return it.Owner != v.Shooter && declared.Kinds[it.Kind].Role == schema.Avatar // they may be hidden
			})
			as.Place(declared, l.altered, v.Shooter)
			return tracer.Trace(l.altered, v.Shooter, v.Input)
		}
		v.blameSight(cast, prop.ID, sim)
	}
}

// blameSight notes what a ray met on its shooter's screen, and why it misses the prop as Move has that, if it does.
func (v *pull) blameSight(cast func(core.Sighting) core.Trace, prop schema.ID, sim *simulation) {
	a := &v.account
	claimed := core.Sighting{Avatar: core.Point{X: a.From[0], Y: a.From[1]}, Prop: core.Point{X: a.At[0], Y: a.At[1]}}
	granted := sim.game.SightingIn(v.Input)
	judged := cast(granted)
	if judged.Hit == prop {
		// Such a ray is lost only if Move declines the sighting, as for a prop behind a wall, and goes by the present.
		judged = cast(core.Sighting{})
	}
	pose := judged.Pose(prop)
	farthest := 2 * max(sim.game.SnapDistance, 4)
	if pose == nil || !(claimed.Avatar.Dist(judged.From) <= farthest && claimed.Prop.Dist(pose.At) <= farthest) {
		return
	}
	seen := cast(claimed)
	if seen.Hit != prop {
		return
	}
	v.seen = seen
	switch {
	case judged.Hit == prop:
	case granted == core.Sighting{}:
		v.lost = loss{why: core.WhyRewindLimit}
	case cast(core.Sighting{Avatar: judged.From, Prop: claimed.Prop}).Hit == prop:
		v.lost = loss{why: core.WhyDodged}
	case cast(core.Sighting{Avatar: claimed.Avatar, Prop: pose.At}).Hit == prop:
		v.lost = loss{why: core.WhyKnocked}
	case claimed.Avatar.Dist(judged.From) > claimed.Prop.Dist(pose.At):
		v.lost = loss{why: core.WhyKnocked}
	default:
		v.lost = loss{why: core.WhyDodged}
	}
}
