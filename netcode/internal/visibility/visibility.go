// Package visibility decides who may know what: of entities, fields, events and verdicts. A room asks it for the wire,
// and package replay for killcams and for a recording as one player saw it. Nothing else hides anything.
package visibility

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Fog is the game's part in the decision: whether a seat may know of an entity that it does not own.
type Fog interface {
	Sees(seat schema.Seat, e *schema.Entity) bool
}

func sees(fog Fog, seat schema.Seat, e *schema.Entity) bool {
	return e.Owner == seat || fog.Sees(seat, e)
}

// Survey sorts the entities of a state by who may know of them, once for all the seats.
type Survey struct {
	state  *schema.State
	public delta.Set
	// These hold places in the state, rather than ids.
	fogged, joints delta.Set
}

// NewSurvey returns that of a state, which is good until the state changes.
func NewSurvey(game *core.Game, state *schema.State) Survey {
	var public [schema.MaxKinds]bool
	for _, kind := range game.Public {
		public[kind] = true
	}
	s := Survey{state: state}
	for i := range state.Entities {
		e := &state.Entities[i]
		switch {
		case public[e.Kind]:
			s.public.Add(e.ID)
		case game.Schema.Kinds[e.Kind].Joint:
			s.joints.Add(schema.ID(i))
		default:
			s.fogged.Add(schema.ID(i))
		}
	}
	return s
}

// Tick returns that of the state.
func (s *Survey) Tick() schema.Tick { return s.state.Tick }

// Update makes a seat's visible set the entities that it may know of. The fog is not asked about a joint, which would give
// away its bodies: that is seen by its owner, and by whoever sees them.
func (s *Survey) Update(visible *delta.Set, seat schema.Seat, fog Fog) {
	*visible = s.public
	for i := range s.fogged.All() {
		if e := &s.state.Entities[i]; sees(fog, seat, e) {
			visible.Add(e.ID)
		}
	}
	shown := func(body int32) bool { return body == 0 || visible.Has(schema.ID(body)) }
	for i := range s.joints.All() {
		e := &s.state.Entities[i]
		if e.Owner == seat || shown(e.Fields[schema.JointA]) && shown(e.Fields[schema.JointB]) {
			visible.Add(e.ID)
		}
	}
}

// Name returns an entity's id if it is in a visible set, and else zero, which stands for something hidden.
func Name(visible *delta.Set, id schema.ID) schema.ID {
	if visible.Has(id) {
		return id
	}
	return 0
}

// Past is what one seat could see over recent ticks, as a room or a recording has it.
type Past interface {
	// State returns the whole state after a tick, or nil if that is not on record.
	State(t schema.Tick) *schema.State
	// Visible returns the seat's visible set on a tick, which is empty if that is not on record. An id that the tick's
	// state lacks means nothing.
	Visible(t schema.Tick) delta.Set
}

// Witness answers for one seat.
type Witness struct {
	Schema *schema.Schema
	Seat   schema.Seat
	Past   Past
	// Partner, unless zero, is a second seat whose owner-only fields are in the witness's views too. Events and verdicts
	// are decided for each seat alone.
	Partner schema.Seat
}

func (w Witness) owns(owner schema.Seat) bool {
	return delta.Owns(w.Seat, owner) || delta.Owns(w.Partner, owner)
}

// Codec returns the one for the witness's snapshots.
func (w Witness) Codec() delta.Codec {
	return delta.Codec{Schema: w.Schema, Reader: w.Seat, Partner: w.Partner}
}

// find returns an entity as it was on a tick, or nil.
func (w Witness) find(t schema.Tick, id schema.ID) *schema.Entity {
	if state := w.Past.State(t); state != nil {
		return state.Find(id)
	}
	return nil
}

func (w Witness) saw(t schema.Tick, id schema.ID) bool {
	visible := w.Past.Visible(t)
	return visible.Has(id) && w.find(t, id) != nil
}

// View makes view the state of a tick on record, as the seat may know it.
func (w Witness) View(view *schema.State, t schema.Tick) { w.view(view, t, w.Past.Visible(t)) }

func (w Witness) view(view *schema.State, t schema.Tick, visible delta.Set) {
	whole := w.Past.State(t).Entities
	view.Tick = t
	view.Entities = view.Entities[:0]
	delta.Reserve(view, min(len(whole), visible.Len()))
	var masker delta.Masker
	for i := range whole {
		if visible.Has(whole[i].ID) {
			view.Entities = append(view.Entities, whole[i])
			e := &view.Entities[len(view.Entities)-1]
			masker.Mask(&e.Fields, &w.Schema.Kinds[e.Kind], w.owns(e.Owner))
		}
	}
}

// Part is View for only some entities.
func (w Witness) Part(view *schema.State, t schema.Tick, ids *delta.Set) {
	visible := w.Past.Visible(t)
	visible.Keep(ids)
	w.view(view, t, visible)
}

// Entity returns one as the seat may know it on a tick, and reports whether it may at all.
func (w Witness) Entity(t schema.Tick, id schema.ID) (schema.Entity, bool) {
	found := w.find(t, id)
	visible := w.Past.Visible(t)
	if found == nil || !visible.Has(id) {
		return schema.Entity{}, false
	}
	return w.Mask(found), true
}

// Mask returns a visible entity without the fields that the seat may not read.
func (w Witness) Mask(e *schema.Entity) schema.Entity {
	masked := *e
	delta.Mask(&masked.Fields, &w.Schema.Kinds[e.Kind], w.owns(e.Owner))
	return masked
}

// Items cuts a picture of a tick down to what the seat may know, in place.
func (w Witness) Items(items []core.Item, t schema.Tick) []core.Item {
	visible := w.Past.Visible(t)
	kept := 0
	for i := range items {
		if it := &items[i]; visible.Has(it.ID) {
			delta.Mask(&it.Values, &w.Schema.Kinds[it.Kind], w.owns(it.Owner))
			if kept != i {
				items[kept] = *it
			}
			kept++
		}
	}
	return items[:kept]
}

// Hears reports whether the seat may know of an event that goes out on a tick.
func (w Witness) Hears(e *core.Event, t schema.Tick) bool {
	switch {
	case !e.Among.Has(w.Seat):
		return false
	case e.Subject == 0:
		return true
	case w.find(t, e.Subject) != nil:
		return w.saw(t, e.Subject)
	case w.find(t-1, e.Subject) != nil: // a subject that the event has removed counts as seen if it was seen just before
		return w.saw(t-1, e.Subject)
	}
	// Nothing is on record of the subject, so only those whom the event names may know of it.
	return w.Past.State(t) != nil && w.Past.State(t-1) != nil && (e.Seat == w.Seat || e.Among.Only() == w.Seat)
}

// HearsFleeting is Hears for an event whose subject was made and removed within the tick, and is at hand.
func (w Witness) HearsFleeting(e *core.Event, subject *schema.Entity, fog Fog) bool {
	return e.Among.Has(w.Seat) && sees(fog, w.Seat, subject)
}

// Verdict returns that of a shot which was judged on a tick, as the seat is told it. It reports false if the seat is
// not told at all: that is only for the shooter, for whoever was hit, and for whoever was nearly hit by someone whom they see.
// A ruling is for all who see its body.
func (w Witness) Verdict(v *core.Verdict, from Sources, judged schema.Tick) (told core.Verdict, ok bool) {
	if v.Kind() == core.VerdictRuling {
		return *v, w.saw(judged, v.Trace.Hit)
	}
	involved := w.Seat == v.Shooter || v.Trace.StrikesSeat(w.Seat)
	if !involved && !w.nearlyHit(v, judged) {
		return told, false
	}
	told, ok = w.censor(v, from, judged)
	return told, ok || involved // those involved know where it ends
}

func (w Witness) nearlyHit(v *core.Verdict, judged schema.Tick) bool {
	mine := slices.IndexFunc(v.Trace.Poses, func(p core.Pose) bool {
		return p.Owner == w.Seat && w.Schema.Kinds[p.Kind].Role == schema.Avatar && (p.ID == v.Target || v.Trace.Threatens(&p))
	})
	state := w.Past.State(judged)
	if mine < 0 || state == nil {
		return false
	}
	shooter := w.Schema.Avatar(state, v.Shooter)
	return shooter != nil && w.saw(judged, shooter.ID)
}

// censor is Trace for a whole verdict.
func (w Witness) censor(v *core.Verdict, from Sources, judged schema.Tick) (told core.Verdict, ok bool) {
	told = *v
	told.Trace, ok = w.Trace(v.Trace, v, from, judged)
	if told.Trace.Form != core.FormRay {
		SumUp(w.Schema, &told)
		leftOut := func(p core.Pose) bool { return p.SeenHit && told.Trace.Pose(p.ID) == nil }
		if w.Seat == v.Shooter && slices.ContainsFunc(v.Trace.Poses, leftOut) {
			told.ViewKnown = false // or it would tell whether their word on a hidden player was right
		}
		return told, ok
	}
	if told.Target != 0 && told.Trace.Pose(told.Target) == nil && w.Seat != v.Shooter {
		told.Target = 0
		if !told.SeenHit { // nothing would be left to say that the shooter saw a hit on the contested prop
			told.ViewKnown, told.Upset = false, core.WhyUnknown
		}
	}
	contested := func(p core.Pose) bool { return w.Schema.Kinds[p.Kind].Contested }
	if told.Upset == core.WhyPropMissed && !slices.ContainsFunc(told.Trace.Poses, contested) {
		told.Upset = core.WhyUnknown // it would tell that the hidden prop is near
	}
	return told, ok
}

// SumUp sets the SeenHit, Target and Upset of a verdict that is no ray. It goes by the poses alone, so that they tell
// nothing of a body that has been left out.
func SumUp(s *schema.Schema, v *core.Verdict) {
	poses := v.Trace.Poses
	v.SeenHit = slices.ContainsFunc(poses, func(p core.Pose) bool { return p.SeenHit && p.Avatar })
	v.Target = 0
	v.Upset = core.WhyUnknown
	i := slices.IndexFunc(poses, func(p core.Pose) bool { return p.SeenHit && p.Hits == 0 })
	if i < 0 {
		i = slices.IndexFunc(poses, func(p core.Pose) bool { return p.SeenHit })
	}
	if i >= 0 {
		v.Target = poses[i].ID
		v.Upset = poses[i].Upset
	}
	kicked := slices.ContainsFunc(poses, func(p core.Pose) bool { return p.Hits > 0 && s.Kinds[p.Kind].Contested })
	if kicked && v.Upset == core.WhyUnknown && !v.Trace.HitAvatar() {
		v.Upset = core.WhyPropHit
	}
}

// Span is the ticks from one to another, both included.
type Span struct{ From, To schema.Tick }

// Sources says which ticks the poses of a trace come from: on the interpolated timeline, and on the predicted one.
type Sources struct{ Past, Ahead Span }

// Trace returns a trace of a shot that was judged on a tick, without the bodies that the seat did not see. It reports
// false if the ray ends on one of those, since the ray would then give that away.
func (w Witness) Trace(trace core.Trace, v *core.Verdict, from Sources, judged schema.Tick) (core.Trace, bool) {
	kept := 0
	// What a ray hits is no secret to its shooter, since it ends there. No other form gives a victim away.
	endsOnHit := trace.Form == core.FormRay && w.Seat == v.Shooter
	trace.Censor(func(p *core.Pose) bool {
		known := p.Owner == w.Seat || p.ID == trace.Hit && endsOnHit || w.Seat == v.Shooter && w.sawLapse(p, v.Tick-1) ||
			(p.Weight == 1 || w.sawThroughout(p, from.Past)) && (p.Weight == 0 || w.sawThroughout(p, from.Ahead))
		if known {
			kept++
		}
		return known && kept <= core.MaxPoses
	})
	for i := range trace.Poses {
		if p := &trace.Poses[i]; p.Owner != w.Seat && !w.saw(v.Tick-1, p.ID) && !w.saw(judged, p.ID) {
			p.Now = p.At
		}
	}
	return trace, trace.Hit == 0 || trace.Pose(trace.Hit) != nil
}

// sawLapse reports whether a pose is that of a seen hit on a body that had gone by a tick, and was in sight until it went.
func (w Witness) sawLapse(p *core.Pose, by schema.Tick) bool {
	const longest = 120 // ticks for which a screen may go on drawing it
	if !p.SeenHit || !p.Gone || p.Hits > 0 {
		return false
	}
	for t := by; t > by-longest && w.Past.State(t) != nil; t-- {
		if picture.Body(w.Past.State(t), p) != nil {
			return w.saw(t, p.ID)
		}
	}
	return false
}

// sawThroughout reports whether the seat saw a body on every tick of a span on which that lived. From a blend and one
// of its ends, anyone can work out the other.
func (w Witness) sawThroughout(p *core.Pose, ticks Span) (saw bool) {
	for t := ticks.From; t <= ticks.To; t++ {
		state := w.Past.State(t)
		switch {
		case state != nil && picture.Body(state, p) == nil:
		case state == nil || !w.saw(t, p.ID):
			return false
		default:
			saw = true
		}
	}
	return saw
}
