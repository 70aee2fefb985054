package server

import (
	"cmp"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file finds out why a shot that hit on its shooter's screen did not count, by asking what would have happened
// otherwise. A cause is named only if the shot hits once that has been taken away. A shot's target is a player, or the
// contested prop.

// finding is what the pictures of a pull show, before the rules have judged it.
type finding struct {
	seen core.Trace // in the shooter's own view; empty if that is not known
	// seenMiss says that it missed there, by the shooter's word, even if the ray is not known.
	seenMiss bool
	// unconfirmed says that the shooter gave word of a hit which the server could not rebuild. Their view is then not known.
	unconfirmed bool

	lost  loss // of the target that a ray was seen to hit
	lucky bool // it would have missed had it not been clamped

	inquired bool   // into a hit that is no ray
	losses   []loss // of each of the victims in seen
}

// inquiry casts one shot through pictures.
type inquiry struct {
	*pull
	tracer  core.Tracer
	schema  *schema.Schema
	sim     *simulation
	prop    *propEvidence
	scratch *[]core.Item
}

// inquire looks into each shot of this tick. It must run before the rules change the state.
func (l *lagCompensator) inquire(sim *simulation, prop *propEvidence) {
	tracer, ok := sim.model.(core.Tracer)
	for _, v := range l.pulls {
		oldest := float64(sim.state.Tick) - float64(len(sim.history.states)-2)
		if !ok || v.Kind() != core.VerdictRay || v.by.bot || v.Claimed < oldest {
			continue
		}
		q := inquiry{v, tracer, sim.game.Schema, sim, prop, &l.altered}
		l.judged = q.inView(append(l.judged[:0], l.picture(&v.Verdict, v, sim)...))
		v.inquired = q.isForm(l.judged)
		if l.config.MaxRewind > 0 && !v.view.NoRewind {
			l.judged = l.asSeen(q, v, l.judged)
		}
		l.asked = append(l.asked[:0], l.judged...)
		if v.Judged != v.Claimed {
			free := *v
			free.Judged = min(v.Claimed, float64(v.Tick-1))
			free.predicted = false
			free.prediction = nil
			free.sources.Past = aroundJudged(&free.Verdict)
			free.sightings = nil
			l.asked = q.inView(append(l.asked[:0], l.picture(&free.Verdict, &free, sim)...))
			l.asked = l.asSeen(q, &free, l.asked)
		}
		if v.inquired {
			q.lookAtForm(l.asked)
			q.blameEach(l.judged, l.asked)
			continue
		}
		q.look(l.asked)
		if !hitTarget(q.schema, &v.seen) {
			v.lucky = !v.unconfirmed && q.missesUnclamped(l.asked)
		} else if seen := v.seen.Pose(v.seen.Hit); seen != nil {
			v.lost = q.blame(seen, l.judged, l.asked)
		}
	}
}

// asSeen brings the picture of a shot toward its shooter's account, if their results differ. It reuses the items.
func (l *lagCompensator) asSeen(q inquiry, v *pull, items []core.Item) []core.Item {
	if !q.disputed(items) {
		return items
	}
	l.grantSightings(v, items, q.sim)
	return q.inView(append(items[:0], l.picture(&v.Verdict, v, q.sim)...))
}

// disputed reports whether a picture gives any target another result than the shooter says that their screen did.
func (q inquiry) disputed(items []core.Item) bool {
	said := &q.account
	if !said.Given || said.Shaped != q.inquired {
		return false
	}
	trace := q.cast(items)
	if q.inquired {
		return slices.ContainsFunc(said.Sighted(), func(s protocol.Sighting) bool { return s.Hit != trace.Strikes(s.ID) })
	}
	return trace.Form == core.FormRay && said.Target != 0 && said.Hit != trace.Strikes(said.Target)
}

// missesUnclamped reports whether the shot was clamped, and would have hit no player at the time that it claimed.
func (q inquiry) missesUnclamped(asked []core.Item) bool {
	if q.Judged == q.Claimed {
		return false
	}
	trace := q.cast(asked)
	return !trace.HitAvatar()
}

// isTarget reports whether a kind of body is one that shots are meant for.
func isTarget(s *schema.Schema, kind uint8) bool {
	return s.Kinds[kind].Role == schema.Avatar || s.Kinds[kind].Contested
}

// hitContested reports whether a ray ended on the contested prop.
func hitContested(s *schema.Schema, t *core.Trace) bool {
	hit := t.Pose(t.Hit)
	return hit != nil && s.Kinds[hit.Kind].Contested
}

// hitTarget reports whether a ray ended on a player, or on the contested prop.
func hitTarget(s *schema.Schema, t *core.Trace) bool { return t.HitAvatar() || hitContested(s, t) }

// cast sends the shot through a copy of a picture, with changes.
func (q inquiry) cast(items []core.Item, changes ...func(*core.Item) (keep bool)) core.Trace {
	altered := (*q.scratch)[:0]
next:
	for _, it := range items {
		altered = append(altered, it)
		for _, change := range changes {
			last := len(altered) - 1
			keep := change(&altered[last])
			if !keep {
				altered = altered[:last]
				continue next
			}
		}
	}
	*q.scratch = altered
	trace := q.tracer.Trace(altered, q.Shooter, q.Input)
	_ = message.Mend(q.schema, &trace) // the room tells of such faults in the traces that count
	return trace
}

// guessed reports whether the shooter's client had to predict a body, so that it may have drawn it elsewhere. Of one that
// has gone since, the server cannot tell.
func (q inquiry) guessed(it *core.Item) bool {
	who := core.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life}
	gone := picture.Body(q.sim.history.at(q.Tick-1), &who) == nil
	return it.Weight > 0 || gone || q.view.Guessed || q.Judged != q.Claimed || q.sources.Past != q.namedSpan()
}

// nearlyCloseBy reports whether a body was only just too far away to be drawn predicted. A screen goes by where it predicts
// the body to be, and so may have drawn it partly predicted all the same.
func (q inquiry) nearlyCloseBy(it *core.Item) bool {
	own := q.avatar(q.sim)
	body := picture.Body(q.sim.history.at(q.Tick-1), &core.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life})
	if own == nil || body == nil || q.Timeline != core.ByDistance {
		return false
	}
	game := q.sim.game
	distance := picture.Place(q.schema, body).Dist(picture.Place(q.schema, own))
	return distance < q.predictedWithin(game)+cmp.Or(game.AvatarReach, game.Reach)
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
	pose := core.Pose{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Life: it.Life}
	for t := q.since(); t < q.Tick-1; t++ {
		from := picture.Body(q.sim.history.at(t), &pose)
		to := picture.Body(q.sim.history.at(t+1), &pose)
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
	if q.account.Given && it.Owner == q.Shooter && q.schema.Kinds[it.Kind].Role == schema.Avatar {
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
			doubt += cmp.Or(q.sim.game.AvatarReach, q.sim.game.Reach)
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

// blame finds why the judged picture gives no hit on a target that the shooter saw struck, if it does not.
func (q inquiry) blame(seen *core.Pose, judged, asked []core.Item) (found loss) {
	hits := func(items []core.Item, changes ...func(*core.Item) bool) bool {
		trace := q.cast(items, changes...)
		return trace.Strikes(seen.ID)
	}
	targetAsSeen := func(it *core.Item) bool { return it.ID != seen.ID || q.targetAsSeen(it) }
	actual := q.cast(judged)
	blocker := blockerOf(&actual, seen.ID)
	if i := slices.IndexFunc(judged, func(it core.Item) bool { return it.ID == seen.ID && it.Life == seen.Life }); i >= 0 {
		found.judged = new(*seen)
		found.judged.At = judged[i].At()
		found.judged.Weight = judged[i].Weight
	}
	switch {
	case picture.Body(q.sim.history.at(q.Tick-1), seen) == nil:
		found.why = core.WhyGone
	case !slices.ContainsFunc(asked, func(it core.Item) bool { return it.ID == seen.ID }):
		found.why = core.WhyDodged // out of sight, and any more would tell where to
	case actual.Strikes(seen.ID):
		found.why = core.WhyUnknown // if it misses all the same, the rules have gone by another picture
	case q.Judged != q.Claimed && hits(asked):
		found.why = core.WhyRewindLimit
	case hits(judged, q.shooterAsSeen):
		found.why = core.WhyKnocked
	case hits(asked, targetAsSeen):
		found.why = core.WhyDodged
	case blocker != 0 && hits(judged, func(it *core.Item) bool { return it.ID != blocker }):
		found.why = core.WhyBlocked
	default:
		found.why = q.larger(q.cast(asked), seen, asked)
	}
	return found
}

// blockerOf returns the body that may have kept a shot from a target, or zero.
func blockerOf(t *core.Trace, target schema.ID) schema.ID {
	if t.Form == core.FormRay {
		return t.Hit
	}
	if p := t.Pose(target); p != nil {
		return p.Blocker
	}
	return 0
}

// larger names the greater of two causes that each would have been enough. With both taken away the shot hits: that is
// the shooter's own view.
func (q inquiry) larger(unclamped core.Trace, seen *core.Pose, asked []core.Item) core.Why {
	const slight = 0.01
	knock := unclamped.From.Dist(q.seen.From)
	dodge := 0.0
	if i := slices.IndexFunc(asked, func(it core.Item) bool { return it.ID == seen.ID }); i >= 0 {
		dodge = asked[i].At().Dist(seen.At)
	}
	switch {
	case max(knock, dodge) < slight && blockerOf(&unclamped, seen.ID) != 0:
		return core.WhyBlocked
	case max(knock, dodge) < slight:
		return core.WhyUnknown
	case knock > dodge:
		return core.WhyKnocked
	}
	return core.WhyDodged
}

// conclude completes a verdict once the rules have set its trace.
func (v *pull) conclude(sim *simulation) {
	t := &v.Trace
	if v.launched.ID != 0 && t.From == t.To {
		v.Projectile = v.launched.ID
		t.Poses = []core.Pose{v.launched}
		v.judgeInPresent()
		return
	}
	if !v.AnswersPull() {
		return
	}
	v.Projectile = 0 // the rules have cast a ray, whatever else was spawned
	_, traced := sim.model.(core.Tracer)
	if v.by.bot && traced {
		v.seen = *t // it aims at the present
	}
	if t.Form != core.FormRay {
		v.concludeForm(sim)
		return
	}
	v.ViewKnown = v.Refusal == "" && (v.seenMiss || v.seen.From != v.seen.To || v.seen.Hit != 0)
	v.SeenHit = v.seen.HitAvatar()
	counted := t.HitAvatar() || t.Hit == v.seen.Hit
	switch {
	case hitTarget(sim.game.Schema, &v.seen):
		v.Target = v.seen.Hit
		if !counted {
			v.Upset = v.lost.why
		}
	case t.HitAvatar() && v.lucky:
		v.Upset = core.WhyRewindLimit
	}
	if v.fallen != nil && t.HitAvatar() && v.Upset == core.WhyUnknown {
		v.Upset = core.WhyRefused // as it would have been, but for the trade
	}
	if target := v.lost.judged; target != nil && !t.HitAvatar() && t.Pose(target.ID) == nil {
		t.Poses = append(t.Poses, *target)
	}
	v.noteContested(sim)
	sim.followPoses(t.Poses, v.Tick-1)
	sim.followPoses(v.seen.Poses, v.Tick-1)
}

// noteContested has a shot at the contested prop judged as one, rather than as a miss of some player, unless a
// cause has been found for its loss.
func (v *pull) noteContested(sim *simulation) {
	const near = 2.5 // from the ray to its middle
	t := &v.Trace
	kinds := sim.game.Schema.Kinds
	before := sim.history.at(v.Tick - 1).Entities
	i := slices.IndexFunc(before, func(e schema.Entity) bool { return kinds[e.Kind].Contested })
	if i < 0 || v.Refusal != "" || t.HitAvatar() || v.Upset != core.WhyUnknown {
		return
	}
	pose := t.Pose(before[i].ID)
	if pose == nil {
		pose = new(poseOf(sim.game.Schema, &before[i]))
	}
	switch {
	case t.Hit == pose.ID:
		v.Upset = core.WhyPropHit
	case (t.Gap(pose.At) < near || t.Pose(pose.ID) != nil) && !v.SeenHit:
		v.Upset = core.WhyPropMissed
		if t.Pose(pose.ID) == nil {
			t.Poses = append(t.Poses, *pose)
		}
	}
}
