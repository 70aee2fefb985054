package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// fog is what the rules hid from a seat, and from any partner of it, on one tick.
type fog struct {
	tick    schema.Tick
	partner schema.Seat
	bodies  []hiddenBody
}

type hiddenBody struct {
	id       schema.ID
	life     uint8
	avatarOf schema.Seat // zero unless it is one
	removed  bool        // on this tick, which an event may be about
}

// noteFog asks the rules afresh what is hidden, rather than trusting the room's own filter.
func (r *seatRecord) noteFog(s *schema.Schema, rules server.Rules, seat, partner schema.Seat, state *schema.State) {
	f := &r.fog[state.Tick%sentMemory]
	f.tick = state.Tick
	f.partner = partner
	if partner != 0 {
		r.partners = r.partners.With(partner)
	}
	sees := func(seat schema.Seat, e *schema.Entity) bool {
		return seat != 0 && (e.Owner == seat || rules.Sees(seat, e))
	}
	f.bodies = f.bodies[:0]
	for i := range state.Entities {
		e := &state.Entities[i]
		if !sees(seat, e) && !sees(partner, e) {
			b := hiddenBody{id: e.ID, life: e.Life}
			if s.Kinds[e.Kind].Role == schema.Avatar {
				b.avatarOf = e.Owner
			}
			f.bodies = append(f.bodies, b)
		}
	}
	for _, b := range r.fogAt(state.Tick - 1) {
		if !b.removed && state.Find(b.id) == nil {
			f.bodies = append(f.bodies, hiddenBody{id: b.id, life: b.life, removed: true})
		}
	}
}

// fogAt returns nothing for a tick that is no longer remembered.
func (r *seatRecord) fogAt(tick schema.Tick) []hiddenBody {
	if r == nil || tick < 0 || r.fog[tick%sentMemory].tick != tick {
		return nil
	}
	return r.fog[tick%sentMemory].bodies
}

// hidden returns the body with an id if it was hidden on a tick, or else nil.
func (r *seatRecord) hidden(tick schema.Tick, id schema.ID) *hiddenBody {
	bodies := r.fogAt(tick)
	for i := range bodies {
		if bodies[i].id == id {
			return &bodies[i]
		}
	}
	return nil
}

// local returns a seat, with those that have shared its connection.
func (r *seatRecord) local(seat schema.Seat) schema.Group {
	if r == nil {
		return schema.GroupOf(seat)
	}
	return r.partners.With(seat)
}

// heard checks an event that a client has received.
func (a *Audit) heard(room string, seat schema.Seat, e *core.Event) {
	a.mu.Lock()
	defer a.mu.Unlock()
	r := a.seats[seatKey{room, seat}]
	addressed := e.Among & r.local(seat) &^ schema.GroupOf()
	if e.Among != 0 && addressed == 0 {
		a.note(room, e.Tick, fmt.Sprintf("an event for a group reached seat %d, which is not in it", seat))
	}
	b := r.hidden(e.Tick, e.Subject)
	// What is emitted between two ticks has the number of the earlier, and goes to those who see it on the later.
	next := e.Tick + 1
	if b != nil && (b.removed || r.fog[next%sentMemory].tick != next || r.hidden(next, e.Subject) != nil) {
		a.note(room, e.Tick, fmt.Sprintf("an event of hidden entity %d reached seat %d", e.Subject, seat))
	}
}

// told checks a verdict that a client has received. It may show what a ray hit, and else only what the seat saw.
func (a *Audit) told(room string, seat schema.Seat, v *core.Verdict) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if seat == 0 {
		return // a spectator may know everything
	}
	r := a.seats[seatKey{room, seat}]
	t := &v.Trace
	fault := func(what string, id schema.ID) {
		a.note(room, v.Tick, fmt.Sprintf("a verdict told seat %d %s hidden entity %d", seat, what, id))
	}
	if v.Kind() == core.VerdictRuling {
		if r.hidden(v.Tick, t.Hit) != nil {
			fault("of a ruling on", t.Hit)
		}
		return
	}
	local := r.local(seat)
	if !local.Has(v.Shooter) && !slices.ContainsFunc(t.Poses, func(p core.Pose) bool { return local.Has(p.Owner) }) {
		a.note(room, v.Tick, fmt.Sprintf("the verdict of a shot between others reached seat %d", seat))
	}
	hit := t.Pose(t.Hit)
	strikesLocal := func(p core.Pose) bool { return local.Has(p.Owner) && t.StrikesSeat(p.Owner) }
	involved := local.Has(v.Shooter) || slices.ContainsFunc(t.Poses, strikesLocal)
	for _, b := range r.fogAt(v.Tick) {
		if !involved && b.avatarOf == v.Shooter && !b.removed {
			fault("of a shot by", b.id)
		}
	}
	isRay := t.Form == core.FormRay
	if (!involved || !isRay) && hit == nil && t.Hit != 0 {
		fault("of a hit on", t.Hit)
	}
	if !isRay && v.Target != 0 && t.Pose(v.Target) == nil {
		fault("of a seen hit on", v.Target)
	}
	for _, ray := range t.Rays {
		if ray.Hit != 0 && t.Pose(ray.Hit) == nil {
			fault("of a ray that ended on", ray.Hit)
		}
	}
	if t.Nearest != 0 && t.Pose(t.Nearest) == nil {
		fault("of a near miss of", t.Nearest)
	}
	for _, p := range t.Poses {
		hidden := func(tick schema.Tick) bool {
			b := r.hidden(tick, p.ID)
			return b != nil && b.life == p.Life && !b.removed
		}
		then := hidden(schema.Tick(math.Floor(v.Judged))) || hidden(schema.Tick(math.Ceil(v.Judged)))
		if (p.ID != t.Hit || !isRay) && (p.Weight < 1 && then || p.Weight > 0 && hidden(v.Tick-1)) {
			fault("the pose of", p.ID)
		}
		if p.Blocker != 0 && t.Pose(p.Blocker) == nil {
			fault("of cover given by", p.Blocker)
		}
		if p.Now != p.At && hidden(v.Tick-1) && hidden(v.Tick) {
			fault("the present place of", p.ID)
		}
	}
}
