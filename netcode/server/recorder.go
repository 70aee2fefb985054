package server

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// recorder makes a record of each tick of a room.
type recorder struct {
	packer      core.RecordPacker
	last        *core.PackedRecord // nil until one is asked for
	stepped     bool               // the room has run a tick
	unwanted    bool               // nobody has asked for a record, so this tick's step is not noted
	roster      []core.Player
	past, ahead []core.Item // scratch
}

// screen follows what a seat's inputs say about its picture. Only a shot names its time. Between shots, the age of
// the snapshot that each input acknowledges tells how that has moved.
type screen struct {
	age      float64 // smoothed, in ticks
	delay    float64 // of interpolation, as the last shot had it
	lag      int32
	timeline core.Timeline
	at       core.Point
}

// beforeMove notes what the step starts from, in case the tick goes on record. It stops doing so in a room whose first tick did not.
func (r *recorder) beforeMove(sim *simulation, seats *seatTable) {
	r.unwanted = r.stepped && r.last == nil
	r.stepped = true
	if r.unwanted {
		return
	}
	r.packer.BeforeMove(sim.state.Tick+1, sim.setup.data, sim.state.Entities)
	for _, p := range seats.players {
		r.packer.Input(p.id, &p.inputs.applied)
	}
}

func (r *recorder) afterMove(sim *simulation) {
	if !r.unwanted {
		r.packer.AfterMove(sim.state.Entities)
	}
}

// record returns that of the tick which has just ended.
func (r *recorder) record(config *Config, sim *simulation, seats *seatTable, events *eventQueue, pulls []*pull) *core.PackedRecord {
	if r.last != nil && r.last.Tick == sim.state.Tick {
		return r.last
	}
	r.refreshRoster(sim, seats)
	var shots []core.ShotRecord
	for _, v := range pulls {
		shots = append(shots, r.shot(sim, v))
	}
	r.packer.State(&sim.state)
	all := visibility.Everything(&sim.state)
	for _, p := range seats.players {
		seat := p.screen.follow(config, sim, p, shots)
		for w, seen := range &p.viewpoint.at(sim.state.Tick).ids {
			seat.Hidden[w] = all[w] &^ seen
		}
		r.packer.Seat(&seat)
	}
	r.last = r.packer.Finish(r.roster, append([]core.Event(nil), events.events...), shots)
	return r.last
}

func (r *recorder) refreshRoster(sim *simulation, seats *seatTable) {
	same := func(line core.Player, p *player) bool { return line.Seat == p.id && line.Away == p.presence.away }
	if sim.state.Tick%schema.Tick(sim.game.Ticks(rosterInterval)) == 0 || !slices.EqualFunc(r.roster, seats.players, same) {
		r.roster = seats.roster()
	}
}

// follow returns the player's record of this tick, but for what was hidden.
func (x *screen) follow(config *Config, sim *simulation, p *player, shots []core.ShotRecord) core.SeatRecord {
	const smoothing, slack = 0.05, 6 // slack keeps jitter out of the recording
	second := float64(sim.game.Rate())
	if v := p.viewer; v != nil && v.replicator.acked != 0 && p.inputs.liveFrom != 0 && !p.presence.away {
		age := min(max(float64(p.inputs.newest-v.replicator.acked), 1), second)
		if x.age == 0 {
			x.age = age
			x.delay = float64(config.snapshotEvery())
			x.lag = int32((x.age + x.delay) / protocol.LagUnit)
		}
		x.age += smoothing * (age - x.age)
		for _, shot := range shots {
			if v := shot.Verdict; v.Shooter == p.id && v.AnswersPull() {
				x.delay, x.timeline = min(max(v.Asked()+shot.Lead, 0), second)-x.age, v.Timeline
			}
		}
		if off := int32(max(x.age+x.delay, 0)/protocol.LagUnit) - x.lag; off > slack || off < -slack {
			x.lag += off / slack
		}
	}
	rec := core.SeatRecord{Seat: p.id, Input: p.inputs.applied, Lag: x.lag, Timeline: x.timeline}
	if avatar := sim.avatar(p.id); avatar != nil {
		x.at = picture.Place(sim.game.Schema, avatar)
	} else {
		rec.LastAt = x.at
	}
	return rec
}

func (r *recorder) shot(sim *simulation, v *pull) core.ShotRecord {
	shot := core.ShotRecord{Verdict: new(v.Verdict), Seen: v.Trace, Lead: float64(v.view.Lead) * protocol.FractionUnit, Drift: v.drift}
	switch {
	case v.Kind() == core.VerdictLaunch || !v.AnswersPull():
	case v.Refusal == "" && v.unconfirmed:
		shot.Seen = core.Trace{} // any that the server has would gainsay the shooter
	case v.Refusal != "" || !v.ViewKnown && v.Judged != v.Claimed:
		shot.Seen = r.claimed(sim, v, float64(v.Tick-1)+shot.Lead)
	case v.ViewKnown && (v.Judged != v.Claimed || !alike(&v.seen, &v.Trace)):
		shot.Seen = v.seen
	}
	return shot
}

// claimed casts a shot through the picture that its shooter says they saw, when their predicted timeline was at a tick.
func (r *recorder) claimed(sim *simulation, v *pull, present float64) core.Trace {
	tracer, ok := sim.model.(core.Tracer)
	oldest := float64(sim.state.Tick) - float64(len(sim.history.states)-1)
	if !ok || min(v.Claimed, present) < oldest {
		return core.Trace{}
	}
	at := func(items []core.Item, tick float64) []core.Item {
		whole := schema.Tick(math.Floor(tick))
		m := picture.Moment{From: sim.history.at(whole), To: sim.history.at(min(whole+1, sim.state.Tick)), Fraction: tick - float64(whole)}
		return m.AppendItems(items[:0], sim.game.Schema)
	}
	past := min(v.Claimed, present)
	r.past, r.ahead = at(r.past, past), at(r.ahead, present)
	items := sim.game.AppendPicture(nil, r.past, r.ahead, v.by.screen(&v.Verdict), present-past)
	picture.KeepOutOfWalls(sim.model, items)
	trace := tracer.Trace(items, v.Shooter, v.Input)
	_ = message.Mend(sim.game.Schema, &trace) // the room tells of such faults in the traces that count
	// Whoever the verdict names belongs beside it, however far from this ray.
	for _, p := range v.Trace.Poses {
		i := slices.IndexFunc(items, func(it core.Item) bool { return it.ID == p.ID && it.Life == p.Life })
		if i >= 0 && trace.Pose(p.ID) == nil {
			p.At, p.Weight = items[i].At(), items[i].Weight
			p.Hits = 0
			trace.Poses = append(trace.Poses, p)
		}
	}
	sim.followPoses(trace.Poses, max(v.Tick-1, schema.Tick(oldest)))
	return trace
}

// alike reports whether two traces are too close to be worth keeping both.
func alike(a, b *core.Trace) bool {
	const slight = 0.01
	if a.Form != core.FormRay {
		return a.From.Dist(b.From) < slight && slices.EqualFunc(a.Poses, b.Poses, func(p, q core.Pose) bool {
			return p.ID == q.ID && p.Hits == q.Hits && p.At.Dist(q.At) < slight
		})
	}
	nearestA, nearestB := a.Pose(a.Nearest), b.Pose(b.Nearest)
	return a.Hit == b.Hit && a.Nearest == b.Nearest && a.From.Dist(b.From) < slight &&
		(nearestA == nil || nearestB == nil || nearestA.At.Dist(nearestB.At) < slight)
}
