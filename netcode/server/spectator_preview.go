package server

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is what the first spectators see if the world stands still before their delay has passed. The buffer has no
// older tick to show them, and a pause may last for minutes.

// showPreview shows the spectators the roster, and those parts of the oldest waiting moment that are no secret. That picture
// stays until the moment itself is due.
func (g *spectatorBuffer) showPreview(now time.Time, declared *schema.Schema) {
	listed := slices.IndexFunc(g.waiting, func(m *moment) bool { return m.roster.whole != nil })
	if listed < 0 {
		return
	}
	first, roster := g.waiting[0], g.waiting[listed].roster.whole
	g.started = true
	g.shown.setup = first.setup
	g.shown.state.CopyFrom(&first.state)
	g.shown.state.Entities = slices.DeleteFunc(g.shown.state.Entities, func(e schema.Entity) bool {
		return !first.isPublic(declared, &e)
	})
	g.roster.add(roster)
	for _, s := range g.spectators {
		if s.viewer != nil {
			s.viewer.write(now, roster)
		}
	}
}

// isPublic reports whether every seat could see an entity, and it does not say where a player is. A spectator may take a
// seat before play goes on, so even a player whom all the others see is a secret.
func (m *moment) isPublic(s *schema.Schema, e *schema.Entity) bool {
	kind := &s.Kinds[e.Kind]
	if kind.Role == schema.Avatar || kind.Joint || kind.Role == schema.Prop && e.Owner != 0 {
		return false
	}
	for i := range m.views {
		if !m.views[i].ids.Has(e.ID) {
			return false
		}
	}
	return len(m.views) > 0
}
