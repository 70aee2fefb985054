package server

import (
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// viewpoint is what one seat could see on each recent tick. With the room's history it rebuilds any view that was
// sent, so no seat needs copies of its own. It implements visibility.Past.
type viewpoint struct {
	schema  *schema.Schema
	history *history
	seat    schema.Seat
	partner schema.Seat // unless zero, the sets have what this seat could see too
	sets    visibleLog
}

func newViewpoint(sim *simulation, seat schema.Seat) viewpoint {
	sets := visibleLog{span: schema.Tick(len(sim.history.states))}
	return viewpoint{schema: sim.game.Schema, history: &sim.history, seat: seat, sets: sets}
}

func (v *viewpoint) at(t schema.Tick) *visibleSet { return v.sets.at(t) }

// update works out the visible set of the tick that has just gone on record.
func (v *viewpoint) update(survey *visibility.Survey, fog visibility.Fog) {
	var ids delta.Set
	survey.Update(&ids, v.seat, fog)
	v.sets.add(survey.Tick(), &ids)
}

func (v *viewpoint) witness() visibility.Witness {
	return visibility.Witness{Schema: v.schema, Seat: v.seat, Past: v, Partner: v.partner}
}

func (v *viewpoint) State(t schema.Tick) *schema.State {
	if t > v.history.newest || t <= v.history.newest-schema.Tick(len(v.history.states)) {
		return nil
	}
	return v.history.at(t)
}

func (v *viewpoint) Visible(t schema.Tick) delta.Set { return v.at(t).ids }
