package server

import (
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// followProjectiles notes what each trigger pull of this tick has launched, and opens a verdict on each hit that Move has
// reported.
func (l *lagCompensator) followProjectiles(sim *simulation) {
	for _, v := range l.pulls {
		if v.Kind() == core.VerdictRay && sim.stepper.Refusal(v.Shooter) == "" {
			l.noteLaunch(v, sim)
		}
	}
	kinds := sim.game.Schema.Kinds
	for _, hit := range sim.stepper.Hits() {
		if hit.Projectile.Owner != 0 && kinds[hit.Projectile.Kind].Role != schema.Abstract {
			l.pulls = append(l.pulls, impactOf(&hit, sim))
		}
	}
}

// noteLaunch makes a pull a launch if Move has spawned a body for the shooter, and the input casts no ray.
func (l *lagCompensator) noteLaunch(v *pull, sim *simulation) {
	declared := sim.game.Schema
	before := sim.history.at(sim.state.Tick - 1)
	for i := range sim.state.Entities {
		e := &sim.state.Entities[i]
		role := declared.Kinds[e.Kind].Role
		isBody := role == schema.Prop || role == schema.Scenery
		if e.Owner == v.Shooter && isBody && !e.Same(before.Find(e.ID)) {
			v.launched = poseOf(declared, e)
		}
	}
	if v.launched.ID == 0 {
		return
	}
	// A player may fire a ray and lay a mine on one tick, or a gun may eject a case.
	if tracer, ok := sim.model.(core.Tracer); ok {
		l.altered = picture.At(&sim.state).AppendItems(l.altered[:0], declared)
		ray := tracer.Trace(l.altered, v.Shooter, v.Input)
		if ray.From != ray.To {
			return
		}
	}
	v.Projectile = v.launched.ID
}

// inPresent opens a verdict on the current tick, for which nothing is rewound.
func inPresent(seat schema.Seat, sim *simulation) *pull {
	tick := sim.state.Tick
	return &pull{Verdict: core.Verdict{Shooter: seat, Tick: tick, Claimed: float64(tick - 1), Judged: float64(tick - 1)}}
}

func impactOf(hit *core.Hit, sim *simulation) *pull {
	declared := sim.game.Schema
	trace := core.Trace{From: hit.From, To: hit.To}
	role := declared.Kinds[hit.Target.Kind].Role
	if hit.Target.ID != 0 && role != schema.Abstract {
		trace.Hit = hit.Target.ID
		trace.Poses = append(trace.Poses, poseOf(declared, &hit.Target))
		if role == schema.Avatar {
			trace.Nearest = trace.Hit
		}
	}
	trace.Poses = append(trace.Poses, poseOf(declared, &hit.Projectile))

	v := inPresent(hit.Projectile.Owner, sim)
	v.Impact = true
	v.Projectile = hit.Projectile.ID
	v.Trace = trace
	during := visibility.Span{From: v.Tick - 1, To: v.Tick}
	v.sources = visibility.Sources{Past: during, Ahead: during}
	return v
}

func poseOf(s *schema.Schema, e *schema.Entity) core.Pose {
	it, _ := picture.At(&schema.State{Entities: []schema.Entity{*e}}).Item(s, e.ID)
	spot := it.Spot(s)
	return core.Pose{ID: e.ID, Kind: e.Kind, Owner: e.Owner, Life: e.Life, At: spot.At, Angle: spot.Angle, Weight: 1, Now: spot.At}
}

// Rule gives a ruling: a verdict on something that no shot decided, such as whether a body was over a line. Call it from
// Rules.Tick. Whoever sees the body is told. The recording keeps the seat, the line, the body as it is given, and the
// sentence, which has at most 200 bytes.
func (r *Room) Rule(by schema.Seat, body schema.Entity, line [2]core.Point, sentence string) error {
	declared := r.sim.game.Schema
	placed := body.ID != 0 && int(body.Kind) < len(declared.Kinds) && declared.Kinds[body.Kind].Role != schema.Abstract
	switch {
	case by == 0 || by > schema.MaxSeat || !placed:
		return errors.New("a ruling needs a seat, and a body that has a place")
	case sentence == "" || len(sentence) > protocol.MaxRuling:
		return fmt.Errorf("a ruling is %d bytes long, and must be from 1 to %d", len(sentence), protocol.MaxRuling)
	}
	r.shots.last++
	v := inPresent(by, &r.sim)
	v.ID = r.shots.last
	v.Ruling = sentence
	v.Trace = core.Trace{From: line[0], To: line[1], Hit: body.ID, Poses: []core.Pose{poseOf(declared, &body)}}
	now := visibility.Span{From: v.Tick, To: v.Tick}
	v.sources = visibility.Sources{Past: now, Ahead: now}
	r.shots.pulls = append(r.shots.pulls, v)
	return nil
}
