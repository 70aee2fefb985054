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
	v.past, v.ahead = stretch{in.Tick - 1, in.Tick - 1}, stretch{in.Tick - 1, in.Tick}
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
		v.Judged = v.Claimed
		if v.Asked() > limit {
			v.Judged, v.Clamp = float64(in.Tick-1)-limit, clamp
		}
		v.past = s.pastOf(v, float64(in.Tick-1)-limit)
	}
}

// stretch is two ticks whose states are blended.
type stretch struct{ from, to schema.Tick }

// pastOf returns the ticks between which a shot is judged: the snapshots that it names, if its shooter can have blended
// those, and else the two around the judged time. A blend has the gates and the lives of its earlier tick, so that too
// must be no older than the oldest time that the seat may claim.
func (s *seat) pastOf(v *Verdict, oldest float64) stretch {
	named := stretch{v.sight.From, v.sight.From + schema.Tick(v.sight.Span)}
	if float64(named.from) >= oldest && v.Claimed <= float64(named.to) && v.sight.Span <= maxSightSpan &&
		s.sightAt(named.from).sent && s.sightAt(named.to).sent {
		return named
	}
	whole := schema.Tick(math.Floor(v.Judged))
	return stretch{whole, min(whole+1, v.Tick-1)}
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
		v.Refusal = r.step.find(v.Shooter).refusal
		if v.Refusal == "" {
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
	x := &r.scratch
	ahead, lead := r.shootersPresent(v)
	x.ahead = ahead.appendItems(x.ahead[:0], r.game.Schema)
	v.ahead = stretch{v.Tick - 1 + schema.Tick(math.Floor(lead)), max(ahead.to.Tick, v.Tick-1)}

	past := moment{from: r.history.at(v.past.from), to: r.history.at(v.past.to)}
	if span := v.past.to - v.past.from; span > 0 {
		past.fraction = (v.Judged - float64(v.past.from)) / float64(span)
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
	r.followPoses(v.Trace.Poses, v.Tick-1)
	if s := r.seat(v.Shooter); s != nil && v.Clamp != NotClamped {
		r.Log().Info("shot clamped", "seat", s.id, "conn", s.serial, "input", v.Tick, "shot", v.ID, "clamp", v.Clamp.String(),
			"asked", r.game.Duration(min(max(v.Asked(), -1e6), 1e6)).Round(time.Millisecond),
			"judged", r.game.Duration(v.Rewind()).Round(time.Millisecond))
	}
}

// followPoses fills in what had become of each body by a tick.
func (r *Room) followPoses(poses []Pose, tick schema.Tick) {
	for i := range poses {
		p := &poses[i]
		p.Now, p.Gone = p.At, true
		if e := p.bodyIn(r.history.at(tick)); e != nil {
			p.Now, p.Gone = r.game.place(e), false
		}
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
	told, kept := *v, 0
	told.Trace.Censor(func(p *Pose) bool {
		// What a shot hits is no secret to those involved: the ray ends on it.
		involved := p.Owner == s.id || p.ID == v.Trace.Hit
		seen := (p.Weight == 1 || r.sawThroughout(s, p, v.past)) && (p.Weight == 0 || r.sawThroughout(s, p, v.ahead))
		if !involved && !seen {
			return false
		}
		kept++
		return kept <= MaxPoses
	})
	now, before := s.sightAt(r.state.Tick), s.sightAt(v.Tick-1)
	for i := range told.Trace.Poses {
		if p := &told.Trace.Poses[i]; p.Owner != s.id && !before.has(p.ID) && !now.has(p.ID) {
			p.Now = p.At
		}
	}
	if s.id == v.Shooter {
		s.verdicts = appendBounded(s.verdicts, keptVerdicts, told)
	}
	r.writeVerdict(s, &told)
}

// sawThroughout reports whether a seat saw a body on every tick of a stretch on which that lived. From a blend and one
// of its ends, anyone can work out the other.
func (r *Room) sawThroughout(s *seat, p *Pose, ticks stretch) (saw bool) {
	for t := ticks.from; t <= ticks.to; t++ {
		if p.bodyIn(r.history.at(t)) == nil {
			continue
		}
		if !s.sightAt(t).has(p.ID) {
			return false
		}
		saw = true
	}
	return saw
}

func (r *Room) writeVerdict(s *seat, v *Verdict) {
	r.write(s, protocol.TypeVerdict, func(c *wire.Coder) { v.code(c, r.game.Schema) })
}
