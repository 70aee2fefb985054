package netcode

import (
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// viewAllowance is the interpolation delay that any player may claim, beyond what their link accounts for.
	viewAllowance = 150 * time.Millisecond
	// maxSightSpan is how many ticks apart two snapshots may be for a shot to be judged on their blend. A wider
	// claim could cut a corner that its target never cut, so it is judged on the path that was really taken.
	maxSightSpan = 12
	// keptVerdicts is how many of its own verdicts a seat gets again after a resume.
	keptVerdicts = 32
)

// openVerdict starts the account of a trigger pull that is taken up on a tick.
func (r *Room) openVerdict(s *seat, in *queuedInput, tick schema.Tick) {
	r.lastShot++
	v := &Verdict{
		ID: r.lastShot, Shooter: s.id, Tick: in.Tick, Input: in.Input,
		Claimed: in.Sight.Time(), Judged: float64(in.Tick - 1), Timeline: Timeline(in.Sight.Timeline), sight: in.Sight,
	}
	r.verdicts = append(r.verdicts, v)
	switch {
	case in.Tick >= r.skippedFrom && in.Tick <= r.skippedTo:
		v.Refusal = RefusedStalled
	case in.Tick < tick:
		v.Refusal = RefusedLate
	case in.Sight.NoRewind:
	case v.Asked() < 0:
		v.Clamp = ClampedFuture
	default:
		limit, clamp := r.game.Ticks(r.config.MaxRewind), ClampedHistory
		if honest := r.honestRewind(s, in); honest < limit {
			limit, clamp = honest, ClampedLag
		}
		if v.Judged = v.Claimed; v.Asked() > limit {
			v.Judged, v.Clamp = float64(in.Tick-1)-limit, clamp
		}
	}
}

// honestRewind bounds the sum of a player's round trip, input margin and interpolation delay, in ticks.
func (r *Room) honestRewind(s *seat, in *queuedInput) float64 {
	// After a stall, everyone's picture is old through no fault of their link.
	if s.peer == nil || r.now.Sub(r.stallEnded) < awayAfter {
		return math.Inf(1)
	}
	path := s.peer.conn.Stats()
	return r.game.Ticks(path.RTT+4*path.Jitter+viewAllowance) + max(in.early, 0) + float64(r.config.snapshotEvery())
}

// firedShots returns the verdicts of this tick that neither the room nor the model has refused.
func (r *Room) firedShots() []*Verdict {
	fired := r.scratch.fired[:0]
	for _, v := range r.verdicts {
		if v.Refusal != "" {
			continue
		}
		if v.Refusal = r.step.find(v.Shooter).refusal; v.Refusal == "" {
			fired = append(fired, v)
		} else {
			v.Judged, v.Clamp = float64(v.Tick-1), NotClamped
		}
	}
	r.scratch.fired = fired
	return fired
}

// Rewind returns the world as the shooter of v saw it, rebuilt from recorded states at the judged time, with hidden
// bodies in it too. It leaves the live state alone. Call it from Rules.Tick before changing the state; the items
// are valid until the next call.
func (r *Room) Rewind(v *Verdict) []Item {
	x, sight := &r.scratch, v.sight
	ahead, lead := r.shootersPresent(v)
	x.ahead = ahead.appendItems(x.ahead[:0], r.game.Schema)

	whole := schema.Tick(math.Floor(v.Judged))
	past := moment{from: r.history.at(whole), to: r.history.at(min(whole+1, v.Tick-1)), fraction: v.Judged - float64(whole)}
	fraction, to := float64(sight.Fraction)*protocol.FractionUnit, sight.From+schema.Tick(sight.Span)
	if v.Judged == v.Claimed && fraction <= 1 && sight.Span <= maxSightSpan && to < v.Tick {
		past = moment{from: r.history.at(sight.From), to: r.history.at(to), fraction: fraction}
	}
	x.past = past.appendItems(x.past[:0], r.game.Schema)

	l := lens{game: r.game, seat: v.Shooter, timeline: v.Timeline, gap: v.Rewind() + lead}
	l.focus(x.ahead)
	x.items = l.merge(x.items[:0], x.past, x.ahead)
	return x.items
}

// shootersPresent returns what really happened at the time that the shooter's predicted timeline showed, and how far
// into the shot's tick that is. The picture that a player aims at is a frame old, so it is often before that tick.
func (r *Room) shootersPresent(v *Verdict) (m moment, lead float64) {
	lead = max(float64(v.sight.Lead)*protocol.FractionUnit, -v.Rewind())
	if whole := math.Floor(lead); whole < 0 {
		from := v.Tick - 1 + schema.Tick(whole)
		m = moment{r.history.at(from), r.history.at(from + 1), lead - whole, true}
		if r.game.Schema.Avatar(m.to, v.Shooter).Same(r.game.Schema.Avatar(&r.state, v.Shooter)) {
			return m, lead
		}
		lead = 0 // nobody fires from an earlier life
	}
	return moment{r.history.at(v.Tick - 1), &r.state, lead, true}, lead
}

// finish completes a verdict once the rules have run.
func (r *Room) finish(v *Verdict) {
	for i := range v.Trace.Poses {
		p := &v.Trace.Poses[i]
		e := r.history.at(v.Tick - 1).Find(p.ID)
		if p.Gone = !e.Same(&schema.Entity{ID: p.ID, Kind: p.Kind, Owner: p.Owner, Life: p.Life}); p.Gone {
			p.Now = p.At
		} else {
			p.Now = r.game.place(e)
		}
	}
	if s := r.seat(v.Shooter); s != nil && v.Clamp != NotClamped {
		r.Log().Info("shot clamped", "seat", s.id, "conn", s.serial, "input", v.Tick, "shot", v.ID, "clamp", v.Clamp.String(),
			"asked", r.game.Duration(min(max(v.Asked(), -1e6), 1e6)).Round(time.Millisecond),
			"judged", r.game.Duration(v.Rewind()).Round(time.Millisecond))
	}
}

func (g *Game) place(e *schema.Entity) Point {
	fields := g.Schema.Kinds[e.Kind].Fields
	return Point{float64(e.Fields[0]) * fields[0].Unit(), float64(e.Fields[1]) * fields[1].Unit()}
}

// tellVerdict sends a verdict to a seat that fired the shot or was hit by it, without what that seat may not see.
func (r *Room) tellVerdict(s *seat, v *Verdict) {
	if hit := v.Trace.Pose(v.Trace.Hit); s.id != v.Shooter && (hit == nil || hit.Owner != s.id) {
		return
	}
	now, before := s.sightAt(r.state.Tick), s.sightAt(v.Tick-1)
	then := s.sightAt(schema.Tick(math.Floor(v.Judged)))
	told := *v
	told.Trace.Poses = nil
	for _, p := range v.Trace.Poses {
		seenThen, seenNow := then.has(p.ID), before.has(p.ID)
		// What a shot hits is no secret to those involved: the ray ends on it.
		involved := p.Owner == s.id || p.ID == v.Trace.Hit
		if !involved && (p.Weight < 1 && !seenThen || p.Weight > 0 && !seenNow) || len(told.Trace.Poses) == MaxPoses {
			continue
		}
		if p.Owner != s.id && !seenNow && !now.has(p.ID) {
			p.Now = p.At
		}
		told.Trace.Poses = append(told.Trace.Poses, p)
	}
	if told.Trace.Pose(told.Trace.Nearest) == nil {
		told.Trace.Nearest, told.Trace.Miss = 0, 0
	}
	if s.id == v.Shooter {
		s.verdicts = appendBounded(s.verdicts, keptVerdicts, told)
	}
	r.writeVerdict(s, &told)
}

func (r *Room) writeVerdict(s *seat, v *Verdict) {
	r.write(s, protocol.TypeVerdict, func(c *wire.Coder) { v.code(c, r.game.Schema) })
}
