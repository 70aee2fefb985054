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

// followProjectiles notes what each trigger pull of this tick has launched, and gives a verdict on each hit that Move has
// reported.
func (l *lagCompensator) followProjectiles(sim *simulation) {
	declared, tick := sim.game.Schema, sim.state.Tick
	for _, v := range l.pulls {
		if v.Refusal != "" || sim.stepper.Refusal(v.Shooter) != "" {
			continue
		}
		for i := range sim.state.Entities {
			e := &sim.state.Entities[i]
			if role := declared.Kinds[e.Kind].Role; e.Owner == v.Shooter && (role == schema.Prop || role == schema.Scenery) && !e.Same(sim.history.at(tick-1).Find(e.ID)) {
				v.launched = poseOf(declared, e)
			}
		}
	}
	for _, hit := range sim.stepper.Hits() {
		if hit.Projectile.Owner == 0 || declared.Kinds[hit.Projectile.Kind].Role == schema.Abstract {
			continue
		}
		v := &pull{Verdict: core.Verdict{
			Shooter: hit.Projectile.Owner, Tick: tick, Claimed: float64(tick - 1), Judged: float64(tick - 1),
			Projectile: hit.Projectile.ID, Impact: true, Trace: core.Trace{From: hit.From, To: hit.To},
		}}
		present := visibility.Span{From: tick - 1, To: tick}
		v.sources = visibility.Sources{Past: present, Ahead: present}
		if t := &v.Trace; hit.Target.ID != 0 && declared.Kinds[hit.Target.Kind].Role != schema.Abstract {
			t.Hit, t.Poses = hit.Target.ID, []core.Pose{poseOf(declared, &hit.Target)}
			if declared.Kinds[hit.Target.Kind].Role == schema.Avatar {
				t.Nearest = t.Hit
			}
		}
		v.Trace.Poses = append(v.Trace.Poses, poseOf(declared, &hit.Projectile))
		l.pulls = append(l.pulls, v)
	}
}

func poseOf(s *schema.Schema, e *schema.Entity) core.Pose {
	it, _ := picture.At(&schema.State{Entities: []schema.Entity{*e}}).Item(s, e.ID)
	spot := it.Spot(s)
	return core.Pose{ID: e.ID, Kind: e.Kind, Owner: e.Owner, Life: e.Life, At: spot.At, Angle: spot.Angle, Weight: 1, Now: spot.At}
}

// Rule gives a verdict on something that no shot decided, such as whether a ball was over a line. Call it from Rules.Tick.
// Whoever sees the body is told, and it is recorded like a shot by that seat: the line, the body as it is given, and the
// sentence, of at most 200 bytes.
func (r *Room) Rule(by schema.Seat, body schema.Entity, line [2]core.Point, sentence string) error {
	kinds := r.sim.game.Schema.Kinds
	switch {
	case by == 0 || by > schema.MaxSeat || body.ID == 0 || int(body.Kind) >= len(kinds) || kinds[body.Kind].Role == schema.Abstract:
		return errors.New("a ruling needs a seat, and a body that has a place")
	case sentence == "" || len(sentence) > protocol.MaxRuling:
		return fmt.Errorf("a ruling is %d bytes long, and must be from 1 to %d", len(sentence), protocol.MaxRuling)
	}
	r.shots.last++
	tick := r.sim.state.Tick
	r.shots.pulls = append(r.shots.pulls, &pull{
		Verdict: core.Verdict{
			ID: r.shots.last, Shooter: by, Tick: tick, Claimed: float64(tick - 1), Judged: float64(tick - 1), Projectile: body.ID, Impact: true,
			Ruling: sentence, Trace: core.Trace{From: line[0], To: line[1], Hit: body.ID, Poses: []core.Pose{poseOf(r.sim.game.Schema, &body)}},
		},
		sources: visibility.Sources{Past: visibility.Span{From: tick, To: tick}, Ahead: visibility.Span{From: tick, To: tick}},
	})
	return nil
}
