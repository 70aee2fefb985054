package visibility

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A spectator is a Witness for the seat whose view they have, or for seat zero if they see everything.

func public(e *core.Event) bool { return e.Among == 0 }

// SpectatorHears is Hears for a spectator. What is said to a seat or a group is not theirs, even if they have its view.
func (w Witness) SpectatorHears(e *core.Event, t schema.Tick) bool {
	return public(e) && (w.Seat == 0 || w.Hears(e, t))
}

// StripOwned takes the owner-only fields out of a state. They are not a spectator's, even with the owner's view: anyone can
// watch from a second window, and no delay makes a purse or a hand of cards stale.
func StripOwned(s *schema.Schema, state *schema.State) {
	for i := range state.Entities {
		e := &state.Entities[i]
		delta.Mask(&e.Fields, &s.Kinds[e.Kind], false)
	}
}

// SpectatorsVerdict is Verdict for a spectator. They are told of no refusal, which would give away an owner-only field.
func (w Witness) SpectatorsVerdict(v *core.Verdict, from Sources, judged schema.Tick) (told core.Verdict, ok bool) {
	if v.Refusal != "" {
		return told, false
	}
	if w.Seat != 0 {
		return w.Verdict(v, from, judged)
	}
	told = *v
	told.Trace.Poses = v.Trace.Poses[:min(len(v.Trace.Poses), core.MaxPoses)]
	return told, true
}

// Everything returns the visible set of a spectator who sees all of a state.
func Everything(state *schema.State) (all delta.Set) {
	for i := range state.Entities {
		all.Add(state.Entities[i].ID)
	}
	return all
}
